// Sliding tiles: additive pattern databases (Korf and Felner, 2002), and IDA* over them.
//
// A pattern is a few tiles. Its table gives, for each way to place them, the fewest moves *of
// these tiles* that bring them home; so the values of disjoint patterns add up to a lower bound.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "common/stop.hpp"

namespace ariane::tiles {

constexpr int kMostCells = 32;
constexpr int kViews = 2;

struct Shape {
  int rows, columns;

  int cells() const { return rows * columns; }
  // A table's index holds the cell of each tile in this many bits, the first tile lowest.
  int bits() const { return cells() <= 16 ? 4 : 5; }
  size_t table_size(size_t tiles) const { return size_t{1} << (bits() * tiles); }
};

// Fills `table` for the tiles whose homes are `cells`, with the blank's home at `blank`.
// `progress` hears how many placements are done. Returns false if stopped.
bool build_table(Shape shape, const std::vector<int>& cells, int blank, uint8_t* table, Stop& stop,
                 const std::function<void(uint64_t)>& progress);

// In each view, every tile is in one pattern; the estimate is the larger of the views' sums.
struct Pattern {
  int view;
  const uint8_t* table;
  std::vector<int> tiles;
  std::vector<int> symmetry;  // from the board's cells to the table's
};

struct Answer {
  bool solved = false;
  std::vector<int> blanks;  // the blank's cell after each move
  int bound = 0;
  uint64_t nodes = 0, generated = 0;
};

// A shortest solution of a solvable board, whose blank is 0.
Answer solve(Shape shape, const std::vector<int>& board, const std::vector<Pattern>& patterns,
             Stop& stop);

}  // namespace ariane::tiles
