// ariane._core.routing: the search for vehicle routes.
#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

#include "bindings/host_stop.hpp"
#include "bindings/submodule.hpp"
#include "routing/search.hpp"

namespace ariane::bindings {
namespace {

using namespace routing;
using Floats = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

std::vector<double> floats(nb::handle source, size_t size) {
  const Floats cells = nb::cast<Floats>(source);
  if (cells.size() != size) throw nb::value_error("an array has the wrong size");
  return {cells.data(), cells.data() + size};
}

Problem read_problem(nb::handle source) {
  const size_t n = nb::cast<size_t>(source.attr("places"));
  const auto matrix = [&](nb::handle cells) { return Matrix(n, floats(cells, n * n)); };
  Problem problem;
  problem.costs = matrix(source.attr("costs"));
  problem.vehicles = nb::cast<uint32_t>(source.attr("vehicles"));
  if (n < 2 || problem.vehicles == 0) throw nb::value_error("there is nothing to route");
  problem.serves = nb::cast<std::vector<uint8_t>>(source.attr("serves"));
  if (problem.vehicles_differ() && problem.serves.size() != n * problem.vehicles)
    throw nb::value_error("an array has the wrong size");
  for (nb::handle c : source.attr("capacities"))
    problem.capacities.push_back({floats(c[0], n), floats(c[1], problem.vehicles)});
  for (nb::handle d : source.attr("dimensions"))
    problem.dimensions.push_back(
        {matrix(d[0]), floats(d[1], n), floats(d[2], n), nb::cast<bool>(d[3])});
  for (nb::handle q : source.attr("quotas"))
    problem.quotas.push_back({matrix(q[0]), nb::cast<double>(q[1]), nb::cast<double>(q[2])});
  problem.ties.resize(n);
  for (nb::handle tie : source.attr("ties")) {
    const Place a = nb::cast<Place>(tie[0]), b = nb::cast<Place>(tie[1]);
    const auto kind = Tie::Kind(nb::cast<int>(tie[2]));
    problem.ties.at(a).push_back({b, kind});
    problem.ties.at(b).push_back({a, kind == Tie::kBefore ? Tie::kAfter : kind});
  }
  return problem;
}

const Submodule submodule("routing", [](nb::module_& m) {
  nb::class_<Search>(m, "Search")
      .def("__init__",
           [](Search* place, nb::handle source, uint64_t seed) {
             Problem problem = read_problem(source);
             nb::gil_scoped_release released;
             new (place) Search(std::move(problem), seed);
           })
      .def("run",
           [](Search& search, nb::handle budget, uint64_t work) {
             HostStop stop(budget);
             return stop.run([&] { return search.run(stop, work); });
           })
      .def("adopt", &Search::adopt)
      .def("best", &Search::best);
});

}  // namespace
}  // namespace ariane::bindings
