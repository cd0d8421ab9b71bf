#include "kernels/floyd.hpp"

#include <nanobind/ndarray.h>

#include <algorithm>
#include <cmath>

#include "bindings/host_stop.hpp"
#include "bindings/submodule.hpp"

namespace ariane::bindings {

namespace {

template <class T>
using Flat = nb::ndarray<T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

size_t run(size_t n, Flat<double> distances, Flat<int32_t> predecessors, nb::handle budget) {
  if (distances.size() != n * n || predecessors.size() != n * n) throw nb::value_error("not n x n");
  HostStop stop(budget);
  return stop.run([&] { return floyd_warshall(n, distances.data(), predecessors.data(), stop); });
}

// Reading a quarter of a million weights in Python would take longer than the algorithm.
nb::object load_row(nb::dict arcs, nb::dict columns, Flat<double> distances, size_t first) {
  bool has_floats = false;
  double largest = 0;
  for (const auto [head, weight] : arcs) {
    double value = 0;
    if (PyFloat_Check(weight.ptr()))
      has_floats = true;
    else if (!PyIndex_Check(weight.ptr()))
      return nb::none();
    if (!nb::try_cast(weight, value) || !(value > -HUGE_VAL)) return nb::none();
    const nb::object column = columns.get(head, nb::none());
    if (column.is_none()) return nb::none();
    const size_t at = first + nb::cast<size_t>(column);
    if (at >= distances.size()) throw nb::index_error();
    distances.data()[at] = value;
    largest = std::max(largest, std::abs(value));
  }
  return nb::make_tuple(has_floats, largest);
}

const Submodule submodule("floyd", [](nb::module_& m) {
  m.def("load_row", &load_row);
  m.def("run", &run);
});

}  // namespace

}  // namespace ariane::bindings
