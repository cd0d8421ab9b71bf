#include "lcg/precedences.hpp"

namespace ariane::lcg {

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
    if (!follow(place)) return false;
  pending_.clear();
  return true;
}

bool Precedences::follow(Place place) {
  const Arc arc = arcs_[place.from][place.index];
  const Atom fact(arc.to, e_.lower_[place.from] + arc.gap);
  const uint64_t data = uint64_t(place.from) << 32 | place.index;
  if (!e_.is_true(arc.condition))
    return !e_.is_false(fact) || e_.post_lazily(negated(arc.condition), *this, data);
  return e_.post_lazily(fact, *this, data);
}

Side Precedences::source(const Inference& inference, Wide& gap, Atoms& conditions) {
  const Side from = Side(inference.data >> 32);
  const Arc& arc = arcs_[from][uint32_t(inference.data)];
  conditions.push_back(arc.condition);
  gap = arc.gap;
  return from;
}

void Precedences::explain(const Engine& e, const Inference& inference, Atoms& reason) {
  const Side from = Side(inference.data >> 32);
  const Arc& arc = arcs_[from][uint32_t(inference.data)];
  if (!inference.fact.is_literal()) {
    if (arc.condition != kTrueLit) reason.push_back(arc.condition);
    return reason.push_back({from, inference.fact.bound - arc.gap});
  }
  // The two bounds may exclude the arc with room to spare, so one of them is weakened.
  Atom early(from, e.min_at({from, 0}, inference.when));
  Atom late(arc.to ^ 1, e.min_at({arc.to ^ 1, 0}, inference.when));
  if (e.is_in_nogood(early))
    late = ~Atom(arc.to, early.bound + arc.gap);
  else
    early.bound = 1 - late.bound - arc.gap;
  reason.push_back(early), reason.push_back(late);
}

}  // namespace ariane::lcg
