// The events of a search that are reported to Python. Literals have the user's numbers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ariane::sat {

class Observer {
 public:
  using Literals = std::vector<int32_t>;

  virtual ~Observer() = default;

  // `literal` was decided, opening `level`, or a learnt clause `forced` it there. The root has 0.
  virtual void node(uint32_t level, int32_t literal, bool forced, const Literals& implied) = 0;
  // The last node falsified `clause`; the search learns and goes back to level `backjump`.
  virtual void conflict(const Literals& clause, const Literals& learnt, uint32_t backjump) = 0;
  // The last node has no solution, for a reason that is no single clause.
  virtual void refuted() = 0;
  // The next lines of the DRAT proof.
  virtual void proof(const std::string& lines) = 0;

  bool wants_tree = false, wants_proof = false;
};

}  // namespace ariane::sat
