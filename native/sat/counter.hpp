// Counting models without listing them (Bayardo and Pehoushek, 2000; Sang and others, 2004).
// After each decision the rest of the formula falls into components that share no variable. Their
// counts multiply, and each is cached.
//
// A clause-learning solver checks that every branch in a large component has a model, so the count
// never explores a large part without one. All that surrounds a large component is thus
// satisfiable, so an unsatisfiable answer is due to the component alone, which keeps the cache
// right.
#pragma once

#include <optional>

#include "sat/cache.hpp"
#include "sat/solver.hpp"

namespace ariane::sat {

class Counter {
 public:
  Counter(Stop& stop, Observer* observer, uint64_t seed);

  // The assignments to `chosen` that extend to a model. Nothing if stopped. Call it once.
  std::optional<Natural> count(const Cnf& cnf, std::span<const int32_t> chosen);

  // After a stopped `count`: how many assignments are already known to extend to a model.
  Natural at_least() const;

  const Solver& solver() const { return state_; }
  uint64_t cache_hits = 0;

 private:
  struct Component {
    // The number of variables, the variables, then the clauses that have lost a literal.
    std::vector<uint32_t> key;
    Var branch;
    std::span<const Var> variables() const { return {key.data() + 1, key[0]}; }
  };

  struct Frame {
    Component component;
    Lit decision = kNoLit;
    bool second = false;
    bool entered = false;            // `product` and `parts` are those of `decision`
    Natural sum{}, product{};        // of the finished branch, and of this one so far
    std::vector<Component> parts{};  // of this branch, still to count
  };

  bool index_clauses();
  bool enter(Frame& frame);
  bool ask_oracle(const Component& component, Observer* observer);
  void split(Frame& frame);
  Component explore(Var start);
  Var choose_branch(std::span<const Var> variables) const;
  bool is_large(const Component& component) const;

  Stop& stop_;
  Observer* observer_;
  Solver state_;              // only propagates
  Solver oracle_;             // numbers the variables alike
  std::vector<Frame> stack_;  // empty until a first model is known
  std::vector<Lit> decisions_;
  std::vector<bool> chosen_, witness_;
  std::vector<Ref> clauses_;
  Lists<uint32_t> occurrences_;
  std::vector<uint64_t> variable_stamps_, clause_stamps_;
  std::vector<uint32_t> scores_, shortened_;
  std::vector<Var> reached_;
  uint64_t stamp_ = 0;
  Cache cache_;
};

}  // namespace ariane::sat
