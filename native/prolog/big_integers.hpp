// The four operations on big integers, by the school methods. Handing a number to the host costs
// more than adding it, so the host gets only the operands that its faster methods pay off on.
#pragma once

#include "prolog/arithmetic.hpp"

namespace ariane::prolog {

// Returns 0 for what it leaves to the host.
Word apply_to_big_integers(Store& store, Function function, Word a, Word b);

}  // namespace ariane::prolog
