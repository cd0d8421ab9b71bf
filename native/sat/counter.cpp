#include "sat/counter.hpp"

#include <numeric>
#include <tuple>

namespace ariane::sat {

namespace {
constexpr size_t kLargeComponent = 40;
}

Counter::Counter(Stop& stop, Observer* observer, uint64_t seed)
    : stop_(stop), observer_(observer), oracle_(seed) {
  state_.attach(stop, observer);
  oracle_.attach(stop, nullptr);
}

std::optional<Natural> Counter::count(const Cnf& cnf, std::span<const int32_t> chosen) {
  for (Solver* solver : {&state_, &oracle_}) {
    if (solver->load(cnf, 0) < cnf.literals.size() || !solver->watch_new_clauses()) return {};
    for (int32_t variable : chosen) solver->import(variable);
    solver->frozen_.flip();
  }
  chosen_.resize(state_.variables()), witness_.resize(state_.variables());
  for (int32_t variable : chosen) chosen_[var_of(state_.import(variable))] = true;
  if (!index_clauses()) return {};

  Component whole{std::vector<uint32_t>(state_.variables() + 1, state_.variables()), 0};
  std::iota(whole.key.begin() + 1, whole.key.end(), 0);
  // The first question may be most of the work, so it is shown and counted as a search of its own.
  const bool satisfiable = ask_oracle(whole, observer_);
  state_.counters = oracle_.counters;
  if (stop_.requested()) return {};
  if (!satisfiable) return Natural();

  stack_.push_back({std::move(whole)});
  if (!enter(stack_.back())) return {};
  for (Natural known;;) {
    Frame& frame = stack_.back();
    if (stop_.tick(4 + int64_t(frame.product.digits.size()))) return {};
    if (!frame.parts.empty() && !frame.product.is_zero()) {
      Component part = std::move(frame.parts.back());
      frame.parts.pop_back();
      if (is_large(part) && !chosen_[part.branch]) continue;  // it has a model, and counts once
      if (cache_.find(part.key, known)) {
        ++cache_hits;
        frame.product *= known;
        continue;
      }
      const Lit decision = literal_of(part.branch, witness_[part.branch]);
      stack_.push_back({std::move(part), decision});
      if (!enter(stack_.back())) return {};
      continue;
    }
    if (stack_.size() == 1) return frame.product;
    frame.sum += frame.product;
    decisions_.pop_back();
    state_.backtrack(uint32_t(decisions_.size()));
    if (!frame.second && (chosen_[frame.component.branch] || frame.sum.is_zero())) {
      frame.second = true;
      frame.decision = negated(frame.decision);
      if (!enter(frame)) return {};
    } else {
      cache_.store(frame.component.key, frame.sum);
      stack_[stack_.size() - 2].product *= frame.sum;
      stack_.pop_back();
    }
  }
}

// The parts not yet counted have a model each if the solver has found one for their branch.
Natural Counter::at_least() const {
  const Natural one = Natural::power_of_two(0);
  Natural inner = one;  // of the part being counted, if there is one
  for (size_t depth = stack_.size(); depth--;) {
    const Frame& frame = stack_[depth];
    const bool has_model = depth == 0 || is_large(frame.component);
    if (has_model && inner.is_zero()) inner = one;
    if (frame.entered && (has_model || frame.parts.empty()))
      inner *= frame.product;
    else
      inner = {};
    inner += frame.sum;
  }
  if (stack_.empty()) return {};
  return inner.is_zero() ? one : inner;
}

bool Counter::index_clauses() {
  Arena& arena = state_.arena_;
  occurrences_.resize(state_.variables());
  for (Ref ref = 0; ref < arena.end(); ref = arena.after(ref)) {
    for (Lit lit : arena[ref]) occurrences_.push(var_of(lit), uint32_t(clauses_.size()));
    clauses_.push_back(ref);
    if (stop_.tick(32)) return false;
  }
  variable_stamps_.resize(state_.variables()), scores_.resize(state_.variables());
  clause_stamps_.resize(clauses_.size());
  return true;
}

bool Counter::is_large(const Component& component) const {
  return component.variables().size() >= kLargeComponent;
}

// Takes the frame's decision and finds the parts that are left. Returns false if stopped.
bool Counter::enter(Frame& frame) {
  frame.entered = false;
  if (state_.must_stop()) return false;
  if (frame.decision != kNoLit) {
    decisions_.push_back(frame.decision);
    ++state_.counters.decisions;
    state_.open_level();
    state_.assign(frame.decision, kNoReason);
  }
  state_.enter_node(frame.decision, false);
  bool possible = state_.propagate();
  state_.report_node();
  // The first branch follows the witness, so it has a model.
  if (possible && frame.second && is_large(frame.component))
    possible = ask_oracle(frame.component, nullptr);
  if (stop_.requested()) return false;
  frame.parts.clear();
  frame.product = {};
  if (possible) {
    split(frame);
  } else {
    ++state_.counters.conflicts;
    if (observer_ && observer_->wants_tree) observer_->refuted();
  }
  frame.entered = !stop_.requested();
  return frame.entered;
}

// Whether the decisions extend to a model, which becomes the component's witness.
bool Counter::ask_oracle(const Component& component, Observer* observer) {
  oracle_.attach(stop_, observer);  // each question may take as many nodes as the whole count
  const Verdict verdict = oracle_.solve(decisions_);
  if (verdict == Verdict::kStopped) stop_.request();
  if (verdict != Verdict::kSatisfiable) return false;
  for (Var var : component.variables())
    witness_[var] = oracle_.value(literal_of(var, true)) == kTrue;
  return true;
}

void Counter::split(Frame& frame) {
  ++stamp_;
  size_t unconstrained = 0;
  for (Var var : frame.component.variables()) {
    if (state_.value(literal_of(var, true)) != kUnset || variable_stamps_[var] == stamp_) continue;
    Component part = explore(var);
    if (stop_.requested()) return;
    if (part.key.empty())
      unconstrained += chosen_[var];
    else
      frame.parts.push_back(std::move(part));
  }
  frame.product = Natural::power_of_two(unconstrained);
}

// The component of `start`, with an empty key if no clause constrains it.
Counter::Component Counter::explore(Var start) {
  reached_.clear(), shortened_.clear();
  const auto reach = [&](Var var) {
    if (variable_stamps_[var] == stamp_) return;
    variable_stamps_[var] = stamp_, scores_[var] = 0;
    reached_.push_back(var);
  };
  reach(start);
  for (size_t i = 0; i < reached_.size(); ++i) {
    const Var var = reached_[i];
    for (bool truth : {false, true})
      for (Lit implied : state_.implications_[literal_of(var, truth)])
        if (state_.value(implied) == kUnset) reach(var_of(implied)), scores_[var] += 2;
    for (uint32_t index : occurrences_[var]) {
      if (clause_stamps_[index] == stamp_) continue;
      clause_stamps_[index] = stamp_;
      Clause& clause = state_.arena_[clauses_[index]];
      uint32_t unset = 0;
      bool satisfied = false;
      for (Lit lit : clause) {
        unset += state_.value(lit) == kUnset;
        satisfied |= state_.value(lit) == kTrue;
      }
      if (satisfied) continue;
      if (unset < clause.size) shortened_.push_back(index);
      for (Lit lit : clause)
        if (state_.value(lit) == kUnset)
          reach(var_of(lit)), scores_[var_of(lit)] += 1 + (unset == 2);
    }
    if (stop_.tick(4 + int64_t(occurrences_[var].size() + scores_[var]))) return {};
  }
  if (reached_.size() == 1) return {};
  std::sort(reached_.begin(), reached_.end());
  std::sort(shortened_.begin(), shortened_.end());
  Component component{{}, choose_branch(reached_)};
  component.key.reserve(1 + reached_.size() + shortened_.size());
  component.key.push_back(uint32_t(reached_.size()));
  component.key.insert(component.key.end(), reached_.begin(), reached_.end());
  component.key.insert(component.key.end(), shortened_.begin(), shortened_.end());
  return component;
}

// The chosen variable in most clauses; among equals the middle one, which halves a chain.
Var Counter::choose_branch(std::span<const Var> variables) const {
  const auto rank = [&](size_t i) {
    const Var var = variables[i];
    return std::tuple(bool(chosen_[var]), scores_[var], std::min(i, variables.size() - 1 - i));
  };
  size_t best = 0;
  for (size_t i = 1; i < variables.size(); ++i)
    if (rank(i) > rank(best)) best = i;
  return variables[best];
}

}  // namespace ariane::sat
