#include "kernels/queens.hpp"

#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings/host_stop.hpp"
#include "bindings/submodule.hpp"

namespace ariane::bindings {

namespace {

auto count(const std::vector<uint32_t>& rows, uint64_t enough, nb::handle budget) {
  const auto on_board = [n = rows.size()](uint64_t mask) { return mask >> n == 0; };
  if (rows.size() > queens::kLargest || !std::all_of(rows.begin(), rows.end(), on_board)) {
    throw nb::value_error("not a board that the queens kernel can count");
  }
  HostStop stop(budget);
  return stop.run([&] {
    queens::Counter counter(stop);
    const uint64_t found = counter.completions(rows, enough);
    return std::make_tuple(found, counter.nodes(), counter.failures(), counter.stopped());
  });
}

const Submodule submodule("queens", [](nb::module_& m) {
  m.attr("LARGEST") = queens::kLargest;
  m.def("count", &count);
});

}  // namespace

}  // namespace ariane::bindings
