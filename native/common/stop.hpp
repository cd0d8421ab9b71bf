// How a long native loop learns that it must end.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>

namespace ariane {

// The stop hook. On its own it never asks to stop; the host overrides `interrupted`.
// Once it has said stop it keeps saying so.
class Stop {
 public:
  using Clock = std::chrono::steady_clock;

  virtual ~Stop() = default;

  // For inner loops: `work` is roughly in units of ten nanoseconds, and the clock is read only
  // once enough has piled up.
  bool tick(int64_t work = 1) { return (credit_ -= work) < 0 && poll(); }

  // Reads the clock now, and asks the host if that is due.
  bool poll();

  bool requested() const { return requested_; }
  void request() { requested_ = true, credit_ = -1; }

  // The nodes that this call may still visit. Engines count them and compare.
  uint64_t node_limit = std::numeric_limits<uint64_t>::max();

 protected:
  void set_timeout(double seconds);
  virtual bool interrupted() { return false; }

 private:
  static constexpr int64_t kWorkBetweenPolls = 1 << 13;

  int64_t credit_ = kWorkBetweenPolls;
  bool requested_ = false;
  Clock::time_point deadline_ = Clock::time_point::max();
  Clock::time_point next_question_{};
};

}  // namespace ariane
