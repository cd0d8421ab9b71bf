// Sudoku as an exact cover.
//
// A choice is a digit in a cell. It serves four demands (the cell, and the digit in its row, its
// column and its box), and a solution meets each demand exactly once. The choices that can meet a
// demand have positions from 0, so a set of them is a bit mask.
#pragma once

#include <vector>

#include "kernels/sudoku/solver.hpp"

namespace ariane::sudoku {

using Mask = uint64_t;

constexpr Mask bit(int position) { return Mask{1} << position; }
constexpr bool at_most_one(Mask mask) { return (mask & (mask - 1)) == 0; }
constexpr uint8_t byte(int value) { return static_cast<uint8_t>(value); }

constexpr uint8_t kNoDigit = kLargestSize;

enum Kind : uint8_t { kCell, kRow, kColumn, kBox };

struct Choice {
  uint16_t cell;
  uint16_t digit;  // from 0
};

constexpr Choice choice(int cell, int digit) {
  return {static_cast<uint16_t>(cell), static_cast<uint16_t>(digit)};
}

// A cell's row, column and box, and its position in the box.
struct Coordinates {
  uint8_t row, column, box, place;
};

// `owner` is a row, a column or a box, and `item` a digit; for a cell, its row and column.
struct Demand {
  uint8_t kind, owner, item;
};

class Cover {
 public:
  explicit Cover(Shape shape)
      : size_(shape.size()), cells_(shape.cells()), coordinates_(cells_), box_cells_(cells_) {
    for (int cell = 0; cell < cells_; ++cell) {
      const int row = cell / size_, column = cell % size_, box = shape.box_of(row, column);
      const int place = row % shape.box_height * shape.box_width + column % shape.box_width;
      coordinates_[cell] = {byte(row), byte(column), byte(box), byte(place)};
      box_cells_[box * size_ + place] = static_cast<uint16_t>(cell);
    }
  }

 protected:
  // The demands of the cells come first, each at its cell's number.
  int index(Demand demand) const {
    return demand.kind * cells_ + demand.owner * size_ + demand.item;
  }

  // Calls `visit(demand, position)` for the four demands that a choice serves.
  template <class Visit>
  void for_demands(Choice choice, Visit visit) const {
    const Coordinates at = coordinates_[choice.cell];
    const uint8_t digit = byte(choice.digit);
    visit(Demand{kCell, at.row, at.column}, digit);
    visit(Demand{kRow, at.row, digit}, at.column);
    visit(Demand{kColumn, at.column, digit}, at.row);
    visit(Demand{kBox, at.box, digit}, at.place);
  }

  template <class Visit>
  void for_every_demand(Visit visit) const {
    for (uint8_t kind = kCell; kind <= kBox; ++kind) {
      for (uint8_t owner = 0; owner < size_; ++owner) {
        for (uint8_t item = 0; item < size_; ++item) visit(Demand{kind, owner, item});
      }
    }
  }

  Choice choice_at(Demand demand, int position) const {
    switch (demand.kind) {
      case kCell:
        return choice(demand.owner * size_ + demand.item, position);
      case kRow:
        return choice(demand.owner * size_ + position, demand.item);
      case kColumn:
        return choice(position * size_ + demand.owner, demand.item);
      default:
        return choice(box_cells_[demand.owner * size_ + position], demand.item);
    }
  }

  const int size_, cells_;
  std::vector<Coordinates> coordinates_;
  std::vector<uint16_t> box_cells_;
};

}  // namespace ariane::sudoku
