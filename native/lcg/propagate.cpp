// Propagation to a fixpoint, cheapest first: clauses, what literals say of bounds, precedences,
// sums, and then the propagators by priority.
#include <cassert>

#include "lcg/engine.hpp"
#include "lcg/precedences.hpp"
#include "lcg/sums.hpp"

namespace ariane::lcg {

using cdcl::kFalse;
using cdcl::kUnset;
using cdcl::var_of;

namespace {
constexpr size_t kMostEventsAtTheRoot = 1 << 18;
constexpr size_t kEventsToCheckCycles = 128, kEventsToBeOverdue = 1024;
constexpr size_t kEventsToStall = 1 << 15;
constexpr size_t kCycleStarts = 2;
}  // namespace

void Engine::adopt(std::unique_ptr<Propagator> made, Priority priority) {
  made->priority_ = priority;
  schedule(*propagators_.emplace_back(std::move(made)));
}

void Engine::on_min(View x, Propagator& p, int32_t tag) {
  if (!fixed(x)) side_subscriptions_.push(x.literal, {&p, tag});
}

void Engine::on_choice(View x, Propagator& p, int32_t tag) {
  if (x.variable() >= choice_subscriptions_.size()) choice_subscriptions_.resize(x.variable() + 1);
  choice_subscriptions_[x.variable()].push_back({&p, tag});
}

bool Engine::propagates_before(Atom decision) {
  if (decision.is_literal()) decision = meaning(decision.literal());
  if (decision.is_literal() || decision.side / 2 >= choice_subscriptions_.size()) return false;
  for (const auto [propagator, tag] : choice_subscriptions_[decision.side / 2])
    if (propagator->notify(*this, tag)) schedule(*propagator);
  return queued_ > 0;
}

void Engine::on_true(Lit lit, Propagator& p, int32_t tag) {
  if (value(lit) != kUnset) return;
  pin(lit);
  literal_subscriptions_.push(lit, {&p, tag});
}

void Engine::schedule(Propagator& p) {
  if (std::exchange(p.queued_, true)) return;
  queues_[size_t(p.priority_)].push_back(&p);
  ++queued_;
}

bool Engine::post(Atom fact, Premises reason) {
  if (is_true(fact)) return true;
  const uint64_t first = stored_.size();
  stored_.insert(stored_.end(), reason.begin(), reason.end());
  ticks_ += reason.size() / 4;
  return infer({fact, first << 32 | stored_.size(), now(), nullptr});
}

bool Engine::fail(Premises reason) {
  if (auditor) auditor->check(reason, kFalseLit);
  conflict_atoms_.assign(reason.begin(), reason.end());
  refuted_ |= level() == 0;
  return false;
}

Lit Engine::transient() {
  if (used_transients_ == transients_.size())
    transients_.push_back(cdcl::literal_of(new_variable(Role::kTransient), true));
  return transients_[used_transients_++];
}

// The fact is not yet true.
bool Engine::infer(const Inferred& inference) {
  if (auditor && (inference.by || inference.data)) [[unlikely]]
    audit(inference);
  const Atom fact = inference.fact;
  Lit lit = fact.literal();
  Int bound = fact.bound;
  if (!fact.is_literal()) {
    if (const Int high = -lower_[fact.side ^ 1]; bound > high) {
      // A lazy reason is asked only for what contradicts; a stored reason is fixed, so the opposite
      // bound is weakened instead.
      if (!inference.by) return fail_against(inference, ~fact);
      Inferred weaker = inference;
      weaker.fact.bound = high + 1;
      return fail_against(weaker, ~weaker.fact);
    }
    if ((lit = booleans_[fact.side >> 1]) != kNoLit) {
      lit ^= fact.side & 1;
    } else {
      bound = next_declared(fact.side, bound);
      if ((lit = find_literal(fact.side, bound)) == kNoLit) lit = transient();
    }
  }
  if (value(lit) == kFalse) return fail_against(inference, negated(lit));
  if (value(lit) == kUnset) {
    assign(lit, kInferred | Reason(inferences_.size()));
    inferences_.push_back(inference);
  }
  if (!fact.is_literal()) raise(fact.side, bound, lit);
  ticks_ += 2;
  return true;
}

bool Engine::fail_against(Inferred inference, Atom opposite) {
  conflict_atoms_.assign(1, opposite);
  explain(inference, kTrueLit, conflict_atoms_);
  refuted_ |= level() == 0;
  return false;
}

// Makes the event, and sets the literals that the bound passes. One that is false already is yet
// to be scanned, and the conflict is found then.
void Engine::raise(Side side, Int bound, Lit lit) {
  const Int before = std::exchange(lower_[side], bound);
  const uint32_t event = uint32_t(events_.size());
  events_.push_back({before, side, std::exchange(last_event_[side], event), lit});
  if (level() == 0) root_[side] = bound;
  sums_->raised(side, before, bound);
  if (booleans_[side >> 1] != kNoLit) return;
  const std::vector<ValueLiteral>& bound_literals = integers_[side >> 1].bound_literals;
  const Lit sign = side & 1;
  const Int last = sign ? -before : bound;
  for (size_t i = position_of(bound_literals, (sign ? -bound : before) + 1);
       i < bound_literals.size() && bound_literals[i].value <= last; ++i) {
    if (value(bound_literals[i].lit) == kUnset)
      assign(bound_literals[i].lit ^ sign, kPassed | event);
  }
}

inline void Engine::wake(const cdcl::Lists<Subscription>::List& subscriptions) {
  ticks_ += subscriptions.size() / 2;
  for (const auto [propagator, tag] : subscriptions)
    if (tag == kNoTag || propagator->notify(*this, tag)) schedule(*propagator);
}

inline bool Engine::scan_literal(Lit lit) {
  const Meaning meaning = meanings_[lit];
  if (meaning.side != kNoSide && meaning.bound > lower_[meaning.side]) {
    if (meaning.bound > -lower_[meaning.side ^ 1])
      return fail({lit, ~Atom(meaning.side, meaning.bound)});
    raise(meaning.side, meaning.bound, lit);
  }
  if (meaning.view != kNoSide && lower_[meaning.view] < Int(~meaning.view & 1))
    raise(meaning.view, ~meaning.view & 1, lit);
  wake(literal_subscriptions_[lit]);
  return true;
}

// A later event on the same side will do the work of this one.
inline bool Engine::scan_event(uint32_t index) {
  const Side side = events_[index].side;
  if (last_event_[side] != index) return true;
  wake(side_subscriptions_[side]);
  return precedences_->raised(side);
}

Propagator* Engine::next_propagator(bool costliest_first) {
  for (size_t i = 0; i < std::size(queues_); ++i) {
    std::deque<Propagator*>& queue = queues_[costliest_first ? std::size(queues_) - 1 - i : i];
    if (queue.empty()) continue;
    Propagator* const next = queue.front();
    queue.pop_front();
    next->queued_ = false, --queued_;
    return next;
  }
  return nullptr;
}

Engine::Outcome Engine::propagate() {
  // Each stall allows the next try a little more, so that even a very slow convergence of bounds
  // ends.
  const size_t most_events =
      events_.size() + 8 * size_t{integers()} + kEventsToStall * (4 + stalls_);
  const size_t first_event = events_.size();
  size_t next_check = kEventsToCheckCycles;
  bool is_overdue = false;
  uint32_t extra_turns = 0;
  while (!refuted_) {
    if (propagated_ < trail_.size() && !Core::propagate()) {
      if (!cdcl::is_binary(conflict_)) bump_clause(arena_[conflict_]);
      conflict_atoms_.clear();
      for (Lit lit : conflict()) conflict_atoms_.push_back(negated(lit));
      break;
    }
    while (scanned_ < propagated_) {
      const Lit lit = trail_[scanned_];
      positions_[var_of(lit)] = uint32_t(scanned_++);
      if (!scan_literal(lit)) return on_conflict();
    }
    while (scanned_events_ < events_.size()) {
      if (!scan_event(uint32_t(scanned_events_++))) return on_conflict();
      if (scanned_events_ % kEventsToCheckCycles == 0) break;
    }
    // Bounds that push each other round a cycle would keep the propagators that can refute it
    // waiting.
    if (events_.size() > first_event + next_check) [[unlikely]] {
      next_check *= 2, is_overdue = true;
      for (size_t back = 1; back <= kCycleStarts; ++back)
        if (!check_for_cycle(uint32_t(events_.size() - back * back))) return on_conflict();
    }
    if (must_stop()) return Outcome::kStopped;
    if (level() > 0 && events_.size() > most_events) return ++stalls_, Outcome::kStalled;
    if (scanned_ < trail_.size() || scanned_events_ < events_.size()) continue;
    if (level() == 0 && events_.size() > kMostEventsAtTheRoot)
      return compact_root_trail(), Outcome::kStalled;
    is_overdue &= queued_ > 0 && next_check > kEventsToBeOverdue;
    if (sums_->pending() && !is_overdue) {
      if (!sums_->propagate(*this)) break;
    } else if (queued_) {
      Propagator& propagator = *next_propagator(is_overdue);
      is_overdue =
          is_overdue && propagator.priority_ != Priority::kCheap && ++extra_turns % 16 != 0;
      ticks_ += 2, ++propagations_;
      if (!propagator.propagate(*this)) {
        propagator.cancel();
        break;
      }
      if (stop_->requested()) return schedule(propagator), Outcome::kStopped;
    } else {
      if (level() == 0) compact_root_trail();
      return Outcome::kFixpoint;
    }
  }
  return on_conflict();
}

Engine::Outcome Engine::on_conflict() {
  clear_queues();
  refuted_ |= level() == 0;
  return Outcome::kConflict;
}

void Engine::clear_queues() {
  sums_->cancel();
  while (queued_) next_propagator()->cancel();
}

// At the root, once everything is scanned: drops the reasons, events and transient literals, which
// no conflict analysis will need.
void Engine::compact_root_trail() {
  for (size_t at = root_trail_size_; at < trail_.size(); ++at) {
    const Lit lit = trail_[at];
    if (roles_[var_of(lit)] == Role::kTransient) {
      values_[lit] = values_[negated(lit)] = kUnset;
    } else {
      origins_[var_of(lit)].reason = cdcl::kNoReason;
      trail_[root_trail_size_++] = lit;
    }
  }
  trail_.resize(root_trail_size_);
  propagated_ = scanned_ = root_trail_size_;
  for (const Event& event : events_) last_event_[event.side] = kNone;
  events_.clear(), inferences_.clear(), stored_.clear();
  scanned_events_ = used_transients_ = 0;
}

void Engine::decide(Atom a) {
  const Lit lit = lazy_literal(a);
  assert(value(lit) != kFalse);
  frames_.push_back({uint32_t(events_.size()), uint32_t(inferences_.size()),
                     uint32_t(stored_.size()), uint32_t(cells_.size()), used_transients_});
  open_level();
  decisions_.push_back(lit);
  if (late_.size() <= level()) late_.resize(level() + 1);
  if (value(lit) == kUnset) assign(lit, cdcl::kNoReason);
  ticks_ += 8;
}

void Engine::backtrack(uint32_t target) {
  if (level() <= target) return;
  clear_queues();
  const Frame frame = frames_[target];
  ticks_ += events_.size() - frame.events + trail_.size() - level_starts_[target];
  for (; events_.size() > frame.events; events_.pop_back()) {
    const Event& event = events_.back();
    sums_->lowered(event.side, event.before, lower_[event.side]);
    lower_[event.side] = event.before;
    last_event_[event.side] = event.previous;
    if (const Var proxy = proxies_[event.side >> 1]; proxy != kNone) order_.insert(proxy);
  }
  for (; cells_.size() > frame.cells; cells_.pop_back())
    *cells_.back().first = cells_.back().second;
  for (uint32_t at = target + 1; at <= level(); late_[at++].clear()) {
    for (Lit lit : late_[at]) {
      values_[lit] = values_[negated(lit)] = kUnset;
      saved_[var_of(lit)] = cdcl::is_positive(lit) ? cdcl::kTrue : kFalse;
      order_.insert(var_of(lit));
    }
  }
  inferences_.resize(frame.inferences), stored_.resize(frame.stored);
  used_transients_ = frame.transients;
  frames_.resize(target), decisions_.resize(target);
  Core::backtrack(target);
  scanned_ = trail_.size(), scanned_events_ = events_.size();
}

}  // namespace ariane::lcg
