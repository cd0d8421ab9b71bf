#include "common/stop.hpp"

namespace ariane {

namespace {
// Asking the host may mean waiting for its interpreter lock, so it is kept rare.
constexpr std::chrono::milliseconds kBetweenQuestions{40};
constexpr double kForever = 1e9;
}  // namespace

bool Stop::poll() {
  if (requested_) return true;
  credit_ = kWorkBetweenPolls;
  const Clock::time_point now = Clock::now();
  if (now >= deadline_) {
    request();
  } else if (next_question_ == Clock::time_point{}) {
    next_question_ = now + kBetweenQuestions;
  } else if (now >= next_question_) {
    if (interrupted()) request();
    next_question_ = Clock::now() + kBetweenQuestions;
  }
  return requested_;
}

void Stop::set_timeout(double seconds) {
  if (seconds <= 0) return request();
  if (seconds >= kForever) return;
  const std::chrono::duration<double> timeout(seconds);
  deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout);
}

}  // namespace ariane
