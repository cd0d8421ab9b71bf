#include "fd/search/search.hpp"

#include <utility>

namespace ariane::fd {

constexpr uint64_t kFirstRestart = 100;
constexpr uint64_t kTicksOfANode = 10;

Search::Search(Store& store, Plan plan, Observer* observer)
    : store_(store),
      brancher_(store, std::move(plan.branchings), plan.seed),
      objective_(plan.objective),
      restarting_(plan.restarts),
      observer_(observer),
      restart_at_(kFirstRestart),
      restart_interval_(kFirstRestart) {
  for (const auto& [x, value] : plan.hints) brancher_.prefer(x, value);
  if (objective_) root_bound_ = store.min(*objective_);
}

Search::Outcome Search::next(Stop& stop) {
  last_node_ = nodes + std::min(stop.node_limit, ~nodes);
  Propagation state = std::exchange(resumed_, Propagation::kFailed);
  if (!std::exchange(started_, true)) state = enter(nullptr, stop);
  if (std::exchange(bound_improved_, false) && state == Propagation::kConsistent) {
    store_.require(store_.set_max(*objective_, *best_ - 1));
    state = store_.propagate(stop);
  }
  while (state != Propagation::kStopped) {
    if (nodes >= pause_at || store_.ticks >= pause_at_ticks) {
      resumed_ = state;
      return Outcome::kPaused;
    }
    if (state == Propagation::kFailed) {
      if (choices_.empty()) return Outcome::kExhausted;
      state = restart_due() ? restart(stop) : backtrack(stop);
    } else if (const auto probe = probe_objective()) {
      state = descend(*probe, false, stop);
    } else if (const auto decision = brancher_.decide(cursor_, stop)) {
      state = descend(*decision, brancher_.witness(cursor_), stop);
    } else {
      found();
      return Outcome::kSolution;
    }
  }
  return Outcome::kStopped;
}

void Search::beat(Int cost, const Hints& hints) {
  if (!objective_ || (best_ && *best_ <= cost)) return;
  best_ = cost;
  bound_improved_ = true;
  for (const auto& [x, value] : hints) brancher_.prefer(x, value);
}

std::optional<double> Search::retreat() {
  bool open = std::exchange(resumed_, Propagation::kFailed) == Propagation::kConsistent;
  for (; !choices_.empty() && choices_.back().witness; choices_.pop_back()) {
    store_.undo(choices_.back().mark);
    open = true;
  }
  if (open) return 1.0;
  if (choices_.empty()) return std::nullopt;
  const Decision decision = choices_.back().decision;
  store_.undo(choices_.back().mark);
  choices_.pop_back();
  record_refutation(decision.x);
  const double values = double(store_.size(decision.x));
  store_.require(decision.refute(store_));
  return double(store_.size(decision.x)) / values;
}

std::vector<uint32_t> Search::branched() const {
  std::vector<uint32_t> variables;
  for (const Choice& choice : choices_) variables.push_back(choice.decision.x.variable());
  for (const Refutation& refutation : refutations_) variables.push_back(refutation.variable);
  return variables;
}

void Search::record_refutation(View x) {
  const Refutation refutation{uint32_t(choices_.size()), x.variable()};
  while (!refutations_.empty() && refutations_.back().depth > refutation.depth)
    refutations_.pop_back();
  for (auto at = refutations_.rbegin(); at != refutations_.rend(); ++at) {
    if (at->depth < refutation.depth) break;
    if (at->variable == refutation.variable) return;
  }
  refutations_.push_back(refutation);
}

Propagation Search::enter(const Branch* branch, Stop& stop) {
  if (nodes == last_node_ || failures >= failure_limit) return Propagation::kStopped;
  ++nodes, store_.ticks += kTicksOfANode + brancher_.take_work();
  const Store::Mark before = observer_ ? store_.mark() : Store::Mark{};
  if (branch) {
    store_.require(branch->refuted ? branch->decision.refute(store_)
                                   : branch->decision.apply(store_));
    if (restarting_) path_.push_back(*branch);
  }
  if (best_) store_.require(store_.set_max(*objective_, *best_ - 1));
  const Propagation state = store_.propagate(stop);
  if (observer_) {
    node_ = observer_->node(branch ? node_ : Observer::kNone, branch, before, state);
    if (node_ == Observer::kNone) observer_ = nullptr;
  }
  if (state == Propagation::kFailed) {
    ++failures;
    if (branch) brancher_.blame(branch->decision);
  } else if (choices_.empty() && objective_) {
    root_bound_ = store_.min(*objective_);
  }
  return state;
}

Propagation Search::descend(Decision decision, bool witness, Stop& stop) {
  choices_.push_back({store_.mark(), decision, cursor_, uint32_t(path_.size()), witness, node_});
  depth = std::max<uint64_t>(depth, choices_.size());
  const Branch branch{decision, false};
  return enter(&branch, stop);
}

// The second branch takes its choice's place, so the stack is no deeper than the decisions taken.
Propagation Search::backtrack(Stop& stop) {
  const Choice& choice = choices_.back();
  const Branch branch{choice.decision, true};
  store_.undo(choice.mark);
  cursor_ = choice.cursor;
  node_ = choice.node;
  path_.resize(choice.path_length);
  choices_.pop_back();
  if (tracks_branched_) record_refutation(branch.decision.x);
  return enter(&branch, stop);
}

Propagation Search::restart(Stop& stop) {
  const Choice& first = choices_.front();
  const Choice& last = choices_.back();
  path_.resize(last.path_length);
  path_.push_back({last.decision, true});
  path_.erase(path_.begin(), path_.begin() + first.path_length);
  store_.undo(first.mark);
  cursor_ = first.cursor;
  choices_.clear();
  forbid_explored(store_, std::exchange(path_, {}));

  ++restarts;
  if (!probe_due_) {
    stride_ = 0;
    restart_interval_ += restart_interval_ / 5;
    brancher_.restarted();
  }
  restart_at_ = failures + restart_interval_;
  return enter(nullptr, stop);
}

// Objective probing: while better solutions come easily, asks for twice the last gain, so that an
// objective of wide range is not walked down one unit at a time.
std::optional<Decision> Search::probe_objective() {
  if (!probe_due_ || !choices_.empty()) return std::nullopt;
  probe_due_ = false;
  const Int low = store_.min(*objective_), high = store_.max(*objective_);
  stride_ = std::min(stride_, distance(low, high) / 2);
  if (stride_ == 0) return std::nullopt;
  return Decision{*objective_, high - Int(stride_), true};
}

void Search::found() {
  if (observer_) observer_->solution(node_);
  while (!choices_.empty() && choices_.back().witness) choices_.pop_back();
  if (!objective_) return;
  const Int cost = store_.value(*objective_);
  brancher_.prefer_current_values();
  if (restarting_) {
    stride_ = best_ ? 2 * stride_ + 1 : 0;
    probe_due_ = true;
    restart_at_ = 0;
  }
  best_ = cost;
}

}  // namespace ariane::fd
