// The triple loop of Floyd and Warshall.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/stop.hpp"

namespace ariane {

// Lets paths pass through vertex 0, then 1, and so on, updating both n x n matrices in place.
// Returns the first vertex not let through: n, unless that vertex closes a negative cycle or the
// search is stopped. A vertex counts as a node.
size_t floyd_warshall(size_t n, double* distances, int32_t* predecessors, Stop& stop);

}  // namespace ariane
