// Propagation-guided neighbourhoods (Perron, Shaw and Furnon, 2004): two variables belong together
// if giving one its value narrows the other.
#pragma once

#include "lcg/solver.hpp"

namespace ariane::lcg {

// Up to `size` of the handles, grown from a random one by adding those that the members so far
// narrow most. `values` has one value for each handle. Leaves the engine at the root.
std::vector<Handle> propagation_guided(Solver& solver, std::span<const Handle> handles,
                                       std::span<const Int> values, size_t size, uint64_t seed);

}  // namespace ariane::lcg
