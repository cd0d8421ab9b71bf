// A view is ±variable + offset. Propagators know variables only through views.
#pragma once

#include "fd/numbers.hpp"

namespace ariane::fd {

struct View {
  uint32_t literal = 0;  // twice the variable's number, plus one if it is negated
  Int offset = 0;        // within ±kLargestOffset

  static View of(uint32_t variable) { return {2 * variable, 0}; }

  uint32_t variable() const { return literal >> 1; }
  bool negated() const { return literal & 1; }

  // The variable's value when the view's is `value`, and the other way round.
  Int inner(Int value) const { return negated() ? offset - value : value - offset; }
  Int outer(Int value) const { return negated() ? offset - value : offset + value; }

  bool can_shift(Wide amount) const { return magnitude(offset + amount) <= kLargestOffset; }

  View operator-() const { return {literal ^ 1, -offset}; }
  View operator+(Int amount) const { return {literal, offset + amount}; }
  // For a view on 0 and 1.
  View operator!() const { return -*this + 1; }
  auto operator<=>(const View&) const = default;
};

using Views = std::vector<View>;

inline bool repeats_a_variable(Views xs) {
  std::sort(xs.begin(), xs.end());
  const auto same = [](View a, View b) { return a.variable() == b.variable(); };
  return std::adjacent_find(xs.begin(), xs.end(), same) != xs.end();
}

}  // namespace ariane::fd
