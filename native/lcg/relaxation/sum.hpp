// Linear expressions over the columns of the relaxation, in exact integers.
#pragma once

#include <span>

#include "lcg/atom.hpp"

namespace ariane::lcg::relaxation {

// Every column takes integer values.
using Column = uint32_t;

// Rows with larger bounds or coefficients are left out. So sums of products fit a Wide.
inline constexpr Int kLargestBound = Int{1} << 40, kLargestCoefficient = Int{1} << 40;

// sign * column + offset. A constant has the sign 0.
struct Operand {
  Column column = 0;
  int32_t sign = 0;
  Int offset = 0;

  static Operand constant(Int value) { return {0, 0, value}; }
  bool is_constant() const { return sign == 0; }
  Operand operator-() const { return {column, -sign, -offset}; }
  Operand operator+(Int amount) const { return {column, sign, offset + amount}; }
  // For an operand on 0 and 1.
  Operand operator!() const { return -*this + 1; }
};

struct Entry {
  Column column;
  Int coefficient;
  bool operator==(const Entry&) const = default;
};

// Columns may repeat.
struct Sum {
  Sum() = default;
  Sum(std::initializer_list<std::pair<Int, Operand>> terms) {
    for (const auto& [coefficient, x] : terms) add(coefficient, x);
  }

  Sum& add(Wide coefficient, Operand x) {
    if (x.is_constant() && x.offset == 0) return *this;
    if (fd::magnitude(coefficient) > kLargestCoefficient) return too_large = true, *this;
    constant += coefficient * x.offset;
    if (x.sign != 0 && coefficient != 0) entries.push_back({x.column, Int(coefficient) * x.sign});
    return *this;
  }
  void negate() {
    for (Entry& entry : entries) entry.coefficient = -entry.coefficient;
    constant = -constant;
  }
  void clear() { entries.clear(), constant = 0, too_large = false; }

  std::vector<Entry> entries;
  Wide constant = 0;
  bool too_large = false;
};

}  // namespace ariane::lcg::relaxation
