// Constraints that choose one of many: a cell, a row of a table, a path through an automaton.
#include <set>

#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

using flat::Constraint;

namespace {

constexpr uint64_t kMostValuesFollowed = 64;

bool allows(const Engine& e, View x, Int value) {
  const Lit lit = e.find_equals(x, value);
  return lit == kNoLit || !e.is_false(lit);
}

// Ties x to options, of which exactly one is taken, and each of which gives x a value.
void tie(Linearizer& r, View x, std::vector<Linearizer::Choice> options) {
  if (r.engine.fixed(x)) return;
  if (!r.engine.is_boolean(x) && !(r.engine.has_equalities(x) && r.can_list(x))) {
    const Int base = r.engine.min(x);
    Sum sum{{-1, r.of(x)}};
    for (const auto& [value, taken] : options) sum.add(Wide{value} - base, taken);
    return r.equal(sum, -Wide{base});
  }
  std::stable_sort(options.begin(), options.end(),
                   [](const auto& a, const auto& b) { return a.value < b.value; });
  auto option = options.begin();
  for (const auto& [value, taken] : r.choices(x)) {
    Sum sum{{-1, taken}};
    for (; option != options.end() && option->value <= value; ++option) {
      if (option->value == value) sum.add(1, option->taken);
    }
    r.equal(sum, 0);
  }
}

struct Cell {
  Operand taken;
  Handle value;
};

// z is the value of the one cell that is taken.
void select(Linearizer& r, const std::vector<Cell>& cells, Handle result) {
  const Operand z = r.handle(result);
  if (cells.size() == 1) return r.equal({{1, r.handle(cells[0].value)}, {-1, z}}, 0);
  const Int base = r.min(z);
  Sum least{{-1, z}}, most{{-1, z}};
  std::vector<Linearizer::Choice> constants;
  for (const auto& [taken, value] : cells) {
    const auto [low, high] = r.loader.bounds(value);
    least.add(Wide{std::max(low, base)} - base, taken);
    most.add(Wide{std::min(high, r.max(z))} - base, taken);
    if (low == high) constants.push_back({low, taken});
  }
  if (constants.size() == cells.size()) {
    const View view = r.loader.view(result);
    // Rows by value are no tighter unless the values matter elsewhere, as they do in a small
    // domain.
    if (r.level > 1 && r.engine.size(view) <= kMostValuesFollowed &&
        2 * r.engine.size(view) <= cells.size())
      return tie(r, view, std::move(constants));
    return r.equal(least, -Wide{base});
  }
  r.at_most(least, -Wide{base}), r.at_least(most, -Wide{base});
  if (r.level == 1 || !r.affords(12 * cells.size())) return;
  for (const auto& [taken, value] : cells) {
    const Operand x = r.handle(value);
    if (x.is_constant()) continue;
    r.at_most_if(taken, {{1, x}, {-1, z}}, 0), r.at_most_if(taken, {{-1, x}, {1, z}}, 0);
  }
}

void relax_element(Linearizer& r, const Constraint& c) {
  const flat::Numbers xs = c.numbers(0);
  const View index = r.loader.view(c.handle(1));
  if (!r.can_list(index) || !r.affords(r.engine.size(index))) return;
  std::vector<Cell> cells;
  for (const auto& [at, taken] : r.choices(index)) {
    if (at < 0 || at >= Int(xs.size())) return;
    cells.push_back({taken, Handle(xs[size_t(at)])});
  }
  select(r, cells, c.handle(2));
}

void relax_element_2d(Linearizer& r, const Constraint& c) {
  const Engine& e = r.engine;
  const flat::Numbers xs = c.numbers(0);
  const Int width = c.number(1);
  const View row = r.loader.view(c.handle(2)), column = r.loader.view(c.handle(3));
  if (!r.can_list(row) || !r.can_list(column) || e.min(row) < 0 || e.min(column) < 0 ||
      e.max(column) >= width || Wide{e.max(row) + 1} * width > Int(xs.size()))
    return;
  const bool is_line = e.fixed(row) || e.fixed(column);
  if ((r.level == 1 && !is_line) || !r.affords(8 * e.size(row) * e.size(column))) return;
  const auto rows = r.choices(row), columns = r.choices(column);
  std::vector<Cell> cells;
  std::vector<Linearizer::Choice> by_row, by_column;
  for (const auto& [i, in_row] : rows) {
    for (const auto& [j, in_column] : columns) {
      const Operand taken = !is_line ? r.auxiliary() : e.fixed(row) ? in_column : in_row;
      cells.push_back({taken, Handle(xs[size_t(i * width + j)])});
      by_row.push_back({i, taken}), by_column.push_back({j, taken});
    }
  }
  if (!is_line) tie(r, row, std::move(by_row)), tie(r, column, std::move(by_column));
  select(r, cells, c.handle(4));
}

// A table with one row for each key is an element of constants. Says whether this is one.
bool relax_lookup(Linearizer& r, const flat::Table& table, const Constraint& c) {
  const View key = r.loader.view(Handle(c.numbers(0)[0]));
  const View z = r.loader.view(Handle(c.numbers(0)[1]));
  if (r.engine.fixed(key) || r.engine.fixed(z)) return true;
  if (!r.can_list(key)) return false;
  std::vector<std::pair<Int, Int>> rows;
  for (size_t at = 0; at < table.cells.size(); at += 2) {
    if (allows(r.engine, key, table.cells[at]))
      rows.emplace_back(table.cells[at], table.cells[at + 1]);
  }
  r.engine.tick(table.cells.size());
  std::sort(rows.begin(), rows.end());
  if (std::ranges::adjacent_find(rows, {}, &std::pair<Int, Int>::first) != rows.end()) return false;
  if (!r.affords(rows.size())) return true;
  const Int base = r.engine.min(z);
  Sum sum{{-1, r.of(z)}};
  for (const auto& [at, value] : rows) sum.add(Wide{value} - base, r.equals(key, at));
  return r.equal(sum, -Wide{base}), true;
}

void relax_table(Linearizer& r, const Constraint& c) {
  const flat::Table& table = r.loader.model.tables[size_t(c.number(1))];
  if (table.arity == 2 && relax_lookup(r, table, c)) return;
  if (r.level == 1 || table.arity == 0) return;
  const Views xs = r.loader.views(c.numbers(0));
  if (std::count_if(xs.begin(), xs.end(), [&](View x) { return !r.engine.fixed(x); }) < 2) return;
  std::vector<const Int*> rows;
  for (size_t at = 0; at < table.cells.size() && !r.engine.tick(2); at += table.arity) {
    size_t i = 0;
    while (i < xs.size() && allows(r.engine, xs[i], table.cells[at + i])) ++i;
    if (i == xs.size()) rows.push_back(&table.cells[at]);
  }
  if (r.engine.must_stop() || !r.affords(2 * rows.size() * (xs.size() + 4))) return;
  std::vector<Linearizer::Choice> options;
  Sum all;
  for (size_t k = 0; k < rows.size(); ++k) all.add(1, options.emplace_back(0, r.auxiliary()).taken);
  r.equal(all, 1);
  for (size_t i = 0; i < xs.size(); ++i) {
    for (size_t k = 0; k < rows.size(); ++k) options[k].value = rows[k][i];
    tie(r, xs[i], options);
  }
}

// One unit flows through the moves that lie on an accepted path.
void relax_automaton(Linearizer& r, const Constraint& c) {
  struct Move {
    Int from, letter, to;
  };
  const flat::Numbers moves = c.numbers(1);
  if (r.level == 1 || uint64_t{moves.size()} * c.numbers(0).size() > 3'000'000) return;
  const Views xs = r.loader.views(c.numbers(0));
  if (std::all_of(xs.begin(), xs.end(), [&](View x) { return r.engine.fixed(x); })) return;
  std::vector<std::vector<Move>> layers(xs.size());
  std::set<Int> states{c.number(2)};
  for (size_t i = 0; i < xs.size(); ++i) {
    if (r.engine.tick(moves.size())) return;
    std::set<Int> next;
    for (size_t at = 0; at < moves.size(); at += 3) {
      if (!states.contains(moves[at]) || !allows(r.engine, xs[i], moves[at + 1])) continue;
      layers[i].push_back({moves[at], moves[at + 1], moves[at + 2]});
      next.insert(moves[at + 2]);
    }
    states = std::move(next);
  }
  std::erase_if(states, [accepting = c.domain(3)](Int state) {
    return std::none_of(accepting.begin(), accepting.end(),
                        [&](fd::Interval i) { return i.low <= state && state <= i.high; });
  });
  size_t count = 0;
  for (size_t i = xs.size(); i-- > 0;) {
    std::erase_if(layers[i], [&](const Move& move) { return !states.contains(move.to); });
    states.clear(), count += layers[i].size();
    for (const Move& move : layers[i]) states.insert(move.from);
  }
  if (!r.affords(10 * count)) return;

  std::map<Int, Sum> balances{{c.number(2), {{1, Operand::constant(1)}}}};
  for (size_t i = 0; i < xs.size(); ++i) {
    std::map<Int, Sum> next;
    std::vector<Linearizer::Choice> letters;
    for (const Move& move : layers[i]) {
      const Operand flow = layers[i].size() == 1 ? Operand::constant(1) : r.auxiliary();
      balances[move.from].add(-1, flow), next[move.to].add(1, flow);
      letters.push_back({move.letter, flow});
    }
    for (const auto& [state, balance] : balances) r.equal(balance, 0);
    tie(r, xs[i], std::move(letters));
    balances = std::move(next);
  }
}

const Linearization choices_kinds[] = {
    {"element", relax_element},
    {"element_2d", relax_element_2d},
    {"table", relax_table},
    {"automaton", relax_automaton},
};

}  // namespace

}  // namespace ariane::lcg::relaxation
