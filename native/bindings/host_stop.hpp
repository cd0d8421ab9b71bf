// Runs native work without the GIL, under the limits of a Python Budget and within reach of Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <exception>

#include "common/stop.hpp"

namespace nb = nanobind;

namespace ariane::bindings {

class HostStop final : public Stop {
 public:
  // `budget` is an ariane.base.budget.Budget whose clock is running. Needs the GIL.
  explicit HostStop(nb::handle budget) : budget_(budget) {
    if (!nb::cast<bool>(budget.attr("limited"))) return;
    set_timeout(nb::cast<double>(budget.attr("seconds_left")()));
    nb::try_cast(budget.attr("nodes_left")(), node_limit);
    if (nb::cast<bool>(budget.attr("cancelled")())) request();
  }

  // Calls `work` with the GIL released. A Python error met on the way, KeyboardInterrupt above
  // all, first stops the engine in good order and is raised here.
  template <class Work>
  auto run(Work work) {
    auto result = [&] {
      nb::gil_scoped_release released;
      return work();
    }();
    if (error_) std::rethrow_exception(error_);
    return result;
  }

  // From inside `run`, calls `callback` with the GIL. Returns false if it raised.
  template <class Callback>
  bool call(Callback callback) {
    if (error_) return false;
    nb::gil_scoped_acquire acquired;
    try {
      callback();
      return true;
    } catch (...) {
      error_ = std::current_exception();
      request();
      return false;
    }
  }

 private:
  bool interrupted() override {
    bool cancelled = true;
    call([&] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      cancelled = nb::cast<bool>(budget_.attr("cancelled")());
    });
    return cancelled;
  }

  nb::handle budget_;
  std::exception_ptr error_;
};

}  // namespace ariane::bindings
