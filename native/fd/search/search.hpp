// Depth-first search with binary branching, branch and bound, and restarts. Its stack is explicit,
// so it pauses at each solution and goes as deep as memory allows.
#pragma once

#include "fd/search/brancher.hpp"

namespace ariane::fd {

using Hints = std::vector<std::pair<View, Int>>;

struct Plan {
  // They must leave no variable unfixed.
  std::vector<Branching> branchings;
  // To be minimised: each solution is better than the last.
  std::optional<View> objective;
  // Restarts may meet a solution again, so they serve one solution or an objective, not a list.
  bool restarts = false;
  std::optional<uint64_t> seed;
  Hints hints;
};

// Hears of each node once it is propagated.
class Observer {
 public:
  static constexpr int64_t kNone = -1;

  virtual ~Observer() = default;
  // A root has no branch. `before` marks the store as the node found it. Returns the node's number,
  // or kNone to hear no more.
  virtual int64_t node(int64_t parent, const Branch* branch, const Store::Mark& before,
                       Propagation outcome) = 0;
  virtual void solution(int64_t node) = 0;
};

class Search {
 public:
  enum class Outcome : uint8_t { kSolution, kExhausted, kStopped, kPaused };

  // The store is at a fixpoint, or has failed. The search leaves it changed: mark it beforehand to
  // use it again.
  Search(Store& store, Plan plan, Observer* observer = nullptr);

  // On kSolution the store holds it. Only kSolution and kPaused may be followed by another call.
  Outcome next(Stop& stop);

  // Gives up a search without restarts, after kSolution or kPaused. Each call leaves in the store
  // the deepest subtree not yet searched, and returns its share of the values at its branching.
  std::optional<double> retreat();

  // The variables that were branched on to reach the store, some more than once. Propagation
  // derives the other domains from theirs.
  std::vector<uint32_t> branched() const;
  // Call it before `next` if `branched` will be asked for. It costs a few percent.
  void track_branched() { tracks_branched_ = true; }

  // Between calls of `next`: another search has found a solution of this cost, with these values.
  void beat(Int cost, const Hints& hints);

  std::vector<double>& weights() { return brancher_.weights(); }

  // No solution costs less.
  Int bound() const { return best_ ? std::min(*best_, root_bound_) : root_bound_; }

  uint64_t nodes = 0, failures = 0, restarts = 0, depth = 0;
  uint64_t pause_at = UINT64_MAX;        // a number of nodes
  uint64_t pause_at_ticks = UINT64_MAX;  // of the store
  // The search stops once it has failed so often.
  uint64_t failure_limit = UINT64_MAX;

 private:
  struct Choice {
    Store::Mark mark;
    Decision decision;
    Brancher::Cursor cursor;
    uint32_t path_length;
    bool witness;
    int64_t node;
  };

  // A second branch has no choice on the stack. It holds while the `depth` choices above it do.
  struct Refutation {
    uint32_t depth, variable;
  };

  Propagation enter(const Branch* branch, Stop& stop);
  Propagation descend(Decision decision, bool witness, Stop& stop);
  Propagation backtrack(Stop& stop);
  void record_refutation(View x);
  Propagation restart(Stop& stop);
  bool restart_due() const { return restarting_ && failures >= restart_at_; }
  std::optional<Decision> probe_objective();
  void found();

  Store& store_;
  Brancher brancher_;
  const std::optional<View> objective_;
  const bool restarting_;
  Observer* observer_;

  std::vector<Choice> choices_;
  std::vector<Refutation> refutations_;
  std::vector<Branch> path_;  // kept only for restarts
  Brancher::Cursor cursor_;
  int64_t node_ = Observer::kNone;
  uint64_t last_node_ = 0;
  bool started_ = false, bound_improved_ = false, tracks_branched_ = false;
  Propagation resumed_ = Propagation::kFailed;  // which is how a search leaves a solution

  std::optional<Int> best_;
  Int root_bound_ = -kInfinity;
  uint64_t stride_ = 0;
  bool probe_due_ = false;

  uint64_t restart_at_, restart_interval_;
};

}  // namespace ariane::fd
