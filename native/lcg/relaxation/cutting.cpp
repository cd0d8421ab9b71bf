#include "lcg/relaxation/cutting.hpp"

#include "lcg/relaxation/cuts/general.hpp"

namespace ariane::lcg::relaxation {

namespace {
constexpr uint32_t kMostRounds = 200, kStallsAllowed = 3;
// By level: a round stalls if it adds less than this share to what the others have gained.
constexpr double kLeastGain[] = {0, 0.1, 0.02};
constexpr uint64_t kLeastTicks = 50'000, kMostTicks = 2'000'000;  // of a separator in a round
constexpr size_t kCutsAtTheRoot = 100, kCutsBelow = 20;
}  // namespace

Cutting::Cutting(Engine& engine, Program& program, Lp& lp, Separators of_constraints, int level)
    : e_(engine), program_(program), lp_(lp), level_(level) {
  for (auto& separator : of_constraints) members_.push_back({std::move(separator), false});
  members_.push_back({make_implications(), true});
  members_.push_back({make_covers(), true});
  members_.push_back({make_row_rounding(), true});
  if (level == 1) return;
  members_.push_back({make_zero_half(), true});
  members_.push_back({make_gomory(), true});
}

bool Cutting::wants_root_round(double bound) {
  if (rounds_ == 0) first_bound_ = last_bound_ = bound;
  if (stalls_ >= kStallsAllowed || rounds_ >= kMostRounds) return false;
  const double gain = bound - std::exchange(last_bound_, bound);
  const double enough = constraints_cut_ ? 0 : kLeastGain[level_] * (bound - first_bound_);
  if (rounds_++ > 0) stalls_ = gain > std::max(enough, 1e-3) ? 0 : stalls_ + 1;
  return stalls_ < kStallsAllowed;
}

size_t Cutting::round() {
  const uint64_t start = e_.ticks();
  Cuts cuts(e_, program_, lp_, lp_.point());
  constraints_cut_ = false;
  size_t rows = 1, entries = 0;
  for (const Row& row : lp_.rows())
    rows += !row.is_cut, entries += row.is_cut ? 0 : row.entries.size();
  const uint64_t allowance =
      std::min<uint64_t>(kLeastTicks + 5 * entries + lp_.simplex().work() / 80, kMostTicks);
  for (Member& member : members_) {
    if (!cuts.at_root && member.is_general) continue;
    if (member.wait > 0 && !(cuts.at_root && !member.is_general)) {
      --member.wait;
      continue;
    }
    if (e_.refuted() || e_.must_stop()) break;
    const size_t before = cuts.size();
    cuts.last_tick = member.is_general ? e_.ticks() + allowance : ~uint64_t{0};
    member.separator->separate(cuts);
    const bool found = cuts.size() > before;
    member.misses = found ? 0 : member.misses + 1;
    member.wait = (1u << std::min(member.misses, 16u) / 2) - 1;
    constraints_cut_ |= found && !member.is_general;
  }
  const size_t most = cuts.at_root ? kCutsAtTheRoot + lp_.rows().size() / 4 : kCutsBelow;
  const size_t long_from = constraints_cut_ ? ~size_t{0} : 20 + 2 * entries / rows;
  std::vector<Row> chosen = cuts.select(most, long_from, 250 + entries / 4);
  for (Row& row : chosen) lp_.add(std::move(row));
  if (chosen.empty() && cuts.at_root) stalls_ = kStallsAllowed;
  ticks_ += e_.ticks() - start, cuts_ += chosen.size();
  return chosen.size();
}

}  // namespace ariane::lcg::relaxation
