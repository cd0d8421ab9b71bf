// A branch of the search: x = value or x ≤ value, or the opposite.
#pragma once

#include "fd/store.hpp"

namespace ariane::fd {

struct Decision {
  View x;
  Int value;
  bool splits;  // x ≤ value

  bool apply(Store& store) const {
    return splits ? store.set_max(x, value) : store.assign(x, value);
  }
  bool refute(Store& store) const {
    return splits ? store.set_min(x, value + 1) : store.remove(x, value);
  }
  bool holds(const Store& store) const {
    return splits ? store.max(x) <= value : store.fixed(x) && store.value(x) == value;
  }
  bool impossible(const Store& store) const {
    return splits ? store.min(x) > value : !store.contains(x, value);
  }
};

struct Branch {
  Decision decision;
  bool refuted;
};

// Forbids what a restarted search has already explored. On the `path` from the root, each refuted
// decision is wrong once the decisions taken before it hold (Lecoutre and others, 2007).
void forbid_explored(Store& store, std::vector<Branch> path);

}  // namespace ariane::fd
