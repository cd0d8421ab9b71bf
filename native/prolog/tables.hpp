// The tables under library/tabling.pl.
//
// A call to a table that is still being filled is suspended as a consumer, and resumed once with
// each answer. Tables that wait on one another form a group, which is complete when its oldest
// member, the leader, finds no consumer with an answer left to take. A negation of such a table
// waits until then too, and is resumed once.
#pragma once

#include "prolog/continuation.hpp"
#include "prolog/record_set.hpp"

namespace ariane::prolog {

struct Table;

struct Consumer {
  Continuation rest;
  Table* table;
  size_t taken = 0;
  bool is_queued = false;
  Consumer* next_queued = nullptr;
};

// Linked through its consumers, so that it takes no memory and joins another in one step.
struct ConsumerQueue {
  Consumer *first = nullptr, *last = nullptr;

  void append(ConsumerQueue more) {
    if (!more.first) return;
    (first ? last->next_queued : first) = more.first;
    last = more.last;
  }
  void pop() { first = std::exchange(first->next_queued, nullptr); }
};

struct Table {
  static constexpr size_t kComplete = SIZE_MAX;

  // No other table has had this integer, in any engine.
  Word number;
  size_t call;
  // Its place among the incomplete tables.
  size_t position;
  RecordSet keys;
  // With answer subsumption, an answer is a key and a value, and a key's latest value counts.
  std::vector<std::pair<size_t, Record>> values;
  std::vector<size_t> latest;
  // `true`, `undefined` or `false`, for each answer up to the last that was found with delays.
  std::vector<Word> truths;
  std::vector<std::unique_ptr<Consumer>> consumers, negations;
  // What an incremental table has called.
  std::unique_ptr<RecordSet> dependencies;
  size_t words = 0;
  bool needs_settling = false;
  // Once it is complete, its call gets a new table.
  bool is_discarded = false;

  size_t size() const { return values.empty() ? keys.size() : values.size(); }
  Word truth(size_t i) const { return i < truths.size() ? truths[i] : atom::kTrue; }

  size_t first_valid(size_t i) const {
    while (i < values.size() ? latest[values[i].first] != i : truth(i) == atom::kFalse) ++i;
    return i;
  }

  Word answer(Machine& m, size_t i) const {
    return values.empty() ? instantiate(m, keys[i]) : instantiate(m, values[i].second);
  }
};

class Tables final : public Extension {
 public:
  explicit Tables(Machine& machine) : m(machine) {}

  struct Group {
    size_t leader;
    ConsumerQueue consumers, negations;
  };
  struct Evaluation {
    const Choice* choice;
    size_t position;
  };

  bool holds_code() const override { return !incomplete.empty(); }
  void unwound(const void* choice) override;
  void mark_atoms(AtomMarks& marks) override;

  // Null if it is gone.
  Table* find(Word number) {
    auto* found = by_number.find(deref(number));
    return found ? found->get() : nullptr;
  }
  Table& at(Word number);
  Word call_of(const Table& table) { return instantiate(m, calls[table.call]); }
  // The variant of a term, in the machine's scratch record.
  const Record& variant(Word term);

  Table& create(size_t call);
  void charge(Table& table, size_t more);
  void announce(Table& table, size_t answer_words);
  // The groups that are newer than the table's become one with it.
  Group& merge_groups(const Table& table);
  void discard(Table& table);
  // Frees the discarded tables that are not `in_use`, and returns their numbers.
  std::vector<Word> sweep(WordMap<bool>& in_use);

  Machine& m;
  RecordSet calls;
  // Each call's table, or null.
  std::vector<Table*> by_call;
  WordMap<std::unique_ptr<Table>> by_number;
  std::vector<Table*> incomplete;
  std::vector<Group> groups;
  // The tables whose first call has not returned.
  std::vector<Evaluation> evaluations;
  // The size of all tables, and of those discarded since the last sweep.
  size_t words = 0, discarded_words = 0;
  // The table that a condition last had an answer from, too late.
  Word negated = 0;

 private:
  void erase(Table& table);
};

}  // namespace ariane::prolog
