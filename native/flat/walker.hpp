// Random walks over a model's graph. Each gathers decisions that belong together, for a round of
// large-neighbourhood search to free. They pass through the other variables without counting them.
#pragma once

#include "common/random.hpp"
#include "flat/definitions.hpp"

namespace ariane::flat {

using Handles = std::vector<Handle>;

class Walker {
 public:
  Walker(const Definitions& definitions, Handles decisions);

  // Each gives up to `size` decisions.

  // Those on which the variables of a constraint depend.
  Handles support(uint32_t constraint, size_t size, Stop& stop);
  // Those of constraints taken at random.
  Handles scattered_constraints(size_t size, uint64_t seed, Stop& stop);
  // Breadth first from the given variables, or from any.
  Handles near_variables(const Handles& from, size_t size, uint64_t seed, Stop& stop);
  // Whole constraints, each sharing a variable with one before it.
  Handles near_constraints(const Handles& from, size_t size, uint64_t seed, Stop& stop);

  Handles all_but(const Handles& free);

 private:
  void begin(size_t size, uint64_t seed, Stop& stop);
  bool is_full() const { return found_.size() >= size_; }
  bool visit(Handle x);
  void open(uint32_t constraint, bool whole);
  void descend(size_t first);
  bool jump();
  bool links(uint32_t constraint) const;

  const Definitions& definitions_;
  const Graph& graph_;
  Handles decisions_;
  std::vector<bool> decides_;

  // The walk under way.
  size_t size_ = 0;
  Random random_;
  Stop* stop_ = nullptr;
  uint32_t stamp_ = 0;
  std::vector<uint32_t> visits_, openings_;  // by variable and by constraint
  Handles reached_, found_, scope_;
};

}  // namespace ariane::flat
