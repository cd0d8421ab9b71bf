// Is told of a search, node by node. It reads the engine, and changes nothing.
#pragma once

#include "lcg/engine.hpp"

namespace ariane::lcg {

enum class Step : uint8_t { kStart, kDecision, kBackjump };

class Observer {
 public:
  virtual ~Observer() = default;

  // Called before the node is propagated. Except at kStart, the node's literal is the last on the
  // trail.
  virtual void enter(Step step) = 0;
  // While the engine still holds the node. It may come again for the same node.
  virtual void leave() = 0;
  // Engine::conflict_atoms has a conflict, which is about to be analysed.
  virtual void conflict() = 0;
  // Before the backjump. If nothing was learnt, the conflict has refuted the model.
  virtual void learn(std::optional<Engine::Analysis> analysis) = 0;
  virtual void solve() = 0;
};

}  // namespace ariane::lcg
