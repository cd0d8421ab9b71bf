#include "kernels/sudoku/walk.hpp"

#include <array>
#include <bit>

namespace ariane::sudoku {

Walk::Walk(Shape shape, std::span<const Mask> masks)
    : Cover(shape),
      masks_(masks.begin(), masks.end()),
      digits_(cells_, kNoDigit),
      covering_cells_(masks.size(), kNobody),
      ranks_(masks.size()) {
  for_every_demand([&](Demand demand) {
    ranks_[index(demand)] = static_cast<int>(unmet_.size());
    unmet_.push_back(demand);
  });
  change_temperature();
}

void Walk::change_temperature() {
  // The best ratio, found by trial, grows with the area.
  constexpr uint64_t kCellsPerPoint[] = {12, 18, 8};
  const uint64_t ratio = cells_ / kCellsPerPoint[changes_++ % std::size(kCellsPerPoint)];
  odds_ = {ratio * ratio * ratio, ratio * ratio, ratio, 1};
}

int Walk::evictions(Choice choice) const {
  std::array<int, 4> covering;
  for_demands(choice,
              [&](Demand demand, int) { covering[demand.kind] = covering_cells_[index(demand)]; });
  const auto [cell, row, column, box] = covering;
  return (cell != kNobody) + (row != kNobody) + (column != kNobody) +
         ((box != kNobody) & (box != row) & (box != column));
}

void Walk::step() {
  const Demand demand = unmet_[random_.below(unmet_.size())];
  std::array<Choice, kLargestSize> choices;
  std::array<uint64_t, kLargestSize> totals;
  uint64_t total = 0;
  int count = 0;
  for (Mask left = masks_[index(demand)]; left; left &= left - 1, ++count) {
    choices[count] = choice_at(demand, std::countr_zero(left));
    totals[count] = total += odds_[evictions(choices[count])];
  }
  total += odds_[1];  // doing nothing is as good as an even exchange
  const uint64_t draw = random_.below(total);
  for (int i = 0; i < count; ++i) {
    if (draw < totals[i]) return put(choices[i]);
  }
}

void Walk::put(Choice choice) {
  for_demands(choice, [&](Demand demand, int) {
    if (const int other = covering_cells_[index(demand)]; other != kNobody) evict(other);
    covering_cells_[index(demand)] = static_cast<int16_t>(choice.cell);
    const Demand last = unmet_.back();
    unmet_[ranks_[index(last)] = ranks_[index(demand)]] = last;
    unmet_.pop_back();
  });
  digits_[choice.cell] = byte(choice.digit);
}

void Walk::evict(int cell) {
  for_demands(choice(cell, digits_[cell]), [&](Demand demand, int) {
    covering_cells_[index(demand)] = kNobody;
    ranks_[index(demand)] = static_cast<int>(unmet_.size());
    unmet_.push_back(demand);
  });
  digits_[cell] = kNoDigit;
}

}  // namespace ariane::sudoku
