// The tables under library/tabling.pl.
//
// A call to a table that is still being filled is suspended as a consumer, and resumed once with
// each answer. Tables that wait on one another form a group, which is complete when its oldest
// member, the leader, finds no consumer with an answer left to take.
#include "prolog/continuation.hpp"
#include "prolog/errors.hpp"
#include "prolog/record_set.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;

struct Table;

struct Consumer {
  Continuation rest;
  Table* table;
  size_t taken = 0;
  bool is_queued = false;
  Consumer* next_queued = nullptr;
};

// Linked through its consumers, so that it takes no memory and joins another in one step.
struct Queue {
  Consumer *first = nullptr, *last = nullptr;

  void append(Queue more) {
    if (!more.first) return;
    (first ? last->next_queued : first) = more.first;
    last = more.last;
  }
  void pop() { first = std::exchange(first->next_queued, nullptr); }
};

struct Table {
  static constexpr size_t kComplete = SIZE_MAX;

  size_t call;
  // Its place among the incomplete tables.
  size_t position;
  RecordSet keys;
  // With answer subsumption, an answer is a key and a value, and a key's latest value counts.
  std::vector<std::pair<size_t, Record>> values;
  std::vector<size_t> latest;
  std::vector<std::unique_ptr<Consumer>> consumers;
  size_t words = 0;

  size_t size() const { return values.empty() ? keys.size() : values.size(); }

  size_t first_valid(size_t i) const {
    while (i < values.size() && latest[values[i].first] != i) ++i;
    return i;
  }

  Word answer(Machine& m, size_t i) const {
    if (values.empty()) return instantiate(m, keys[i]);
    return instantiate(m, values[i].second);
  }
};

class Tables final : public Extension {
 public:
  explicit Tables(Machine& machine) : m(machine) {}

  struct Group {
    size_t leader;
    Queue queue;
  };
  struct Evaluation {
    const Choice* choice;
    size_t position;
  };

  bool holds_code() const override { return !incomplete.empty(); }

  // Whatever an exception interrupts is started afresh by the next call.
  void unwound(const void* choice) override {
    size_t first = incomplete.size();
    for (; !evaluations.empty() && evaluations.back().choice >= choice; evaluations.pop_back()) {
      first = evaluations.back().position;
    }
    for (Table* table : std::span(incomplete).subspan(first)) by_call[table->call] = 0;
    for (; !groups.empty() && groups.back().leader >= first; groups.pop_back()) {
      for (; incomplete.size() > groups.back().leader; incomplete.pop_back())
        erase(incomplete.back());
    }
  }

  Table& at(Word number) {
    auto* found = by_number.find(deref(number));
    if (!found) existence_error(m, "table", number);
    return **found;
  }

  // The variant of a term, in the machine's scratch record.
  const Record& variant(Word term) {
    const bool shares = record_term(m, m.scratch, term, Keep::kPlain);
    if (std::ranges::any_of(m.scratch, is_var) &&
        !each_variable(term, [](Word variable) { return tag(variable) == kRef; })) {
      throw_error(m, m.make("type_error", {m.intern("free_of_attvar"), term}));
    }
    if (shares) {
      if (is_cyclic(term)) type_error(m, "acyclic_term", term);
      record_term(m, m.scratch, term, Keep::kTree);
    }
    return m.scratch;
  }

  void charge(Table& table, size_t more) {
    constexpr size_t kOverhead = 6;
    table.words += more + kOverhead;
    if ((words += more + kOverhead) * sizeof(Word) > m.stack_limit) {
      throw_error(m, m.make("resource_error", {m.intern("private_table_space")}));
    }
  }

  void enqueue(Consumer& consumer) {
    if (!std::exchange(consumer.is_queued, true))
      groups.back().queue.append({&consumer, &consumer});
  }

  void announce(Table& table, size_t answer_words) {
    for (const auto& consumer : table.consumers) enqueue(*consumer);
    charge(table, answer_words);
  }

  void erase(Table* table) {
    words -= table->words;
    by_number.erase(hide(table));
  }

  Machine& m;
  RecordSet calls;
  // Each call's table, or 0.
  std::vector<Word> by_call;
  WordMap<std::unique_ptr<Table>> by_number;
  std::vector<Table*> incomplete;
  std::vector<Group> groups;
  // The tables whose first call has not returned.
  std::vector<Evaluation> evaluations;
  size_t words = 0;
  // The call that a condition last had an answer from, too late.
  size_t negated = 0;
};

template <class T>
void make_room(std::vector<T>& items) {
  if (items.size() == items.capacity()) items.reserve(2 * items.size() + 1);
}

// '$table'(Call, Table, Status): Status is `complete`, `incomplete` or `fresh`.
bool find_table(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  const size_t call = all.calls.insert(all.variant(args[0])).first;
  all.by_call.resize(all.calls.size());
  Word& number = all.by_call[call];
  if (number) {
    const bool is_complete = all.at(number).position == Table::kComplete;
    return m.unify(args[1], number) &&
           m.unify(args[2], is_complete ? atom::kComplete : atom::kIncomplete);
  }
  // From here on, a lack of memory must not leave the table half made.
  make_room(all.incomplete), make_room(all.groups), make_room(all.evaluations);
  auto made = std::make_unique<Table>();
  Table& table = *made;
  table.call = call, table.position = all.incomplete.size();
  all.by_number[hide(&table)] = std::move(made);
  number = hide(&table);
  all.incomplete.push_back(&table);
  all.groups.push_back({table.position, {}});
  all.evaluations.push_back({m.choice, table.position});
  all.charge(table, m.scratch.size() + sizeof table / sizeof(Word));
  return m.unify(args[1], number) && m.unify(args[2], atom::kFresh);
}

