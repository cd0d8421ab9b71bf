// ariane._core.flat: the native copy of a FlatModel.
#include "bindings/flat.hpp"

#include <unordered_map>

#include "bindings/submodule.hpp"

namespace ariane::bindings {
namespace {

using namespace flat;

constexpr size_t kItemsBetweenChecks = 1 << 14;

void check_limits(nb::handle budget, size_t step) {
  if (step % kItemsBetweenChecks != kItemsBetweenChecks - 1) return;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
  budget.attr("check")();
}

Int to_int(nb::handle number) {
  Int value;
  if (!nb::try_cast(number, value)) throw std::overflow_error("a value is too large");
  return value;
}

Handle to_handle(nb::handle x) { return x.is_none() ? kNoHandle : nb::cast<Handle>(x); }

// As a multiple of kLargest and a rest.
std::pair<Int, Int> split(nb::handle number) {
  Int high;
  if (nb::try_cast(number >> nb::int_(62), high))
    return {high, nb::cast<Int>(number & nb::int_(fd::kLargest - 1))};
  return {number < nb::int_(0) ? INT64_MIN : INT64_MAX, 0};
}

void read_argument(nb::handle argument, Constraints& into) {
  if (Int small; PyLong_Check(argument.ptr()) && nb::try_cast(argument, small)) {
    into.push(small);
  } else if (PyLong_Check(argument.ptr())) {
    const auto [high, low] = split(argument);
    into.push(high), into.push(low);
  } else if (PyCallable_Check(argument.ptr())) {
    into.push(Int(into.tests.size()));
    into.tests.emplace_back([argument](Numbers values) {
      nb::gil_scoped_acquire acquired;
      nb::list given;
      for (Int value : values) given.append(value);
      return bool(nb::bool_(argument(given)));
    });
  } else {
    for (nb::handle item : argument) {
      if (PyLong_Check(item.ptr())) {
        into.push(to_int(item));
      } else {
        for (nb::handle end : item) into.push(to_int(end));
      }
    }
  }
  into.close_argument();
}

void read_variables(nb::handle source, Model& model, nb::handle budget) {
  const nb::list domains = source.attr("domains");
  model.views.reserve(domains.size());
  for (Handle x = 0; x < domains.size(); ++x) model.views.push_back(View::of(x));
  for (const auto [x, view] : nb::cast<nb::dict>(source.attr("views"))) {
    const View base = View::of(nb::cast<Handle>(view[1]));
    model.views.at(nb::cast<Handle>(x)) = (to_int(view[0]) < 0 ? -base : base) + to_int(view[2]);
  }
  std::unordered_map<PyObject*, uint32_t> known;
  model.domain_numbers.resize(domains.size());
  for (Handle x = 0; x < domains.size(); ++x) {
    check_limits(budget, x);
    if (model.is_view(x)) continue;
    const nb::handle domain = PyList_GET_ITEM(domains.ptr(), x);
    const auto [entry, fresh] = known.try_emplace(domain.ptr(), uint32_t(model.domains.size()));
    model.domain_numbers[x] = entry->second;
    if (!fresh) continue;
    Intervals& set = model.domains.emplace_back();
    for (nb::handle ends : domain) set.push_back({to_int(ends[0]), to_int(ends[1])});
    if (!set.empty() && (set.front().low < -fd::kLargest || set.back().high > fd::kLargest))
      throw std::overflow_error("a value is too large");
  }
}

void read_model(Model* place, nb::handle source, nb::handle budget) {
  Model& model = *new (place) Model;
  try {
    read_variables(source, model, budget);
    read_constraints(source.attr("constraints"), model.constraints, budget);
    for (nb::handle i : source.attr("intervals"))
      model.intervals.push_back(
          {to_handle(i[0]), to_handle(i[1]), to_handle(i[2]), to_handle(i[3])});
    for (nb::handle table : source.attr("tables")) {
      model.tables.push_back({nb::cast<size_t>(table[0]), {}});
      std::vector<Int>& cells = model.tables.back().cells;
      for (nb::handle cell : nb::object(table[1])) {
        check_limits(budget, cells.size());
        cells.push_back(to_int(cell));
      }
    }
    if (const nb::list objectives = source.attr("objectives"); objectives.size()) {
      const nb::object first = objectives[0];
      const auto [high, low] = split(nb::object(first[2]));
      model.objective = {to_handle(first[0]), {}, Wide{high} * fd::kLargest + low};
      for (nb::handle number : nb::object(first[1]))
        model.objective->terms.push_back(to_int(number));
    }
  } catch (...) {
    model.~Model();
    throw;
  }
}

const Submodule submodule("flat", [](nb::module_& m) {
  nb::class_<Model>(m, "Model").def("__init__", read_model);
});

}  // namespace

void read_constraints(const nb::list& constraints, Constraints& into, nb::handle budget) {
  nb::dict kinds;
  for (nb::handle constraint : constraints) {
    check_limits(budget, into.size());
    const nb::object name = constraint[0];
    if (!kinds.contains(name)) {
      kinds[name] = into.kinds.size();
      into.kinds.emplace_back(nb::borrow<nb::str>(name).c_str());
    }
    into.open(nb::cast<uint32_t>(kinds[name]), to_handle(constraint[2]),
              nb::cast<int32_t>(constraint[3]));
    for (nb::handle argument : nb::object(constraint[1])) read_argument(argument, into);
  }
}

}  // namespace ariane::bindings
