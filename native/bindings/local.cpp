// ariane._core.local: violation-based local search.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "bindings/stoppable.hpp"
#include "bindings/submodule.hpp"
#include "local/builder.hpp"
#include "local/search.hpp"

namespace ariane::bindings {
namespace {

using local::Int;

struct Loaded {
  Loaded(const flat::Definitions& definitions, uint64_t seed, Stop& stop)
      : model(definitions.graph.model), engine(local::translate(definitions, stop), seed) {}

  const flat::Model& model;
  local::Search engine;
  bool started = false;
};

std::unique_ptr<Loaded> load(const flat::Definitions& definitions, uint64_t seed,
                             nb::handle budget) {
  std::unique_ptr<Loaded> search;
  try {
    run_to_end(budget,
               [&](Stop& stop) { search = std::make_unique<Loaded>(definitions, seed, stop); });
  } catch (const local::Unsupported&) {
    return nullptr;
  }
  return search;
}

void adopt(Loaded& search, uint32_t focus, uint32_t chain, uint32_t starts, uint32_t tenure,
           bool walks) {
  search.engine.adopt({std::max(focus, 1u), chain, std::max(starts, 1u), tenure, walks});
}

void move_to(Loaded& search, nb::handle budget, const std::vector<Int>& values, double noise) {
  search.started = false;
  run_to_end(budget, [&](Stop& stop) { search.engine.move_to(values, noise, stop); });
  search.started = true;
}

std::optional<std::vector<Int>> run(Loaded& search, nb::handle budget, uint64_t work,
                                    std::optional<Int> limit) {
  if (!search.started) throw std::logic_error("the search has not been started");
  HostStop stop(budget);
  if (!stop.run([&] { return search.engine.run(work, limit, stop); })) return {};
  std::vector<Int> values;
  for (flat::View x : search.model.views) values.push_back(search.engine.best(x));
  return values;
}

const Submodule submodule("local", [](nb::module_& m) {
  nb::class_<Loaded>(m, "Search")
      .def("adopt", adopt)
      .def("move_to", move_to)
      .def("run", run)
      .def_prop_ro("violated", [](const Loaded& search) { return search.engine.violated(); })
      .def_prop_ro("ticks", [](const Loaded& search) { return search.engine.ticks(); });
  m.def("load", load, nb::keep_alive<0, 1>());
});

}  // namespace
}  // namespace ariane::bindings
