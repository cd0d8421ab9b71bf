// What the local search cannot say with a sum: a function of some inputs, a measure of how far they
// are from meeting a constraint, or both.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "common/random.hpp"
#include "flat/model.hpp"

namespace ariane::local {

using fd::Int;
using fd::Intervals;
using fd::View;
using fd::Views;
using fd::Wide;

// Values lie within ±kLargestValue, and sums and violations within ±kLargestSum, so neither
// overflows.
inline constexpr Int kLargestValue = Int{1} << 56, kLargestSum = Int{1} << 60;

inline Int capped(Wide n) { return Int(std::clamp<Wide>(n, -kLargestSum, kLargestSum)); }

// How far a value lies outside a range.
inline Int excess(Int value, Int low, Int high) {
  return std::max<Int>({low - value, value - high, 0});
}

// The member of a set, which is not empty, that is closest to a value.
inline Int nearest(const Intervals& set, Int value) {
  const auto next = std::ranges::lower_bound(set, value, {}, &fd::Interval::high);
  if (next == set.end()) return set.back().high;
  if (next == set.begin() || next->low <= value) return std::max(next->low, value);
  return value - next[-1].high <= next->low - value ? next[-1].high : next->low;
}

struct Evaluation {
  Int value = 0;
  Int violation = 0;  // 0 just when the constraint holds, or the function is defined
};

// A value to aim for. Without one, any change will do.
using Target = std::optional<Int>;

struct Advice {
  size_t position;
  Target target = {};
};

class Function {
 public:
  virtual ~Function() = default;

  // All of `inputs` have been overwritten.
  virtual void reset() {}
  virtual void set(size_t position, Int value) { inputs[position] = value; }
  virtual Evaluation read() = 0;
  // A change of one input that may bring the value to `wanted`, or else lower the violation.
  virtual Advice advise(Target /*wanted*/, Random& random) { return {any_position(random)}; }

  std::vector<Int> inputs;
  uint64_t steps = 0;  // work done beyond a constant a call; the network collects it

 protected:
  size_t any_position(Random& random) const { return size_t(random.below(inputs.size())); }

  // Some number below `count` that passes the test, or any if none does.
  template <class Test>
  size_t any_such(size_t count, Random& random, Test test) {
    size_t at = size_t(random.below(count));
    for (size_t left = count; left > 0 && !test(at); --left, ++steps)
      at = at + 1 == count ? 0 : at + 1;
    return at;
  }
};

using FunctionPtr = std::unique_ptr<Function>;

// arithmetic.cpp. The inputs are the arguments of the flat kind, less its result.
FunctionPtr product();
FunctionPtr quotient(bool truncates);
FunctionPtr remainder(bool truncates);
FunctionPtr power();
FunctionPtr absolute();
FunctionPtr extremum(bool greatest);
FunctionPtr distance_to(Intervals set);
// Inputs: the cells, then a row and a column.
FunctionPtr element(Int width);

// The rows of a table, in dictionary order.
class Rows {
 public:
  explicit Rows(const flat::Table& table);
  // The first row that starts with these values, or an empty span.
  flat::Numbers find(flat::Numbers prefix) const;
  // Whether no two rows differ in their last cell alone.
  bool is_function() const;

  std::vector<flat::Numbers> all;
};

// tables.cpp. The inputs may leave out a last column that is a function of them: it is the value.
FunctionPtr table(std::shared_ptr<const Rows> rows);
FunctionPtr automaton(flat::Numbers moves, Int start, const Intervals& accepting);

// sequences.cpp. Values lie within `range`.
FunctionPtr all_different(fd::Interval range, Intervals exempt);
FunctionPtr n_values(fd::Interval range);
FunctionPtr precede(flat::Numbers values);
// Inputs: both sequences. The first has this length.
FunctionPtr lex_less(size_t length, bool strict);
FunctionPtr circuit(bool may_skip);

// tasks.cpp. Inputs: a start, a size and a presence for each task, in each dimension in turn.
FunctionPtr no_overlap(size_t dimensions, flat::Numbers setup);
// Inputs: a start, a size, a presence and a demand for each task, then the capacity.
FunctionPtr cumulative();

}  // namespace ariane::local
