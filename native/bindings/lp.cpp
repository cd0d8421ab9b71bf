// ariane._core.lp: the simplex method on its own, so that tests can hold it against other solvers.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/submodule.hpp"
#include "lp/simplex.hpp"

namespace ariane::bindings {
namespace {

using lp::Index;
using lp::Simplex;
using Pairs = std::vector<std::pair<Index, double>>;

Index checked(Index index, Index count) {
  if (index >= count) throw nb::index_error();
  return index;
}

template <void (Simplex::*kRead)(std::vector<lp::Entry>&) const>
std::vector<double> multipliers(const Simplex& simplex) {
  std::vector<lp::Entry> sparse;
  (simplex.*kRead)(sparse);
  std::vector<double> dense(simplex.rows());
  for (const auto [row, value] : sparse) dense.at(row) = value;
  return dense;
}

const Submodule submodule("lp", [](nb::module_& m) {
  nb::enum_<Simplex::Status>(m, "Status")
      .value("OPTIMAL", Simplex::Status::kOptimal)
      .value("INFEASIBLE", Simplex::Status::kInfeasible)
      .value("CUT_OFF", Simplex::Status::kCutOff)
      .value("UNFINISHED", Simplex::Status::kUnfinished);
  nb::class_<Simplex>(m, "Simplex")
      .def("__init__",
           [](Simplex* self, const std::vector<std::tuple<double, double, double>>& given) {
             std::vector<Simplex::Column> columns;
             for (const auto& [cost, low, high] : given) columns.push_back({cost, low, high});
             new (self) Simplex(columns);
           })
      .def("set_bounds",
           [](Simplex& simplex, Index column, double low, double high) {
             simplex.set_bounds(checked(column, simplex.columns()), low, high);
           })
      .def("add_row",
           [](Simplex& simplex, const Pairs& given, double low, double high) {
             std::vector<lp::Entry> entries;
             for (const auto& [column, value] : given)
               entries.push_back({checked(column, simplex.columns()), value});
             simplex.add_row(entries, low, high);
           })
      .def("remove_loose_rows",
           [](Simplex& simplex) {
             std::vector<bool> loose;
             for (Index row = 0; row < simplex.rows(); ++row)
               loose.push_back(simplex.is_loose(row));
             simplex.remove_rows(loose);
             return loose;
           })
      .def("solve",
           [](Simplex& simplex, uint64_t iterations, double cutoff) {
             return simplex.solve({.iterations = iterations, .cutoff = cutoff});
           })
      .def("values",
           [](const Simplex& simplex) {
             std::vector<double> values;
             for (Index j = 0; j < simplex.columns(); ++j) values.push_back(simplex.value(j));
             return values;
           })
      .def("duals", multipliers<&Simplex::duals>)
      .def("ray", multipliers<&Simplex::ray>);
});

}  // namespace
}  // namespace ariane::bindings
