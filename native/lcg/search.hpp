// The main loop: propagate, then learn from a conflict or decide. It runs for a counted amount of
// work, and goes on from there at the next call.
#pragma once

#include "cdcl/restarts.hpp"
#include "lcg/brancher.hpp"
#include "lcg/exchange.hpp"
#include "lcg/observer.hpp"

namespace ariane::lcg {

class Search {
 public:
  enum class Outcome : uint8_t { kSolution, kRefuted, kCore, kPaused, kStopped };

  Search(Engine& engine, uint64_t seed) : brancher(engine, seed), e_(engine) {}

  // After kSolution the engine holds it, until any other call. With an objective, the next must be
  // better. After kCore, `core` has the positions of assumptions that cannot hold together.
  Outcome run(Stop& stop, uint64_t work, const Atoms& assumptions);
  const std::vector<uint32_t>& core() const { return core_; }

  // Goes back to the root, where variables and constraints may be added.
  void reset();
  // From now on, only solutions that cost less are wanted.
  void beat(Int cost);
  std::optional<Int> incumbent_cost() const { return incumbent_cost_; }

  Brancher brancher;
  std::vector<Style> styles{Style{}};  // each restart moves on to the next
  std::optional<View> objective;       // to be minimised
  std::optional<Exchange::Port> port;
  Observer* observer = nullptr;
  // A node is a start from the root, a decision, or what a nogood forces after its backjump.
  uint64_t nodes = 0, restarts = 0, depth = 0;

 private:
  const Style& style() const { return styles[restart_round_ % styles.size()]; }
  Outcome explore(Stop& stop, uint64_t work);
  bool learn();
  bool restart_due() const;
  void restart();
  std::optional<Atom> probe_objective();
  void found();

  Engine& e_;
  Atoms assumptions_;
  std::vector<uint32_t> core_;
  cdcl::Restarts schedule_;
  uint64_t restart_round_ = 0;
  bool has_solution_ = false;
  std::optional<Step> uncounted_ = Step::kStart;  // how the search came to a new node

  std::optional<Int> incumbent_cost_;
  uint64_t probe_step_ = 0, conflicts_at_solution_ = 0;
};

}  // namespace ariane::lcg
