// The finite-domain store: variables, propagators, and a trail that undoes both. It knows no
// search.
//
// A domain that spans fewer than 64 values is one word of bits. A wider one is its bounds and,
// once a value inside them goes, its Holes. Changes return false, and leave the domain alone, if
// they would empty it. A bound beyond ±kLargest is weakened to one that fits, never to a failure.
#pragma once

#include <array>
#include <bit>
#include <memory>
#include <span>

#include "common/stop.hpp"
#include "fd/holes.hpp"
#include "fd/propagation_queue.hpp"
#include "fd/stack.hpp"

namespace ariane::fd {

enum class Propagation : uint8_t { kConsistent, kFailed, kStopped };

class Store {
 public:
  // Plain data: to release a mark without undoing, forget it.
  struct Mark {
    uint64_t epoch;
    uint32_t domains, cells, gaps, retired, variables, propagators, subscriptions, holes, aliases;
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
    cell_trail_.push({reinterpret_cast<uint64_t*>(&cell), uint64_t(cell)});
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
  uint64_t width(View x) const { return distance(at(x).low[0], -at(x).low[1]); }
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
  // The same, quicker, if all the bounds concerned are within ±kLargest / 2.
  bool confine(View x, Int low, Int high);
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
  void advise(Propagator& propagator, View x, uint32_t tag);
  // The same, but only when the literal becomes 0.
  void advise_if_false(Propagator& propagator, View literal, uint32_t tag);
  // For `on_fixed`: has `propagate` run in its turn, if that is `wanted`.
  void wake(const Propagator& propagator, bool wanted = true) {
    queue_.wake(*propagator.slot_.block, wanted * propagator.slot_.bit);
  }

  // Outside propagation, passes on the result of a change: false fails the store until an undo.
  bool require(bool consistent);
  bool failed() const { return failed_; }

  // Runs to the fixpoint. After a failure or a stop, only `undo` makes the store usable again.
  Propagation propagate(Stop& stop);
  // A long propagator reports its work, in units of Stop::tick, and gives up if told true.
  bool tick(int64_t work) { return ticks += uint64_t(work), stop_->tick(work); }

  // Variables fixed since the last undo or `clear_newly_fixed`, which needs a fixpoint.
  std::span<const uint32_t> newly_fixed() const { return fixed_.items(); }
  // Over the same time, those left with no value within ±kLargest.
  std::span<const uint32_t> newly_outgrown() const { return outgrown_; }
  void clear_newly_fixed() { fixed_.clear(), outgrown_.clear(), advised_ = 0; }

  // Who did what. A null propagator is the store's caller.

  const Propagator* culprit() const { return named(running_); }
  const Propagator* last_pruner(View x) const { return named(at(x).pruner); }
  uint32_t propagator_count() const { return uint32_t(propagators_.size()); }
  const Propagator& propagator(uint32_t id) const { return *propagators_[id]; }
  bool entailed(uint32_t id) const { return propagators_[id]->retired_; }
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
      visit(subscriptions_.items()[i].variable);
    }
  }

  // The caller's name for what it is posting now.
  int32_t origin = -1;
  // Whether x = ±y + c may be a unification, and a sum that comes down to it may make holes.
  bool substitutes = false;
  // Whether a sum that comes down to x = ±y + c must pass on every hole, whatever that costs.
  bool passes_all_holes = false;
  uint64_t propagations = 0, ticks = 0;

 private:
  static constexpr uint32_t kCaller = UINT32_MAX;

