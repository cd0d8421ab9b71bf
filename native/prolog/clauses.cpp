#include "prolog/clauses.hpp"

namespace ariane::prolog {

namespace {

// Chains this short are scanned rather than indexed further.
constexpr size_t kShortChain = 8;
constexpr size_t kMostIndexes = 32;
// What a survey costs, beyond a pass over the clauses.
constexpr size_t kSurveyOverhead = 64;
constexpr size_t kMostPatience = 256;

Word key_of(const Shape& shape, const Clause& clause, size_t& room_needed) {
  size_t room = clause.room();
  const Word key = shape.key(clause.head(), room);
  if (!key || !room) return 0;
  room_needed = std::max(room_needed, clause.room() - room + 1);
  return key;
}

}  // namespace

IndexLink* Clause::index_link(size_t index) {
  if (index == 0) return &first_index_link;
  return index <= more_index_links.size() ? more_index_links[index - 1].get() : nullptr;
}

// No open cursor sees the new clause, so its place among the dead does not matter.
void ClauseList::Chain::insert(Link* link, Clause& clause, bool at_end) {
  link->clause = &clause;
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

ClauseList::Chain& ClauseList::Index::prepare(size_t number, Clause& clause) {
  if (!clause.index_link(number)) clause.more_index_links.push_back(std::make_unique<IndexLink>());
  return chain(clause.index_link(number)->key = key_of(shape, clause, room));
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
  Chain* chains[kMostIndexes];
  for (size_t i = 0; i < indexes_.size(); ++i) chains[i] = &indexes_[i].prepare(i, *owned);
  Clause& clause = *owned.release();
  for (size_t i = 0; i < indexes_.size(); ++i)
    chains[i]->insert(clause.index_link(i), clause, at_end);
  clause.order = at_end ? ++highest_ : --lowest_;
  all_.insert(&clause.link, clause, at_end);
}

void ClauseList::remove(Clause* clause, int64_t generation) {
  if (clause->code) retired->push_back(std::move(clause->code));
  clause->death = generation;
  all_.note_death();
  const auto holder = std::ranges::lower_bound(holders_, clause->birth, {}, &Holder::generation);
  if (holder == holders_.end()) return destroy(clause, true);
  for (size_t i = 0; i < indexes_.size(); ++i) {
    indexes_[i].chain(clause->index_link(i)->key).note_death();
  }
  clause->next_dead = std::exchange(holder->dead, clause);
  ++dead_;
}

void ClauseList::release() {
  Clause* dead = holders_.back().dead;
  for (holders_.pop_back(); dead; --dead_) destroy(std::exchange(dead, dead->next_dead), false);
}

void ClauseList::destroy(Clause* clause, bool just_died) {
  const std::unique_ptr<Clause> owned(clause);
  all_.unlink(&clause->link);
  for (size_t i = 0; i < indexes_.size(); ++i) {
    IndexLink* link = clause->index_link(i);
    if (!link || !link->clause) break;  // an index built after its death does not hold it
    Chain& chain = indexes_[i].chain(link->key);
    if (just_died) chain.note_death();
    chain.unlink(link);
    if (!chain.last && link->key) indexes_[i].by_key.erase(link->key);
  }
  if (clause->code) retired->push_back(std::move(clause->code));
}

// Returns their length. The newest index comes first, since older ones did not suffice.
inline size_t ClauseList::shortest_chains(const Probe& probe, Cursor& cursor) {
  size_t length = all_.alive + dead_;
  for (size_t i = indexes_.size(); length > kShortChain && i-- > 0;) {
    Index& index = indexes_[i];
    size_t room = index.room;
    const Word key = index.shape.key(probe.args, room);
    if (!key) continue;
    const Chain* keyed = index.by_key.find(key);
    const size_t candidates = index.unkeyed.alive + (keyed ? keyed->alive : 0);
    if (candidates >= length) continue;
    cursor.first = keyed ? keyed->start : nullptr, cursor.second = index.unkeyed.start;
    length = candidates;
  }
  return length;
}

inline Link* ClauseList::next_match(Link* link, const Probe& probe, int64_t generation) {
  for (; link; link = link->next, ++waste_) {
    const Clause& clause = *link->clause;
    const auto agrees = [&](size_t i) {
      return clause.keys[i] == probe.keys[i] || !clause.keys[i] || !probe.keys[i];
    };
    if (agrees(0) && agrees(1) && agrees(2) && agrees(3) && clause.birth <= generation &&
        generation < clause.death &&
        !(probe.is_deep && clash(clause.head(), probe.args, probe.arity, clause.room()))) {
      break;
    }
  }
  return link;
}

Cursor ClauseList::select(const Probe& probe, int64_t generation) {
  if (indexes_.size() == kMostIndexes && holders_.empty()) drop_indexes();
  Cursor cursor{all_.start, nullptr, generation};
  shortest_chains(probe, cursor);
  cursor.first = next_match(cursor.first, probe, generation);
  if (cursor.second) cursor.second = next_match(cursor.second, probe, generation);
  if (is_survey_due()) consider_index(probe);
  return cursor;
}

Clause& ClauseList::take(Cursor& cursor, const Probe& probe) {
  auto& [first, second, generation] = cursor;
  Link*& earlier =
      !second || (first && first->clause->order < second->clause->order) ? first : second;
  Clause& clause = *earlier->clause;
  earlier = next_match(earlier->next, probe, generation);
  if (is_survey_due()) consider_index(probe);
  return clause;
}

inline bool ClauseList::is_survey_due() const {
  return waste_ > patience_ * (all_.alive + kSurveyOverhead);
}

// Builds the index that leaves this call the fewest clauses, if that is under half of today's.
void ClauseList::consider_index(const Probe& probe) {
  waste_before_ += std::exchange(waste_, 0);
  Cursor unused;
  const size_t length = shortest_chains(probe, unused);
  if (length <= kShortChain || indexes_.size() == kMostIndexes) return;
  patience_ = std::min(2 * patience_, kMostPatience);

  const std::vector<Clause*> clauses = alive();
  size_t most_room = 1;
  for (const Clause* clause : clauses) most_room = std::max(most_room, clause->room());
  Survey survey(probe.args, probe.arity, most_room);
  for (const Clause* clause : clauses) survey.add(clause->head());
  // A place at which clauses have variables tells the others apart, but every call must try those.
  Shape best, previous;
  for (size_t tolerated = 0, fewest = length / 2; tolerated < fewest;
       tolerated = 4 * tolerated + 4) {
    Shape shape = survey.shape(tolerated);
    if (shape.places == previous.places) continue;
    size_t room = most_room, candidates = 0;
    const Word wanted = shape.key(probe.args, room);
    for (const Clause* clause : clauses) {
      const Word key = key_of(shape, *clause, room);
      candidates += !key || key == wanted;
    }
    if (wanted && candidates < fewest) fewest = candidates, best = shape;
    previous = std::move(shape);
  }
  if (!best.places.empty()) add_index(std::move(best), clauses);
}

void ClauseList::add_index(Shape shape, const std::vector<Clause*>& clauses) {
  const size_t number = indexes_.size();
  Index made{std::move(shape), {}, {}};
  for (Clause* clause : clauses) made.prepare(number, *clause);
  Index& index = indexes_.emplace_back(std::move(made));
  for (Clause* clause : clauses) {
    IndexLink* link = clause->index_link(number);
    index.chain(link->key).insert(link, *clause, true);
  }
  patience_ = 1;
}

// Those that are still of use will be built again.
void ClauseList::drop_indexes() {
  indexes_.clear();
  for (Link* link = all_.last; link; link = link->previous) {
    link->clause->first_index_link = {};
    link->clause->more_index_links.clear();
  }
}

}  // namespace ariane::prolog
