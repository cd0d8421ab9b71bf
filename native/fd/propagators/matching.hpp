// Gives each variable one of its values, so that each value has between `least` and `most` holders,
// and tells which pairs belong to some such matching (Régin, 1994 and 1996).
// Variables and values are numbered from 0.
#pragma once

#include <span>

#include "fd/propagators/components.hpp"
#include "fd/store.hpp"

namespace ariane::fd {

class Matching {
 public:
  struct Quota {
    Int least, most;
  };

  // Give the variables in order, each followed by its options. An option marked `previous`, the
  // value that the variable had in the previous matching, is tried first.
  void clear();
  void add_variable();
  void add_option(int value, bool previous);

  // False if there is no matching, or if the store is told to stop.
  bool solve(Store& store, std::span<const Quota> quotas);

  std::span<const int> options(int variable) const {
    return {options_.data() + first_option_[variable],
            options_.data() + first_option_[variable + 1]};
  }
  int held(int variable) const { return held_[variable]; }
  bool possible(int variable, int value) const { return graph_.together(held_[variable], value); }
  // Whether it has as many holders in every matching as in this one, and so no room for more.
  bool taken(int value) const { return load_[value] && !graph_.together(value, int(load_.size())); }

 private:
  static constexpr int kNone = -1;

  void give(int variable, int value);
  void reach(int value, int variable);
  template <class Goal>
  bool shift_until(Store& store, Goal goal);
  void find_components(std::span<const Quota> quotas);

  std::vector<int> first_option_, options_, held_, next_holder_;
  std::vector<int> load_, first_holder_, reached_by_, frontier_;
  std::vector<char> reached_;
  Components graph_;
};

}  // namespace ariane::fd
