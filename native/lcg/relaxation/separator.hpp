// A separator looks for cuts: rows that every solution satisfies, and the LP's point does not.
#pragma once

#include "lcg/relaxation/program.hpp"

namespace ariane::lcg::relaxation {

class Lp;

// What a separator reads, and where it leaves its cuts. A cut must hold within the root's bounds,
// at whatever level it is found.
class Cuts {
 public:
  Cuts(Engine& engine, Program& program, Lp& lp, std::span<const double> point)
      : engine(engine), program(program), lp(lp), point(point), at_root(engine.level() == 0) {}

  double value(Operand x) const {
    return double(x.offset) + (x.is_constant() ? 0 : x.sign * point[x.column]);
  }
  // Each says whether the point breaks the cut by enough to keep it.
  bool at_most(const Sum& sum, Wide limit) {
    return keep(program.make_row(sum, -Program::kNoLimit, limit));
  }
  bool at_least(const Sum& sum, Wide limit) {
    return keep(program.make_row(sum, limit, Program::kNoLimit));
  }
  bool at_most(std::span<const Entry> entries, Wide limit) {
    return keep(program.make_row(entries, -Program::kNoLimit, limit));
  }
  // Counts work as Engine::tick does. If it returns true, stop looking.
  bool tick(uint64_t steps) { return engine.tick(steps) || engine.ticks() > last_tick; }
  size_t size() const { return found_.size(); }

  // The deepest of those found, without any that is nearly parallel to a deeper one. Long ones slow
  // the simplex down, so those with `long_from` entries or more share a budget of `long_entries`.
  std::vector<Row> select(size_t most, size_t long_from, size_t long_entries);

  Engine& engine;
  Program& program;
  Lp& lp;
  const std::span<const double> point;  // by column
  const bool at_root;
  uint64_t last_tick = ~uint64_t{0};  // of the separator that is at work

 private:
  bool keep(std::optional<Row> row);

  std::vector<std::pair<double, Row>> found_;
};

class Separator {
 public:
  virtual ~Separator() = default;
  virtual void separate(Cuts& cuts) = 0;
};

}  // namespace ariane::lcg::relaxation
