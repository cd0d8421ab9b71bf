// Probing: tries each literal both ways at the root. A way that fails teaches a clause, and what
// both ways imply holds anyway. It goes on from where its last work ran out.
#pragma once

#include "lcg/engine.hpp"

namespace ariane::lcg {

class Prober {
 public:
  explicit Prober(Engine& engine) : e_(engine) {}

  // From the root, to the root. Whether it has come to the end of the literals.
  bool run(uint64_t work);

 private:
  bool propagate_and_learn();
  bool try_literal(Lit lit);
  void probe(Lit lit);

  Engine& e_;
  cdcl::Var next_ = 0;
  Atoms first_, common_;
};

}  // namespace ariane::lcg
