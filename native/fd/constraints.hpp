// Posting constraints. Each function leaves its work queued for Store::propagate, or fails the
// store. Views must be resolved (Store::resolve); they may repeat, and be fixed or unbounded.
// A literal is a view on 0 and 1. Positions count from 0: shift a view for another base.
#pragma once

#include <functional>
#include <optional>

#include "fd/accumulation.hpp"
#include "fd/store.hpp"

namespace ariane::fd {

// kAdaptive is kValue, helped by stronger reasoning for as long as that pays.
enum class Strength : uint8_t { kValue, kBounds, kDomain, kAdaptive };

// Equalities and memberships, at domain strength.

// False only if the two have no common value; exact when either is small.
bool may_be_equal(const Store& store, View x, View y);
// Narrows both to their common values, once.
bool equalise(Store& store, View x, View y);
void keep_equal(Store& store, View x, View y);
void not_equal(Store& store, View x, View y);
void equal_iff(Store& store, View x, View y, View literal);
void member_iff(Store& store, View x, Intervals set, View literal);

// Linear constraints, at bounds strength or more; domain strength for x = ±y + c and for ≠.

enum class Relation : uint8_t { kEqual, kNotEqual, kAtMost };

struct Term {
  Int coefficient;
  View view;
};

// Σ terms `relation` constant; with a literal, that holds if and only if the literal is 1.
// Throws std::overflow_error, and posts nothing, if the coefficients add up to more than kLargest.
// |constant| is at most kWideInfinity.
void linear(Store& store, std::vector<Term> terms, Relation relation, Wide constant,
            std::optional<View> literal = {});

// A view equal to Σ terms + constant: a new variable, unless a view of an old one will do.
View linear_view(Store& store, std::vector<Term> terms, Wide constant);

// Logic, at domain strength.

void clause(Store& store, Views literals);
void any_iff(Store& store, Views literals, View result);

// Arithmetic, at bounds strength or weaker, except `absolute`, which has domain strength.
// A divisor is never 0 and an exponent never negative.

enum class Rounding : uint8_t { kFloor, kTruncate };

void product(Store& store, View x, View y, View result);
void quotient(Store& store, View x, View y, View result, Rounding rounding);
// With kDomain, the values of a small x are tried one by one once y is fixed.
void remainder(Store& store, View x, View y, View result, Rounding rounding,
               Strength strength = Strength::kDomain);
void power(Store& store, View x, View exponent, View result);
void absolute(Store& store, View x, View result);
void maximum(Store& store, Views xs, View result);
void minimum(Store& store, Views xs, View result);

// Global constraints.

void all_different(Store& store, const Views& xs, Strength strength);
// Any number of the xs may take an excepted value. At kAdaptive strength.
void all_different_except(Store& store, Views xs, Intervals excepted);
// The xs take `total` different values.
void n_values(Store& store, Views xs, View total);
// Each of the values, which differ, appears only after the one before it has. Domain strength.
void precede(Store& store, Views xs, std::vector<Int> values);

// Rows, prepared once for any number of `table` constraints. `cells` holds them end to end.
struct Table;
std::shared_ptr<const Table> make_table(size_t arity, std::span<const Int> cells);
// Domain strength.
void table(Store& store, Views xs, std::shared_ptr<const Table> rows);

// The xs lead from `start` to an accepting state, at domain strength. `moves` holds a state, a
// letter and a next state, in turn. Returns false, and posts nothing, if there are too many states
// or letters: a chain of tables is then quicker.
bool small_automaton(Store& store, Views xs, std::span<const Int> moves, Int start,
                     const Intervals& accepting);

// result = xs[index]. Domain strength if the xs are fixed, or if all domains are small.
void element(Store& store, Views xs, View index, View result);
// result = cells[row * width + column], at the same strength; but a wide result may keep values
// between its bounds that no cell offers.
void element_2d(Store& store, Views cells, Int width, View row, View column, View result);

// `total` of the xs equal `value`. Domain strength on the xs, bounds strength on the total.
void count(Store& store, Views xs, Int value, View total);
// counts[i] of the xs equal values[i]. The values differ; the xs may take others. Domain strength
// on the xs, given the bounds of the counts. Posting takes quadratic time, so it calls `pause` now
// and then, which may throw if the store is then given up.
void cardinality(Store& store, Views xs, std::vector<Int> values, Views counts,
                 const std::function<void()>& pause = {});

// xs[i] = j if and only if ys[j] = i, for two permutations of one length.
void inverse(Store& store, Views xs, Views ys);
// In dictionary order, where a proper prefix comes first. Domain strength.
void lex_less(Store& store, Views xs, Views ys, bool strict);
// Following the successors visits every position in one loop.
void circuit(Store& store, Views successors);
// The same, among the positions that are not their own successors.
void subcircuit(Store& store, Views successors);
// Position 0 is a depot, whose own successor and literal are ignored. At most `vehicles` chains
// start where `firsts` say, end at the depot, and hold all that are not their own successors.
void routes(Store& store, Views successors, Views firsts, Int vehicles);
// The values grow along those arcs by the rule. Bounds strength on each arc.
void accumulate(Store& store, Views successors, Views firsts, Views values, Accumulation rule);

// These reason less while a view lies beyond ±kLatest. Durations and demands are 0 or more.
inline constexpr Int kLatest = Int{1} << 46;
// Of any two tasks, one ends before the other starts, or just then.
void no_overlap(Store& store, Views starts, Views durations);
void cumulative(Store& store, Views starts, Views durations, Views demands, View capacity);
// The same as no_overlap, for the tasks whose literals are 1. `setup` is empty, or gives row by row
// the least time, 0 or more, from a task to any that follows it.
void optional_no_overlap(Store& store, Views starts, Views durations, Views presences,
                         std::vector<Int> setup);
// Of any two rectangles whose literals are 1, one ends where the other starts or before, on an
// axis.
void no_overlap_2d(Store& store, Views xs, Views widths, Views ys, Views heights, Views presences);

// loads[b] is the weight of the items i with bins[i] = b. Weights are 0 or more, and add up to no
// more than kLatest.
void bin_packing(Store& store, Views loads, Views bins, std::span<const Int> weights);
// The same constraint, by compulsory parts alone.
void timetable(Store& store, Views starts, Views durations, Views demands, View capacity);

// The literal is 1 if and only if `holds` of the values, by forward checking.
using Test = std::function<bool(std::span<const Int>)>;
void predicate(Store& store, Views xs, Test holds, View literal);

}  // namespace ariane::fd
