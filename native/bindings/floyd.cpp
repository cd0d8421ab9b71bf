#include "kernels/floyd.hpp"

#include <nanobind/ndarray.h>

#include <algorithm>
#include <cmath>
#include <span>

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
struct Loader {
  nb::dict columns;
  Flat<double> distances;
  nb::str weight_key{"weight"};
  nb::int_ unit{1};
  nb::handle last_tail{}, row{};
  bool has_floats = false;
  double largest = 0;

  // Keeps the lighter arc. Returns false for anything that needs a closer look.
  bool add(nb::handle tail, nb::handle head, nb::handle weight) {
    if (PyDict_CheckExact(weight.ptr())) {
      PyObject* attribute = PyDict_GetItem(weight.ptr(), weight_key.ptr());
      weight = attribute ? attribute : unit.ptr();
    }
    double value = 0;
    if (PyFloat_Check(weight.ptr()))
      has_floats = true;
    else if (!PyIndex_Check(weight.ptr()))
      return false;
    if (!nb::try_cast(weight, value) || !(value > -HUGE_VAL)) return false;
    if (!tail.is(last_tail)) last_tail = tail, row = PyDict_GetItem(columns.ptr(), tail.ptr());
    const nb::handle column = PyDict_GetItem(columns.ptr(), head.ptr());
    if (!row || !column) return false;
    const size_t at = nb::cast<size_t>(row) * columns.size() + nb::cast<size_t>(column);
    if (at >= distances.size()) throw nb::index_error();
    distances.data()[at] = std::min(distances.data()[at], value);
    largest = std::max(largest, std::abs(value));
    return true;
  }

  nb::object summary() const { return nb::make_tuple(has_floats, largest); }
};

nb::object load_row(nb::handle tail, nb::dict arcs, nb::dict columns, Flat<double> distances) {
  Loader loader{columns, distances};
  for (const auto [head, weight] : arcs)
    if (!loader.add(tail, head, weight)) return nb::none();
  return loader.summary();
}

// Empty unless the edge is a tuple or a list of two or three items.
std::span<PyObject*> items_of(nb::handle edge) {
  if (!PyTuple_Check(edge.ptr()) && !PyList_Check(edge.ptr())) return {};
  const size_t size = PySequence_Fast_GET_SIZE(edge.ptr());
  return {PySequence_Fast_ITEMS(edge.ptr()), size == 2 || size == 3 ? size : 0};
}

bool collect_ends(nb::list edges, nb::dict ends) {
  for (nb::handle edge : edges) {
    const auto items = items_of(edge);
    if (items.empty()) return false;
    for (PyObject* end : items.first(2))
      if (!PyDict_SetDefault(ends.ptr(), end, Py_None)) throw nb::python_error();
  }
  return true;
}

nb::object load_edges(nb::list edges, nb::dict columns, Flat<double> distances) {
  Loader loader{columns, distances};
  for (nb::handle edge : edges) {
    const auto items = items_of(edge);
    if (items.empty()) return nb::none();
    if (!loader.add(items[0], items[1], items.size() == 3 ? items[2] : loader.unit.ptr()))
      return nb::none();
  }
  return loader.summary();
}

const Submodule submodule("floyd", [](nb::module_& m) {
  m.def("load_row", &load_row, nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
  m.def("collect_ends", &collect_ends);
  m.def("load_edges", &load_edges);
  m.def("run", &run);
});

}  // namespace

}  // namespace ariane::bindings
