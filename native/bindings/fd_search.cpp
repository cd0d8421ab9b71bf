// ariane._core.fd: searching a store.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings/fd.hpp"
#include "fd/search/search.hpp"

namespace ariane::bindings {
namespace {

using namespace fd;
using namespace nb::literals;

using Stage = std::tuple<Handles, Select, Value, bool>;

// The caller keeps the listener alive.
class HostObserver final : public Observer {
 public:
  HostObserver(HostStore& owner, nb::handle listener) : owner_(owner), listener_(listener) {}

  int64_t node(int64_t parent, const Branch* branch, const Store::Mark& before,
               Propagation outcome) override {
    int64_t number = kNone;
    owner_.host->call([&] {
      const auto answer = listener_.attr("node")(parent, branch ? describe(*branch) : nb::none(),
                                                 owner_.store.changed_since(before), outcome);
      number = nb::cast<int64_t>(answer);
    });
    return number;
  }

  void solution(int64_t node) override {
    owner_.host->call([&] { listener_.attr("solution")(node); });
  }

 private:
  // (variable, relation, value), on the variable itself rather than on its view.
  static nb::object describe(const Branch& branch) {
    const auto [x, value, splits] = branch.decision;
    if (!splits) return nb::make_tuple(x.variable(), branch.refuted ? "≠" : "=", x.inner(value));
    return nb::make_tuple(x.variable(), branch.refuted != x.negated() ? "≥" : "≤",
                          x.inner(value + branch.refuted));
  }

  HostStore& owner_;
  nb::handle listener_;
};

Hints resolved(const HostStore& s, const std::vector<std::pair<Handle, Int>>& given) {
  Hints hints;
  for (const auto& [handle, value] : given) {
    if (magnitude(Wide{value}) <= kLargest) hints.emplace_back(s.view(handle), value);
  }
  return hints;
}

Plan make_plan(const HostStore& s, const std::vector<Stage>& stages,
               std::optional<Handle> objective, bool restarts, std::optional<uint64_t> seed,
               const std::vector<std::pair<Handle, Int>>& hints, bool relaxed) {
  Plan plan{{}, {}, restarts, seed, {}};
  for (const auto& [handles, select, value, witness] : stages) {
    plan.branchings.push_back({s.all(handles), select, value, witness});
  }
  if (objective) plan.objective = s.view(*objective);
  // A helper that the stages leave open needs some value; one that nothing constrains does not.
  Branching rest{{}, Select::kAuto, Value::kAuto, !objective};
  for (uint32_t v = 0; v < s.store.variable_count(); ++v) {
    const View x = View::of(v);
    if (s.store.degree(x)) rest.variables.push_back(x);
  }
  if (objective) rest.variables.push_back(*plan.objective);
  plan.branchings.push_back(std::move(rest));
  for (Branching& branching : plan.branchings) {
    // A relaxed search leaves unbounded variables open, so it can only show that there is no
    // solution.
    if (relaxed) std::erase_if(branching.variables, [&](View x) { return !s.store.bounded(x); });
    for (const View x : branching.variables) {
      if (!s.store.failed() && !s.store.bounded(x))
        throw nb::value_error("a variable is unbounded");
    }
  }
  plan.hints = resolved(s, hints);
  return plan;
}

struct HostSearch {
  HostSearch(HostStore& owner, Plan plan, Views shown, nb::handle listener)
      : owner(owner),
        observer(owner, listener),
        search(owner.store, std::move(plan), listener.is_none() ? nullptr : &observer),
        shown(std::move(shown)) {}

  std::vector<Int> values() const {
    std::vector<Int> found;
    found.reserve(shown.size());
    for (const View x : shown) found.push_back(owner.store.min(x));
    return found;
  }

  // The next solution, and those that follow within a moment, up to `wanted` in all.
  auto gather(Stop& stop, uint64_t wanted) {
    constexpr std::chrono::milliseconds kMoment{5};
    constexpr uint64_t kNodesBetweenLooks = 64;
    std::vector<std::vector<Int>> solutions;
    Search::Outcome outcome = search.next(stop);
    const auto end = Stop::Clock::now() + kMoment;
    while (outcome == Search::Outcome::kSolution || outcome == Search::Outcome::kPaused) {
      if (outcome == Search::Outcome::kSolution) solutions.push_back(values());
      if (solutions.size() >= wanted || Stop::Clock::now() >= end) break;
      search.pause_at = search.nodes + kNodesBetweenLooks;
      outcome = search.next(stop);
    }
    search.pause_at = UINT64_MAX;
    return std::pair(outcome, std::move(solutions));
  }

