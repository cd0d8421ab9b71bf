// The finite-domain store: variables, propagators, and a trail that undoes both. It knows no
// search.
//
// A domain that spans fewer than 64 values is one word of bits. A wider one is its bounds and,
// once a value inside them goes, its Holes. Changes return false, and leave the domain alone, if
// they would empty it. A bound beyond ±kLargest is weakened to one that fits, never to a failure.
#pragma once

#include <bit>
#include <memory>
#include <span>

#include "common/stop.hpp"
#include "fd/holes.hpp"
#include "fd/propagator.hpp"
#include "fd/view.hpp"

namespace ariane::fd {

enum class Propagation : uint8_t { kConsistent, kFailed, kStopped };

class Store {
 public:
  // Plain data: to release a mark without undoing, forget it.
  struct Mark {
    uint64_t epoch;
    uint32_t domains, cells, retired, variables, propagators, subscriptions, holes, aliases;
  };

  Store() = default;
  Store(const Store&) = delete;

  // Take marks at a fixpoint. Undoing uses up the mark and all later ones.
  Mark mark();
  void undo(const Mark& mark);
  // Frees the trail, when no mark will ever be undone.
  void forget_marks();

  // Saves a cell of a propagator, then sets it.
  template <class Cell>
  void set(Cell& cell, std::type_identity_t<Cell> value) {
    static_assert(std::is_same_v<Cell, Int> || std::is_same_v<Cell, uint64_t>);
    cell_trail_.push_back({reinterpret_cast<uint64_t*>(&cell), uint64_t(cell)});
    cell = value;
  }

  // Variables. An empty domain fails the store.

  View variable(Int low = -kInfinity, Int high = kInfinity);
  View variable(std::span<const Interval> domain);
  View constant(Int value) { return variable(value, value); }
  uint32_t variable_count() const { return uint32_t(variables_.size()); }

  // Makes two views equal for good. From then on either stands for `resolve` of it: pass a view
  // that was kept across a unification through `resolve` before any other use.
  void unify(View x, View y);
  View resolve(View x) const;

  // Reading domains. Test a bound with is_infinite.

  Int min(View x) const { return at(x).low[x.literal & 1] + x.offset; }
  Int max(View x) const { return x.offset - at(x).low[~x.literal & 1]; }
  bool fixed(View x) const { return at(x).bits == 1; }
  Int value(View x) const { return min(x); }
  bool bounded(View x) const { return !is_infinite(min(x)) && !is_infinite(max(x)); }
  bool small(View x) const { return at(x).bits != 0; }
  bool has_holes(View x) const { return at(x).holes || (at(x).bits & (at(x).bits + 1)); }
  // The largest uint64_t for an infinite domain.
  uint64_t size(View x) const { return small(x) ? count_bits(at(x).bits) : wide_size(at(x)); }
  bool contains(View x, Int value) const;
  // The least value that is `from` or more; `from` must not exceed max(x).
  Int next(View x, Int from) const;
  // Bit i tells whether base + i is a value.
  uint64_t mask(View x, Int base) const;
  void intervals(View x, Intervals& domain) const;

  // Visits a finite domain in ascending order, while `visit` returns true. It may prune.
  template <class Visit>
  bool each(View x, Visit visit) const;

  // Changing domains.

  bool set_min(View x, Int bound);
  bool set_max(View x, Int bound) { return set_min(-x, -bound); }
  bool set_bounds(View x, Wide low, Wide high) {
    return set_min(x, narrow(low)) && set_max(x, narrow(high));
  }
  bool assign(View x, Int value);
  bool remove(View x, Int value);
  bool remove(View x, Interval values);
  bool intersect(View x, std::span<const Interval> set);
  // Keeps base + i for each bit i, and nothing else.
  bool keep(View x, Int base, uint64_t bits);

  // Propagators.

