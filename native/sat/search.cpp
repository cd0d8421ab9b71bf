// The main loop: propagate, then learn from a conflict or decide. A node of the search is its
// start, a decision, or the literal that a learnt clause forces.
#include <utility>

#include "sat/solver.hpp"

namespace ariane::sat {

void Solver::attach(Stop& stop, Observer* observer) {
  stop_ = &stop, observer_ = observer;
  proving_ = observer && observer->wants_proof;
  last_node_ = counters.nodes + std::min(stop.node_limit, UINT64_MAX - counters.nodes);
}

Verdict Solver::solve(Lits assumptions) {
  const auto differs = std::mismatch(assumptions.begin(), assumptions.end(), assumptions_.begin(),
                                     assumptions_.end());
  backtrack(uint32_t(differs.first - assumptions.begin()));
  assumptions_.assign(assumptions.begin(), assumptions.end());
  ticks_ += assumptions.size() / 8;
  failed_.clear();
  if (must_stop()) return Verdict::kStopped;
  if (level() == 0) reported_ = 0, enter_node(kNoLit, false);
  const Verdict verdict = search();
  if (verdict == Verdict::kStopped) report_node(), backtrack(0);
  return verdict;
}

Verdict Solver::search() {
  while (!refuted_) {
    if (watched_end_ < arena_.end() && !watch_new_clauses()) return Verdict::kStopped;
    const bool consistent = propagate();
    report_node();
    if (!consistent) {
      if (level() == 0) {
        ++counters.conflicts;
        if (observer_ && observer_->wants_tree) observer_->conflict(names_(conflict()), {}, 0);
        refute();
        return Verdict::kUnsatisfiable;
      }
      if (must_stop()) return Verdict::kStopped;
      ++counters.conflicts;
      learn();
      enter_node(learnt_[0], true);
      continue;
    }

    if (trail_.size() < variables()) maintain();
    if (refuted_ || watched_end_ < arena_.end() || propagated_ < trail_.size()) continue;

    while (level() < assumptions_.size() && value(assumptions_[level()]) == kTrue) open_level();
    const Lit lit = level() < assumptions_.size() ? assumptions_[level()] : pick_branch();
    if (lit == kNoLit) return Verdict::kSatisfiable;
    if (value(lit) == kFalse) {
      failed_.push_back(lit);
      trace_decisions({&lit, 1}, failed_);
      break;
    }
    if (must_stop()) return Verdict::kStopped;
    ++counters.decisions;
    open_level();
    assign(lit, kNoReason);
    enter_node(lit, false);
  }
  report_node();
  if (observer_ && observer_->wants_tree) observer_->refuted();
  return Verdict::kUnsatisfiable;
}

// Whatever is due beside the search. It may leave clauses to watch and units to propagate.
void Solver::maintain() {
  const uint64_t now = counters.conflicts;
  const uint64_t size = arena_.end() + 2 * binaries_ + values_.size();
  if (switch_due()) switch_mode();
  if (restart_due()) restart();
  if (now >= next_reduce_) reduce();
  // What reads the whole formula waits until the search has done as much work.
  if (now >= next_gauss_ && ticks_ - gauss_ticks_ > 4 * size) {
    solve_parities();
  } else if (now >= next_rephase_ && ticks_ - walk_ticks_ > 4 * size) {
    rephase();
  } else if (now >= next_eliminate_ && ticks_ - eliminate_ticks_ > 16 * size) {
    eliminate();
  } else if (now >= next_vivify_) {
    vivify();
  } else if (level() == 0 && swept_units_ < trail_.size() && ticks_ - sweep_ticks_ > 8 * size) {
    sweep();
  }
}

Lit Solver::pick_branch() {
  if (trail_.size() == variables()) return kNoLit;
  for (; !order_.empty(); order_.pop()) {
    const Var var = order_.top();
    if (value(literal_of(var, true)) != kUnset || eliminated_[var]) continue;
    const Value phase = stable_ && target_[var] != kUnset ? target_[var] : saved_[var];
    return literal_of(var, phase == kTrue);
  }
  return kNoLit;
}

bool Solver::must_stop() {
  const uint64_t work = ticks_ - std::exchange(charged_ticks_, ticks_);
  return stop_->tick(int64_t(work) + 8) || counters.nodes >= last_node_;
}

void Solver::enter_node(Lit lit, bool forced) {
  ++counters.nodes;
  node_open_ = observer_ && observer_->wants_tree;
  node_lit_ = lit, node_forced_ = forced;
}

void Solver::report_node() {
  if (!std::exchange(node_open_, false)) return;
  Observer::Literals implied;
  for (; reported_ < trail_.size(); ++reported_)
    if (trail_[reported_] != node_lit_) implied.push_back(names_(trail_[reported_]));
  observer_->node(level(), node_lit_ == kNoLit ? 0 : names_(node_lit_), node_forced_, implied);
}

}  // namespace ariane::sat
