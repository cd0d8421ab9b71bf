// The primitives of library/tabling.pl.
#include "prolog/tables.hpp"

#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;

Word ordinal(size_t i) { return make_int(static_cast<int64_t>(i)); }

// An answer's index if it is conditional, and otherwise `true`.
Word condition(const Table& table, size_t i) {
  return table.truth(i) == atom::kTrue ? atom::kTrue : ordinal(i);
}

// '$answer_template'(Call, Answer): `$`, with the call's variables as its arguments if it has any.
bool answer_template(Machine& m, Word* args) {
  SmallStack<Word> variables;
  {
    VariableMarks marks;
    each_variable(args[0], [&](Word variable) {
      return marks.mark(variable, 0), variables.push(variable), true;
    });
  }
  if (variables.empty()) return m.unify(args[1], atom::kInternal);
  const Word answer = m.new_compound(atom::kInternal, variables.size());
  for (size_t i = variables.size(); i-- > 0;) arguments(answer)[i] = variables.pop();
  return m.unify(args[1], answer);
}

// '$table'(Call, Table, Status): Status is `complete`, `incomplete` or `fresh`.
bool find_table(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  const size_t call = all.calls.insert(all.variant(args[0])).first;
  all.by_call.resize(all.calls.size());
  const Table* table = all.by_call[call];
  Word status = table && table->position != Table::kComplete ? atom::kIncomplete : atom::kComplete;
  if (!table || (table->is_discarded && status == atom::kComplete)) {
    table = &all.create(call), status = atom::kFresh;
  }
  return m.unify(args[1], table->number) && m.unify(args[2], status);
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
  const auto [i, is_new] = table.keys.insert(all.variant(args[1]));
  if (is_new) all.announce(table, m.scratch.size());
  if (i < table.truths.size()) table.truths[i] = atom::kTrue;
  return true;
}

// '$add_conditional_answer'(Table, Answer, Index) fails if the answer is known to be true.
bool add_conditional_answer(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  Table& table = all.at(args[0]);
  const auto [i, is_new] = table.keys.insert(all.variant(args[1]));
  if (is_new) {
    table.truths.resize(i + 1, atom::kTrue);
    table.truths[i] = atom::kUndefined, table.needs_settling = true;
    all.announce(table, m.scratch.size());
  }
  return table.truth(i) != atom::kTrue && m.unify(args[2], ordinal(i));
}

// '$truth'(Table, Index, Truth). For the index `any`, it is that of the truest answer.
bool truth(Machine& m, Word* args) {
  const Table* table = m.extension<Tables>().find(args[0]);
  if (!table) return m.unify(args[2], atom::kUndefined);
  if (is_int(deref(args[1]))) return m.unify(args[2], table->truth(natural_argument(m, args[1])));
  Word best = atom::kFalse;
  for (size_t i = 0; i < table->size() && best != atom::kTrue; ++i) {
    if (table->truth(i) != atom::kFalse) best = table->truth(i);
  }
  return m.unify(args[2], best);
}

