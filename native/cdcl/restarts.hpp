// When to restart: by Luby's sequence, or as soon as learnt clauses get worse than usual.
#pragma once

#include <cstdint>

namespace ariane::cdcl {

class Restarts {
 public:
  void add_conflict(uint32_t glue) { ++conflicts_, recent_.add(glue), usual_.add(glue); }

  bool due_by_luby(double unit) const { return double(conflicts_) >= unit * double(luby_term_); }
  bool due_by_glue(double gap) const {
    return double(conflicts_) >= gap && recent_.value > kMargin * usual_.value;
  }

  void restarted() { conflicts_ = 0; }
  void reset_luby() { luby_count_ = luby_term_ = 1; }
  // Knuth's reluctant doubling.
  void advance_luby() {
    if ((luby_count_ & (0 - luby_count_)) == luby_term_)
      ++luby_count_, luby_term_ = 1;
    else
      luby_term_ *= 2;
  }

 private:
  static constexpr double kMargin = 1.1;

  // An exponential moving average that is exact while it has seen few samples.
  struct Average {
    double window, value = 0, samples = 0;
    void add(double sample) { value += (sample - value) / (samples += samples < window); }
  };

  Average recent_{32}, usual_{8192};
  uint64_t conflicts_ = 0, luby_count_ = 1, luby_term_ = 1;
};

}  // namespace ariane::cdcl
