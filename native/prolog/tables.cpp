#include "prolog/tables.hpp"

#include <atomic>

#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

template <class T>
void make_room(std::vector<T>& items) {
  if (items.size() == items.capacity()) items.reserve(2 * items.size() + 1);
}

}  // namespace

// Whatever an exception interrupts is started afresh by the next call.
void Tables::unwound(const void* choice) {
  size_t first = incomplete.size();
  for (; !evaluations.empty() && evaluations.back().choice >= choice; evaluations.pop_back()) {
    first = evaluations.back().position;
  }
  for (Table* table : std::span(incomplete).subspan(first)) {
    if (by_call[table->call] == table) by_call[table->call] = nullptr;
  }
  for (; !groups.empty() && groups.back().leader >= first; groups.pop_back()) {
    for (; incomplete.size() > groups.back().leader; incomplete.pop_back())
      erase(*incomplete.back());
  }
}

void Tables::mark_atoms(AtomMarks& marks) {
  marks.add(calls.words());
  by_number.each([&](Word, const std::unique_ptr<Table>& table) {
    marks.add(table->keys.words());
    for (const auto& [key, value] : table->values) marks.add(value);
    for (const auto& consumer : table->consumers) marks.add(consumer->rest.record());
    for (const auto& negation : table->negations) marks.add(negation->rest.record());
    if (table->dependencies) marks.add(table->dependencies->words());
  });
}

Table& Tables::at(Word number) {
  Table* const found = find(number);
  if (!found) existence_error(m, "table", number);
  return *found;
}

const Record& Tables::variant(Word term) {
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

Table& Tables::create(size_t call) {
  static std::atomic<int64_t> last_number = 0;
  // From here on, a lack of memory must not leave the table half made.
  make_room(incomplete), make_room(groups), make_room(evaluations);
  auto made = std::make_unique<Table>();
  Table& table = *made;
  table.number = make_int(++last_number), table.call = call, table.position = incomplete.size();
  by_number[table.number] = std::move(made);
  incomplete.push_back(by_call[call] = &table);
  groups.push_back({table.position, {}, {}});
  evaluations.push_back({m.choice, table.position});
  charge(table, calls[call].size() + sizeof table / sizeof(Word));
  return table;
}

void Tables::charge(Table& table, size_t more) {
  constexpr size_t kOverhead = 6;
  table.words += more + kOverhead;
  if ((words += more + kOverhead) * sizeof(Word) > m.stack_limit) {
    throw_error(m, m.make("resource_error", {m.intern("private_table_space")}));
  }
}

void Tables::announce(Table& table, size_t answer_words) {
  for (const auto& consumer : table.consumers) {
    if (std::exchange(consumer->is_queued, true)) continue;
    groups.back().consumers.append({consumer.get(), consumer.get()});
  }
  charge(table, answer_words);
}

Tables::Group& Tables::merge_groups(const Table& table) {
  while (groups.back().leader > table.position) {
    const Group newer = groups.back();
    groups.pop_back();
    groups.back().consumers.append(newer.consumers),
        groups.back().negations.append(newer.negations);
  }
  return groups.back();
}

void Tables::discard(Table& table) {
  if (!std::exchange(table.is_discarded, true)) discarded_words += table.words;
}

void Tables::erase(Table& table) {
  if (by_call[table.call] == &table) by_call[table.call] = nullptr;
  words -= table.words;
  by_number.erase(Word{table.number});
}

std::vector<Word> Tables::sweep(WordMap<bool>& in_use) {
  std::vector<Word> gone;
  std::vector<std::pair<Table*, size_t>> kept;
  RecordSet kept_calls;
  by_number.each([&](Word number, const std::unique_ptr<Table>& table) {
    if (table->is_discarded && table->position == Table::kComplete && !in_use.find(number)) {
      return gone.push_back(number);
    }
    m.scratch.assign(calls[table->call].begin(), calls[table->call].end());
    kept.emplace_back(table.get(), kept_calls.insert(m.scratch).first);
  });
  std::vector<Table*> kept_by_call(kept_calls.size());
  for (const Word number : gone) erase(*find(number));
  for (const auto& [table, call] : kept) {
    if (by_call[table->call] == table) kept_by_call[call] = table;
    table->call = call;
  }
  calls = std::move(kept_calls), by_call = std::move(kept_by_call);
  discarded_words = 0;
  return gone;
}

void refuse_lost_cut(Machine& m) {
  Tables& all = m.extension<Tables>();
  m.current = nullptr;
  permission_error(m, "negate", "incomplete_table", all.call_of(all.at(all.negated)));
}

}  // namespace ariane::prolog
