// The normal form of a sum.
#pragma once

#include "lcg/engine.hpp"

namespace ariane::lcg {

// At the root. Leaves one term for each open variable, with a positive coefficient and no offset,
// and returns the constant that the rest comes to.
Wide normalize(const Engine& e, std::vector<Term>& terms);

// The terms must be normalised. Returns the factor.
Int divide_by_common_factor(std::vector<Term>& terms);

}  // namespace ariane::lcg
