#include "bindings/lcg_watcher.hpp"

#include <numeric>

namespace ariane::bindings {

using namespace lcg;

Watcher::Watcher(Solver& solver, nb::object story, std::vector<Handle> shown,
                 std::span<const Handle> named)
    : solver_(solver),
      e_(solver.engine),
      names_(solver.loader, e_.refuted() ? named.first(0) : named),
      story_(std::move(story)),
      shown_(std::move(shown)) {
  if (e_.refuted()) shown_.clear();  // loading may have ended anywhere
  for (uint32_t at = 0; at < shown_.size(); ++at) places_.emplace(names_.namesake(shown_[at]), at);
  solver.search.observer = this;
}

// Its readings; or, for want of any, a number that tells it from others and whether it is negated.
nb::tuple Watcher::fact(Atom a, const std::vector<Reading>& known) const {
  nb::list readings;
  for (const Reading& r : known)
    readings.append(nb::make_tuple(r.x, int(r.relation), r.value, r.y));
  if (readings.size() > 0) return nb::tuple(readings);
  if (a.is_literal()) a = e_.meaning(a.literal());
  const bool down = (a.is_literal() ? a.literal() : a.side) & 1;
  if (a.is_literal()) {
    const Int number = -1 - 2 * Int(cdcl::var_of(a.literal()));
    readings.append(nb::make_tuple(number, int(Reading::kEqual), int(!down), 0));
  } else {
    const Reading::Relation relation = down ? Reading::kAtMost : Reading::kAtLeast;
    readings.append(
        nb::make_tuple(-2 - 2 * Int(a.side >> 1), int(relation), down ? -a.bound : a.bound, 0));
  }
  return nb::tuple(readings);
}

void Watcher::enter(Step step) {
  untold_ = step, since_ = e_.now(), was_refuted_ = e_.refuted();
  if (step != Step::kStart) --since_.literals;
  if (step == Step::kDecision && !full_) decision_ = names_.decision();
}

// The root keeps no trail of its bounds, so there any may have changed.
std::vector<uint32_t> Watcher::changed_places() const {
  std::vector<uint32_t> places(e_.level() == 0 ? shown_.size() : 0);
  std::iota(places.begin(), places.end(), 0);
  std::vector<Handle> handles;
  if (e_.level() > 0) names_.changed(since_, handles);
  std::ranges::sort(handles);
  handles.erase(std::unique(handles.begin(), handles.end()), handles.end());
  for (Handle x : handles)
    for (auto [at, end] = places_.equal_range(x); at != end; ++at) places.push_back(at->second);
  return places;
}

void Watcher::leave() {
  const std::optional<Step> step = std::exchange(untold_, std::nullopt);
  if (!step || full_) return;
  {
    nb::gil_scoped_acquire acquired;
    if ((full_ = nb::cast<bool>(story_.attr("full")))) return;
    nb::dict domains;
    for (uint32_t at : changed_places()) {
      nb::list pieces;
      for (const auto [low, high] : names_.domain(shown_[at]))
        pieces.append(nb::make_tuple(low, high));
      domains[nb::int_(at)] = nb::tuple(pieces);
    }
    if (step == Step::kStart)
      story_.attr("start")(domains);
    else if (step == Step::kDecision)
      story_.attr("decide")(e_.level(), fact(e_.decision(e_.level()), decision_), domains);
    else
      story_.attr("force")(e_.level(), domains);
  }
  stop->poll();  // the time spent in Python is not in the ticks
}

void Watcher::clash() {
  if (full_) return;
  nb::gil_scoped_acquire acquired;
  nb::list facts;
  for (const Atom& a : was_refuted_ ? Premises() : Premises(e_.clash())) {
    if (a == Atom(kTrueLit)) continue;
    if (e_.level() == 0 || !names_.holds_at_root(a)) facts.append(fact(a));
  }
  story_.attr("fail")(facts);
}

void Watcher::learn(std::optional<Engine::Lesson> lesson) {
  if (full_ || !lesson) return;
  nb::gil_scoped_acquire acquired;
  nb::list premises;
  for (Lit lit : e_.learnt().subspan(1)) premises.append(fact(negated(lit)));
  story_.attr("learn")(premises, fact(e_.learnt()[0]), lesson->backjump);
}

void Watcher::solve() {
  if (full_) return;
  nb::gil_scoped_acquire acquired;
  const std::optional<View> cost = solver_.search.objective;
  story_.attr("succeed")(cost ? nb::object(nb::int_(e_.min(*cost))) : nb::none());
}

}  // namespace ariane::bindings
