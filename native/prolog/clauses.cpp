#include "prolog/clauses.hpp"

namespace ariane::prolog {

namespace {

// Chains this short are scanned rather than indexed further.
constexpr size_t kShortChain = 8;
constexpr size_t kIndexedArguments = 16;

inline Link* next_match(Link* link, const Keys& keys, int64_t generation) {
  for (; link; link = link->next) {
    const Clause& clause = *link->clause;
    const auto agrees = [&](size_t i) {
      return clause.keys[i] == keys[i] || !clause.keys[i] || !keys[i];
    };
    if (agrees(0) && agrees(1) && agrees(2) && agrees(3) && clause.birth <= generation &&
        generation < clause.death) {
      break;
    }
  }
  return link;
}

}  // namespace

Keys keys_of(const Word* args, size_t arity) {
  Keys keys{};
  for (size_t i = 0; i < std::min(arity, keys.size()); ++i) keys[i] = index_key(deref(args[i]));
  return keys;
}

Word Clause::key(size_t argument) const {
  if (argument < keys.size()) return keys[argument];
  const auto placed = [this](Word w) { return is_pointer(w) ? w + tagged(term.data(), kRef) : w; };
  Word head = placed(term[0]);
  if (is_rule) head = placed(arguments(head)[0]);
  return index_key(placed(arguments(head)[argument]));
}

Link* Clause::index_link(size_t index) {
  if (index == 0) return &first_index_link;
  return index <= more_index_links.size() ? more_index_links[index - 1].get() : nullptr;
}

void Cursor::settle(const Keys& keys) {
  first = next_match(first, keys, generation);
  second = next_match(second, keys, generation);
}

Clause* Cursor::take(const Keys& keys) {
  Link*& earlier =
      !second || (first && first->clause->order < second->clause->order) ? first : second;
  Clause* clause = earlier->clause;
  earlier = next_match(earlier->next, keys, generation);
  return clause;
}

// No open cursor sees the new clause, so its place among the dead does not matter.
void ClauseList::Chain::insert(Link* link, bool at_end) {
  link->next = at_end ? nullptr : start;
  link->previous = link->next ? start->previous : last;
  if (link->previous) link->previous->next = link;
  (link->next ? link->next->previous : last) = link;
  if (!start || !at_end) start = link;
  ++alive;
}

void ClauseList::Chain::note_death() {
  --alive;
  while (start && start->clause->death != Clause::kAlive) start = start->next;
}

void ClauseList::Chain::unlink(Link* link) {
  if (link->previous) link->previous->next = link->next;
  (link->next ? link->next->previous : last) = link->previous;
}

inline ClauseList::Chain& ClauseList::Index::chain(const Clause& clause) {
  const Word key = clause.key(argument);
  return key ? by_key[key] : unkeyed;
}

void ClauseList::prepare(Index& index, size_t number, Clause& clause) {
  index.chain(clause);
  if (!clause.index_link(number)) clause.more_index_links.push_back(std::make_unique<Link>());
}

void ClauseList::insert(Index& index, size_t number, Clause& clause, bool at_end) {
  Link* link = clause.index_link(number);
  index.chain(clause).insert(link, at_end);
  link->clause = &clause;
}

ClauseList::~ClauseList() {
  for (Link* link = all_.last; link;) delete std::exchange(link, link->previous)->clause;
}

std::vector<Clause*> ClauseList::alive() const {
  std::vector<Clause*> found;
  for (Link* link = all_.start; link; link = link->next) {
    if (link->clause->death == Clause::kAlive) found.push_back(link->clause);
  }
  return found;
}

void ClauseList::add(std::unique_ptr<Clause> owned, bool at_end) {
  // The first index needs no preparing: if it lacks memory, nothing has been changed yet.
  for (size_t i = 1; i < indexes_.size(); ++i) prepare(indexes_[i], i, *owned);
  for (size_t i = 0; i < indexes_.size(); ++i) insert(indexes_[i], i, *owned, at_end);
  Clause& clause = *owned.release();
  clause.order = at_end ? ++highest_ : --lowest_;
  clause.link.clause = &clause;
  all_.insert(&clause.link, at_end);
}

void ClauseList::remove(Clause* clause, int64_t generation) {
  if (clause->code) retired->push_back(std::move(clause->code));
  dead_.push_back(clause);
  clause->death = generation;
  all_.note_death();
  for (Index& index : indexes_) index.chain(*clause).note_death();
  if (holders_ == 0) purge();
}

void ClauseList::purge() {
  for (Clause* clause : dead_) {
    all_.unlink(&clause->link);
    for (size_t i = 0; i < indexes_.size(); ++i) {
      Link* link = clause->index_link(i);
      if (!link || !link->clause) break;  // an index built after its death does not hold it
      Index& index = indexes_[i];
      Chain& chain = index.chain(*clause);
      chain.unlink(link);
      if (!chain.last && &chain != &index.unkeyed) index.by_key.erase(clause->key(index.argument));
    }
    if (clause->code) retired->push_back(std::move(clause->code));
    delete clause;
  }
  dead_.clear();
}

ClauseList::Index& ClauseList::index_on(size_t argument) {
  for (Index& index : indexes_) {
    if (index.argument == argument) return index;
  }
  const std::vector<Clause*> clauses = alive();
  Index made{argument, {}, {}};
  for (Clause* clause : clauses) prepare(made, indexes_.size(), *clause);
  Index& index = indexes_.emplace_back(std::move(made));
  for (Clause* clause : clauses) insert(index, indexes_.size() - 1, *clause, true);
  return index;
}

Cursor ClauseList::select(const Word* args, size_t arity, const Keys& keys, int64_t generation) {
  Cursor cursor{all_.start, nullptr, generation};
  size_t length = all_.alive + dead_.size();
  for (size_t i = 0; i < std::min(arity, kIndexedArguments) && length > kShortChain; ++i) {
    const Word key = i < keys.size() ? keys[i] : index_key(deref(args[i]));
    if (!key) continue;
    Index& index = index_on(i);
    const Chain* keyed = index.by_key.find(key);
    const size_t candidates = index.unkeyed.alive + (keyed ? keyed->alive : 0);
    if (candidates >= length) continue;
    cursor = {keyed ? keyed->start : nullptr, index.unkeyed.start, generation};
    length = candidates;
  }
  cursor.settle(keys);
  return cursor;
}

}  // namespace ariane::prolog
