#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "bindings/host_stop.hpp"
#include "bindings/submodule.hpp"
#include "schedule/searches.hpp"

namespace ariane::bindings {

namespace {

using namespace schedule;
using Ints = std::vector<Int>;
using UseRow = std::tuple<Number, Number, Int, Int, Int>;
using ModeRow = std::tuple<Int, Int, double, std::vector<UseRow>>;

void require(bool condition) {
  if (!condition) throw nb::value_error("not a well-formed project");
}

void build(Project* place, const std::vector<std::pair<double, std::vector<ModeRow>>>& activities,
           const std::vector<std::tuple<Number, Number, Ints>>& arcs,
           const std::vector<std::tuple<Int, Number, Ints>>& resources) {
  Project project;
  for (const auto& [capacity, rows, setup] : resources) {
    require(setup.empty() || setup.size() == size_t{rows} * rows);
    project.resources.push_back({capacity, rows, setup});
  }
  for (const auto& [weight, modes] : activities) {
    require(!modes.empty());
    Activity& activity = project.activities.emplace_back(Activity{weight, {}, {}, {}});
    for (const auto& [release, deadline, cost, uses] : modes) {
      activity.modes.push_back({release, deadline, cost, {}});
      for (const auto& [resource, row, offset, duration, demand] : uses) {
        require(resource < resources.size() && demand <= project.resources[resource].capacity);
        activity.modes.back().uses.push_back({resource, row, offset, duration, demand});
      }
    }
  }
  for (const auto& [from, to, lags] : arcs) {
    require(from < to && to < project.size() &&
            lags.size() == project.activities[from].modes.size());
    project.activities[from].out.push_back(Number(project.arcs.size()));
    project.activities[to].in.push_back(Number(project.arcs.size()));
    project.arcs.push_back({from, to, lags});
  }
  new (place) Project(std::move(project));
}

Plan scored(const Project& project, Ints starts, Order modes) {
  require(starts.size() == project.size() && modes.size() == project.size());
  for (Number a = 0; a < project.size(); ++a)
    require(modes[a] < project.activities[a].modes.size());
  Plan plan{std::move(starts), std::move(modes), {}};
  score(project, plan);
  return plan;
}

const Submodule submodule("schedule", [](nb::module_& m) {
  nb::class_<Plan>(m, "Plan")
      .def_ro("starts", &Plan::starts)
      .def_ro("modes", &Plan::modes)
      .def_ro("positions", &Plan::positions)
      .def_ro("lateness", &Plan::lateness)
      .def_ro("cost", &Plan::cost);
  nb::class_<Search>(m, "Search")
      .def("adopt", &Search::adopt)
      .def("run", [](Search& search, nb::handle budget, uint64_t work) {
        HostStop stop(budget);
        stop.run([&] { return search.run(stop, work); });
        return search.best().starts.empty() ? nb::none() : nb::cast(Plan(search.best()));
      });
  nb::class_<Project>(m, "Project")
      .def("__init__", &build)
      .def("plan", &scored)
      .def("annealing", &annealing, nb::keep_alive<0, 1>())
      .def("tabu_search", &tabu_search, nb::keep_alive<0, 1>())
      .def("skyline_search", &skyline_search, nb::keep_alive<0, 1>());
});

}  // namespace

}  // namespace ariane::bindings
