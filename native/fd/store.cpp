// The store's trail, subscriptions, aliases and propagation loop.
#include "fd/store.hpp"

#include "fd/constraints.hpp"

namespace ariane::fd {

Store::Mark Store::mark() {
  const auto size = [](const auto& items) { return uint32_t(items.size()); };
  const Mark mark{epoch_,           size(domain_trail_), size(cell_trail_),    size(retired_),
                  size(variables_), size(propagators_),  size(subscriptions_), size(holes_),
                  size(aliases_)};
  epoch_ = ++epochs_;
  return mark;
}

void Store::undo(const Mark& mark) {
  clear_queues();
  failed_ = false;
  running_ = nullptr;
  epoch_ = mark.epoch;
  const auto unwind = [](auto& trail, uint32_t kept, auto restore) {
    const auto first = trail.begin() + kept;
    for (auto entry = trail.end(); entry != first;) restore(*--entry);
    trail.erase(first, trail.end());
  };
  unwind(domain_trail_, mark.domains, [&](const SavedDomain& saved) {
    static_cast<Domain&>(variables_[saved.variable]) = saved.domain;
  });
  unwind(cell_trail_, mark.cells, [](SavedCell saved) { *saved.cell = saved.value; });
  unwind(retired_, mark.retired, [&](uint32_t id) { states_[id] = kIdle; });
  unwind(aliases_, mark.aliases, [&](uint32_t v) { variables_[v].parent = View::of(v); });
  unwind(subscriptions_, mark.subscriptions, [&](uint32_t entry) {
    Variable& v = variables_[entry >> 1];
    entry & 1 ? v.advice.pop_back() : v.watches.pop_back();
  });
  while (holes_.size() > mark.holes) holes_.pop_back();
  while (variables_.size() > mark.variables) variables_.pop_back();
  while (propagators_.size() > mark.propagators) propagators_.pop_back(), states_.pop_back();
}

void Store::forget_marks() {
  domain_trail_.clear();
  cell_trail_.clear();
  retired_.clear();
  aliases_.clear();
}

View Store::variable(Int low, Int high) {
  const View x = View::of(variable_count());
  Variable& v = variables_.emplace_back();
  static_cast<Domain&>(v) = {{-kInfinity, -kInfinity}, 0, nullptr, nullptr, epoch_};
  v.number = x.variable();
  v.parent = x;
  require(set_min(x, low) && set_max(x, high));
  return x;
}

View Store::variable(std::span<const Interval> domain) {
  const View x = variable();
  require(intersect(x, domain));
  return x;
}

View Store::resolve(View x) const {
  for (View parent; (parent = at(x).parent).variable() != x.variable();) {
    const View outer = x.negated() ? -parent : parent;
    if (!outer.can_shift(x.offset)) break;  // then an equality keeps the two in step
    x = outer + x.offset;
  }
  return x;
}

void Store::unify(View x, View y) {
  x = resolve(x), y = resolve(y);
  // Only small offsets are composed, so that no chain of aliases can outgrow a view.
  constexpr Int kLargestShift = kLargestOffset >> 32;
  const auto near = [](View v) { return magnitude(v.offset) <= kLargestShift; };
  if (x.variable() == y.variable() || fixed(x) || fixed(y) || !near(x) || !near(y)) {
    return keep_equal(*this, x, y);
  }
  const auto subscribers = [&](View v) { return at(v).watches.size() + at(v).advice.size(); };
  if (std::pair(subscribers(x), y.variable()) > std::pair(subscribers(y), x.variable())) {
    std::swap(x, y);
  }
  if (!require(equalise(*this, x, y))) return;

  std::vector<uint32_t> concerned;
  for (const Watch watch : at(x).watches) concerned.push_back(watch.propagator);
  for (const Advice advice : at(x).advice) concerned.push_back(advice.propagator);
  if (!concerned.empty()) {
    for (const Watch watch : at(y).watches) concerned.push_back(watch.propagator);
    for (const Advice advice : at(y).advice) concerned.push_back(advice.propagator);
    keep_equal(*this, x, y);  // they go on reading x
  }
  at(x).parent = x.negated() ? -y + x.offset : y + -x.offset;
  aliases_.push_back(x.variable());

  const int32_t caller = origin;
  for (const uint32_t id : concerned) {
    if (entailed(id) || failed_) continue;
    origin = propagators_[id]->origin;
    if (propagators_[id]->on_alias(*this)) retire(id);
  }
  origin = caller;
}

void Store::watch(const Propagator& propagator, View x, int events) {
  if (fixed(x)) return;
  if (x.negated()) events = (events & ~kBounds) | (events & kMin) << 1 | (events & kMax) >> 1;
  Variable& v = at(x);
  v.watches.push_back({propagator_count(), uint16_t(events), uint16_t(propagator.cost)});
  v.watched_events |= events;
  subscriptions_.push_back(2 * v.number);
}

void Store::advise(View x, uint32_t tag) {
  if (fixed(x)) return;
  at(x).advice.push_back({propagator_count(), tag});
  subscriptions_.push_back(2 * x.variable() + 1);
}

void Store::adopt(std::unique_ptr<Propagator> propagator, uint32_t scope_begin) {
  propagator->id = propagator_count();
  propagator->origin = origin;
  propagator->scope_begin_ = scope_begin;
  propagator->scope_end_ = uint32_t(subscriptions_.size());
  propagators_.push_back(std::move(propagator));
  states_.push_back(kIdle);
  if (propagator_count() > ring_mask_) {  // a ring keeps one slot free, for notify to scribble on
    for (Queue& queue : queues_) {
      queue.ring.resize(2 * (size_t{ring_mask_} + 1));
      std::copy_n(queue.ring.begin(), ring_mask_ + 1, queue.ring.begin() + ring_mask_ + 1);
    }
    ring_mask_ = 2 * ring_mask_ + 1;
  }
  schedule(propagator_count() - 1);
}

void Store::schedule(uint32_t id) {
  Queue& queue = queues_[int(propagators_[id]->cost)];
  queue.ring[queue.tail++ & ring_mask_] = id;
  states_[id] = kQueued;
}

void Store::retire(uint32_t id) {
  states_[id] = kRetired;
  retired_.push_back(id);
}

bool Store::require(bool consistent) {
  if (!consistent) failed_ = true;
  return !failed_;
}

void Store::clear_queues() {
  for (Queue& queue : queues_) {
    while (queue.head != queue.tail) states_[queue.ring[queue.head++ & ring_mask_]] &= ~kQueued;
  }
  clear_newly_fixed();
}

bool Store::advise_fixed() {
  while (advised_ < fixed_.size()) {
    const auto& all = variables_[fixed_[advised_++]].advice;
    for (const Advice advice : all) {
      if (entailed(advice.propagator)) continue;
      Propagator* const propagator = propagators_[advice.propagator].get();
      running_ = propagator;
      if (!propagator->on_fixed(*this, advice.tag)) return false;
    }
    propagations += all.size();
    if (tick(int64_t(all.size()))) break;
  }
  return true;
}

Propagation Store::propagate(Stop& stop) {
  stop_ = &stop;
  ++round_;
  while (!failed_ && require(advise_fixed()) && !stop.tick(2)) {
    Queue* queue = queues_;
    while (queue->head == queue->tail) {
      if (++queue == std::end(queues_)) return running_ = nullptr, Propagation::kConsistent;
    }
    const uint32_t id = queue->ring[queue->head++ & ring_mask_];
    if (entailed(id)) continue;
    Propagator* const propagator = propagators_[id].get();
    running_ = propagator;
    ++propagations;
    const uint64_t before = changes_;
    const Verdict verdict = propagator->propagate(*this);  // still kQueued: deaf to its own changes
    states_[id] = kIdle;
    if (verdict == Verdict::kFailed) {
      failed_ = true;
    } else if (verdict == Verdict::kEntailed) {
      retire(id);
    } else if (verdict == Verdict::kUnsure && changes_ != before) {
      schedule(id);
    }
  }
  clear_queues();
  return stop.requested() ? Propagation::kStopped : Propagation::kFailed;
}

uint32_t Store::degree(View x) const {
  uint32_t live = 0;
  for (const Watch watch : at(x).watches) live += !entailed(watch.propagator);
  for (const Advice advice : at(x).advice) live += !entailed(advice.propagator);
  return live;
}

std::vector<uint32_t> Store::changed_since(const Mark& mark) const {
  std::vector<uint32_t> changed;
  for (size_t i = mark.domains; i < domain_trail_.size(); ++i) {
    changed.push_back(domain_trail_[i].variable);
  }
  return changed;
}

}  // namespace ariane::fd