  HostStore& owner;
  HostObserver observer;
  Search search;
  Views shown;
};

}  // namespace

void define_fd_search(nb::module_& m) {
  nb::enum_<Select>(m, "Select")
      .value("AUTO", Select::kAuto)
      .value("INPUT_ORDER", Select::kInputOrder)
      .value("FIRST_FAIL", Select::kFirstFail)
      .value("ANTI_FIRST_FAIL", Select::kAntiFirstFail)
      .value("SMALLEST", Select::kSmallest)
      .value("LARGEST", Select::kLargest)
      .value("OCCURRENCE", Select::kOccurrence)
      .value("MOST_CONSTRAINED", Select::kMostConstrained)
      .value("MAX_REGRET", Select::kMaxRegret)
      .value("DOM_WDEG", Select::kDomWdeg)
      .value("RANDOM", Select::kRandom);
  nb::enum_<Value>(m, "Value")
      .value("AUTO", Value::kAuto)
      .value("MIN", Value::kMin)
      .value("MAX", Value::kMax)
      .value("MIDDLE", Value::kMiddle)
      .value("MEDIAN", Value::kMedian)
      .value("RANDOM", Value::kRandom)
      .value("SPLIT", Value::kSplit)
      .value("REVERSE_SPLIT", Value::kReverseSplit)
      .value("RANDOM_SPLIT", Value::kRandomSplit)
      .value("FIRST_INTERVAL", Value::kFirstInterval)
      .value("ABOVE_MIN", Value::kAboveMin)
      .value("BELOW_MAX", Value::kBelowMax);
  nb::enum_<Search::Outcome>(m, "Outcome")
      .value("SOLUTION", Search::Outcome::kSolution)
      .value("EXHAUSTED", Search::Outcome::kExhausted)
      .value("STOPPED", Search::Outcome::kStopped)
      .value("PAUSED", Search::Outcome::kPaused);

  nb::class_<HostSearch>(m, "Search")
      .def(
          "__init__",
          [](HostSearch* self, HostStore& s, const std::vector<Stage>& stages, const Handles& shown,
             std::optional<Handle> objective, bool restarts, std::optional<uint64_t> seed,
             const std::vector<std::pair<Handle, Int>>& hints, nb::handle listener, bool relaxed) {
            new (self)
                HostSearch(s, make_plan(s, stages, objective, restarts, seed, hints, relaxed),
                           s.all(shown), listener);
          },
          "store"_a, "stages"_a, "shown"_a, nb::kw_only(), "objective"_a = nb::none(),
          "restarts"_a = false, "seed"_a = nb::none(), "hints"_a = nb::tuple(),
          "listener"_a = nb::none(), "relaxed"_a = false, nb::keep_alive<1, 2>())
      .def("advance",
           [](HostSearch& h, nb::handle budget, uint64_t wanted, uint64_t most_failures) {
             return h.owner.run(budget, [&](Stop& stop) {
               uint64_t found = 0;
               h.search.failure_limit = most_failures;
               for (;;) {
                 const uint64_t nodes = h.search.nodes;
                 const Search::Outcome outcome = h.search.next(stop);
                 stop.node_limit -= h.search.nodes - nodes;
                 if (outcome != Search::Outcome::kSolution || ++found >= wanted) {
                   return std::pair(outcome, found);
                 }
               }
             });
           })
      .def("gather",
           [](HostSearch& h, nb::handle budget, uint64_t wanted) {
             return h.owner.run(budget, [&](Stop& stop) { return h.gather(stop, wanted); });
           })
      .def("pause_at", [](HostSearch& h, uint64_t nodes) { h.search.pause_at = nodes; })
      .def("pause_at_ticks", [](HostSearch& h, uint64_t work) { h.search.pause_at_ticks = work; })
      .def("beat",
           [](HostSearch& h, Int cost, const std::vector<std::pair<Handle, Int>>& hints) {
             h.search.beat(cost, resolved(h.owner, hints));
           })
      .def_prop_rw(
          "weights", [](HostSearch& h) { return h.search.weights(); },
          [](HostSearch& h, const std::vector<double>& given) {
            std::vector<double>& own = h.search.weights();
            std::copy_n(given.begin(), std::min(given.size(), own.size()), own.begin());
          })
      .def("retreat", [](HostSearch& h) { return h.search.retreat(); })
      .def("track_branched", [](HostSearch& h) { h.search.track_branched(); })
      .def("branched", [](HostSearch& h) { return h.search.branched(); })
      .def("values", &HostSearch::values)
      .def_prop_ro("bound", [](HostSearch& h) { return h.search.bound(); })
      .def_prop_ro("work", [](HostSearch& h) {
        const Search& s = h.search;
        return std::tuple(s.nodes, s.failures, s.restarts, s.depth);
      });
}

}  // namespace ariane::bindings
