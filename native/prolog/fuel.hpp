// Counts inferences, and says when limits are next looked at.
#pragma once

#include <cstdint>

namespace ariane::prolog {

class Fuel {
 public:
  int64_t inferences() const { return inferences_ - fuel_; }
  void count_inferences(int64_t more) { inferences_ += more; }
  // Brings the next poll nearer by so many calls, or to the very next one.
  void spend(int64_t calls) { fuel_ -= calls, inferences_ -= calls; }
  void poll_soon() { spend(fuel_); }
  // For a step that may go over the whole heap, as a built-in or a long unification does.
  void spend_on_walk() { spend(walk_cost_); }

 protected:
  // Calls left until the next poll, and the count of inferences when there are none.
  int64_t fuel_ = 0, inferences_ = 0;
  // In calls. It grows with the heap.
  int64_t walk_cost_ = 0;
};

}  // namespace ariane::prolog
