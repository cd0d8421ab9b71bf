#include "kernels/floyd.hpp"

#include <nanobind/ndarray.h>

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

const Submodule submodule("floyd", [](nb::module_& m) { m.def("run", &run); });

}  // namespace

}  // namespace ariane::bindings
