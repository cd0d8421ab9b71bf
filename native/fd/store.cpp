// The store's trail, subscriptions, aliases and propagation loop.
#include "fd/store.hpp"

#include <utility>

#include "fd/constraints.hpp"
#include "fd/cycles.hpp"

namespace ariane::fd {

Store::Mark Store::mark() {
  const auto size = [](const auto& items) { return uint32_t(items.size()); };
  const Mark mark{epoch_,         size(domain_trail_), size(cell_trail_),  size(gap_trail_),
                  size(retired_), size(variables_),    size(propagators_), size(subscriptions_),
                  size(holes_),   size(aliases_)};
  epoch_ = ++epochs_;
  return mark;
}

void Store::undo(const Mark& mark) {
  queue_.clear();
  clear_newly_fixed();
  failed_ = false;
  running_ = kCaller;
  epoch_ = mark.epoch;
  domain_trail_.unwind(mark.domains, [variables = variables_.data()](const Domain& saved) {
    static_cast<Domain&>(variables[saved.number]) = saved;
  });
  cell_trail_.unwind(mark.cells, [](SavedCell saved) { *saved.cell = saved.value; });
  gap_trail_.unwind(mark.gaps, [](const Holes::Edit& edit) { edit.undo(); });
  retired_.unwind(mark.retired, [&](Propagator* propagator) {
    propagator->retired_ = false;
    propagator->slot_.block->awake |= propagator->slot_.bit;
  });
  forget_since(mark);
}

inline void Store::forget_since(const Mark& mark) {
  for (; aliases_.size() > mark.aliases; aliases_.pop_back()) {
    variables_[aliases_.back()].parent = View::of(aliases_.back());
  }
  subscriptions_.unwind(mark.subscriptions, [&](Subscription entry) { unsubscribe(entry); });
  for (; propagators_.size() > mark.propagators; propagators_.pop_back()) {
    queue_.remove(*propagators_.back());
  }
  while (holes_.size() > mark.holes) holes_.pop_back();
  while (variables_.size() > mark.variables) variables_.pop_back();
}

void Store::forget_marks() {
  domain_trail_.clear();
  cell_trail_.clear();
  gap_trail_.clear();
  retired_.clear();
  aliases_.clear();
}

View Store::variable(Int low, Int high) {
  const View x = View::of(variable_count());
  if (fixed_.capacity() < variables_.size() + 2) fixed_.grow();
  Variable& v = variables_.emplace_back();
  static_cast<Domain&>(v) = {{-kInfinity, -kInfinity}, 0, nullptr, epoch_, kCaller, x.variable()};
  v.parent = x;
  if (low == high && magnitude(low) <= kLargest) {  // nothing watches it yet, so nothing is woken
    v.low[0] = low, v.low[1] = -low, v.bits = 1;
  } else {
    require(set_min(x, low) && set_max(x, high));
  }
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

// Visits a propagator once for each of its subscriptions, unless it is entailed.
template <class Visit>
void Store::each_subscriber(const Variable& v, Visit visit) const {
  for (const Watch& watch : v.watches) {
    for (uint64_t rest = watch.members & watch.block->awake; rest; rest &= rest - 1) {
      visit(*watch.block->members[std::countr_zero(rest)]);
    }
  }
  const auto visit_all = [&](const Advices& list) {
    for (const Advice& advice : list) {
      if (!advice.propagator->retired_) visit(*advice.propagator);
    }
  };
  visit_all(v.advice);
  if (v.advice_by_parity) std::ranges::for_each(*v.advice_by_parity, visit_all);
}

void Store::unify(View x, View y) {
  x = resolve(x), y = resolve(y);
  // Only small offsets are composed, so that no chain of aliases can outgrow a view.
  constexpr Int kLargestShift = kLargestOffset >> 32;
  const auto near = [](View v) { return magnitude(v.offset) <= kLargestShift; };
  if (x.variable() == y.variable() || fixed(x) || fixed(y) || !near(x) || !near(y)) {
    return keep_equal(*this, x, y);
  }
  if (std::pair(at(x).subscriptions, y.variable()) > std::pair(at(y).subscriptions, x.variable())) {
    std::swap(x, y);
  }
  if (!require(equalise(*this, x, y))) return;

  std::vector<Propagator*> concerned;
  if (at(x).subscriptions) {
    for (const View view : {x, y}) {
      each_subscriber(at(view), [&](Propagator& propagator) { concerned.push_back(&propagator); });
    }
    keep_equal(*this, x, y);  // they go on reading x
  }
  at(x).parent = x.negated() ? -y + x.offset : y + -x.offset;
  aliases_.push_back(x.variable());

  const int32_t caller = origin;
  for (Propagator* const propagator : concerned) {
    if (propagator->retired_ || failed_) continue;
    origin = propagator->origin;
    if (propagator->on_alias(*this)) retire(*propagator);
  }
  origin = caller;
}

void Store::watch(const Propagator& propagator, View x, int events) {
  if (fixed(x)) return;
  if (x.negated()) events = (events & ~kBounds) | (events & kMin) << 1 | (events & kMax) >> 1;
  const Slot slot = queue_.next_slot(propagator.cost);
  const Watch own{slot.bit, slot.block, uint32_t(events)};
  std::vector<Watch>& watches = at(x).watches;
  constexpr size_t kLatestToJoin = 6;
  const auto place = std::find_if(
      watches.end() - std::min(watches.size(), kLatestToJoin), watches.end(), [&](const Watch& w) {
        return w.block == own.block && w.events == own.events && w.members < own.members;
      });
  subscriptions_.make_room();
  const uint32_t index = uint32_t(place - watches.begin());
  place == watches.end() ? watches.push_back(own) : void(place->members |= own.members);
  subscriptions_.push({x.variable(), index});
  ++at(x).subscriptions;
}

void Store::advise(Propagator& propagator, View x, uint32_t tag) {
  if (!fixed(x)) subscribe(at(x).advice, {x.variable(), Subscription::kAdvice}, propagator, tag);
}

void Store::advise_if_false(Propagator& propagator, View literal, uint32_t tag) {
  if (fixed(literal)) return;
  auto& lists = at(literal).advice_by_parity;
  if (!lists) lists = std::make_unique<std::array<Advices, 2>>();
  const uint32_t parity = literal.inner(0) & 1;
  subscribe((*lists)[parity], {literal.variable(), Subscription::kEven + parity}, propagator, tag);
}

void Store::subscribe(Advices& list, Subscription subscription, Propagator& propagator,
                      uint32_t tag) {
  subscriptions_.make_room();
  list.push_back({&propagator, propagator_count(), tag});
  subscriptions_.push(subscription);
  ++variables_[subscription.variable].subscriptions;
}

void Store::unsubscribe(Subscription subscription) {
  Variable& v = variables_[subscription.variable];
  --v.subscriptions;
  if (subscription.place == Subscription::kAdvice) return v.advice.pop_back();
  if (subscription.place >= Subscription::kEven) {
    return (*v.advice_by_parity)[subscription.place - Subscription::kEven].pop_back();
  }
  uint64_t& members = v.watches[subscription.place].members;
  if (!(members ^= std::bit_floor(members))) v.watches.pop_back();
}

void Store::adopt(std::unique_ptr<Propagator> propagator, uint32_t scope_begin) {
  propagator->id = propagator_count();
  propagator->origin = origin;
  propagator->scope_begin_ = scope_begin;
  propagator->scope_end_ = uint32_t(subscriptions_.size());
  queue_.next_slot(propagator->cost);  // whatever may run out of memory comes first
  Propagator& adopted = *propagators_.emplace_back(std::move(propagator));
  adopted.slot_ = queue_.add(adopted);
  wake(adopted);
}

inline void Store::retire(Propagator& propagator) {
  retired_.push(&propagator);
  propagator.retired_ = true;
  propagator.slot_.block->awake &= ~propagator.slot_.bit;
}

bool Store::require(bool consistent) {
  if (!consistent) failed_ = true;
  return !failed_;
}

inline bool Store::advise_fixed() {
  const auto tell = [&](const Advices& list) {
    propagations += list.size();
    for (const Advice& advice : list) {
      if (advice.propagator->retired_) continue;
      running_ = advice.id;
      if (!advice.propagator->on_fixed(*this, advice.tag)) return false;
    }
    return true;
  };
  while (advised_ < fixed_.size()) {
    const Variable& v = variables_[fixed_.items()[advised_++]];
    if (v.advice_by_parity && !tell((*v.advice_by_parity)[v.low[0] & 1])) return false;
    if (!tell(v.advice)) return false;
    if (tick(v.subscriptions / 2)) break;
  }
  return true;
}

// A propagator stays due while it runs, so its own changes do not queue it again.
inline bool Store::take_turn(Block& block) {
  uint64_t turn = block.turn ? block.turn : block.due;
  do {
    const uint64_t bit = turn & (0 - turn), before = changes_;
    Propagator& propagator = *block.members[std::countr_zero(turn)];
    turn ^= bit;
    running_ = propagator.id;
    ++propagations;
    const Verdict verdict = propagator.retired_ ? Verdict::kFixpoint : propagator.propagate(*this);
    if (verdict == Verdict::kFailed) return false;
    if (verdict == Verdict::kEntailed) retire(propagator);
    block.due ^= ((verdict == Verdict::kUnsure) & (changes_ != before)) ? 0 : bit;
    if (!advise_fixed() || tick(3 + scope_size(propagator) / 2)) return false;
  } while (turn && !queue_.has_cheaper_than(block));
  block.turn = turn;
  if (!turn) queue_.end_turn(block);
  return true;
}

Propagation Store::propagate(Stop& stop) {
  stop_ = &stop;
  propagating_ = true;
  const std::unique_ptr<bool, void (*)(bool*)> on_leaving(&propagating_,
                                                          [](bool* b) { *b = false; });
  ++round_;
  const uint64_t start = propagations;
  uint64_t patience = 1024 + 16 * uint64_t{propagator_count()};
  for (bool going = !failed_ && advise_fixed();
       going && !tick(2 + std::exchange(untold_work_, 0));) {
    Block* const block = queue_.first();
    if (!block) return running_ = kCaller, Propagation::kConsistent;
    going = take_turn(*block);
    if (going && propagations - start > patience) [[unlikely]] {
      going = !has_impossible_cycle(*this, patience);
      patience *= 2;
    }
  }
  queue_.clear();
  clear_newly_fixed();
  if (stop.requested()) return Propagation::kStopped;
  failed_ = true;
  return Propagation::kFailed;
}

uint32_t Store::degree(View x) const {
  uint32_t live = 0;
  each_subscriber(at(x), [&](const Propagator&) { ++live; });
  return live;
}

std::vector<uint32_t> Store::changed_since(const Mark& mark) const {
  std::vector<uint32_t> changed;
  for (const Domain& saved : domain_trail_.items().subspan(mark.domains)) {
    changed.push_back(saved.number);
  }
  return changed;
}

}  // namespace ariane::fd
