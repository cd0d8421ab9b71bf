// Tells the variables that a search decides from those that follow from others: the result of a
// function, the truth of a condition, the total of a sum, or a slack that the objective keeps
// tight. This is a guess at the modeller's intent. It guides searches, and no answer rests on it.
#pragma once

#include "flat/graph.hpp"

namespace ariane::flat {

inline constexpr uint32_t kUndefined = ~uint32_t{0};

struct Definitions {
  // `searched` are handles that the model asks to branch on. Sums leave them undefined.
  Definitions(const Graph& graph, std::span<const Handle> searched, Stop& stop);

  const Graph& graph;
  std::vector<uint32_t> by;  // by variable: the constraint that defines it, or kUndefined
  // By variable: the value that a slack takes if it can, -1 for its least and 1 for its greatest.
  // It is 0 for other variables.
  std::vector<int8_t> rest;
  std::vector<uint32_t> order;  // the constraints that define, each after those that it reads
};

}  // namespace ariane::flat
