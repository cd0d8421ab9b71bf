#include "lcg/brancher.hpp"

namespace ariane::lcg {

using cdcl::kFalse;
using cdcl::kTrue;
using cdcl::kUnset;
using cdcl::Var;
using cdcl::var_of;
using fd::Select;

namespace {

// How many variables one decision compares: under the user's selection rule, and under kAuto.
constexpr size_t kMostToCompare = 2000, kMostToCompareByDefault = 200;
constexpr uint32_t kRecentConflicts = 3;

Int middle(Int low, Int high) { return low + Int(fd::distance(low, high) / 2); }

}  // namespace

void Brancher::grow() {
  integers_.resize(e_.integers());
  guides_.resize(e_.variables(), kUnset);
}

void Brancher::shuffle() {
  for (Var var = 0; var < e_.variables() && shuffled_; ++var)
    e_.order_.set_activity(var, e_.order_.activity(var) - double(random_.below(1 << 20)) * 1e-7);
}

void Brancher::set_stages(std::vector<Stage> stages) {
  stages_ = std::move(stages);
  stage_ = first_ = 0;
}

void Brancher::set_phase(Target x, bool upwards) {
  grow();
  if (x.upper == kNoLit && e_.is_boolean(x.view)) x.upper = e_.literal(x.at_least(x.max(e_)));
  if (x.upper != kNoLit) {
    e_.saved_[var_of(x.upper)] = cdcl::is_positive(x.upper) == upwards ? kTrue : kFalse;
    return;
  }
  upwards ^= x.view.negated();
  integers_[x.view.variable()].upwards = upwards;
  for (const Engine::ValueLiteral& entry : e_.integers_[x.view.variable()].bound_literals)
    e_.saved_[var_of(entry.lit)] = upwards ? kTrue : kFalse;
}

void Brancher::guide(Target x, Int value) {
  grow();
  has_guide_ = true;
  if (x.upper == kNoLit)
    integers_[x.view.variable()].guide = x.view.inner(value);
  else
    guides_[var_of(x.upper)] =
        cdcl::is_positive(x.upper) == (value > x.view.offset) ? kTrue : kFalse;
}

void Brancher::remember_progress() {
  if (has_guide_ || e_.level() == 0) return;
  const size_t size = e_.level_starts_.back() - e_.frames_.back().transients;
  if (size <= longest_) return;
  longest_ = size;
  grow();
  for (Lit lit : Lits(e_.trail_).first(e_.level_starts_.back()))
    guides_[var_of(lit)] = cdcl::is_positive(lit) ? kTrue : kFalse;
  e_.ticks_ += size / 8;
}

void Brancher::follow_assignment() {
  has_guide_ = true;
  if (advisor) advisor->found(e_);
  grow();
  for (Lit lit : e_.trail_) guides_[var_of(lit)] = cdcl::is_positive(lit) ? kTrue : kFalse;
  for (uint32_t x = 0; x < e_.integers(); ++x)
    if (e_.fixed(View::of(x))) integers_[x].guide = e_.min(View::of(x));
  e_.ticks_ += (e_.trail_.size() + e_.integers()) / 4;
}

std::optional<Atom> Brancher::decide(const Style& style) {
  if (guides_.size() < e_.variables() || integers_.size() < e_.integers()) grow();
  std::optional<Atom> decision;
  if (style.choice == Choice::kStages) decision = by_stages(style.phases);
  if (style.choice == Choice::kAdvice && advisor) decision = advisor->decide(e_);
  return decision ? decision : by_activity(style.phases);
}

std::optional<Atom> Brancher::by_activity(Phases phases) {
  for (cdcl::Order& order = e_.order_; !order.empty(); order.pop(), e_.ticks_ += 3) {
    const Var var = order.top();
    const Engine::Role role = e_.roles_[var];
    if (role == Engine::Role::kProxy ? e_.fixed(View::of(e_.proxied_[var]))
                                     : role == Engine::Role::kFree || e_.value(2 * var) != kUnset)
      continue;
    // Activity says nothing about a variable that was never in a conflict, so the stages choose.
    if (order.activity(var) <= 0)
      if (const auto decision = by_stages(phases)) return decision;
    return role == Engine::Role::kProxy ? on_integer(e_.proxied_[var], phases)
                                        : on_boolean(var, phases);
  }
  return std::nullopt;
}

Atom Brancher::on_boolean(Var var, Phases phases) {
  const Lit lit = cdcl::literal_of(var, true);
  if (phases == Phases::kRandom) return lit ^ Lit(random_.below(2));
  if (phases == Phases::kGuided) {
    const Atom bound = e_.meaning(lit);
    if (!bound.is_literal() && integers_[bound.side >> 1].guide)
      return lit ^ Lit(*integers_[bound.side >> 1].guide < bound.bound);
    if (guides_[var] != kUnset) return lit ^ Lit(guides_[var] == kFalse);
  }
  return lit ^ Lit(e_.saved_[var] == kFalse);
}

// Tries an end of the domain. After a recent conflict it bisects instead, so that a wide domain is
// not refuted value by value.
Atom Brancher::on_integer(uint32_t variable, Phases phases) {
  Preference& preference = integers_[variable];
  const View x = preference.upwards ? -View::of(variable) : View::of(variable);
  const uint32_t now = uint32_t(e_.conflicts()) + 1,
                 last = std::exchange(preference.conflicts, now);
  if (phases == Phases::kRandom) return choose({x}, fd::Value::kRandomSplit);
  const bool has_failed = last && now != last && now - last <= kRecentConflicts;
  if (phases == Phases::kGuided && preference.guide) {
    const Int value = x.outer(*preference.guide);
    if (!has_failed || (value >= e_.min(x) && value <= e_.max(x)))
      return Target{x}.toward(e_, value);
    return choose({x}, value < e_.min(x) ? fd::Value::kSplit : fd::Value::kReverseSplit);
  }
  return choose({x}, has_failed ? fd::Value::kSplit : fd::Value::kMin);
}

std::optional<Int> Brancher::guide_of(const Target& x) const {
  if (x.upper == kNoLit) {
    const std::optional<Int> guide = integers_[x.view.variable()].guide;
    return guide ? std::optional(x.view.outer(*guide)) : std::nullopt;
  }
  const cdcl::Value guide = guides_[var_of(x.upper)];
  if (guide == kUnset) return std::nullopt;
  return x.view.offset + ((guide == kTrue) == cdcl::is_positive(x.upper));
}

std::optional<Atom> Brancher::by_stages(Phases phases) {
  size_t stage = size_t(stage_), first = size_t(first_);
  for (; stage < stages_.size(); ++stage, first = 0) {
    const std::vector<Target>& targets = stages_[stage].targets;
    for (; first < targets.size() && targets[first].fixed(e_); ++first) ++e_.ticks_;
    if (first < targets.size()) break;
  }
  if (Int(stage) != stage_) e_.set(stage_, Int(stage));
  if (Int(first) != first_) e_.set(first_, Int(first));
  if (stage == stages_.size()) return std::nullopt;

  const Stage& now = stages_[stage];
  const Target& x = select(std::span(now.targets).subspan(first), now.select);
  if (const auto guide = guide_of(x); guide && phases == Phases::kGuided)
    if (*guide >= x.min(e_) && *guide <= x.max(e_)) return x.toward(e_, *guide);
  if (now.value != fd::Value::kAuto) return choose(x, now.value);
  if (shuffled_ && e_.conflicts() == 0) return choose(x, fd::Value::kRandom);
  const Atom low = x.at_most(x.min(e_));
  if (low.is_literal()) return on_boolean(var_of(low.literal()), phases);
  if (e_.is_boolean(x.view)) return on_boolean(var_of(e_.literal(low)), phases);
  return on_integer(x.view.variable(), phases);
}

// The first target in `open` must not be fixed.
const Target& Brancher::select(std::span<const Target> open, Select how) {
  const size_t window = how == Select::kAuto ? kMostToCompareByDefault : kMostToCompare;
  const auto lowest = [&](auto score) -> const Target& {
    const Target* best = &open[0];
    auto least = score(open[0]);
    size_t seen = 0, at = 1;
    for (; at < open.size() && seen < window; ++at) {
      if (open[at].fixed(e_)) continue;
      ++seen;
      if (const auto own = score(open[at]); own < least) least = own, best = &open[at];
    }
    e_.ticks_ += at / 4 + seen / 2;
    return *best;
  };
  const auto size = [&](const Target& x) {
    if (x.upper == kNoLit && e_.has_equalities(x.view))
      e_.ticks_ += std::min<uint64_t>(fd::distance(x.min(e_), x.max(e_)), 1000) / 8;
    return x.size(e_);
  };
  switch (how) {
    case Select::kInputOrder:
      return open[0];
    case Select::kAntiFirstFail:
      return lowest([&](const Target& x) { return ~size(x); });
    case Select::kSmallest:
      return lowest([&](const Target& x) { return x.min(e_); });
    case Select::kLargest:
      return lowest([&](const Target& x) { return -x.max(e_); });
    case Select::kRandom:
      return lowest([&](const Target&) { return random_.next(); });
    case Select::kMaxRegret:
      return lowest([&](const Target& x) {
        if (x.upper != kNoLit) return ~uint64_t{1};
        const Intervals set = e_.domain(x.view);
        e_.ticks_ += 8;
        return ~(set[0].low < set[0].high ? 1 : fd::distance(set[0].low, set[1].low));
      });
    default:
      return lowest(size);
  }
}

Atom Brancher::choose(const Target& x, fd::Value how) {
  const Int low = x.min(e_), high = x.max(e_), half = middle(low, high);
  const auto nth = [&](uint64_t n) {
    if (x.upper != kNoLit) return low + Int(n);
    for (const auto [from, to] : e_.domain(x.view)) {
      if (n <= fd::distance(from, to)) return Int(uint64_t(from) + n);
      n -= fd::distance(from, to) + 1;
    }
    return high;
  };
  switch (how) {
    case fd::Value::kMax:
      return x.at_least(high);
    case fd::Value::kMiddle:
      return x.toward(e_, half);
    case fd::Value::kMedian:
      return x.toward(e_, nth((x.size(e_) - 1) / 2));
    case fd::Value::kRandom:
      return x.toward(e_, nth(random_.below(x.size(e_))));
    case fd::Value::kSplit:
    case fd::Value::kFirstInterval:
      return x.at_most(half);
    case fd::Value::kReverseSplit:
      return x.at_least(half + 1);
    case fd::Value::kRandomSplit:
      return random_.below(2) ? x.at_most(half) : x.at_least(half + 1);
    case fd::Value::kAboveMin:
      return x.at_least(low + 1);
    case fd::Value::kBelowMax:
      return x.at_most(high - 1);
    default:
      return x.at_most(low);
  }
}

}  // namespace ariane::lcg
