// An atom is a fact that the learning engine reasons with: a literal, or a bound on a variable.
// A bound needs no literal of its own until a clause or a decision names it.
#pragma once

#include "cdcl/clause.hpp"
#include "fd/view.hpp"

namespace ariane::lcg {

using cdcl::kNoLit;
using cdcl::Lit;
using cdcl::Lits;
using cdcl::negated;
using fd::Int;
using fd::Intervals;
using fd::View;
using fd::Views;
using fd::Wide;

// A side is a variable x or its opposite -x, numbered as View::literal is. Only lower bounds are
// kept: the upper bound of x is minus the lower bound of -x.
using Side = uint32_t;

inline constexpr Side kNoSide = ~Side{0};
inline constexpr Lit kTrueLit = 0, kFalseLit = 1;

struct Atom {
  Side side = kNoSide;
  Int bound = kTrueLit;

  Atom() = default;
  Atom(Lit lit) : bound(lit) {}
  Atom(Side side, Int bound) : side(side), bound(bound) {}

  bool is_literal() const { return side == kNoSide; }
  Lit literal() const { return Lit(bound); }
  Atom operator~() const { return is_literal() ? negated(literal()) : Atom(side ^ 1, 1 - bound); }
  bool operator==(const Atom&) const = default;
};

using Atoms = std::vector<Atom>;

// The value lies within ±fd::kInfinity; fd::narrow makes it so.
inline Atom at_least(View x, Int value) { return {x.literal, value - x.offset}; }
inline Atom at_most(View x, Int value) { return at_least(-x, -value); }

}  // namespace ariane::lcg
