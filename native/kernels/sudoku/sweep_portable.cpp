// The 9x9 kernel for any CPU. The first eight boxes fill a 128-bit vector, which compilers map to
// SSE2 or NEON, and the ninth goes beside them in an ordinary register.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#define SWEEP_TARGET
#ifdef __GNUC__
#define SWEEP_INLINE __attribute__((always_inline)) inline
#else
#define SWEEP_INLINE inline
#endif

namespace ariane::sudoku {
namespace {

#ifdef __GNUC__
using Eight = int16_t __attribute__((vector_size(16)));
#else
struct Eight {
  int16_t at[8];
  int16_t& operator[](int i) { return at[i]; }
  int16_t operator[](int i) const { return at[i]; }
};
#endif

struct Lanes {
  Eight first;
  int16_t last;
};

constexpr int lane_of(int band, int stack) { return 3 * band + stack; }

SWEEP_INLINE int get(const Lanes& x, int lane) { return lane < 8 ? x.first[lane] : x.last; }

SWEEP_INLINE void set(Lanes& x, int lane, int value) {
  if (lane < 8) {
    x.first[lane] = static_cast<int16_t>(value);
  } else {
    x.last = static_cast<int16_t>(value);
  }
}

// `operation` is written so that it means the same on numbers and on the compiler's vectors.
template <class Operation>
SWEEP_INLINE Lanes each(Lanes a, Lanes b, Operation operation) {
  Lanes result;
#ifdef __GNUC__
  result.first = operation(a.first, b.first);
#else
  for (int i = 0; i < 8; ++i) set(result, i, operation(a.first[i], b.first[i]));
#endif
  result.last = static_cast<int16_t>(operation(a.last, b.last));
  return result;
}

template <class Value>
SWEEP_INLINE Lanes tabulate(Value value) {
  const auto at = [&](int lane) { return static_cast<int16_t>(value(lane)); };
  return {Eight{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)}, at(8)};
}

SWEEP_INLINE Lanes splat(int x) {
  return tabulate([x](int) { return x; });
}
SWEEP_INLINE Lanes operator&(Lanes a, Lanes b) {
  return each(a, b, [](auto x, auto y) { return x & y; });
}
SWEEP_INLINE Lanes operator|(Lanes a, Lanes b) {
  return each(a, b, [](auto x, auto y) { return x | y; });
}
SWEEP_INLINE Lanes operator^(Lanes a, Lanes b) {
  return each(a, b, [](auto x, auto y) { return x ^ y; });
}
SWEEP_INLINE Lanes operator+(Lanes a, Lanes b) {
  return each(a, b, [](auto x, auto y) { return x + y; });
}
SWEEP_INLINE Lanes and_not(Lanes a, Lanes b) {
  return each(a, b, [](auto x, auto y) { return x & ~y; });
}
SWEEP_INLINE Lanes min(Lanes a, Lanes b) {
  return each(a, b, [](auto x, auto y) { return x < y ? x : y; });
}
SWEEP_INLINE Lanes max(Lanes a, Lanes b) {
  return each(a, b, [](auto x, auto y) { return x > y ? x : y; });
}
SWEEP_INLINE Lanes times(Lanes a, int b) {
  return each(a, splat(b), [](auto x, auto y) { return x * y; });
}

// No lane is negative, so only 0 borrows into the sign bit.
SWEEP_INLINE Lanes is_zero(Lanes a) {
  return each(a, splat(1), [](auto x, auto one) { return (x - one) >> 15; });
}

SWEEP_INLINE Lanes where_positive(Lanes test, Lanes x) { return and_not(x, is_zero(test)); }

SWEEP_INLINE bool any(Lanes x) {
  const auto words = std::bit_cast<std::array<uint64_t, 2>>(x.first);
  return (words[0] | words[1] | static_cast<uint64_t>(x.last)) != 0;
}

SWEEP_INLINE Lanes only_lane(int wanted) {
  return is_zero(tabulate([](int lane) { return lane; }) ^ splat(wanted));
}

// The first lane that holds the highest value.
SWEEP_INLINE int highest_lane(Lanes x) {
  int best = 0;
  for (int lane = 0; lane < 9; ++lane) best = std::max(best, get(x, lane) * 16 + 15 - lane);
  return 15 - best % 16;
}

template <int k>
SWEEP_INLINE Lanes turn_band(Lanes x) {
  return tabulate([&x](int lane) { return get(x, lane_of(lane / 3, (lane + k) % 3)); });
}

template <int k>
SWEEP_INLINE Lanes turn_stack(Lanes x) {
  return tabulate([&x](int lane) { return get(x, (lane + 3 * k) % 9); });
}

}  // namespace
}  // namespace ariane::sudoku

#include "kernels/sudoku/sweep.hpp"

namespace ariane::sudoku {

std::unique_ptr<Solver> make_portable_solver() { return std::make_unique<SweepSolver>(); }

}  // namespace ariane::sudoku
