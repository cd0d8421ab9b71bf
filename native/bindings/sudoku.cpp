#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "bindings/host_stop.hpp"
#include "bindings/submodule.hpp"
#include "kernels/sudoku/generator.hpp"
#include "kernels/sudoku/solver.hpp"

namespace ariane::bindings {
namespace {

using namespace sudoku;
using Box = std::pair<int, int>;

Shape shape_of(Box box) {
  const auto [height, width] = box;
  if (height < 1 || width < 1 || height > kLargestSize / width) {
    throw std::invalid_argument("no such box");
  }
  return {height, width};
}

// The kernels index tables by value, so nothing reaches them unchecked.
std::span<const uint8_t> grids_of(const nb::bytes& data, Shape shape) {
  const std::span cells(static_cast<const uint8_t*>(data.data()), data.size());
  uint8_t highest = 0;
  for (const uint8_t value : cells) highest = std::max(highest, value);
  if (cells.empty() || cells.size() % shape.cells() || highest > shape.size()) {
    throw std::invalid_argument("not grids of this size");
  }
  return cells;
}

nb::bytes bytes_of(const Cells& cells) { return nb::bytes(cells.data(), cells.size()); }

// Runs `task(stop, work)` without the GIL, and charges its work to the budget.
template <class Task>
auto charged(nb::handle budget, Task task) {
  HostStop stop(budget);
  Work work;
  const auto result = stop.run([&] {
    stop.poll();
    return task(stop, work);
  });
  const nb::object stats = budget.attr("stats");
  stats.attr("nodes") = stats.attr("nodes") + nb::int_(work.nodes);
  stats.attr("failures") = stats.attr("failures") + nb::int_(work.failures);
  return result;
}

class Search {
 public:
  Search(Box box, const nb::bytes& grid) : shape_(shape_of(box)), solver_(make_solver(shape_)) {
    solver_->start(grids_of(grid, shape_).data());
  }

  uint64_t advance(nb::handle budget, uint64_t wanted, uint64_t patience) {
    return charged(budget, [&](Stop& stop, Work& work) {
      stop.node_limit = std::min(stop.node_limit, patience);
      uint64_t found = 0;
      while (found < wanted && (step_ = solver_->next(stop, work)) == Step::kSolution) ++found;
      return found;
    });
  }

  bool exhausted() const { return step_ == Step::kExhausted; }

  nb::bytes solution() const {
    Cells grid(shape_.cells());
    solver_->read(grid.data());
    return bytes_of(grid);
  }

 private:
  Shape shape_;
  std::unique_ptr<Solver> solver_;
  Step step_ = Step::kStopped;
};

std::pair<nb::bytes, nb::bytes> solve_each(Box box, const nb::bytes& data, int wanted,
                                           nb::handle budget) {
  const Shape shape = shape_of(box);
  const auto grids = grids_of(data, shape);
  Cells counts, solutions(grids.size());
  const size_t done = charged(budget, [&](Stop& stop, Work& work) {
    const auto solver = make_solver(shape);
    for (size_t at = 0; at < grids.size(); at += shape.cells()) {
      solver->start(&grids[at]);
      uint8_t found = 0;
      while (found < wanted) {
        const Step step = solver->next(stop, work);
        if (step == Step::kStopped) return at;
        if (step == Step::kExhausted) break;
        if (!found++) solver->read(&solutions[at]);
      }
      counts.push_back(found);
    }
    return grids.size();
  });
  solutions.resize(done);
  return {bytes_of(counts), bytes_of(solutions)};
}

std::optional<std::pair<nb::bytes, nb::bytes>> make(Box box, uint64_t seed,
                                                    const std::vector<int>& twins, int fewest,
                                                    nb::handle budget) {
  const Shape shape = shape_of(box);
  const auto outside = [&](int cell) { return cell < 0 || cell >= shape.cells(); };
  if (std::ssize(twins) != shape.cells() || std::any_of(twins.begin(), twins.end(), outside)) {
    throw std::invalid_argument("each cell needs a twin");
  }
  Cells puzzle, solution;
  const bool stopped = charged(budget, [&](Stop& stop, Work& work) {
    Generator generator(shape, seed, stop, work);
    solution = generator.fill();
    puzzle = generator.dig(solution, twins, fewest);
    return stop.requested();
  });
  if (stopped) return std::nullopt;
  return std::pair(bytes_of(puzzle), bytes_of(solution));
}

const Submodule submodule("sudoku", [](nb::module_& m) {
  nb::class_<Search>(m, "Search")
      .def(nb::init<Box, const nb::bytes&>())
      .def("advance", &Search::advance)
      .def("solution", &Search::solution)
      .def_prop_ro("exhausted", &Search::exhausted);
  m.def("solve_each", &solve_each);
  m.def("make", &make);
});

}  // namespace
}  // namespace ariane::bindings
