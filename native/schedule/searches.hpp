// The local searches for schedules. Each keeps a reference to its project.
#pragma once

#include <memory>

#include "schedule/project.hpp"

namespace ariane::schedule {

// For any project.
std::unique_ptr<Search> annealing(const Project& project, uint64_t seed);
// For a shop: each mode uses one machine at most, from its start; no lag is negative; and only the
// last activity has a weight. It ignores deadlines, and needs a plan to adopt.
std::unique_ptr<Search> tabu_search(const Project& project, uint64_t seed);
// For rectangles in a strip, which is the only resource. Each mode of each activity but the last
// has one use, and arcs lead only to the last.
std::unique_ptr<Search> skyline_search(const Project& project, uint64_t seed);

}  // namespace ariane::schedule
