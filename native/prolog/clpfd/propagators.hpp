// Constraints that prune just as much as SWI-Prolog's do. Labeling options such as `ff` choose by
// the domains, so pruning more, as the store's own propagators would, changes the order of answers.
#pragma once

#include "fd/constraints.hpp"

namespace ariane::prolog::clpfd {

using fd::Int;
using fd::View;

enum class Scaling : uint8_t { kTimes, kQuotient, kDiv };

// These two go beside the store's propagators, which reason on bounds.
// z is x times or divided by y: once the factor or divisor is fixed, holes pass both ways.
void scaled_holes(fd::Store& store, Scaling scaling, View x, View y, View z);
// z is the greater of x and y: once the bounds tell which, it has that one's domain.
void holes_of_maximum(fd::Store& store, View x, View y, View z);

// |x - y| is `distance` or more, by forward checking. The distance is at most fd::kLargestOffset.
void far_apart(fd::Store& store, View x, View y, Int distance);
// Dictionary order for two lists of one length, enforced at the first position that is not tied.
void lex_at_most(fd::Store& store, fd::Views xs, fd::Views ys);
// Fails unless every position can still reach every other through the successors. Prunes nothing.
void connected(fd::Store& store, fd::Views successors);
// Of any two tasks one ends before the other starts, pair by pair on bounds.
void in_turn(fd::Store& store, const fd::Views& starts, const std::vector<Int>& durations);

}  // namespace ariane::prolog::clpfd
