// Bounds can push each other round a cycle of precedences until a domain is used up. Such a cycle,
// which may pass through sums, is a conflict however wide the domains are.
#include <unordered_map>

#include "lcg/precedences.hpp"
#include "lcg/sums.hpp"

namespace ariane::lcg {

// The last event on this side before the moment, or kNone.
uint32_t Engine::event_before(Side side, Moment when) const {
  if (const uint32_t last = last_event_[side]; last == kNone || last < when.events) return last;
  const auto late = [&](uint32_t event, uint32_t) { return event >= when.events; };
  return events_[first_event(side, late)].previous;
}

// Walks back from an event along what caused it, until a side comes again.
bool Engine::check_for_cycle(uint32_t event) {
  struct Visit {
    Wide length;
    size_t conditions;
  };
  std::unordered_map<Side, Visit> visits;
  Atoms conditions;
  Wide length = 0;
  const uint32_t first = frames_.empty() ? 0 : frames_.back().events;
  while (event != kNone && event >= first) {
    const Side side = events_[event].side;
    const auto [visit, fresh] = visits.try_emplace(side, Visit{length, conditions.size()});
    if (!fresh)
      return length <= visit->second.length ||
             fail(std::span(conditions).subspan(visit->second.conditions));
    const Reason origin = origins_[cdcl::var_of(events_[event].lit)].reason;
    if (origin < kInferred || origin >= kPassed) break;
    const Inferred& cause = inferences_[origin & kIndex];
    const Inference inference{cause.fact, cause.data, cause.when};
    if (cause.fact.side != side) break;
    Wide gap = 0;
    const Side from = cause.by == precedences_.get()
                          ? precedences_->source(inference, gap, conditions)
                      : cause.by == sums_.get() ? sums_->source(inference, gap, conditions)
                                                : kNoSide;
    if (from == kNoSide) break;
    length += gap, ticks_ += 8;
    event = event_before(from, cause.when);
  }
  return true;
}

}  // namespace ariane::lcg