  struct Domain {
    Int low[2];     // the minimum, and minus the maximum
    uint64_t bits;  // from the minimum on; 0 for a wide domain
    Holes* holes;
    uint64_t epoch;  // when it was last saved
    uint32_t pruner, number;
  };
  // Members of one block of the queue that watch the same events.
  struct Watch {
    uint64_t members;
    Block* block;
    uint32_t events;
  };
  struct Advice {
    Propagator* propagator;
    uint32_t id, tag;
  };
  using Advices = std::vector<Advice>;
  // 128 bytes: a power of two is quick to index.
  struct alignas(64) Variable : Domain {
    std::vector<Watch> watches;
    Advices advice;
    // For a literal's variable, whose two values are one even and one odd.
    std::unique_ptr<std::array<Advices, 2>> advice_by_parity;
    View parent;
    uint32_t subscriptions = 0;
    uint32_t creeps : 8 = 0, creep_round : 24 = 0;
  };
  struct Subscription {
    // Other places are those of watches.
    static constexpr uint32_t kEven = UINT32_MAX - 2, kOdd = kEven + 1, kAdvice = kEven + 2;
    uint32_t variable, place;
  };
  struct SavedCell {
    uint64_t* cell;
    uint64_t value;
  };

  Variable& at(View x) { return variables_[x.literal >> 1]; }
  const Variable& at(View x) const { return variables_[x.literal >> 1]; }

  const Propagator* named(uint32_t id) const {
    return id == kCaller ? nullptr : propagators_[id].get();
  }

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

  void subscribe(Advices& list, Subscription subscription, Propagator& propagator, uint32_t tag);
  void unsubscribe(Subscription subscription);
  template <class Visit>
  void each_subscriber(const Variable& v, Visit visit) const;
  void adopt(std::unique_ptr<Propagator> propagator, uint32_t scope_begin);
  void retire(Propagator& propagator);
  void forget_since(const Mark& mark);
  bool advise_fixed();
  bool take_turn(Block& block);

  std::vector<Variable> variables_;
  std::vector<std::unique_ptr<Propagator>> propagators_;
  std::vector<std::unique_ptr<Holes>> holes_;

  PropagationQueue queue_;
  Stack<uint32_t> fixed_;  // with room for every variable, and one more
  std::vector<uint32_t> outgrown_;
  size_t advised_ = 0;
  uint32_t running_ = kCaller, round_ = 0;
  Stop* stop_ = nullptr;
  bool propagating_ = false;
  mutable int64_t untold_work_ = 0;  // on domains with many holes; the stop hook has yet to hear
  uint64_t changes_ = 0;
  bool failed_ = false;

  uint64_t epoch_ = 0, epochs_ = 0;
  Stack<Domain> domain_trail_;
  Stack<SavedCell> cell_trail_;
  Stack<Holes::Edit> gap_trail_;
  Stack<Propagator*> retired_;
  Stack<Subscription> subscriptions_;
  std::vector<uint32_t> aliases_;
};

inline bool Store::contains(View x, Int value) const {
  const Variable& v = at(x);
  const Int inner = x.inner(value);
  if (v.bits) {
    const uint64_t bit = distance(v.low[0], inner);
    return (bit < 64) & (v.bits >> (bit & 63));
  }
  return inner >= v.low[0] && inner <= -v.low[1] && (!v.holes || !v.holes->contains(inner));
}

inline uint64_t Store::mask(View x, Int base) const {
  if (x.negated() || !small(x)) return slow_mask(x, base);
  return shifted(at(x).bits, min(x), base);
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

inline bool Store::confine(View x, Int low, Int high) {
  Variable& v = at(x);
  if (!v.bits) return set_min(x, low) && set_max(x, high);
  const Int ends[2] = {low - x.offset, x.offset - high};
  const Int first = ends[x.literal & 1] - v.low[0], last = -ends[~x.literal & 1] - v.low[0];
  if (first > 63 || last < 0) return false;
  const uint64_t kept = v.bits & ~uint64_t{0} << std::max<Int>(first, 0) &
                        bits_up_to(uint64_t(std::min<Int>(last, 63)));
  return kept == v.bits || keep_bits(v, kept);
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
  bits = shifted(bits, base, min(x));
  return !(v.bits & ~bits) || keep_bits(v, v.bits & bits);
}

}  // namespace ariane::fd
