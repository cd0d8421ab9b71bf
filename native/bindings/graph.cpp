// ariane._core.graph: how the variables of a flat model depend on each other.
#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bindings/stoppable.hpp"
#include "bindings/submodule.hpp"
#include "flat/walker.hpp"

namespace ariane::bindings {
namespace {

using namespace flat;

Handles undefined(const Definitions& definitions) {
  const Graph& graph = definitions.graph;
  Handles xs;
  for (Handle x = 0; x < graph.model.size(); ++x)
    if (!graph.constraints_of(x).empty() && definitions.by[x] == kUndefined) xs.push_back(x);
  return xs;
}

// A walk as a method whose last argument is a budget.
template <class... Arguments>
auto walking(auto walk) {
  return [walk](Walker& walker, Arguments... arguments, nb::handle budget) {
    Handles found;
    run_to_end(budget, [&](Stop& stop) { found = (walker.*walk)(arguments..., stop); });
    return found;
  };
}

const Submodule submodule("graph", [](nb::module_& m) {
  nb::class_<Graph>(m, "Graph")
      .def(
          "__init__",
          [](Graph* place, const Model& model, const Signatures& signatures, nb::handle budget) {
            run_to_end(budget, [&](Stop& stop) { new (place) Graph(model, signatures, stop); });
          },
          nb::keep_alive<1, 2>());

  nb::class_<Definitions>(m, "Definitions")
      .def(
          "__init__",
          [](Definitions* place, const Graph& graph, const Handles& searched, nb::handle budget) {
            run_to_end(budget, [&](Stop& stop) { new (place) Definitions(graph, searched, stop); });
          },
          nb::keep_alive<1, 2>())
      .def("undefined", undefined);

  nb::class_<Walker>(m, "Walker")
      .def(nb::init<const Definitions&, Handles>(), nb::keep_alive<1, 2>())
      .def("support", walking<uint32_t, size_t>(&Walker::support))
      .def("scattered_constraints", walking<size_t, uint64_t>(&Walker::scattered_constraints))
      .def("near_variables", walking<Handles, size_t, uint64_t>(&Walker::near_variables))
      .def("near_constraints", walking<Handles, size_t, uint64_t>(&Walker::near_constraints))
      .def("all_but", &Walker::all_but);
});

}  // namespace
}  // namespace ariane::bindings
