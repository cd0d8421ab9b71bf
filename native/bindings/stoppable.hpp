// For native work that throws flat::Stopped when its stop hook fires.
#pragma once

#include "bindings/host_stop.hpp"
#include "flat/graph.hpp"

namespace ariane::bindings {

// Calls `work(stop)` without the GIL. If a limit ends it, raises the budget's Stopped.
template <class Work>
void run_to_end(nb::handle budget, Work work) {
  HostStop stop(budget);
  const bool ended = stop.run([&] {
    try {
      return work(stop), true;
    } catch (const flat::Stopped&) {
      return false;
    }
  });
  if (ended) return;
  const nb::object stopped = budget.attr("stopped")();
  PyErr_SetObject(stopped.type().ptr(), stopped.ptr());
  throw nb::python_error();
}

}  // namespace ariane::bindings
