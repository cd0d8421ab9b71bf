#include "prolog/order.hpp"

#include <cmath>

#include "prolog/arithmetic.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

enum Rank { kVariables, kNumbers, kStrings, kAtoms, kCompounds };

Rank rank(Word term) {
  if (is_var(term)) return kVariables;
  if (is_compound(term)) return kCompounds;
  return is_atom(term) ? kAtoms : is_number(term) ? kNumbers : kStrings;
}

template <class T>
int sign(T a, T b) {
  return (a > b) - (a < b);
}

inline int compare_names(const Atoms& atoms, Word a, Word b) {
  if (a == atom::kNil || b == atom::kNil) return sign(a, b);
  if (atoms.prefix(a) != atoms.prefix(b)) return sign(atoms.prefix(a), atoms.prefix(b));
  const int order = atoms.text(a).compare(atoms.text(b));
  return order ? order : sign(a, b);
}

// Among equal numbers a float comes first, and -0.0 before 0.0. A NaN is below everything.
int compare_by_value(Word a, Word b) {
  const Order order = compare_numbers(a, b);
  if (order & (kBelow | kAbove)) return order == kBelow ? -1 : 1;
  const auto place = [](Word number) {
    if (!is_box(number, kFloat)) return 3;
    return std::isnan(float_value(number)) ? 0 : std::signbit(float_value(number)) ? 1 : 2;
  };
  return sign(place(a), place(b));
}

// Leaves the arguments aside.
int compare_roots(const Atoms& atoms, Word a, Word b) {
  if (both_ints(a, b)) return sign(int_value(a), int_value(b));
  if (is_atom(a) && is_atom(b)) return compare_names(atoms, a, b);
  if (rank(a) != rank(b)) return sign(rank(a), rank(b));
  switch (rank(a)) {
    case kVariables:
      return sign(a, b);
    case kNumbers:
      return compare_by_value(a, b);
    case kStrings:
      return box_bytes(a).compare(box_bytes(b));

    default:
      if (functor_of(a) == functor_of(b)) return 0;
      if (arity_of(a) != arity_of(b)) return sign(arity_of(a), arity_of(b));
      return compare_names(atoms, functor_of(a), functor_of(b));
  }
}

// Walks two terms together until `differ` returns non-zero for a pair of nodes.
template <class Differ>
int first_difference(Word a, Word b, bool skip_identical, Differ differ) {
  struct Run {
    const Word *left, *right;
    size_t count;
  };
  SmallStack<Run> runs;
  Revisits revisits;
  for (Pace pace;; pace.step()) {
    if (a != b || !skip_identical) {
      if (const int difference = differ(a, b)) return difference;
      if (is_compound(a) && arity_of(a) && !revisits.seen(a, b)) {
        runs.push({arguments(a), arguments(b), arity_of(a)});
      }
    }
    if (runs.empty()) return 0;
    Run& run = runs.top();
    a = deref(*run.left++), b = deref(*run.right++);
    if (--run.count == 0) runs.pop();
  }
}

}  // namespace

int compare_terms(const Atoms& atoms, Word a, Word b) {
  a = deref(a), b = deref(b);
  if (a == b) return 0;
  if (is_atom(a) && is_atom(b)) return compare_names(atoms, a, b);
  if (!is_compound(a) || !is_compound(b) || functor_of(a) != functor_of(b)) {
    return compare_roots(atoms, a, b);
  }
  // Most terms differ in an early argument, which spares setting up a walk.
  for (size_t i = 0; i < arity_of(a); ++i) {
    const Word x = argument(a, i), y = argument(b, i);
    if (x == y) continue;
    if (const int order = compare_roots(atoms, x, y)) return order;
    break;
  }
  return first_difference(a, b, true, [&](Word x, Word y) { return compare_roots(atoms, x, y); });
}

bool are_variants(Word a, Word b) {
  WordMap<Word> to_right, to_left;
  return !first_difference(deref(a), deref(b), false, [&](Word x, Word y) {
    if (tag(x) != tag(y)) return true;
    if (is_compound(x)) return functor_of(x) != functor_of(y);
    if (!is_var(x)) return tag(x) == kBox ? !same_box(x, y) : x != y;
    Word &right = to_right[x], &left = to_left[y];
    if (!right && !left) right = y, left = x;
    return right != y || left != x;
  });
}

}  // namespace ariane::prolog
