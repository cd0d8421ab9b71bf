#include "kernels/tiles.hpp"

#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/host_stop.hpp"
#include "bindings/submodule.hpp"

namespace ariane::bindings {

namespace {

using Cells = std::vector<int>;

nb::object build_table(int rows, int columns, const Cells& cells, int blank, nb::handle budget,
                       nb::callable progress) {
  const tiles::Shape shape{rows, columns};
  std::vector<uint8_t> table(shape.table_size(cells.size()));
  HostStop stop(budget);
  const bool built = stop.run([&] {
    return tiles::build_table(shape, cells, blank, table.data(), stop,
                              [&](uint64_t done) { stop.call([&] { progress(done); }); });
  });
  if (!built) return nb::none();
  return nb::bytes(table.data(), table.size());
}

nb::tuple solve(int rows, int columns, const Cells& board,
                const std::vector<std::tuple<int, nb::bytes, Cells, Cells>>& given,
                nb::handle budget) {
  const tiles::Shape shape{rows, columns};
  std::vector<tiles::Pattern> patterns;
  for (const auto& [view, table, members, symmetry] : given) {
    if (table.size() != shape.table_size(members.size())) throw nb::value_error("wrong table");
    patterns.push_back({view, static_cast<const uint8_t*>(table.data()), members, symmetry});
  }
  HostStop stop(budget);
  const tiles::Answer answer = stop.run([&] { return tiles::solve(shape, board, patterns, stop); });
  const nb::object blanks = answer.solved ? nb::cast(answer.blanks) : nb::none();
  return nb::make_tuple(blanks, answer.bound, answer.nodes, answer.generated);
}

const Submodule submodule("tiles", [](nb::module_& m) {
  m.attr("MOST_CELLS") = tiles::kMostCells;
  m.def("build_table", &build_table);
  m.def("solve", &solve);
});

}  // namespace

}  // namespace ariane::bindings