  template <class P, class... Arguments>
  P& post(Arguments&&... arguments) {
    const uint32_t scope_begin = uint32_t(subscriptions_.size());
    auto propagator = std::make_unique<P>(*this, std::forward<Arguments>(arguments)...);
    P& posted = *propagator;
    adopt(std::move(propagator), scope_begin);
    return posted;
  }

  // For constructors. A view that is fixed already is not subscribed to.
  void watch(const Propagator& propagator, View x, int events);
  void advise(View x, uint32_t tag);

  // Outside propagation, passes on the result of a change: false fails the store until an undo.
  bool require(bool consistent);
  bool failed() const { return failed_; }

  // Runs to the fixpoint. After a failure or a stop, only `undo` makes the store usable again.
  Propagation propagate(Stop& stop);
  // A long propagator reports its work, in units of Stop::tick, and gives up if told true.
  bool tick(int64_t work) { return stop_->tick(work); }

  // Variables fixed since the last undo or `clear_newly_fixed`, which needs a fixpoint.
  std::span<const uint32_t> newly_fixed() const { return fixed_; }
  // Over the same time, those left with no value within ±kLargest.
  std::span<const uint32_t> newly_outgrown() const { return outgrown_; }
  void clear_newly_fixed() { fixed_.clear(), outgrown_.clear(), advised_ = 0; }

  // Who did what. A null propagator is the store's caller.

  const Propagator* culprit() const { return running_; }
  const Propagator* last_pruner(View x) const { return at(x).pruner; }
  uint32_t propagator_count() const { return uint32_t(propagators_.size()); }
  const Propagator& propagator(uint32_t id) const { return *propagators_[id]; }
  bool entailed(uint32_t id) const { return states_[id] & kRetired; }
  // The subscriptions to x of propagators that are not entailed.
  uint32_t degree(View x) const;
  std::vector<uint32_t> changed_since(const Mark& mark) const;
  // Grows with each change that wakes propagators.
  uint64_t changes() const { return changes_; }

  uint32_t scope_size(const Propagator& propagator) const {
    return propagator.scope_end_ - propagator.scope_begin_;
  }
  template <class Visit>
  void each_in_scope(const Propagator& propagator, Visit visit) const {
    for (uint32_t i = propagator.scope_begin_; i < propagator.scope_end_; ++i) {
      visit(subscriptions_[i] >> 1);
    }
  }

  // The caller's name for what it is posting now.
  int32_t origin = -1;
  // Whether x = ±y + c may be posted as a unification.
  bool substitutes = false;
  uint64_t propagations = 0;

 private:
  enum State : uint16_t { kIdle = 0, kQueued = 1, kRetired = 2 };

  struct Domain {
    Int low[2];     // the minimum, and minus the maximum
    uint64_t bits;  // from the minimum on; 0 for a wide domain
    Holes* holes;
    const Propagator* pruner;
    uint64_t epoch;  // when it was last saved
  };
  struct Watch {
    uint32_t propagator;
    uint16_t events, cost;
  };
  struct Advice {
    uint32_t propagator, tag;
  };
  struct Variable : Domain {
    uint32_t number;
    uint32_t watched_events = 0;
    std::vector<Watch> watches;
    std::vector<Advice> advice;
    View parent;
    uint64_t creep_round = 0, creeps = 0;
  };
  struct SavedDomain {
    Domain domain;
    uint32_t variable;
  };
  struct SavedCell {
    uint64_t* cell;
    uint64_t value;
  };
  struct Queue {
    std::vector<uint32_t> ring = std::vector<uint32_t>(16);
    uint32_t head = 0, tail = 0;
  };

  Variable& at(View x) { return variables_[x.literal >> 1]; }
  const Variable& at(View x) const { return variables_[x.literal >> 1]; }

  void save(Variable& v);
  void notify(Variable& v, uint32_t events);
  bool keep_bits(Variable& v, uint64_t bits);
  bool raise(Variable& v, int side, Int bound);
  bool raise_wide(Variable& v, int side, Int bound);
  bool remove_inner(Variable& v, Interval values);
  void punch(Variable& v, Interval values);
  bool creeping(Variable& v);
  uint64_t wide_size(const Variable& v) const;
  uint64_t slow_mask(View x, Int base) const;
  bool slow_keep(View x, Int base, uint64_t bits);

