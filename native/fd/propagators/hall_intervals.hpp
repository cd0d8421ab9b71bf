// all_different at bounds strength. Taken by rising maximum, each view gets the least free value
// from its minimum on. A run of taken values that reaches the current maximum is a Hall interval,
// closed to the rest.
#pragma once

#include "fd/store.hpp"

namespace ariane::fd {

class HallIntervals {
 public:
  explicit HallIntervals(const Views& xs);

  // False on failure, or if the store is told to stop. The values of fixed views must have left
  // the others.
  bool filter(Store& store);

 private:
  using Order = std::vector<std::pair<Int, View>>;

  // Sets of values are bits where they lie close together, and otherwise intervals.
  template <int kWords>
  bool filter_bits(Store& store, Int base);
  bool filter_intervals(Store& store, Order& order);

  Views xs_;
  Order rising_, falling_;
  Intervals taken_, closed_;
};

}  // namespace ariane::fd
