#include "lcg/propagators/operation.hpp"

namespace ariane::lcg {

Operation::Operation(Engine& e, View x, View y, View z, Narrow narrow)
    : sides_{x, -x, y, -y, z, -z}, narrow_(narrow) {
  for (const View side : sides_) e.on_min(side, *this);
}

std::optional<Operation::Minima> Operation::narrowed(const Minima& m) const {
  const Box box = narrow_({{m[0], -m[1]}, {m[2], -m[3]}, {m[4], -m[5]}});
  if (box.empty()) return {};
  return Minima{box.x.low, -box.x.high, box.y.low, -box.y.high, box.z.low, -box.z.high};
}

// One bound at a time, so that each follows from the box of its own moment.
bool Operation::propagate(Engine& e) {
  e.tick(12);
  Minima minima;
  for (size_t i = 0; i < kSides; ++i) minima[i] = e.min(sides_[i]);
  const std::optional<Minima> after = narrowed(minima);
  if (!after) return e.post_lazily(kFalseLit, *this, kSides);
  for (size_t i = kSides; i--;) {
    if ((*after)[i] <= minima[i]) continue;
    return e.post_lazily(at_least(sides_[i], fd::narrow((*after)[i])), *this, i);
  }
  return true;
}

void Operation::explain(const Engine& e, const Inference& inference, Atoms& reason) {
  constexpr int kBisections = 5;
  const size_t raised = inference.data;
  Minima minima;
  for (size_t i = 0; i < kSides; ++i) minima[i] = e.min_at(sides_[i], inference.when);
  const auto loosen = [&](size_t i, Wide bound) {
    Minima looser = minima;
    looser[i] = bound;
    const std::optional<Minima> after = narrowed(looser);
    const bool follows =
        !after ||
        (raised < kSides && (*after)[raised] >= inference.fact.bound + sides_[raised].offset);
    if (follows) minima[i] = bound;
    return follows;
  };
  for (size_t step = 0; step < kSides; ++step) {
    const size_t i = (raised / 2 * 2 + step) % kSides;
    if (minima[i] > e.root_min(sides_[i])) loosen(i, e.root_min(sides_[i]));
  }
  for (size_t i = 0; i < kSides; ++i) {
    Wide too_low = e.root_min(sides_[i]);
    if (minima[i] <= too_low) continue;
    for (int step = 0; step < kBisections && minima[i] - too_low > 1; ++step) {
      const Wide bound = step ? too_low + (minima[i] - too_low) / 2 : minima[i] - 1;
      if (loosen(i, bound)) continue;
      too_low = bound;
    }
    reason.push_back(at_least(sides_[i], Int(minima[i])));
  }
}

}  // namespace ariane::lcg
