// Variables, and the literals that speak of their bounds and values.
#include <cassert>

#include "lcg/engine.hpp"
#include "lcg/precedences.hpp"
#include "lcg/sums.hpp"

namespace ariane::lcg {

using cdcl::kFalse;
using cdcl::var_of;

Engine::Engine()
    : precedences_(std::make_unique<Precedences>(*this)), sums_(std::make_unique<Sums>(*this)) {
  new_variable(Role::kPlain);
  assign(kTrueLit, cdcl::kNoReason);
  new_integer(0, 0, kNoLit);
  next_reduce_ = reduction_interval(0);
}

Engine::~Engine() = default;

cdcl::Var Engine::new_variable(Role role) {
  if (role == Role::kLazy && !free_variables_.empty()) {
    const Var var = free_variables_.back();
    free_variables_.pop_back();
    roles_[var] = role;
    order_.set_activity(var, 0);
    order_.insert(var);
    return var;
  }
  if (variables() >= kIndex) throw std::bad_alloc();
  const Var var = add_variable();
  if (role == Role::kTransient)
    order_.add_non_decision();
  else
    order_.add_variable(role == Role::kProxy ? -1 : 0);  // literals go before integers
  roles_.push_back(role);
  positions_.push_back(0), proxied_.push_back(0), bumped_.push_back(0);
  needs_.emplace_back();
  meanings_.resize(values_.size());
  literal_subscriptions_.resize(values_.size());
  ticks_ += 16;
  return var;
}

Lit Engine::boolean() { return cdcl::literal_of(new_variable(Role::kPlain), true); }

View Engine::new_integer(Int low, Int high, Lit boolean) {
  const uint32_t x = integers();
  integers_.emplace_back();
  booleans_.push_back(boolean);
  proxies_.push_back(boolean == kNoLit && low < high ? new_variable(Role::kProxy) : kNone);
  if (proxies_.back() != kNone) proxied_[proxies_.back()] = x;
  for (Int bound : {low, -high}) {
    lower_.push_back(bound), root_.push_back(bound);
    last_event_.push_back(kNone), cursors_.push_back(kNone);
    known_.push_back(-fd::kInfinity);
  }
  side_subscriptions_.resize(lower_.size());
  precedences_->grow(lower_.size());
  sums_->grow(lower_.size());
  ticks_ += 16;
  return View::of(x);
}

View Engine::integer(const Intervals& domain) {
  const Int low = domain.front().low, high = domain.back().high;
  if (low == high) return constant(low);
  if (low + 1 == high && fd::magnitude(low) <= INT32_MAX) return as_view(boolean()) + low;
  const View x = new_integer(low, high, kNoLit);
  if (domain.size() > 1) {
    integers_.back().holes = uint32_t(domains_.size());
    domains_.push_back(domain);
  }
  return x;
}

View Engine::constant(Int value) {
  return fd::magnitude(value) <= fd::kLargestOffset ? View{0, value}
                                                    : new_integer(value, value, kNoLit);
}

View Engine::as_view(Lit lit) {
  if (value(lit) != cdcl::kUnset) return constant(value(lit) == cdcl::kTrue);
  if (meanings_[lit].view == kNoSide) {
    pin(lit);
    const Side side = new_integer(0, 1, lit).literal;
    meanings_[lit].view = side, meanings_[negated(lit)].view = side ^ 1;
  }
  return {meanings_[lit].view, Int(meanings_[lit].view & 1)};
}

bool Engine::restrict_domain(View x, const Intervals& set) {
  Integer& integer = integers_[x.variable()];
  if (is_boolean(x) || !integer.bound_literals.empty() || !integer.equalities.empty()) return false;
  const Intervals own = domain(x);
  Intervals common;
  for (size_t i = 0, j = 0; i < own.size() && j < set.size();) {
    const Int low = std::max(own[i].low, set[j].low), high = std::min(own[i].high, set[j].high);
    if (low <= high) common.push_back({x.inner(low), x.inner(high)});
    ++(own[i].high < set[j].high ? i : j);
  }
  ticks_ += own.size() + set.size();
  if (common.empty()) return refute(), true;
  if (x.negated()) {
    std::reverse(common.begin(), common.end());
    for (fd::Interval& piece : common) std::swap(piece.low, piece.high);
  }
  const View plain = View::of(x.variable());
  clause({at_least(plain, common.front().low)}), clause({at_most(plain, common.back().high)});
  if (common.size() == 1 || refuted_) return true;
  if (integer.holes == kNone) integer.holes = uint32_t(domains_.size()), domains_.emplace_back();
  domains_[integer.holes] = std::move(common);
  return true;
}

// The least declared value from `bound` on. There must be one.
Int Engine::next_declared(Side side, Int bound) const {
  const uint32_t holes = integers_[side >> 1].holes;
  if (holes == kNone) return bound;
  const Intervals& set = domains_[holes];
  if (side & 1) {
    const auto after = std::partition_point(set.begin(), set.end(),
                                            [&](fd::Interval i) { return i.low <= -bound; });
    return std::max(bound, -after[-1].high);
  }
  const auto at =
      std::partition_point(set.begin(), set.end(), [&](fd::Interval i) { return i.high < bound; });
  return std::max(bound, at->low);
}

// The first entry whose value is at least `value`. Consecutive values need no binary search.
size_t Engine::position_of(const std::vector<ValueLiteral>& entries, Int value) {
  if (entries.empty() || value <= entries.front().value) return 0;
  if (value > entries.back().value) return entries.size();
  if (fd::distance(entries.front().value, entries.back().value) + 1 == entries.size())
    return size_t(value - entries.front().value);
  return size_t(
      std::partition_point(entries.begin(), entries.end(),
                           [&](const ValueLiteral& entry) { return entry.value < value; }) -
      entries.begin());
}

// For a bound that the root leaves open.
Lit Engine::find_literal(Side side, Int bound) const {
  const std::vector<ValueLiteral>& bound_literals = integers_[side >> 1].bound_literals;
  if (bound_literals.empty()) return kNoLit;
  const Int value = next_declared(side & ~1u, side & 1 ? 1 - bound : bound);
  const size_t at = position_of(bound_literals, value);
  return at < bound_literals.size() && bound_literals[at].value == value
             ? bound_literals[at].lit ^ (side & 1)
             : kNoLit;
}

Lit Engine::make_literal(Side side, Int bound) {
  const Side up = side & ~1u;
  const Int value = next_declared(up, side & 1 ? 1 - bound : bound);
  const Lit lit = cdcl::literal_of(new_variable(Role::kLazy), true);
  ++lazy_literals_;
  meanings_[lit] = {value, up},
  meanings_[negated(lit)] = {next_declared(up ^ 1, 1 - value), up ^ 1};
  std::vector<ValueLiteral>& bound_literals = integers_[side >> 1].bound_literals;
  bound_literals.insert(bound_literals.begin() + ptrdiff_t(position_of(bound_literals, value)),
                        {value, lit});
  ticks_ += bound_literals.size() / 64;
  for (Lit sign : {lit, negated(lit)}) {
    if (!is_true(meaning(sign))) continue;
    const uint32_t event = event_behind(meaning(sign)), since = level_of(events_[event].lit);
    values_[sign] = cdcl::kTrue, values_[negated(sign)] = kFalse;
    origins_[var_of(lit)] = {since, kPassed | event};
    positions_[var_of(lit)] = positions_[var_of(events_[event].lit)];
    late_[since].push_back(sign);
  }
  return lit ^ (side & 1);
}

Lit Engine::lazy_literal(Atom a) {
  if (a.is_literal()) return a.literal();
  if (a.bound <= root_[a.side]) return kTrueLit;
  if (a.bound > -root_[a.side ^ 1]) return kFalseLit;
  if (const Lit lit = booleans_[a.side >> 1]; lit != kNoLit) return lit ^ (a.side & 1);
  const Lit known = find_literal(a.side, a.bound);
  return known != kNoLit ? known : make_literal(a.side, a.bound);
}

void Engine::pin(Lit lit) {
  if (roles_[var_of(lit)] == Role::kLazy) roles_[var_of(lit)] = Role::kPlain, --lazy_literals_;
}

Lit Engine::literal(Atom a) {
  const Lit lit = lazy_literal(a);
  pin(lit);
  return lit;
}

Lit Engine::find_equals(View x, Int value) const {
  if (value < root_min(x) || value > root_max(x)) return kFalseLit;
  if (root_min(x) == root_max(x)) return kTrueLit;
  const Int inner = x.inner(value);
  if (is_boolean(x)) return booleans_[x.variable()] ^ Lit(inner == 0);
  const std::vector<ValueLiteral>& known = integers_[x.variable()].equalities;
  const size_t at = position_of(known, inner);
  if (at < known.size() && known[at].value == inner) return known[at].lit;
  return next_declared(x.literal & ~1u, inner) == inner ? kNoLit : kFalseLit;
}

Lit Engine::equals(View x, Int value) {
  assert(level() == 0);
  if (const Lit known = find_equals(x, value); known != kNoLit) return known;
  const Lit above = literal(at_least(x, value)), below = literal(at_most(x, value));
  const Lit lit = above == kTrueLit ? below : below == kTrueLit ? above : boolean();
  if (lit != above && lit != below) {
    clause({negated(lit), above}), clause({negated(lit), below});
    clause({lit, negated(above), negated(below)});
  }
  std::vector<ValueLiteral>& known = integers_[x.variable()].equalities;
  known.insert(known.begin() + ptrdiff_t(position_of(known, x.inner(value))),
               {x.inner(value), lit});
  return lit;
}

Intervals Engine::domain(View x) const {
  const Integer& integer = integers_[x.variable()];
  const Int low = lower_[x.literal & ~1u], high = -lower_[x.literal | 1];
  const fd::Interval whole{low, high};
  std::span<const fd::Interval> declared(&whole, 1);
  if (integer.holes != kNone) declared = domains_[integer.holes];
  Intervals set;
  auto entry = integer.equalities.begin() + ptrdiff_t(position_of(integer.equalities, low));
  for (const fd::Interval& piece : declared) {
    Int from = std::max(piece.low, low);
    const Int to = std::min(piece.high, high);
    for (; entry != integer.equalities.end() && entry->value <= to; ++entry) {
      // A value at a bound stays until its clause has moved the bound.
      if (value(entry->lit) != kFalse || entry->value == low || entry->value == high) continue;
      if (from < entry->value) set.push_back({from, entry->value - 1});
      from = entry->value + 1;
    }
    if (from <= to) set.push_back({from, to});
  }
  for (fd::Interval& piece : set) {
    piece = {x.outer(piece.low), x.outer(piece.high)};
    if (x.negated()) std::swap(piece.low, piece.high);
  }
  if (x.negated()) std::reverse(set.begin(), set.end());
  return set;
}

uint64_t Engine::size(View x) const {
  const Integer& integer = integers_[x.variable()];
  const Int low = lower_[x.literal & ~1u], high = -lower_[x.literal | 1];
  uint64_t size = fd::distance(low, high) + 1;
  if (size <= 2) return size;
  if (integer.holes != kNone) {
    const Intervals& set = domains_[integer.holes];
    for (size_t i = 1; i < set.size() && set[i].low <= high; ++i)
      if (set[i - 1].high >= low) size -= fd::distance(set[i - 1].high, set[i].low) - 1;
  }
  const std::vector<ValueLiteral>& entries = integer.equalities;
  for (size_t i = position_of(entries, low + 1); i < entries.size() && entries[i].value < high; ++i)
    size -= value(entries[i].lit) == kFalse;
  return size;
}

Int Engine::min_at(View x, Moment when) const {
  if (const uint32_t last = last_event_[x.literal]; last == kNone || last < when.events)
    return min(x);
  const auto late = [&](uint32_t event, uint32_t) { return event >= when.events; };
  return events_[first_event(x.literal, late)].before + x.offset;
}

bool Engine::was_true(Atom a, Moment when) const {
  if (!a.is_literal()) return min_at({a.side, 0}, when) >= a.bound;
  if (!is_true(a)) return false;
  // Only the literals that are scanned know their position.
  if (const uint32_t at = positions_[var_of(a.literal())];
      level_of(a.literal()) == 0 || (at < scanned_ && trail_[at] == a.literal()))
    return level_of(a.literal()) == 0 || at < when.literals;
  return std::find(trail_.begin() + when.literals, trail_.end(), a.literal()) == trail_.end();
}

}  // namespace ariane::lcg
