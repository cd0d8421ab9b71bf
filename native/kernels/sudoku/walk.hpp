// Local search for large grids with few clues, where a tree search thrashes near its leaves.
//
// The walk keeps a partial grid without a clash. A step picks an unmet demand and meets it,
// evicting whatever is in the way; a choice is far less likely for each eviction that it needs.
#pragma once

#include <array>
#include <span>

#include "common/random.hpp"
#include "kernels/sudoku/cover.hpp"

namespace ariane::sudoku {

class Walk : Cover {
 public:
  // `masks` are the choices open to each demand, none of them empty.
  Walk(Shape shape, std::span<const Mask> masks);

  void step();
  // Cycles through a few temperatures, which set how unlikely an eviction is.
  void change_temperature();
  bool solved() const { return unmet_.empty(); }
  // For each cell its digit, or kNoDigit.
  const std::vector<uint8_t>& digits() const { return digits_; }

 private:
  static constexpr int16_t kNobody = -1;

  int evictions(Choice choice) const;
  void put(Choice choice);
  void evict(int cell);

  std::vector<Mask> masks_;
  std::vector<uint8_t> digits_;
  std::vector<int16_t> covering_cells_;  // for each demand, the cell that meets it
  std::vector<Demand> unmet_;
  std::vector<int> ranks_;          // for each unmet demand, where it stands in `unmet_`
  std::array<uint64_t, 4> odds_{};  // by the number of evictions
  size_t changes_ = 0;
  Random random_;
};

}  // namespace ariane::sudoku
