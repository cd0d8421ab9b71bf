// One engine with a flat model loaded into it, and its search, addressed by the model's handles.
#pragma once

#include "lcg/loader.hpp"
#include "lcg/prober.hpp"
#include "lcg/search.hpp"

namespace ariane::lcg {

namespace relaxation {
class Relaxation;
}

// Bounds for every handle of a model.
struct Region {
  std::vector<Bounds> bounds;
  size_t open = 0;  // handles that are neither views nor fixed
};

class Solver {
 public:
  struct Options {
    bool optimises = true;
    int relaxation = 0;
    const Region* region = nullptr;
    const flat::Constraints* extra = nullptr;
    Exchange* exchange = nullptr;
  };

  // The model and the options' objects must outlive the solver, except for the region. Call
  // engine.set_stop before any call that may take long.
  Solver(const flat::Model& model, uint64_t seed);
  ~Solver();
  // False if it was stopped, and the solver is then of no use.
  bool load(const Options& options);

  // Also takes the handles that `add_sum` has made. Goes back to the root if the variable is new.
  Target target(Handle x);
  // After a solution.
  std::vector<Int> values() const;

  // Steers the search toward these values, and toward what follows from them.
  void follow(std::span<const Handle> handles, std::span<const Int> values);
  // What propagation leaves once the handles have their values, in this order. A value that
  // conflicts is skipped; after `most_conflicts` of those, the remaining handles stay free.
  Region neighbourhood(std::span<const Handle> handles, std::span<const Int> values,
                       size_t most_conflicts);
  // A new handle that is at least the sum.
  Handle add_sum(flat::Numbers terms, Int low, Int high);

  // The twin has loaded the same model, and holds a solution. Every later inference and learnt
  // clause that rules it out throws std::logic_error.
  void add_witness(const Solver& twin);

  Engine engine;
  Loader loader;
  Search search;
  Prober prober{engine};
  std::unique_ptr<relaxation::Relaxation> relaxation;

 private:
  bool assign(std::span<const Handle> handles, std::span<const Int> values, size_t most_conflicts);

  const uint64_t seed_;
  std::vector<Target> sums_;
  cdcl::Var loaded_variables_ = 0;
  uint32_t loaded_integers_ = 0;
  std::unique_ptr<Auditor> witnesses_;
};

}  // namespace ariane::lcg
