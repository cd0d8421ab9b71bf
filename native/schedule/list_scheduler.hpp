// The serial schedule generation scheme (Kelley, 1963): each activity of a list starts as early as
// its predecessors and the resources allow, given those before it in the list.
#pragma once

#include <optional>

#include "schedule/project.hpp"

namespace ariane::schedule {

class ListScheduler {
 public:
  ListScheduler(const Project& project, Search& search);

  // Fills in the starts. Given a `duration_weight` it also picks the modes, each to minimise its
  // end plus that weight times its length. Returns false if the search must stop.
  bool run(const Order& order, Plan& plan, std::optional<Int> duration_weight = {});

  bool has_pinned() const { return std::ranges::find(pinned_, true) != pinned_.end(); }

 private:
  // The load from `time` until the next step.
  struct Step {
    Int time, load;
  };
  struct Visit {
    Int end;
    Number row;
  };

  Int earliest(const Mode& mode, Int from);
  Int earliest(const Use& use, Int from);
  void place(const Use& use, Int start);
  Number best_mode(const Activity& activity, Int from, Int duration_weight);

  const Project& project_;
  Search& search_;
  std::vector<std::vector<Step>> profiles_, first_profiles_;
  std::vector<bool> pinned_;  // the activities that have no choice, and are in the first profiles
  std::vector<std::vector<Visit>> queues_;
  std::vector<Int> longest_setups_;
  uint64_t steps_ = 0;
};

// The project with time reversed, so that a list schedule of it packs the activities to the right.
// Activities keep their numbers, starts are negated, and the head of an arc picks its lag.
Project mirror_image(const Project& project);

}  // namespace ariane::schedule