bool delimit(Machine& m, Word* args) {
  Continuation::delimit(m);
  m.call(args[0]);
  return true;
}

// '$add_answer'(Table, Answer)
bool add_answer(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  Table& table = all.at(args[0]);
  if (table.keys.insert(all.variant(args[1])).second) all.announce(table, m.scratch.size());
  return true;
}

// '$best_answer'(Table, Key, Answer). If it fails, '$replace_answer'/3 must follow.
bool best_answer(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  Table& table = all.at(args[0]);
  const size_t key = table.keys.insert(all.variant(args[1])).first;
  return key < table.latest.size() && m.unify(args[2], table.answer(m, table.latest[key]));
}

bool replace_answer(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  Table& table = all.at(args[0]);
  const size_t key = table.keys.insert(all.variant(args[1])).first;
  if (key < table.latest.size()) table.values[table.latest[key]].second = Record();
  table.latest.resize(table.keys.size());
  table.latest[key] = table.values.size();
  table.values.emplace_back(key, all.variant(args[2]));
  all.announce(table, m.scratch.size());
  return true;
}

// '$await'(Table, Answer) fails, and returns later with each answer.
bool await(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  Table& table = all.at(args[0]);
  auto consumer = std::make_unique<Consumer>(Consumer{{}, &table});
  if (!consumer->rest.capture(m, args[1])) {
    permission_error(m, "collect_from", "incomplete_table", instantiate(m, all.calls[table.call]));
  }
  while (all.groups.back().leader > table.position) {
    const Queue queue = all.groups.back().queue;
    all.groups.pop_back();
    all.groups.back().queue.append(queue);
  }
  all.enqueue(*table.consumers.emplace_back(std::move(consumer)));
  all.charge(table, table.consumers.back()->rest.words());
  return false;
}

// '$complete'(Table, Status): a leader resumes consumers until none is left.
bool complete(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  const size_t position = all.at(args[0]).position;
  const bool leads = all.groups.back().leader == position;
  for (auto& queue = all.groups.back().queue; leads && queue.first; queue.pop()) {
    Consumer& consumer = *queue.first;
    const size_t next = consumer.table->first_valid(consumer.taken);
    if ((consumer.is_queued = next < consumer.table->size())) {
      consumer.taken = next + 1;
      if (consumer.rest.is_in_condition()) all.negated = consumer.table->call;
      m.push_redo(complete, 2);
      return m.unify(consumer.rest.resume(m), consumer.table->answer(m, next));
    }
  }
  all.evaluations.pop_back();
  if (!leads) return m.unify(args[1], atom::kIncomplete);
  all.groups.pop_back();
  for (; all.incomplete.size() > position; all.incomplete.pop_back()) {
    all.incomplete.back()->position = Table::kComplete;
    all.incomplete.back()->consumers.clear();
  }
  return m.unify(args[1], atom::kComplete);
}

// '$table_answer'(Table, Answer, From)
bool next_answer(Machine& m, Word* args) {
  const Table& table = m.extension<Tables>().at(args[0]);
  const size_t i = table.first_valid(natural_argument(m, args[2]));
  if (i >= table.size()) return false;
  args[2] = make_int(static_cast<int64_t>(i + 1));
  if (i + 1 < table.size()) m.push_redo(next_answer, 3);
  return m.unify(args[1], table.answer(m, i));
}

// A table whose answers are being read stays in memory until the next time.
bool abolish_tables(Machine& m, Word*) {
  Tables& all = m.extension<Tables>();
  if (!all.incomplete.empty()) {
    permission_error(m, "abolish", "incomplete_table",
                     instantiate(m, all.calls[all.incomplete[0]->call]));
  }
  WordMap<bool> in_use;
  for (Choice* choice = m.choice; choice; choice = choice->previous) {
    if (m.redoes(choice, next_answer)) in_use[deref(choice->saved()[0])] = true;
  }
  std::vector<Table*> unused;
  all.by_number.each([&](Word number, const std::unique_ptr<Table>& table) {
    if (!in_use.find(number)) unused.push_back(table.get());
  });
  for (Table* table : unused) all.erase(table);
  all.calls = {};
  all.by_call.clear();
  return true;
}

bool call_clauses(Machine& m, Word* args) {
  m.call_clauses_of(args[0]);
  return true;
}

const Builtins table{
    {"$table", 3, find_table},
    {"$delimit", 1, delimit, kCalled, "0"},
    {"$call_clauses", 1, call_clauses, kCalled},
    {"$add_answer", 2, add_answer},
    {"$best_answer", 3, best_answer},
    {"$replace_answer", 3, replace_answer},
    {"$await", 2, await, kCalled},
    {"$complete", 2, complete, kCalled},
    {"$table_answer", 3, next_answer, kCalled},
    {"$abolish_tables", 0, abolish_tables},
};

}  // namespace

void refuse_lost_cut(Machine& m) {
  Tables& all = m.extension<Tables>();
  m.current = nullptr;
  permission_error(m, "negate", "incomplete_table", instantiate(m, all.calls[all.negated]));
}

}  // namespace ariane::prolog
