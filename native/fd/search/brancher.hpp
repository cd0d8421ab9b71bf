// Which decision to take next.
#pragma once

#include <optional>
#include <utility>

#include "common/random.hpp"
#include "fd/search/decision.hpp"
#include "fd/search/orders.hpp"

namespace ariane::fd {

struct Branching {
  Views variables;  // all bounded
  Select select = Select::kAuto;
  Value value = Value::kAuto;
  // Solutions that differ only here are one solution. Such branchings come last.
  bool witness = false;
};

class Brancher {
 public:
  // Everything before it is fixed.
  struct Cursor {
    uint32_t branching = 0, first = 0;
  };

  // With a seed, ties and kAuto's values are left to chance.
  Brancher(const Store& store, std::vector<Branching> branchings, std::optional<uint64_t> seed);

  // Nothing once all variables are fixed.
  std::optional<Decision> decide(Cursor& cursor, Stop& stop);
  bool witness(Cursor cursor) const { return branchings_[cursor.branching].witness; }

  // The store has just failed under this decision or its opposite.
  void blame(const Decision& decision);
  void prefer(View x, Int value) { preferred_[x.variable()] = x.inner(value); }
  void prefer_current_values();
  void restarted();
  // The ticks spent on decisions since the last call.
  uint64_t take_work() { return std::exchange(ticks_, 0); }
  // How much each variable has had to do with failures.
  std::vector<double>& weights() { return weights_; }

 private:
  View select(const Branching& branching, std::span<const View> open);
  Decision choose(View x, Value value);
  Int nth_value(View x, uint64_t n) const;

  const Store& store_;
  std::vector<Branching> branchings_;
  Random random_;
  bool seeded_, by_chance_, weighs_ = false;
  std::vector<double> weights_;
  std::vector<uint32_t> degrees_, branching_of_;
  std::vector<std::optional<Int>> preferred_;
  std::optional<View> last_conflict_;
  double bump_ = 1;
  uint64_t failures_ = 0;
  int64_t work_ = 0;
  uint64_t ticks_ = 0;
};

}  // namespace ariane::fd
