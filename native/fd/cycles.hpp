// x < y < z < x has no solution, but bounds alone show it only by creeping across the domains.
#pragma once

#include "fd/store.hpp"

namespace ariane::fd {

// Whether the propagators' precedences add up to x < x for some view. It may miss a cycle that
// takes more than about `effort` steps to find. For use during propagation.
bool has_impossible_cycle(Store& store, uint64_t effort);

}  // namespace ariane::fd
