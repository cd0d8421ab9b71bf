// The inner loops of making a puzzle: a full grid at random, then as few of its cells as will do.
#pragma once

#include <span>
#include <vector>

#include "common/random.hpp"
#include "kernels/sudoku/solver.hpp"

namespace ariane::sudoku {

using Cells = std::vector<uint8_t>;

// What it makes follows from the seed alone. Once `stop` has fired, results are meaningless.
class Generator {
 public:
  Generator(Shape shape, uint64_t seed, Stop& stop, Work& work)
      : shape_(shape), solver_(make_solver(shape)), random_(seed), stop_(stop), work_(work) {}

  Cells fill();

  // Empties groups of cells in random order while the solution stays the only one and at least
  // `fewest` clues remain. `twins` gives each cell the next of its group, round a cycle.
  Cells dig(const Cells& solution, std::span<const int> twins, int fewest);

 private:
  std::vector<int> permutation(int length);
  std::vector<int> shuffled_lines(int in_a_box);
  Cells scatter();
  Step search(uint64_t patience);

  Shape shape_;
  std::unique_ptr<Solver> solver_;
  Random random_;
  Stop& stop_;
  Work& work_;
};

}  // namespace ariane::sudoku