// '$set_truth'(Table, Index, Truth), of a conditional answer.
bool set_truth(Machine& m, Word* args) {
  std::vector<Word>& truths = m.extension<Tables>().at(args[0]).truths;
  const size_t i = natural_argument(m, args[1]);
  return i < truths.size() && (truths[i] = m.atoms.keep(atom_argument(m, args[2])));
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

// '$await'(Table, Answer, Condition) fails, and returns later with each answer.
// '$await_negation'(Table) fails, and returns once the table's group has nothing else to do.
template <bool kNegates>
bool await(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  Table& table = all.at(args[0]);
  auto made = std::make_unique<Consumer>(Consumer{{}, &table, 0, true});
  Consumer* const consumer = made.get();
  if (!made->rest.capture(m, kNegates ? atom::kNil : m.make(atom::kMinus, {args[1], args[2]}))) {
    permission_error(m, "collect_from", "incomplete_table", all.call_of(table));
  }
  (kNegates ? table.negations : table.consumers).push_back(std::move(made));
  Tables::Group& group = all.merge_groups(table);
  (kNegates ? group.negations : group.consumers).append({consumer, consumer});
  all.charge(table, consumer->rest.record().size());
  return false;
}

bool complete(Machine& m, Word* args);

Word resume(Tables& all, const Consumer& consumer) {
  if (consumer.rest.is_in_condition()) all.negated = consumer.table->number;
  all.m.push_redo(complete, 2);
  return consumer.rest.resume(all.m);
}

// '$complete'(Table, Status): a leader resumes consumers until none is left. If Status is a list,
// those tables have conditional answers to settle, after which this must be called again.
bool complete(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  const size_t position = all.at(args[0]).position;
  if (all.groups.empty() || all.groups.back().leader != position) {
    return !all.evaluations.empty() &&
           (all.evaluations.pop_back(), m.unify(args[1], atom::kIncomplete));
  }
  auto& [leader, consumers, negations] = all.groups.back();
  for (; consumers.first; consumers.pop()) {
    Consumer& consumer = *consumers.first;
    const Table& table = *consumer.table;
    const size_t next = table.first_valid(consumer.taken);
    if ((consumer.is_queued = next < table.size())) {
      consumer.taken = next + 1;
      const Word* wanted = arguments(resume(all, consumer));
      return m.unify(wanted[0], table.answer(m, next)) &&
             m.unify(wanted[1], condition(table, next));
    }
  }
  if (const Consumer* negation = negations.first) return negations.pop(), resume(all, *negation);

  std::vector<Word> unsettled;
  for (Table* table : std::span(all.incomplete).subspan(position)) {
    if (std::exchange(table->needs_settling, false)) unsettled.push_back(table->number);
  }
  if (!unsettled.empty()) return m.unify(args[1], m.make_list(unsettled));
  all.evaluations.pop_back(), all.groups.pop_back();
  for (; all.incomplete.size() > position; all.incomplete.pop_back()) {
    Table& table = *all.incomplete.back();
    table.position = Table::kComplete, table.consumers.clear(), table.negations.clear();
  }
  return m.unify(args[1], atom::kComplete);
}

// '$table_answer'(Table, Answer, Condition, From)
bool next_answer(Machine& m, Word* args) {
  const Table* table = m.extension<Tables>().find(args[0]);
  if (!table) return false;
  const size_t i = table->first_valid(natural_argument(m, args[3]));
  if (i >= table->size()) return false;
  const size_t next = table->first_valid(i + 1);
  if (next < table->size()) args[3] = ordinal(next), m.push_redo(next_answer, 4);
  return m.unify(args[1], table->answer(m, i)) && m.unify(args[2], condition(*table, i));
}

// '$table_call'(Table, Call)
bool table_call(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  const Table* table = all.find(args[0]);
  return table && m.unify(args[1], all.call_of(*table));
}

// '$tables'(Tables): those that are current, oldest first.
bool list_tables(Machine& m, Word* args) {
  std::vector<Word> numbers;
  for (const Table* table : m.extension<Tables>().by_call) {
    if (table && !table->is_discarded) numbers.push_back(table->number);
  }
  std::ranges::sort(numbers);
  return m.unify(args[0], m.make_list(numbers));
}

// '$is_new_dependency'(Table, Term)
bool is_new_dependency(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  Table& table = all.at(args[0]);
  if (!table.dependencies) table.dependencies = std::make_unique<RecordSet>();
  if (!table.dependencies->insert(all.variant(args[1])).second) return false;
  return all.charge(table, m.scratch.size()), true;
}

// '$changes'(Clauses) takes those of the database, or `true` if some were lost. It fails if none.
bool take_changes(Machine& m, Word* args) {
  if (m.database.changes.empty() && !m.database.has_lost_changes) return false;
  std::vector<Word> clauses;
  for (const auto& [module, term] : m.database.changes) {
    clauses.push_back(m.make(atom::kColon, {module, instantiate(m, term)}));
  }
  const Word found = m.database.has_lost_changes ? atom::kTrue : m.make_list(clauses);
  m.database.changes.clear(), m.database.has_lost_changes = false;
  return m.unify(args[0], found);
}

// A table whose answers are being read stays in memory until the next time.
std::vector<Word> sweep(Tables& all) {
  WordMap<bool> in_use;
  for (Choice* choice = all.m.choice; choice; choice = choice->previous) {
    if (all.m.redoes(choice, next_answer)) in_use[deref(choice->saved()[0])] = true;
  }
  return all.sweep(in_use);
}

// '$discard_table'(Table, Freed). Tables are freed in batches.
bool discard_table(Machine& m, Word* args) {
  Tables& all = m.extension<Tables>();
  if (Table* table = all.find(args[0])) all.discard(*table);
  const bool is_due = 2 * all.discarded_words > all.words + m.usage().choices / sizeof(Word);
  return m.unify(args[1], is_due ? m.make_list(sweep(all)) : atom::kNil);
}

bool abolish_tables(Machine& m, Word*) {
  Tables& all = m.extension<Tables>();
  if (!all.incomplete.empty()) {
    permission_error(m, "abolish", "incomplete_table", all.call_of(*all.incomplete[0]));
  }
  all.by_number.each([&](Word, const std::unique_ptr<Table>& table) { all.discard(*table); });
  return sweep(all), true;
}

const Builtins table{
    {"$answer_template", 2, answer_template},
    {"$table", 3, find_table},
    {"$delimit", 1, delimit, kCalled, "0"},
    {"$call_clauses", 1, [](Machine& m, Word* args) { return m.call_clauses_of(args[0]), true; },
     kCalled},
    {"$add_answer", 2, add_answer},
    {"$add_conditional_answer", 3, add_conditional_answer},
    {"$truth", 3, truth},
    {"$set_truth", 3, set_truth},
    {"$best_answer", 3, best_answer},
    {"$replace_answer", 3, replace_answer},
    {"$await", 3, await<false>, kCalled},
    {"$await_negation", 1, await<true>, kCalled},
    {"$complete", 2, complete, kCalled},
    {"$table_answer", 4, next_answer, kCalled},
    {"$table_call", 2, table_call},
    {"$tables", 1, list_tables},
    {"$is_new_dependency", 2, is_new_dependency, kTest},
    {"$changes", 1, take_changes},
    {"$discard_table", 2, discard_table},
    {"$abolish_tables", 0, abolish_tables},
};

}  // namespace

}  // namespace ariane::prolog
