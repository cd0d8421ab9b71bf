#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

namespace {

constexpr uint64_t kMostValues = 1024;
constexpr uint64_t kMostAfforded[] = {0, 200'000, 1'000'000};
constexpr uint64_t kMostEntries = 4'000'000;

}  // namespace

std::multimap<std::string, Linearization::Relax>& Linearization::all() {
  static std::multimap<std::string, Relax> linearizations;
  return linearizations;
}

void Linearizer::run(const flat::Constraints* extra) {
  owners_.resize(engine.variables());
  for (uint32_t x = 0; x < engine.integers(); ++x)
    engine.for_each_equality(View::of(x), [&](Int, Lit lit) { owners_[cdcl::var_of(lit)] = x; });
  for (const flat::Constraints* constraints : {&loader.model.constraints, extra}) {
    if (!constraints) continue;
    std::vector<std::vector<Linearization::Relax>> by_kind;
    for (const std::string& kind : constraints->kinds) {
      by_kind.emplace_back();
      for (auto [at, end] = Linearization::all().equal_range(kind); at != end; ++at)
        by_kind.back().push_back(at->second);
    }
    for (const flat::Constraint& c : *constraints) {
      if (engine.tick(4) || engine.refuted() || entries_ > kMostEntries) break;
      for (Linearization::Relax relax : by_kind[c.kind]) relax(*this, c);
    }
  }
  set_objective();
  link_literals();
  merge_cliques();
}

Operand Linearizer::handle(Handle x) {
  const auto [low, high] = loader.bounds(x);
  if (low == high) return of(engine.constant(low));
  if (const Lit lit = loader.find_literal(x); lit != kNoLit) return of(lit) + low;
  return of(loader.view(x));
}

Operands Linearizer::handles(flat::Numbers xs) {
  Operands operands;
  operands.reserve(xs.size());
  for (Int x : xs) operands.push_back(handle(Handle(x)));
  return operands;
}

Operand Linearizer::of(View x) {
  // A huge constant gets a column, which keeps it out of all rows.
  if (engine.fixed(x) && fd::magnitude(engine.min(x)) <= fd::kLargestOffset)
    return Operand::constant(engine.min(x));
  if (engine.is_boolean(x)) return of(engine.find_equals(x, engine.max(x))) + engine.min(x);
  const Source source{View::of(x.variable()).literal, kNoLit};
  Column column = program_.of_integer(x.variable());
  if (column == kNoColumn) column = program_.add_column(source, source.range(engine));
  return {column, x.negated() ? -1 : 1, x.offset};
}

// The column is the first of the two literals that is asked for, and so mostly 0 in a solution.
Operand Linearizer::of(Lit lit) {
  if (engine.value(lit) != cdcl::kUnset) return Operand::constant(engine.is_true(lit));
  Column column = program_.of_literal(lit);
  if (column == kNoColumn) column = program_.add_column({kNoSide, engine.literal(lit)}, {0, 1});
  const Operand x{column, 1, 0};
  return program_.sources[column].lit == lit ? x : !x;
}

bool Linearizer::can_list(View x) const {
  if (engine.fixed(x) || engine.is_boolean(x)) return true;
  return engine.size(x) <= kMostValues && (level > 1 || engine.has_equalities(x));
}

std::vector<Linearizer::Choice> Linearizer::choices(View x) {
  std::vector<Choice> listed;
  for (const auto [low, high] : engine.domain(x)) {
    for (Int value = low; value <= high; ++value) listed.push_back({value, equals(x, value)});
  }
  engine.tick(2 * listed.size());
  return listed;
}

Operand Linearizer::auxiliary() { return {program_.add_column({}, {0, 1}), 1, 0}; }

bool Linearizer::affords(uint64_t entries) {
  if (afforded_ + entries > kMostAfforded[level]) return false;
  afforded_ += entries;
  return true;
}

Int Linearizer::min(Operand x) const {
  if (x.is_constant()) return x.offset;
  const Range range = program_.roots[x.column];
  const Int low = x.sign > 0 ? range.low : -range.high;
  return low == -Source::kFar ? -fd::kLargest : x.offset + low;
}

void Linearizer::between(const Sum& sum, Wide low, Wide high) {
  engine.tick(4 + sum.entries.size());
  std::optional<Row> row = program_.make_row(sum, low, high);
  if (!row) return;
  entries_ += row->entries.size();
  program_.rows.push_back(std::move(*row));
}

void Linearizer::at_most_if(Operand condition, Sum sum, Wide limit) {
  if (max(condition) <= 0) return;
  if (min(condition) > 0) return at_most(sum, limit);
  // Dividing first makes the big number as small as it can be.
  const std::optional<Row> row = program_.make_row(sum, -Program::kNoLimit, limit);
  if (!row) return;
  sum.clear(), sum.entries = row->entries;
  Wide excess = -Wide{row->high};
  for (const auto [column, coefficient] : sum.entries)
    excess += Wide{coefficient} * (coefficient > 0 ? max({column, 1, 0}) : min({column, 1, 0}));
  at_most(sum.add(excess, condition), row->high + excess);
}

}  // namespace ariane::lcg::relaxation
