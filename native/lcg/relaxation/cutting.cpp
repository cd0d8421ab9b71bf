#include "lcg/relaxation/cutting.hpp"

#include "lcg/relaxation/cuts/general.hpp"
#include "lcg/relaxation/tuning.hpp"

namespace ariane::lcg::relaxation {

namespace {
constexpr uint32_t kMostRounds = 200, kStallsAllowed = 3;
}

Cutting::Cutting(Engine& engine, Program& program, Lp& lp, Separators of_constraints, int level)
    : e_(engine), program_(program), lp_(lp), level_(level) {
  for (auto& separator : of_constraints) members_.push_back({std::move(separator), false, true});
  const int mask = int(TUNE(CUTS, 31));
  if (mask & 1) members_.push_back({make_implications(), true, false});
  if (mask & 2) members_.push_back({make_covers(), true, TUNE(TREECOVER, 0) > 0});
  if (mask & 4) members_.push_back({make_row_rounding(), true, TUNE(TREEMIR, 0) > 0});
  if (level == 1) return;
  if (mask & 8) members_.push_back({make_zero_half(), true, TUNE(TREEZH, 0) > 0});
  if (mask & 16) members_.push_back({make_gomory(), true, false});
}

bool Cutting::wants_root_round(double bound) {
  if (rounds_ == 0) first_bound_ = last_bound_ = bound;
  if (stalls_ >= kStallsAllowed || rounds_ >= kMostRounds) return false;
  const double gain = bound - std::exchange(last_bound_, bound);
  const double enough =
      constraints_cut_ ? 0 : (level_ == 1 ? 0.1 : TUNE(STALL, 0.02)) * (bound - first_bound_);
  if (rounds_++ > 0) stalls_ = gain > std::max(enough, 1e-3) ? 0 : stalls_ + 1;
  return stalls_ < kStallsAllowed;
}

size_t Cutting::round() {
  const uint64_t start = e_.ticks();
  Cuts cuts(e_, program_, lp_, lp_.point());
  constraints_cut_ = false;
  for (Member& member : members_) {
    if (!cuts.at_root && !member.below_root) continue;
    if (member.wait > 0 && !(cuts.at_root && !member.is_general)) {
      --member.wait;
      continue;
    }
    if (e_.refuted() || e_.must_stop()) break;
    const size_t before = cuts.size();
    member.separator->separate(cuts);
    const bool found = cuts.size() > before;
    member.misses = found ? 0 : member.misses + 1;
    member.wait = (1u << std::min(member.misses, 16u) / 2) - 1;
    constraints_cut_ |= found && !member.is_general;
  }
  std::vector<Row> chosen =
      cuts.select(cuts.at_root ? size_t(TUNE(MOSTCUTS, 100)) + lp_.rows().size() / 4 : 20);
  for (Row& row : chosen) lp_.add(std::move(row));
  if (chosen.empty() && cuts.at_root) stalls_ = kStallsAllowed;
  ticks_ += e_.ticks() - start, cuts_ += chosen.size();
  return chosen.size();
}

}  // namespace ariane::lcg::relaxation
