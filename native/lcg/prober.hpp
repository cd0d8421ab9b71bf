// Probing: tries each literal both ways at the root. A failed literal gives a learnt clause, and
// what both ways imply is true at the root. Each call resumes where the last one stopped.
#pragma once

#include "lcg/engine.hpp"

namespace ariane::lcg {

class Prober {
 public:
  explicit Prober(Engine& engine) : e_(engine) {}

  // Starts and ends at the root. Returns whether it has probed the last literal.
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
