#include "bindings/lcg_watcher.hpp"

#include <numeric>

namespace ariane::bindings {

using namespace lcg;

Watcher::Watcher(Solver& solver, nb::object tree, std::vector<Handle> shown,
                 std::span<const Handle> named)
    : solver_(solver),
      e_(solver.engine),
      names_(solver.loader, e_.refuted() ? named.first(0) : named),
      tree_(std::move(tree)),
      shown_(std::move(shown)) {
  if (e_.refuted()) shown_.clear();  // loading may have ended anywhere
  for (uint32_t at = 0; at < shown_.size(); ++at)
    places_.emplace(names_.representative(shown_[at]), at);
  solver.search.observer = this;
}

// The atom in the model's terms. An atom of the engine's own gets a unique number and a sign.
nb::tuple Watcher::fact(Atom a, const std::vector<NamedAtom>& known) const {
  nb::list named_atoms;
  for (const NamedAtom& r : known)
    named_atoms.append(nb::make_tuple(r.x, int(r.relation), r.value, r.y));
  if (named_atoms.size() > 0) return nb::tuple(named_atoms);
  if (a.is_literal()) a = e_.meaning(a.literal());
  const bool down = (a.is_literal() ? a.literal() : a.side) & 1;
  if (a.is_literal()) {
    const Int number = -1 - 2 * Int(cdcl::var_of(a.literal()));
    named_atoms.append(nb::make_tuple(number, int(NamedAtom::kEqual), int(!down), 0));
  } else {
    const NamedAtom::Relation relation = down ? NamedAtom::kAtMost : NamedAtom::kAtLeast;
    named_atoms.append(
        nb::make_tuple(-2 - 2 * Int(a.side >> 1), int(relation), down ? -a.bound : a.bound, 0));
  }
  return nb::tuple(named_atoms);
}

void Watcher::enter(Step step) {
  unreported_ = step, since_ = e_.now(), was_refuted_ = e_.refuted();
  if (step != Step::kStart) --since_.literals;
  if (step == Step::kDecision && !full_) decision_ = names_.decision();
}

// The root keeps no trail of its bounds, so at the root any variable may have changed.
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
  const std::optional<Step> step = std::exchange(unreported_, std::nullopt);
  if (!step || full_) return;
  {
    nb::gil_scoped_acquire acquired;
    if ((full_ = nb::cast<bool>(tree_.attr("full")))) return;
    nb::dict domains;
    for (uint32_t at : changed_places()) {
      nb::list pieces;
      for (const auto [low, high] : names_.domain(shown_[at]))
        pieces.append(nb::make_tuple(low, high));
      domains[nb::int_(at)] = nb::tuple(pieces);
    }
    if (step == Step::kStart)
      tree_.attr("start")(domains);
    else if (step == Step::kDecision)
      tree_.attr("decide")(e_.level(), fact(e_.decision(e_.level()), decision_), domains);
    else
      tree_.attr("force")(e_.level(), domains);
  }
  stop->poll();  // the time spent in Python is not in the ticks
}

void Watcher::conflict() {
  if (full_) return;
  nb::gil_scoped_acquire acquired;
  nb::list facts;
  for (const Atom& a : was_refuted_ ? Premises() : Premises(e_.conflict_atoms())) {
    if (a == Atom(kTrueLit)) continue;
    if (e_.level() == 0 || !names_.holds_at_root(a)) facts.append(fact(a));
  }
  tree_.attr("fail")(facts);
}

void Watcher::learn(std::optional<Engine::Analysis> analysis) {
  if (full_ || !analysis) return;
  nb::gil_scoped_acquire acquired;
  nb::list premises;
  for (Lit lit : e_.learnt().subspan(1)) premises.append(fact(negated(lit)));
  tree_.attr("learn")(premises, fact(e_.learnt()[0]), analysis->backjump);
}

void Watcher::solve() {
  if (full_) return;
  nb::gil_scoped_acquire acquired;
  const std::optional<View> cost = solver_.search.objective;
  tree_.attr("succeed")(cost ? nb::object(nb::int_(e_.min(*cost))) : nb::none());
}

}  // namespace ariane::bindings
