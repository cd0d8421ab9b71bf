// Truth #<==> (X #= Value), for the many values of one small domain. One propagator serves them
// all, so that a change to X wakes one and not one for each value.
#pragma once

#include "fd/constraints.hpp"

namespace ariane::prolog::clpfd {

class ValueTruths {
 public:
  // x is a whole variable, and not fixed.
  void post(fd::Store& store, fd::View x, fd::Int value, fd::View truth);

 private:
  class Channel;
  // By variable. A channel takes itself out when the store undoes it.
  std::vector<Channel*> channels_;
};

}  // namespace ariane::prolog::clpfd
