// Bounds for z = x ∘ y, from a function that narrows a box. The same function finds the reasons:
// each bound is loosened for as long as the inference still follows.
#pragma once

#include <array>

#include "fd/ranges.hpp"
#include "lcg/engine.hpp"

namespace ariane::lcg {

using fd::Box;
using fd::Range;

class Operation final : public Propagator {
 public:
  // It keeps every solution in the box, and empties a single point that is none.
  using Narrow = Box (*)(Box);

  Operation(Engine& e, View x, View y, View z, Narrow narrow);

  bool propagate(Engine& e) override;
  void explain(const Engine& e, const Inference& inference, Atoms& reason) override;

 private:
  static constexpr size_t kSides = 6;
  using Minima = std::array<Wide, kSides>;

  // Empty if the box is.
  std::optional<Minima> narrowed(const Minima& minima) const;

  std::array<View, kSides> sides_;
  Narrow narrow_;
};

}  // namespace ariane::lcg
