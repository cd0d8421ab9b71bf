// ariane._core.lcg: the learning engine.
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/flat.hpp"
#include "bindings/host_stop.hpp"
#include "bindings/lcg_watcher.hpp"
#include "bindings/submodule.hpp"
#include "lcg/propagation_guided.hpp"
#include "lcg/relaxation/relaxation.hpp"
#include "lcg/solver.hpp"

namespace ariane::bindings {
namespace {

using namespace lcg;
using namespace nb::literals;

using Handles = std::vector<Handle>;
using Range = std::tuple<Handle, Int, Int>;

struct HostSolver {
  HostSolver(const flat::Model& model, uint64_t seed) : solver(model, seed) {}

  // Runs `work` without the GIL, under the budget's limits.
  template <class Work>
  auto under(nb::handle budget, Work work) {
    HostStop stop(budget);
    struct Serving {
      HostSolver& host;
      ~Serving() { host.solver.engine.set_stop(host.endless); }
    } serving{*this};
    solver.engine.set_stop(stop);
    return stop.run([&] { return work(stop); });
  }

  nb::object kept;               // keeps alive the objects that the solver points into
  std::vector<uint32_t> owners;  // of each assumed atom: its place among the assumptions
  Stop endless;
  flat::Constraints extra;
  Solver solver;
  std::optional<Watcher> watcher;
};

[[noreturn]] void raise_stopped(nb::handle budget) {
  const nb::object error = budget.attr("stopped")();
  PyErr_SetObject(error.type().ptr(), error.ptr());
  throw nb::python_error();
}

HostSolver* load(nb::handle source, nb::handle budget, uint64_t seed, const Region* bounds,
                 std::optional<nb::list> extra, int relaxation, bool optimises,
                 nb::handle exchange) {
  const flat::Model& model = nb::cast<const flat::Model&>(source);
  if (bounds && bounds->bounds.size() != model.size()) throw nb::value_error("another model");
  auto host = std::make_unique<HostSolver>(model, seed);
  host->kept = nb::make_tuple(source, extra, exchange);
  if (extra) read_constraints(*extra, host->extra, budget);
  const Solver::Options options{optimises, relaxation, bounds, &host->extra,
                                nb::cast<Exchange*>(exchange)};
  if (!host->under(budget, [&](Stop&) { return host->solver.load(options); }))
    raise_stopped(budget);
  return host.release();
}

Search::Outcome solve(HostSolver& host, nb::handle budget, uint64_t work,
                      const std::vector<Range>& assumptions) {
  Solver& s = host.solver;
  host.owners.clear();
  Atoms atoms;
  for (size_t i = 0; i < assumptions.size(); ++i) {
    const auto [handle, low, high] = assumptions[i];
    const Target x = s.target(handle);
    const bool plain = x.upper == kNoLit;
    for (const Atom a : {x.at_least(low), x.at_most(high)}) {
      if (plain ? s.engine.root_min({a.side, 0}) >= a.bound : a == Atom(kTrueLit)) continue;
      atoms.push_back(a), host.owners.push_back(uint32_t(i));
    }
  }
  return host.under(budget, [&](Stop& stop) {
    if (host.watcher) host.watcher->stop = &stop;
    return s.search.run(stop, work, atoms);
  });
}

void same_length(size_t a, size_t b) {
  if (a != b) throw nb::value_error("the lengths differ");
}

void define_types(nb::module_& m) {
  nb::enum_<Search::Outcome>(m, "Outcome")
      .value("SOLUTION", Search::Outcome::kSolution)
      .value("REFUTED", Search::Outcome::kRefuted)
      .value("CORE", Search::Outcome::kCore)
      .value("PAUSED", Search::Outcome::kPaused)
      .value("STOPPED", Search::Outcome::kStopped);
  nb::enum_<Choice>(m, "Choice")
      .value("ACTIVITY", Choice::kActivity)
      .value("STAGES", Choice::kStages)
      .value("ADVICE", Choice::kAdvice);
  nb::enum_<Phases>(m, "Phases")
      .value("SAVED", Phases::kSaved)
      .value("GUIDED", Phases::kGuided)
      .value("RANDOM", Phases::kRandom);
  nb::class_<Exchange>(m, "Exchange").def(nb::init<>());
  nb::class_<Region>(m, "Region").def_ro("open", &Region::open);
  m.def("kinds", [] {
    std::vector<std::string> kinds;
    for (const auto& [kind, encoding] : Encoding::all()) kinds.push_back(kind);
    return kinds;
  });
}

const Submodule submodule("lcg", [](nb::module_& m) {
  define_types(m);
  nb::class_<HostSolver>(m, "Solver")
      .def(nb::new_(&load), "model"_a, "budget"_a, nb::kw_only(), "seed"_a = 0,
           "bounds"_a = nb::none(), "extra"_a = nb::none(), "relaxation"_a = 0,
           "optimises"_a = true, "exchange"_a = nb::none())
      .def("solve", solve, "budget"_a, "work"_a, "assumptions"_a = nb::tuple())
      .def("core",
           [](const HostSolver& host) {
             std::vector<uint32_t> positions;
             for (uint32_t at : host.solver.search.core()) positions.push_back(host.owners.at(at));
             std::sort(positions.begin(), positions.end());
             positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
             return positions;
           })
      .def("values", [](const HostSolver& host) { return host.solver.values(); })
      .def("bounds",
           [](HostSolver& host, Handle handle) {
             Solver& s = host.solver;
             const Target x = s.target(handle);
             if (x.upper == kNoLit)
               return std::pair(s.engine.root_min(x.view), s.engine.root_max(x.view));
             const Int low = x.view.offset;
             return std::pair(low + s.engine.is_true_at_root(x.upper),
                              low + !s.engine.is_true_at_root(negated(x.upper)));
           })
      .def("restrict",
           [](HostSolver& host, Handle handle, Int low, Int high) {
             Solver& s = host.solver;
             s.search.reset();
             const Target x = s.target(handle);
             s.engine.clause({x.at_least(low)}), s.engine.clause({x.at_most(high)});
           })
      .def("beat",
           [](HostSolver& host, Int cost) {
             if (host.solver.search.objective) host.solver.search.beat(cost);
           })
      .def("exclude",
           [](HostSolver& host, const Handles& handles) {
             Solver& s = host.solver;
             std::vector<Int> values;
             for (Handle x : handles) values.push_back(s.loader.value(x));
             s.search.reset();
             Atoms atoms;
             for (size_t i = 0; i < handles.size(); ++i) {
               const Target x = s.target(handles[i]);
               atoms.push_back(x.at_most(values[i] - 1)),
                   atoms.push_back(x.at_least(values[i] + 1));
             }
             s.engine.clause(atoms);
           })
      .def("set_stages",
           [](HostSolver& host,
              const std::vector<std::tuple<Handles, fd::Select, fd::Value>>& given) {
             Solver& s = host.solver;
             s.search.reset();
             std::vector<Stage> stages;
             for (const auto& [handles, select, value] : given) {
               Stage& stage = stages.emplace_back(Stage{{}, select, value});
               for (Handle handle : handles)
                 if (const Target x = s.target(handle); !x.fixed(s.engine))
                   stage.targets.push_back(x);
             }
             s.search.brancher.set_stages(std::move(stages));
           })
      .def("set_styles",
           [](HostSolver& host, const std::vector<std::tuple<Choice, Phases, double>>& given) {
             if (given.empty()) throw nb::value_error("no style");
             host.solver.search.styles.clear();
             for (const auto& [choice, phases, unit] : given)
               host.solver.search.styles.push_back({choice, phases, unit});
           })
      .def("follow",
           [](HostSolver& host, nb::handle budget, const Handles& handles,
              const std::vector<Int>& values) {
             same_length(handles.size(), values.size());
             host.under(budget, [&](Stop&) { return host.solver.follow(handles, values), true; });
           })
      .def("neighbourhood",
           [](HostSolver& host, nb::handle budget, const nb::list& solution, const Handles& handles,
              size_t most_conflicts) {
             std::vector<Int> values;
             for (Handle x : handles) values.push_back(nb::cast<Int>(solution[x]));
             return host.under(budget, [&](Stop&) {
               return host.solver.neighbourhood(handles, values, most_conflicts);
             });
           })
      .def("probe",
           [](HostSolver& host, nb::handle budget, uint64_t work) {
             host.solver.search.reset();
             return host.under(budget, [&](Stop&) { return host.solver.prober.run(work); });
           })
      .def("propagation_guided",
           [](HostSolver& host, nb::handle budget, const nb::list& solution, const Handles& handles,
              size_t size, uint64_t seed) {
             std::vector<Int> values;
             for (Handle x : handles) values.push_back(nb::cast<Int>(solution[x]));
             return host.under(budget, [&](Stop&) {
               return propagation_guided(host.solver, handles, values, size, seed);
             });
           })
      .def("add_sum", [](HostSolver& host, const std::vector<Int>& terms, Int low,
                         Int high) { return host.solver.add_sum(terms, low, high); })
      .def(
          "relaxed_values",
          [](HostSolver& host, bool of_root) {
            Solver& s = host.solver;
            return s.relaxation ? s.relaxation->values(s.loader, of_root) : std::vector<double>();
          },
          "of_root"_a = true)
      .def_prop_ro("relaxation_work",
                   [](HostSolver& host) {
                     const auto& relaxation = host.solver.relaxation;
                     return relaxation ? relaxation->statistics()
                                       : std::map<std::string, uint64_t>();
                   })
      .def("watch",
           [](HostSolver& host, nb::object tree, Handles shown, const Handles& named) {
             host.watcher.emplace(host.solver, std::move(tree), std::move(shown), named);
           })
      .def("add_witness",
           [](HostSolver& host, const HostSolver& twin) { host.solver.add_witness(twin.solver); })
      .def_prop_ro("refuted", [](const HostSolver& host) { return host.solver.engine.refuted(); })
      .def_prop_ro("ticks", [](const HostSolver& host) { return host.solver.engine.ticks(); })
      .def_prop_ro("work", [](const HostSolver& host) {
        const Solver& s = host.solver;
        return std::tuple(s.search.nodes, s.engine.conflicts(), s.search.restarts,
                          s.engine.propagations(), s.search.depth);
      });
});

}  // namespace
}  // namespace ariane::bindings
