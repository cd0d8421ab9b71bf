// The objective of the LP is the sum that defines the model's, so that it needs no row.
#include <numeric>

#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

namespace {

bool fits(const Entries& costs, const Program& program) {
  return std::all_of(costs.begin(), costs.end(), [&](const Entry& cost) {
    const Range range = program.roots[cost.column];
    return std::max(-range.low, range.high) <= kLargestBound &&
           fd::magnitude(cost.coefficient) <= kLargestCoefficient;
  });
}

}  // namespace

void Linearizer::set_objective() {
  if (!loader.model.objective) return;
  const flat::Objective& objective = *loader.model.objective;
  Sum sum;
  for (size_t i = 0; i < objective.terms.size(); i += 2)
    sum.add(objective.terms[i], handle(Handle(objective.terms[i + 1])));
  if (sum.too_large || sum.entries.size() > (1 << 21) || !fits(sum.entries, program_) ||
      fd::magnitude(sum.constant + objective.constant) > fd::kLargest)
    return;
  Accumulator costs;
  costs.resize(program_.columns());
  for (const auto [column, coefficient] : sum.entries) costs.add(column, coefficient);
  costs.move_to(program_.costs);
  if (!fits(program_.costs, program_)) return program_.costs.clear();
  program_.constant = sum.constant + objective.constant;
  program_.objective = loader.view(objective.handle);
  if (const Operand total = handle(objective.handle); !total.is_constant())
    drop_definition(total.column);
  Int unit = 0;
  for (const Entry& cost : program_.costs) unit = std::gcd(unit, cost.coefficient);
  for (Entry& cost : program_.costs) cost.coefficient /= unit;
  program_.unit = std::max<Int>(unit, 1);
}

// If one equation alone has the objective's column, that row goes. Where the costs were only that
// column, as in FlatZinc, the rest of the row takes their place.
void Linearizer::drop_definition(Column total) {
  std::vector<Row>& rows = program_.rows;
  const auto is_total = [&](const Entry& entry) { return entry.column == total; };
  const auto has_total = [&](const Row& row) {
    return std::any_of(row.entries.begin(), row.entries.end(), is_total);
  };
  const auto row = std::find_if(rows.begin(), rows.end(), has_total);
  if (row == rows.end() || !row->binds_low || row->low != row->high) return;
  const bool is_shared = std::any_of(row + 1, rows.end(), has_total);

  Entries& costs = program_.costs;
  if (costs.size() == 1 && is_total(costs[0])) {
    const Int own = std::find_if(row->entries.begin(), row->entries.end(), is_total)->coefficient;
    if (fd::magnitude(own) != 1 || fd::magnitude(costs[0].coefficient) != 1) return;
    const Int sign = own * costs[0].coefficient;
    costs = row->entries;
    std::erase_if(costs, is_total);
    for (Entry& cost : costs) cost.coefficient *= -sign;
    program_.constant += sign * row->low;
  }
  if (!is_shared && row->entries.size() == costs.size() + 1) rows.erase(row);
}

}  // namespace ariane::lcg::relaxation
