#include "lcg/solver.hpp"

#include "lcg/relaxation/relaxation.hpp"

namespace ariane::lcg {

namespace {
constexpr size_t kMostConflictsInAGuide = 20;
}

Solver::Solver(const flat::Model& model, uint64_t seed)
    : loader(engine, model), search(engine, seed), seed_(seed) {}

Solver::~Solver() = default;

bool Solver::load(const Options& options) {
  std::span<const Bounds> bounds;
  if (options.region) bounds = options.region->bounds;
  if (!loader.load(bounds, options.extra)) return false;
  if (engine.refuted()) return true;
  const std::optional<flat::Objective>& objective = loader.model.objective;
  if (objective) {
    const View cost = loader.view(objective->handle);
    if (options.optimises) search.objective = cost;
  }
  if (options.exchange) search.port.emplace(*options.exchange, engine);
  if (options.relaxation > 0) {
    relaxation = relaxation::Relaxation::of(loader, options.extra, std::min(options.relaxation, 2),
                                            options.optimises, seed_);
    search.brancher.advisor = relaxation.get();
    if (engine.must_stop()) return false;
  }
  loaded_variables_ = engine.variables(), loaded_integers_ = engine.integers();
  search.brancher.shuffle();
  for (size_t i = 0; objective && i < objective->terms.size(); i += 2)
    search.brancher.set_phase(target(Handle(objective->terms[i + 1])), objective->terms[i] < 0);
  return true;
}

Target Solver::target(Handle x) {
  if (engine.refuted()) return {};
  if (x >= loader.model.size()) return sums_.at(x - loader.model.size());
  if (engine.level() > 0 && loader.find_literal(x) == kNoLit && !loader.find_view(x)) {
    const Bounds bounds = loader.bounds(x);
    if (bounds.low < bounds.high) search.reset();
  }
  return loader.target(x);
}

std::vector<Int> Solver::values() const {
  std::vector<Int> values(loader.model.size());
  for (Handle x = 0; x < values.size(); ++x) values[x] = loader.value(x);
  return values;
}

// Decides the values from the root, and does not backtrack. False if the root is not consistent.
bool Solver::assign(std::span<const Handle> handles, std::span<const Int> values,
                    size_t most_conflicts) {
  search.reset();
  std::vector<Target> targets;
  targets.reserve(handles.size());
  for (Handle x : handles) targets.push_back(target(x));
  if (engine.propagate() != Engine::Outcome::kFixpoint) return false;
  for (size_t i = 0; i < targets.size() && !engine.tick(2); ++i) {
    const Target& x = targets[i];
    const uint32_t before = engine.level();
    while (!x.fixed(engine) && x.min(engine) <= values[i] && values[i] <= x.max(engine)) {
      engine.decide(x.toward(engine, values[i]));
      if (engine.propagate() == Engine::Outcome::kFixpoint) continue;
      engine.backtrack(before);
      if (most_conflicts-- == 0) return true;
      break;
    }
  }
  return true;
}

void Solver::follow(std::span<const Handle> handles, std::span<const Int> values) {
  if (assign(handles, values, kMostConflictsInAGuide)) search.brancher.follow_assignment();
  engine.backtrack(0);
  for (size_t i = 0; i < handles.size(); ++i) search.brancher.guide(target(handles[i]), values[i]);
}

Region Solver::neighbourhood(std::span<const Handle> handles, std::span<const Int> values,
                             size_t most_conflicts) {
  assign(handles, values, most_conflicts);
  Region region;
  region.bounds.resize(loader.model.size(), {1, 0});
  for (Handle x = 0; x < loader.model.size() && !engine.refuted(); ++x) {
    const Bounds own = region.bounds[x] = loader.bounds(x);
    region.open += own.low < own.high && !loader.model.is_view(x);
  }
  engine.tick(loader.model.size());
  engine.backtrack(0);
  return region;
}

Handle Solver::add_sum(flat::Numbers pairs, Int low, Int high) {
  search.reset();
  std::vector<Term> terms;
  for (size_t i = 0; i < pairs.size(); i += 2) {
    const Target x = target(Handle(pairs[i + 1]));
    terms.push_back(
        {pairs[i], x.upper == kNoLit ? x.view : engine.as_view(x.upper) + x.view.offset});
  }
  const View total = engine.integer({{low, high}});
  terms.push_back({-1, total});
  engine.sum_at_most(terms, 0);
  sums_.push_back({total});
  return Handle(loader.model.size() + sums_.size() - 1);
}

}  // namespace ariane::lcg
