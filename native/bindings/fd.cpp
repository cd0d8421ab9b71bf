// ariane._core.fd: the store and its constraints.
#include "bindings/fd.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings/submodule.hpp"
#include "fd/cycles.hpp"

namespace ariane::bindings {
namespace {

using namespace fd;
using namespace nb::literals;

using Pairs = std::vector<std::pair<Int, Int>>;

Intervals from_pairs(const Pairs& pairs) {
  Intervals set;
  for (const auto& [low, high] : pairs) {
    if (low > high || magnitude(Wide{low}) > kLargest || magnitude(Wide{high}) > kLargest) {
      throw std::overflow_error("a value is too large");
    }
    set.push_back({low, high});
  }
  return united(std::move(set));
}

Int checked(Int value, Int largest = kLargest) {
  if (magnitude(Wide{value}) > largest) throw std::overflow_error("a value is too large");
  return value;
}

// Coefficients and handles, in turn.
std::vector<Term> to_terms(const HostStore& s, const nb::list& flat) {
  std::vector<Term> terms(flat.size() / 2);
  for (size_t i = 0; i < terms.size(); ++i) {
    if (!nb::try_cast(flat[2 * i], terms[i].coefficient)) {
      throw std::overflow_error("a coefficient is too large");
    }
    terms[i].view = s.view(nb::cast<Handle>(flat[2 * i + 1]));
  }
  return terms;
}

struct Rows {
  std::shared_ptr<const Table> table;
  size_t arity;
};

// How an argument of a posting function travels from Python.
template <class T>
struct Argument {
  using Python = T;
  static T convert(const HostStore&, T value) { return value; }
};
template <>
struct Argument<View> {
  using Python = Handle;
  static View convert(const HostStore& s, Handle handle) { return s.view(handle); }
};
template <>
struct Argument<Views> {
  using Python = const Handles&;
  static Views convert(const HostStore& s, const Handles& handles) { return s.all(handles); }
};
template <>
struct Argument<Intervals> {
  using Python = const Pairs&;
  static Intervals convert(const HostStore&, const Pairs& pairs) { return from_pairs(pairs); }
};

template <class... T>
auto posting(void (*post)(Store&, T...)) {
  return [post](HostStore& s, typename Argument<std::decay_t<T>>::Python... arguments) {
    if (!s.store.failed())
      post(s.store, Argument<std::decay_t<T>>::convert(s, std::move(arguments))...);
  };
}

template <class List>
void same_length(const List& a, size_t length) {
  if (a.size() != length) throw nb::value_error("the lengths differ");
}

void define_variables(nb::class_<HostStore>& c) {
  c.def(nb::init<>())
      .def("variable",
           [](HostStore& s, const Pairs& domain) {
             return s.name(s.store.variable(from_pairs(domain)));
           })
      .def("variables",
           [](HostStore& s, size_t count, const Pairs& pairs) {
             const Intervals domain = from_pairs(pairs);
             for (size_t i = 0; i < count; ++i) s.name(s.store.variable(domain));
             return s.views.size() - count;
           })
      .def("unbounded", [](HostStore& s) { return s.name(s.store.variable()); })
      .def("negation", [](HostStore& s, Handle x) { return s.name(!s.view(x)); })
      .def("identity", [](HostStore& s, Handle x) { return s.view(x).variable(); })
      .def("placement",
           [](HostStore& s, Handle x) {
             return std::pair(s.view(x).negated() ? -1 : 1, s.view(x).offset);
           })
      .def("bounds",
           [](HostStore& s, Handle x) {
             return std::pair(s.store.min(s.view(x)), s.store.max(s.view(x)));
           })
      .def("size", [](HostStore& s, Handle x) { return s.store.size(s.view(x)); })
      .def("degree", [](HostStore& s, Handle x) { return s.store.degree(s.view(x)); })
      .def("domain",
           [](HostStore& s, Handle x) {
             Intervals domain;
             s.store.intervals(s.view(x), domain);
             Pairs pairs;
             for (const auto [low, high] : domain) pairs.emplace_back(low, high);
             return pairs;
           })
      .def("pruner",
           [](HostStore& s, Handle x) {
             const Propagator* pruner = s.store.last_pruner(s.view(x));
             return pruner ? std::optional(pruner->origin) : std::nullopt;
           })
      .def("restrict",
           [](HostStore& s, Handle x, const Pairs& set) {
             s.store.require(s.store.intersect(s.view(x), from_pairs(set)));
           })
      .def("unify", [](HostStore& s, Handle x, Handle y) { s.store.unify(s.view(x), s.view(y)); });
}

void define_control(nb::class_<HostStore>& c) {
  c.def_prop_rw(
       "origin", [](HostStore& s) { return s.store.origin; },
       [](HostStore& s, int32_t origin) { s.store.origin = origin; })
      .def_prop_ro("failed", [](HostStore& s) { return s.store.failed(); })
      .def_prop_ro("ticks", [](HostStore& s) { return s.store.ticks; })
      .def_prop_ro("propagations", [](HostStore& s) { return s.store.propagations; })
      .def_prop_ro("culprit",
                   [](HostStore& s) {
                     const Propagator* culprit = s.store.culprit();
                     return culprit ? std::optional(culprit->origin) : std::nullopt;
                   })
      .def("propagate",
           [](HostStore& s, nb::handle budget) {
             return s.run(budget, [&](Stop& stop) { return s.store.propagate(stop); });
           })
      .def("refute_cycles",
           [](HostStore& s, nb::handle budget) {
             constexpr uint64_t kEffort = 100'000'000;
             return s.run(budget, [&](Stop& stop) {
               if (s.store.propagate(stop) != Propagation::kConsistent) return s.store.failed();
               return !s.store.require(!has_impossible_cycle(s.store, kEffort));
             });
           })
      .def("push", [](HostStore& s) { s.marks.emplace_back(s.store.mark(), s.views.size()); })
      .def("pop", [](HostStore& s) {
        if (s.marks.empty()) throw nb::index_error("nothing was pushed");
        s.store.undo(s.marks.back().first);
        s.views.resize(s.marks.back().second);
        s.marks.pop_back();
      });
}

void define_constraints(nb::class_<HostStore>& c) {
  c.def(
       "linear",
       [](HostStore& s, const nb::list& terms, int relation, const nb::int_& constant,
          std::optional<Handle> literal) {
         linear(s.store, to_terms(s, terms), Relation(relation), to_wide(constant),
                literal ? std::optional(s.view(*literal)) : std::nullopt);
       },
       "terms"_a, "relation"_a, "constant"_a, "literal"_a = nb::none())
      .def("linear_view",
           [](HostStore& s, const nb::list& terms, const nb::int_& constant) {
             return s.name(linear_view(s.store, to_terms(s, terms), to_wide(constant)));
           })
      .def("equal_iff", posting(equal_iff))
      .def("member_iff", posting(member_iff))
      .def("clause", posting(clause))
      .def("any_iff", posting(any_iff))
      .def("product", posting(product))
      .def("quotient", posting(quotient))
      .def("remainder", posting(+[](Store& store, View x, View y, View result, Rounding rounding) {
             fd::remainder(store, x, y, result, rounding);
           }))
      .def("power", posting(power))
      .def("absolute", posting(absolute))
      .def("maximum", posting(maximum))
      .def("minimum", posting(minimum))
      .def("all_different", posting(all_different))
      .def("all_different_except", posting(all_different_except))
      .def("n_values", posting(n_values))
      .def("precede",
           [](HostStore& s, const Handles& xs, std::vector<Int> values) {
             for (const Int value : values) checked(value);
             if (!s.store.failed()) precede(s.store, s.all(xs), std::move(values));
           })
      .def("element", posting(element))
      .def("element_2d",
           [](HostStore& s, const Handles& cells, size_t width, Handle row, Handle column,
              Handle result) {
             if (!width || cells.size() % width) throw nb::value_error("the rows are ragged");
             if (s.store.failed()) return;
             element_2d(s.store, s.all(cells), Int(width), s.view(row), s.view(column),
                        s.view(result));
           })
      .def("bin_packing",
           [](HostStore& s, const Handles& loads, const Handles& bins, std::vector<Int> weights) {
             same_length(bins, weights.size());
             bin_packing(s.store, s.all(loads), s.all(bins), weights);
           })
      .def("count", posting(count))
      .def("inverse", posting(inverse))
      .def("lex_less", posting(lex_less))
      .def("circuit", posting(circuit))
      .def("subcircuit", posting(subcircuit))
      .def("routes",
           [](HostStore& s, const Handles& successors, const Handles& firsts, Int vehicles) {
             same_length(firsts, std::max<size_t>(successors.size(), 1));
             same_length(successors, firsts.size());
             posting(routes)(s, successors, firsts, checked(vehicles));
           })
      .def("accumulate",
           [](HostStore& s, const Handles& successors, const Handles& firsts, const Handles& values,
              const std::vector<Int>& amounts, const std::vector<Int>& opens, Int limit,
              uint8_t waiting) {
             const size_t n = std::max<size_t>(opens.size(), 1);
             for (const Handles* xs : {&successors, &firsts, &values}) same_length(*xs, n);
             if (opens.empty() || (amounts.size() != n && amounts.size() != n * n))
               throw nb::value_error("the lengths differ");
             for (const auto& numbers : {amounts, opens, {limit}}) {
               for (const Int number : numbers) checked(number, kLargestAmount);
             }
             posting(fd::accumulate)(s, successors, firsts, values,
                                     {amounts, opens, limit, Waiting(waiting)});
           })
      .def("table",
           [](HostStore& s, const Handles& xs, const Rows& rows) {
             same_length(xs, rows.arity);
             table(s.store, s.all(xs), rows.table);
           })
      .def("small_automaton",
           [](HostStore& s, const Handles& xs, const std::vector<Int>& moves, Int start,
              const Pairs& accepting) {
             if (moves.size() % 3) throw nb::value_error("the rows are ragged");
             for (const Int cell : moves) checked(cell);
             return small_automaton(s.store, s.all(xs), moves, checked(start),
                                    from_pairs(accepting));
           })
      .def(
          "cardinality",
          [](HostStore& s, const Handles& xs, std::vector<Int> values, const Handles& counts,
             nb::handle budget) {
            same_length(counts, values.size());
            for (const Int value : values) checked(value);
            cardinality(s.store, s.all(xs), std::move(values), s.all(counts), [&] {
              if (!budget.is_none()) budget.attr("check")();
            });
          },
          "xs"_a, "values"_a, "counts"_a, "budget"_a = nb::none())
      .def("no_overlap",
           [](HostStore& s, const Handles& starts, const Handles& durations) {
             same_length(durations, starts.size());
             no_overlap(s.store, s.all(starts), s.all(durations));
           })
      .def("optional_no_overlap",
           [](HostStore& s, const Handles& starts, const Handles& durations,
              const Handles& presences, std::vector<Int> setup) {
             same_length(durations, starts.size()), same_length(presences, starts.size());
             if (!setup.empty()) same_length(setup, starts.size() * starts.size());
             optional_no_overlap(s.store, s.all(starts), s.all(durations), s.all(presences),
                                 std::move(setup));
           })
      .def("no_overlap_2d",
           [](HostStore& s, const Handles& xs, const Handles& widths, const Handles& ys,
              const Handles& heights, const Handles& presences) {
             for (const Handles* list : {&widths, &ys, &heights, &presences})
               same_length(*list, xs.size());
             no_overlap_2d(s.store, s.all(xs), s.all(widths), s.all(ys), s.all(heights),
                           s.all(presences));
           })
      .def("cumulative",
           [](HostStore& s, const Handles& starts, const Handles& durations, const Handles& demands,
              Handle capacity) {
             same_length(durations, starts.size()), same_length(demands, starts.size());
             cumulative(s.store, s.all(starts), s.all(durations), s.all(demands), s.view(capacity));
           })
      // The caller keeps `function` alive: a reference held here could close a cycle.
      .def("predicate", [](HostStore& s, const Handles& xs, nb::handle function, Handle literal) {
        const auto holds = [&s, function](std::span<const Int> values) {
          bool truth = false;
          s.host->call(
              [&] { truth = nb::cast<bool>(function(std::vector(values.begin(), values.end()))); });
          return truth;
        };
        predicate(s.store, s.all(xs), holds, s.view(literal));
      });
}

const Submodule submodule("fd", [](nb::module_& m) {
  m.attr("LARGEST") = kLargest;
  m.attr("EQUAL") = int(Relation::kEqual);
  m.attr("NOT_EQUAL") = int(Relation::kNotEqual);
  m.attr("AT_MOST") = int(Relation::kAtMost);
  nb::enum_<Rounding>(m, "Rounding")
      .value("FLOOR", Rounding::kFloor)
      .value("TRUNCATE", Rounding::kTruncate);
  nb::enum_<Strength>(m, "Strength")
      .value("VALUE", Strength::kValue)
      .value("BOUNDS", Strength::kBounds)
      .value("DOMAIN", Strength::kDomain)
      .value("AUTO", Strength::kAdaptive);
  nb::enum_<Propagation>(m, "Propagation")
      .value("CONSISTENT", Propagation::kConsistent)
      .value("FAILED", Propagation::kFailed)
      .value("STOPPED", Propagation::kStopped);
  nb::class_<Rows>(m, "Rows").def("__init__",
                                  [](Rows* self, size_t arity, const std::vector<Int>& cells) {
                                    if (!arity || cells.size() % arity)
                                      throw nb::value_error("the rows are ragged");
                                    for (const Int cell : cells) checked(cell);
                                    new (self) Rows{make_table(arity, cells), arity};
                                  });
  nb::class_<HostStore> store(m, "Store");
  define_variables(store);
  define_control(store);
  define_constraints(store);
  define_fd_loading(store);
  define_fd_search(m);
});

}  // namespace

fd::Wide to_wide(nb::handle number) {
  if (Int small; nb::try_cast(number, small)) return small;
  const nb::object high = number >> nb::int_(62), low = number & nb::int_(kLargest - 1);
  if (Int top; nb::try_cast(high, top)) return Wide{top} * kLargest + nb::cast<Int>(low);
  return number < nb::int_(0) ? -kWideInfinity : kWideInfinity;
}

}  // namespace ariane::bindings
