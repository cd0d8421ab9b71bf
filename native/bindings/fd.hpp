// The store as Python holds it: views go by number, so that Python handles only integers.
#pragma once

#include <nanobind/nanobind.h>

#include "bindings/host_stop.hpp"
#include "fd/constraints.hpp"

namespace ariane::bindings {

using Handle = uint32_t;
using Handles = std::vector<Handle>;

struct HostStore {
  HostStore() { store.substitutes = true; }

  Handle name(fd::View x) {
    views.push_back(x);
    return Handle(views.size() - 1);
  }
  fd::View view(Handle handle) const { return store.resolve(views.at(handle)); }
  fd::Views all(const Handles& handles) const {
    fd::Views xs;
    xs.reserve(handles.size());
    for (const Handle handle : handles) xs.push_back(view(handle));
    return xs;
  }

  // Runs work that may propagate, and so may call users' predicates.
  template <class Work>
  auto run(nb::handle budget, Work work) {
    HostStop stop(budget);
    host = &stop;
    return stop.run([&] { return work(stop); });
  }

  fd::Store store;
  std::vector<fd::View> views;
  std::vector<std::pair<fd::Store::Mark, size_t>> marks;
  HostStop* host = nullptr;  // valid inside `run`
};

// Any Python integer. No sum comes near kWideInfinity, so beyond it all constants act alike.
fd::Wide to_wide(nb::handle number);

void define_fd_loading(nb::class_<HostStore>& store);
void define_fd_search(nb::module_& m);

}  // namespace ariane::bindings
