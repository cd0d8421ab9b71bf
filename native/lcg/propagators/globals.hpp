// The encodings that others are built from. All of this is for loading, at the root.
#pragma once

#include "lcg/loader.hpp"

namespace ariane::lcg {

// ---- values.cpp ----

// A value of a variable, and the literal that says it is taken.
struct Equality {
  Int value;
  Lit lit;
};

Intervals complement(const Intervals& set);
bool contains(const Intervals& set, Int value);
Intervals set_of(std::vector<Int> values);
// The values of x from `low` to `high`, ascending.
std::vector<Int> values_of(const Engine& e, View x, Int low = -fd::kInfinity,
                           Int high = fd::kInfinity);
std::vector<Equality> equalities(Engine& e, View x);
// For each `wanted` value that some of the xs may take, the literals [x = value].
struct ValueLiterals {
  Int value;
  std::vector<Lit> lits;
};
std::vector<ValueLiterals> literals_by_value(Engine& e, const Views& xs, const Intervals& wanted);
// The sum of the sizes of the domains, or a huge number.
uint64_t total_size(const Engine& e, const Views& xs);
// Appends that x has its present value.
void explain_value(const Engine& e, View x, Atoms& reason);

inline void confine(Loader& l, View x, Wide low, Wide high) {
  l.engine.clause({at_least(x, fd::narrow(low))});
  l.engine.clause({at_most(x, fd::narrow(high))});
}
inline void equate(Loader& l, View x, View y) {
  l.linear({{1, x}, {-1, y}}, flat::Relation::kEqual, 0);
}
// Whether the domain is small, and other constraints care for its single values.
inline bool is_enumerated(const Engine& e, View x) {
  return e.has_equalities(x) && e.size(x) <= 1024;
}

// ---- function.cpp ----

struct Point {
  Int x, z;
};
// (x, z) is one of the points, which ascend strictly in x.
void function(Loader& l, View x, View z, std::vector<Point> points);

// ---- Constraints. ----

// An array, of which only the cells that may be chosen are asked for.
using Cells = std::function<View(Int)>;
void element(Loader& l, Cells cell, Int size, View index, View z);
void element_2d(Loader& l, Cells cell, Int height, Int width, View row, View column, View z);
void count_true(Loader& l, Lits lits, View total);
void maximum(Loader& l, Views xs, View z);
// A view that equals |x|.
View magnitude_of(Loader& l, View x);
void power(Loader& l, View x, Int exponent, View z);
// `cells` holds the rows end to end.
void table(Loader& l, const Views& xs, std::span<const Int> cells);
void confine_to_columns(Loader& l, const Views& xs, std::span<const Int> cells);
// For xs that are confined to their columns.
void compact_table(Loader& l, const Views& xs, std::span<const Int> cells);
// No two of the xs are equal, unless to a value that is `excepted`. Makes no literals.
void sparse_all_different(Loader& l, Views xs, Intervals excepted = {});
// Redundant reasoning for all_different. It runs rarely while it finds no conflict; with
// `rewards_bounds`, a bound used in a conflict also counts as a success.
void hall_intervals(Loader& l, const Views& xs, bool rewards_bounds);

}  // namespace ariane::lcg
