#include "kernels/sudoku/generator.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace ariane::sudoku {

std::vector<int> Generator::permutation(int length) {
  std::vector<int> items(length);
  std::iota(items.begin(), items.end(), 0);
  for (; length > 1; --length) std::swap(items[length - 1], items[random_.below(length)]);
  return items;
}

Step Generator::search(uint64_t patience) {
  const uint64_t limit = stop_.node_limit;
  stop_.node_limit = work_.nodes + std::min(patience, limit - work_.nodes);
  const Step step = solver_->next(stop_, work_);
  stop_.node_limit = limit;
  if (step == Step::kStopped && work_.nodes >= limit) stop_.request();
  return step;
}

// An order of the rows, or of the columns, that keeps boxes together.
std::vector<int> Generator::shuffled_lines(int in_a_box) {
  std::vector<int> lines;
  for (const int box : permutation(shape_.size() / in_a_box)) {
    for (const int line : permutation(in_a_box)) lines.push_back(box * in_a_box + line);
  }
  return lines;
}

// Random clues that do not clash: enough to vary the grid, few enough to leave it solvable.
Cells Generator::scatter() {
  const int size = shape_.size();
  Cells grid(shape_.cells());
  std::array<uint64_t, kLargestSize> in_row{}, in_column{}, in_box{};
  for (int throws = shape_.cells() / 3; throws > 0; --throws) {
    const int cell = static_cast<int>(random_.below(shape_.cells()));
    const int row = cell / size, column = cell % size, box = shape_.box_of(row, column);
    const uint64_t digit = random_.below(size), bit = uint64_t{1} << digit;
    if (grid[cell] || (in_row[row] | in_column[column] | in_box[box]) & bit) continue;
    in_row[row] |= bit, in_column[column] |= bit, in_box[box] |= bit;
    grid[cell] = static_cast<uint8_t>(digit + 1);
  }
  return grid;
}

Cells Generator::fill() {
  Cells grid;
  do {
    grid = scatter();
    if (stop_.requested()) return grid;
    solver_->start(grid.data());
  } while (search(uint64_t{20} * shape_.cells()) != Step::kSolution);
  solver_->read(grid.data());

  // The solver has favourite digits and corners; renaming and reordering hide that.
  const int size = shape_.size();
  const std::vector<int> names = permutation(size), rows = shuffled_lines(shape_.box_height),
                         columns = shuffled_lines(shape_.box_width);
  Cells shuffled;
  for (const int row : rows) {
    for (const int column : columns) {
      shuffled.push_back(static_cast<uint8_t>(names[grid[row * size + column] - 1] + 1));
    }
  }
  return shuffled;
}

Cells Generator::dig(const Cells& solution, std::span<const int> twins, int fewest) {
  std::vector<int> group;
  Cells puzzle = solution, tried(solution.size());
  int clues = shape_.cells();
  for (const int first : permutation(shape_.cells())) {
    if (stop_.requested()) break;
    group.clear();
    for (int cell = first; !tried[cell]; cell = twins[cell]) group.push_back(cell), tried[cell] = 1;
    if (clues - static_cast<int>(group.size()) < fewest) continue;

    // Another solution would differ from ours in the cell just emptied.
    const bool needed = std::any_of(group.begin(), group.end(), [&](int cell) {
      puzzle[cell] = 0;
      solver_->start(puzzle.data());
      solver_->exclude(cell, solution[cell]);
      return solver_->next(stop_, work_) != Step::kExhausted;
    });
    if (work_.nodes >= stop_.node_limit) stop_.request();
    if (needed) {
      for (const int cell : group) puzzle[cell] = solution[cell];
    } else {
      clues -= static_cast<int>(group.size());
    }
  }
  return puzzle;
}

}  // namespace ariane::sudoku
