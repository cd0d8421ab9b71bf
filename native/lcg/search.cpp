#include "lcg/search.hpp"

namespace ariane::lcg {

namespace {
constexpr double kRestartGap = 30;
constexpr uint64_t kEasySolution = 30;  // conflicts
}  // namespace

Search::Outcome Search::run(Stop& stop, uint64_t work, const Atoms& assumptions) {
  if (has_solution_ || assumptions != assumptions_) reset();
  assumptions_ = assumptions;
  const Outcome outcome = explore(stop, work);
  if (observer) observer->leave();
  if (observer && outcome == Outcome::kSolution) observer->solve();
  return outcome;
}

Search::Outcome Search::explore(Stop& stop, uint64_t work) {
  const uint64_t last_tick = e_.ticks() + std::min(work, ~e_.ticks());
  const uint64_t last_node = nodes + std::min(stop.node_limit, ~nodes);
  while (true) {
    if (uncounted_) {
      if (nodes == last_node) return Outcome::kStopped;
      if (observer) observer->enter(*uncounted_);
      ++nodes, uncounted_.reset();
    }
    const Engine::Outcome outcome = e_.propagate();
    if (outcome == Engine::Outcome::kStopped) return Outcome::kStopped;
    if (outcome == Engine::Outcome::kConflict) {
      if (!learn()) return Outcome::kRefuted;
      continue;
    }
    if (outcome == Engine::Outcome::kStalled) restart();
    if (e_.ticks() >= last_tick) {
      if (port) port->offer_root();
      return Outcome::kPaused;
    }
    if (outcome == Engine::Outcome::kStalled) continue;
    if (restart_due()) {
      restart();
      continue;
    }
    if (e_.level() == 0 && port && port->receive()) continue;
    e_.reduce_if_due();
    if (brancher.advisor && (e_.level() == 0 || e_.level() >= assumptions_.size())) {
      const auto review = brancher.advisor->review(e_, style().choice == Choice::kAdvice);
      if (review == Advisor::Review::kConflict && !learn()) return Outcome::kRefuted;
      if (review != Advisor::Review::kQuiet) continue;
    }

    std::optional<Atom> decision;
    if (e_.level() < assumptions_.size()) {
      decision = assumptions_[e_.level()];
      if (e_.is_false(*decision)) {
        core_ = e_.decisions_behind(~*decision);
        for (uint32_t& level : core_) --level;
        core_.push_back(e_.level());
        reset();
        return Outcome::kCore;
      }
      e_.decide(*decision);
      continue;
    }
    if (!(decision = probe_objective()) && !(decision = brancher.decide(style())))
      return found(), Outcome::kSolution;
    if (e_.propagates_before(*decision)) continue;
    if (nodes == last_node) return Outcome::kStopped;
    if (observer) observer->leave();
    uncounted_ = Step::kDecision;
    e_.decide(*decision);
    depth = std::max<uint64_t>(depth, e_.level());
  }
}

bool Search::learn() {
  if (observer) observer->leave(), observer->conflict();
  if (style().choice == Choice::kActivity && style().phases == Phases::kGuided)
    brancher.remember_progress();
  const auto analysis = e_.analyze();
  if (observer) observer->learn(analysis);
  if (!analysis) return false;
  schedule_.add_conflict(analysis->glue);
  if (port) port->offer_learnt(analysis->glue);
  e_.backjump(*analysis);
  uncounted_ = Step::kBackjump;
  return true;
}

bool Search::restart_due() const {
  return style().luby_unit > 0 ? schedule_.due_by_luby(style().luby_unit)
                               : schedule_.due_by_glue(kRestartGap);
}

void Search::restart() {
  if (observer) observer->leave();
  uncounted_ = Step::kStart;
  e_.backtrack(0);
  ++restarts, probe_step_ /= 4;
  brancher.restarted();
  schedule_.restarted();
  if (++restart_round_ % styles.size() == 0) schedule_.advance_luby();
}

void Search::reset() {
  uncounted_ = Step::kStart;
  e_.backtrack(0);
  if (std::exchange(has_solution_, false) && incumbent_cost_) beat(*incumbent_cost_);
}

void Search::beat(Int cost) {
  incumbent_cost_ = std::min(cost, incumbent_cost_.value_or(cost));
  has_solution_ = false, uncounted_ = Step::kStart;
  e_.backtrack(0);
  e_.clause({at_most(*objective, *incumbent_cost_ - 1)});
}

// While better solutions come easily, asks for twice the last gain, so that an objective of wide
// range is not walked down one unit at a time.
std::optional<Atom> Search::probe_objective() {
  if (probe_step_ == 0 || e_.level() != assumptions_.size()) return std::nullopt;
  if (brancher.advisor && style().choice == Choice::kAdvice) return std::nullopt;
  const Int low = e_.min(*objective), high = e_.max(*objective);
  probe_step_ = std::min(probe_step_, fd::distance(low, high) / 2);
  if (probe_step_ == 0) return std::nullopt;
  return at_most(*objective, high - Int(probe_step_));
}

void Search::found() {
  has_solution_ = true;
  brancher.follow_assignment();
  if (!objective) return;
  const Int cost = e_.min(*objective);
  const bool easy = e_.conflicts() - conflicts_at_solution_ <= kEasySolution;
  probe_step_ = incumbent_cost_ && easy
                    ? std::max(2 * probe_step_ + 1, fd::distance(cost, *incumbent_cost_) - 1)
                    : probe_step_ / 2;
  conflicts_at_solution_ = e_.conflicts();
  incumbent_cost_ = cost;
  schedule_.restarted();
}

}  // namespace ariane::lcg