  void adopt(std::unique_ptr<Propagator> propagator, uint32_t scope_begin);
  void schedule(uint32_t id);
  void retire(uint32_t id);
  bool advise_fixed();
  void clear_queues();

  std::vector<Variable> variables_;
  std::vector<std::unique_ptr<Propagator>> propagators_;
  std::vector<uint16_t> states_;
  std::vector<std::unique_ptr<Holes>> holes_;

  Queue queues_[3];
  uint32_t ring_mask_ = 15;
  std::vector<uint32_t> fixed_, outgrown_;
  size_t advised_ = 0;
  const Propagator* running_ = nullptr;
  Stop* stop_ = nullptr;
  uint64_t changes_ = 0, round_ = 0;
  bool failed_ = false;

  uint64_t epoch_ = 0, epochs_ = 0;
  std::vector<SavedDomain> domain_trail_;
  std::vector<SavedCell> cell_trail_;
  std::vector<uint32_t> retired_;
  std::vector<uint32_t> subscriptions_;  // twice the variable, plus one for advice
  std::vector<uint32_t> aliases_;
};

inline bool Store::contains(View x, Int value) const {
  const Variable& v = at(x);
  const Int inner = x.inner(value);
  if (v.bits) {
    const uint64_t bit = distance(v.low[0], inner);
    return bit < 64 && (v.bits >> bit & 1);
  }
  return inner >= v.low[0] && inner <= -v.low[1] && (!v.holes || !v.holes->contains(inner));
}

inline uint64_t Store::mask(View x, Int base) const {
  if (x.negated() || !small(x)) return slow_mask(x, base);
  const Int low = min(x);
  if (distance(base, low) < 64) return at(x).bits << (low - base);
  return distance(low, base) < 64 ? at(x).bits >> (base - low) : 0;
}

template <class Visit>
bool Store::each(View x, Visit visit) const {
  const Int low = min(x);
  if (small(x)) {
    for (uint64_t bits = mask(x, low); bits; bits &= bits - 1) {
      if (!visit(low + std::countr_zero(bits))) return false;
    }
    return true;
  }
  for (Int value = low; value <= max(x); ++value) {
    value = next(x, value);
    if (!visit(value)) return false;
  }
  return true;
}

inline bool Store::set_min(View x, Int bound) {
  Variable& v = at(x);
  bound -= x.offset;
  return bound <= v.low[x.literal & 1] || raise(v, x.literal & 1, bound);
}

inline bool Store::assign(View x, Int value) {
  Variable& v = at(x);
  if (!v.bits) return set_min(x, value) && set_max(x, value);
  const uint64_t bit = distance(v.low[0], x.inner(value));
  if (v.bits == 1 || bit >= 64) return bit == 0;
  return keep_bits(v, v.bits & uint64_t{1} << bit);
}

inline bool Store::remove(View x, Int value) {
  Variable& v = at(x);
  const Int inner = x.inner(value);
  if (!v.bits) return remove_inner(v, {inner, inner});
  const uint64_t bit = distance(v.low[0], inner);
  if (!((bit < 64) & (v.bits >> (bit & 63)))) return true;
  return keep_bits(v, v.bits ^ uint64_t{1} << bit);
}

inline bool Store::keep(View x, Int base, uint64_t bits) {
  if (x.negated() || !small(x)) return slow_keep(x, base, bits);
  Variable& v = at(x);
  const Int low = min(x);
  if (distance(base, low) < 64) {
    bits >>= low - base;
  } else {
    bits = distance(low, base) < 64 ? bits << (base - low) : 0;
  }
  return !(v.bits & ~bits) || keep_bits(v, v.bits & bits);
}

}  // namespace ariane::fd
