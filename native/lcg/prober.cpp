#include "lcg/prober.hpp"

namespace ariane::lcg {

bool Prober::run(uint64_t work) {
  const uint64_t last_tick = e_.ticks() + work;
  for (; next_ < e_.variables(); ++next_) {
    if (e_.ticks() >= last_tick || !propagate_and_learn()) return false;
    const Lit lit = cdcl::literal_of(next_, true);
    if (e_.roles_[next_] == Engine::Role::kPlain && e_.value(lit) == cdcl::kUnset) probe(lit);
    e_.backtrack(0);
  }
  next_ = 0;
  return true;
}

// Whether it reaches a fixpoint, on this level or a lower one.
bool Prober::propagate_and_learn() {
  Engine::Outcome outcome;
  while ((outcome = e_.propagate()) == Engine::Outcome::kConflict) {
    const auto analysis = e_.analyze();
    if (!analysis) return false;
    e_.backjump(*analysis);
  }
  return outcome == Engine::Outcome::kFixpoint;
}

bool Prober::try_literal(Lit lit) {
  e_.decide(lit);
  return propagate_and_learn() && e_.level() == 1;
}

void Prober::probe(Lit lit) {
  if (!try_literal(lit)) return;
  first_.clear(), common_.clear();
  for (Lit implied : Lits(e_.trail_).subspan(e_.level_starts_[0] + 1)) {
    if (e_.roles_[cdcl::var_of(implied)] != Engine::Role::kTransient &&
        e_.meaning(implied).is_literal())
      first_.push_back(implied);
  }
  for (size_t at = e_.frames_[0].events; at < e_.events_.size(); ++at) {
    const Side side = e_.events_[at].side;
    if (e_.last_event_[side] == at && !e_.is_boolean({side, 0}))
      first_.push_back(e_.min_atom({side, 0}));
  }
  e_.backtrack(0);
  if (!try_literal(negated(lit))) return;
  for (const Atom& a : first_) {
    if (!a.is_literal())
      common_.push_back({a.side, std::min(a.bound, e_.lower_[a.side])});
    else if (e_.is_true(a))
      common_.push_back(a);
  }
  e_.backtrack(0);
  for (const Atom& a : common_) e_.clause({a});
  e_.tick(first_.size());
}

}  // namespace ariane::lcg
