#include "lcg/precedences.hpp"

#include <bit>

namespace ariane::lcg {

namespace {
constexpr uint32_t kShortestSuspect = 16;  // chain of arcs
}

void Precedences::add(Side from, Int gap, Side to, Lit condition) {
  e_.on_true(condition, *this, int32_t(places_.size()));
  for (const auto& [tail, head] : {std::pair(from, to), std::pair(to ^ 1, from ^ 1)}) {
    places_.push_back({tail, uint32_t(arcs_[tail].size())});
    pending_.push_back(places_.back());
    arcs_.push(tail, {head, condition, gap});
  }
  e_.schedule(*this);
}

bool Precedences::notify(Engine& e, int32_t pair) {
  const size_t before = pending_.size();
  for (const Place place : {places_[size_t(pair)], places_[size_t(pair) + 1]}) {
    const Arc& arc = arcs_[place.from][place.index];
    if (e.lower_[place.from] + arc.gap > e.lower_[arc.to]) pending_.push_back(place);
  }
  return pending_.size() > before;
}

bool Precedences::propagate(Engine& e) {
  e.ticks_ += pending_.size();
  for (const Place place : pending_)
    if (!follow(place, 0)) return false;
  pending_.clear();
  return true;
}

bool Precedences::follow(Place place, uint32_t depth) {
  const Arc arc = arcs_[place.from][place.index];
  const Atom fact(arc.to, e_.lower_[place.from] + arc.gap);
  const uint64_t data = uint64_t(place.from) << 32 | place.index;
  if (!e_.is_true(arc.condition))
    return !e_.is_false(fact) || e_.post_lazily(negated(arc.condition), *this, data);
  if (e_.is_true(fact)) return true;
  if (!e_.infer({fact, data, e_.now(), this})) return false;
  e_.events_.back().depth = ++depth;
  return depth < kShortestSuspect || !std::has_single_bit(depth) || check_for_cycle();
}

// Walks back from the last event along the arcs that caused it, in search of its own side.
bool Precedences::check_for_cycle() {
  const Side side = e_.events_.back().side;
  Atoms conditions;
  Wide length = 0;
  uint32_t at = uint32_t(e_.events_.size() - 1);
  for (uint32_t steps = e_.events_[at].depth; steps > 0 && at != Engine::kNone; --steps) {
    const cdcl::Reason origin = e_.origins_[cdcl::var_of(e_.events_[at].lit)].reason;
    if (origin < Engine::kInferred || origin >= Engine::kPassed) break;
    const Engine::Inferred& inference = e_.inferences_[origin & Engine::kIndex];
    if (inference.by != this || inference.fact.side != e_.events_[at].side) break;
    const Side from = Side(inference.data >> 32);
    const Arc& arc = arcs_[from][uint32_t(inference.data)];
    conditions.push_back(arc.condition);
    length += arc.gap;
    if (from == side) return length <= 0 || e_.fail(conditions);
    for (at = e_.last_event_[from]; at != Engine::kNone && at >= inference.when.events;)
      at = e_.events_[at].previous;
  }
  e_.ticks_ += conditions.size();
  return true;
}

void Precedences::explain(const Engine& e, const Inference& inference, Atoms& reason) {
  const Side from = Side(inference.data >> 32);
  const Arc& arc = arcs_[from][uint32_t(inference.data)];
  if (!inference.fact.is_literal()) {
    if (arc.condition != kTrueLit) reason.push_back(arc.condition);
    return reason.push_back({from, inference.fact.bound - arc.gap});
  }
  // Of the two bounds that leave no room, one can give up the excess.
  Atom early(from, e.min_at({from, 0}, inference.when));
  Atom late(arc.to ^ 1, e.min_at({arc.to ^ 1, 0}, inference.when));
  if (e.is_in_nogood(early))
    late = ~Atom(arc.to, early.bound + arc.gap);
  else
    early.bound = 1 - late.bound - arc.gap;
  reason.push_back(early), reason.push_back(late);
}

}  // namespace ariane::lcg
