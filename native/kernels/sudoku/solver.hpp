// What the Sudoku kernels have in common. A grid is its cells row by row, 0 for an empty one.
#pragma once

#include <cstdint>
#include <memory>

#include "common/stop.hpp"

namespace ariane::sudoku {

constexpr int kLargestSize = 64;

struct Shape {
  int box_height;
  int box_width;

  int size() const { return box_height * box_width; }
  int cells() const { return size() * size(); }
  int box_of(int row, int column) const {
    return row / box_height * box_height + column / box_width;
  }
};

struct Work {
  uint64_t nodes = 0;
  uint64_t failures = 0;
};

enum class Step { kSolution, kExhausted, kStopped };

// A search that can be paused, and used again for another grid.
class Solver {
 public:
  virtual ~Solver() = default;

  // Values must not exceed the size. Clues may clash: the grid then has no solution.
  virtual void start(const uint8_t* grid) = 0;
  // Rules a value out of a cell. Only between `start` and the first `next`.
  virtual void exclude(int cell, int value) = 0;
  // Stops when `stop` says so or `work.nodes` reaches its node limit, and can then be resumed.
  virtual Step next(Stop& stop, Work& work) = 0;
  // The solution that `next` has just found.
  virtual void read(uint8_t* grid) const = 0;
};

// The fastest solver for the shape on this CPU.
std::unique_ptr<Solver> make_solver(Shape shape);

// The two builds of the 9x9 kernel search alike, node for node.
std::unique_ptr<Solver> make_avx2_solver();
std::unique_ptr<Solver> make_portable_solver();
std::unique_ptr<Solver> make_cover_solver(Shape shape);

}  // namespace ariane::sudoku
