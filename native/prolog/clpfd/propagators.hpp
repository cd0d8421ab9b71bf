// Constraints that prune just as much as SWI-Prolog's do. Labeling options such as `ff` choose by
// the domains, so pruning more, as the store's own propagators would, changes the order of answers.
#pragma once

#include "fd/constraints.hpp"

namespace ariane::prolog::clpfd {

using fd::Int;
using fd::View;

// Domain strength.
void all_distinct(fd::Store& store, const fd::Views& xs);
// a + b + c = 0: on bounds while all three are open, on whole domains once one is fixed.
void zero_sum(fd::Store& store, View a, View b, View c);
// |x - y| is `distance` or more, by forward checking. The distance is at most fd::kLargestOffset.
void far_apart(fd::Store& store, View x, View y, Int distance);
// Dictionary order for two lists of one length, enforced at the first position that is not tied.
void lex_at_most(fd::Store& store, fd::Views xs, fd::Views ys);
// Fails unless every position can still reach every other through the successors. Prunes nothing.
void connected(fd::Store& store, fd::Views successors);
// Of any two tasks one ends before the other starts, pair by pair on bounds.
void in_turn(fd::Store& store, const fd::Views& starts, const std::vector<Int>& durations);

}  // namespace ariane::prolog::clpfd
