// Lazy clause generation (Ohrimenko, Stuckey and Codish, 2009; Feydy and Stuckey, 2009): integer
// variables and explained propagators on top of the CDCL core.
//
// Each change of a bound is an event. Every event has a literal on the core's trail: the one that
// means exactly that bound if there is one, and otherwise a transient literal that no clause ever
// holds. One trail thus orders all facts, and a bound gets a lasting literal only when a learnt
// clause or a decision names it.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <utility>

#include "cdcl/core.hpp"
#include "common/stop.hpp"
#include "lcg/propagator.hpp"

namespace ariane::lcg {

// Atoms that are true, as a vector or in braces.
struct Premises : std::span<const Atom> {
  Premises() = default;
  Premises(std::span<const Atom> atoms) : span(atoms) {}
  Premises(std::span<Atom> atoms) : span(atoms) {}
  Premises(const Atoms& atoms) : span(atoms) {}
  Premises(std::initializer_list<Atom> atoms) : span(atoms.begin(), atoms.size()) {}
};

struct Term {
  Int coefficient;
  View view;
};

// Hears of every inference and every learnt clause. A failure concludes kFalseLit.
class Auditor {
 public:
  virtual ~Auditor() = default;
  virtual void check(Premises reason, Atom fact) = 0;
};

class Engine : public cdcl::Core {
 public:
  static constexpr int32_t kNoTag = -1;

  Engine();
  ~Engine();

  // ---- Building, at the root only. ----

  Lit boolean();
  // The domain is not empty, and lies within ±fd::kLargest.
  View integer(const Intervals& domain);
  View constant(Int value);
  View as_view(Lit lit);
  // Removes values from the declared domain without making literals. If x has literals already, it
  // does nothing and returns false.
  bool restrict_domain(View x, const Intervals& set);
  // [x = value], made if need be. Use it only for domains small enough to list.
  Lit equals(View x, Int value);

  // At least one of the atoms holds. Bounds get literals.
  void clause(Premises atoms);
  void clause(Lits lits);
  void clause(std::initializer_list<Atom> atoms) { clause(Premises(atoms)); }
  // x + gap ≤ y, whenever the condition holds.
  void precedence(View x, Int gap, View y, Lit condition = kTrueLit);
  // Σ terms ≤ limit, whenever the condition holds. Views may repeat. The coefficients add up to no
  // more than fd::kLargest. Posts a clause or a precedence where that says the same.
  void sum_at_most(std::span<const Term> terms, Wide limit, Lit condition = kTrueLit);
  void at_most_one(Lits lits);

  // The new propagator is queued. Its constructor gets the engine first, and subscribes.
  template <class P, class... Arguments>
  P& add(Priority priority, Arguments&&... arguments) {
    auto made = std::make_unique<P>(*this, std::forward<Arguments>(arguments)...);
    P& propagator = *made;
    adopt(std::move(made), priority);
    return propagator;
  }
  void on_min(View x, Propagator& p, int32_t tag = kNoTag);
  void on_max(View x, Propagator& p, int32_t tag = kNoTag) { on_min(-x, p, tag); }
  void on_bounds(View x, Propagator& p, int32_t tag = kNoTag) {
    on_min(x, p, tag), on_max(x, p, tag);
  }
  // Also notifies p just before a decision on x. If `notify` then asks to be queued, p must go on
  // to narrow a domain, and the decision is chosen afresh.
  void on_choice(View x, Propagator& p, int32_t tag);
  void on_true(Lit lit, Propagator& p, int32_t tag = kNoTag);

  // No solution is left. Building may go on, to no effect.
  bool refuted() const { return refuted_; }
  void refute() { refuted_ = true; }

  // ---- Reading. ----

  Int min(View x) const { return lower_[x.literal] + x.offset; }
  Int max(View x) const { return x.offset - lower_[x.literal ^ 1]; }
  bool fixed(View x) const { return lower_[x.literal] == -lower_[x.literal ^ 1]; }
  bool is_true(Atom a) const {
    return a.is_literal() ? value(a.literal()) == cdcl::kTrue : lower_[a.side] >= a.bound;
  }
  bool is_false(Atom a) const { return is_true(~a); }
  // The present bounds as atoms, for reasons. Those that hold at the root cost next to nothing.
  Atom min_atom(View x) const { return {x.literal, lower_[x.literal]}; }
  Atom max_atom(View x) const { return min_atom(-x); }

  bool is_true_at_root(Lit lit) const { return is_true(lit) && level_of(lit) == 0; }
  Int root_min(View x) const { return root_[x.literal] + x.offset; }
  Int root_max(View x) const { return x.offset - root_[x.literal ^ 1]; }
  // The values that bounds, declared holes and false equality literals leave; and their number.
  Intervals domain(View x) const;
  uint64_t size(View x) const;
  // [x = value] if that literal exists or is trivial, and otherwise kNoLit.
  Lit find_equals(View x, Int value) const;
  bool has_equalities(View x) const { return !integers_[x.variable()].equalities.empty(); }
  // Calls visit(value, literal) for those that exist, ascending if the view is not negated.
  template <class Visit>
  void for_each_equality(View x, Visit visit) const {
    for (const ValueLiteral& entry : integers_[x.variable()].equalities)
      visit(x.outer(entry.value), entry.lit);
  }
  // Whether the variable is a 0-1 view of a literal, so that its bounds are that literal.
  bool is_boolean(View x) const { return booleans_[x.variable()] != kNoLit; }

  Moment now() const { return {uint32_t(trail_.size()), uint32_t(events_.size())}; }
  Int min_at(View x, Moment when) const;
  Int max_at(View x, Moment when) const { return -min_at(-x, when); }
  bool was_true(Atom a, Moment when) const;
  // The literals set and the sides raised since a moment. The root renumbers its moments.
  template <class VisitLiteral, class VisitSide>
  void for_each_change(Moment since, VisitLiteral visit_literal, VisitSide visit_side) const {
    for (size_t at = since.literals; at < trail_.size(); ++at) visit_literal(trail_[at]);
    for (size_t at = since.events; at < events_.size(); ++at) visit_side(events_[at].side);
  }
  // During `explain`: whether the nogood being built has this true atom already.
  bool is_in_nogood(Atom a) const;

  // ---- Inferring. Each returns false on a conflict. ----

  // A bound takes effect at once. What a literal says of bounds, and what follows by clauses, takes
  // effect after the propagator has returned.
  bool post(Atom fact, Premises reason);
  // The reason is left to by.explain, which may be called at once.
  bool post_lazily(Atom fact, Propagator& by, uint64_t data) {
    return is_true(fact) || infer({fact, data, now(), &by});
  }
  bool fail(Premises reason);

  // The literal of a true, false or open atom, made if need be, at any level.
  Lit literal(Atom a);

  // Sets a cell that going back restores. It must stay at its address.
  void set(Int& cell, Int value) {
    if (level() > 0) cells_.push_back({&cell, cell});
    cell = value;
  }
  void schedule(Propagator& p);
  // Counts work, in steps of a few nanoseconds. If it returns true, the search must stop: return
  // true from `propagate`, which will be called again.
  bool tick(uint64_t steps) { return ticks_ += steps, must_stop(); }

  // ---- Searching. ----

  enum class Outcome : uint8_t { kFixpoint, kConflict, kStopped, kStalled };

  // Sets the stop hook for the calls that follow.
  void set_stop(Stop& stop) { stop_ = &stop; }
  bool must_stop() { return stop_->tick(int64_t(ticks_ - std::exchange(charged_ticks_, ticks_))); }
  // A conflict at the root refutes the model. kStalled means that bounds have moved in small steps
  // for too long: go back to the root, and call it again.
  Outcome propagate();
  // Notifies the `on_choice` subscribers. Returns whether any must run before this decision.
  bool propagates_before(Atom decision);
  // Opens a level, on an atom that is not false.
  void decide(Atom a);
  void backtrack(uint32_t target);

  struct Analysis {
    uint32_t glue, backjump;
  };
  // After a conflict: learns a clause, or refutes. `backjump` then acts on it.
  std::optional<Analysis> analyze();
  void backjump(Analysis analysis);
  Lits learnt() const { return learnt_; }
  // The atoms of the last conflict, which cannot all hold.
  const Atoms& conflict_atoms() const { return conflict_atoms_; }
  // The levels of the decisions that lead to a true atom.
  std::vector<uint32_t> decisions_behind(Atom a);
  Lit decision(uint32_t at_level) const { return decisions_[at_level - 1]; }
  // At the root: a clause that follows from the others, and may be forgotten.
  void add_lemma(Premises atoms, uint32_t glue);
  // Forgets learnt clauses if it is time to; at the root, also the literals that none of them has.
  void reduce_if_due();

  // What a literal says of an integer: a bound, or else the literal itself.
  Atom meaning(Lit lit) const {
    return meanings_[lit].side == kNoSide ? lit : Atom(meanings_[lit].side, meanings_[lit].bound);
  }
  uint32_t integers() const { return uint32_t(integers_.size()); }
  uint64_t conflicts() const { return conflicts_; }

  Auditor* auditor = nullptr;
  double activity_decay = 0.95;
  // The activity that a bound in a conflict adds to its integer variable, relative to a literal's.
  double integer_bump = 0;

 private:
  friend class Brancher;
  friend class Precedences;
  friend class Sums;
  friend class Exchange;
  friend class Prober;
  friend class Names;

  using Var = cdcl::Var;
  using Reason = cdcl::Reason;
  static constexpr uint32_t kNone = ~uint32_t{0};

  // Beside the core's reasons: an entry of `inferences_`, or the event that passed a literal.
  static constexpr Reason kInferred = 0b110u << 29, kPassed = 0b111u << 29, kIndex = ~kPassed;

  struct ValueLiteral {
    Int value;
    Lit lit;
  };
  struct Integer {
    std::vector<ValueLiteral> bound_literals;  // [x ≥ value], ascending
    std::vector<ValueLiteral> equalities;      // [x = value], ascending
    uint32_t holes = kNone;                    // its declared domain in `domains_`, if that has any
  };
  struct Meaning {
    Int bound = 0;
    Side side = kNoSide;
    Side view = kNoSide;  // the side of a 0-1 variable that the literal raises
  };
  struct Event {
    Int before;
    Side side;
    uint32_t previous;  // on this side
    Lit lit;
  };
  // Without a propagator, `data` is a range of `stored_`.
  struct Inferred {
    Atom fact;
    uint64_t data;
    Moment when;
    Propagator* by;
  };
  struct Subscription {
    Propagator* propagator;
    int32_t tag;
  };
  struct Frame {
    uint32_t events, inferences, stored, cells, transients;
  };
  // A true atom as the trail has it: the literal that made it true, and how much of it is needed.
  struct Cause {
    Lit lit;
    Atom need;
  };
  enum class Role : uint8_t { kPlain, kLazy, kFree, kTransient, kProxy };

  // variables.cpp
  Var new_variable(Role role);
  View new_integer(Int low, Int high, Lit boolean);
  Int next_declared(Side side, Int bound) const;
  static size_t position_of(const std::vector<ValueLiteral>& entries, Int value);
  Lit find_literal(Side side, Int bound) const;
  Lit make_literal(Side side, Int bound);
  Lit lazy_literal(Atom a);
  void pin(Lit lit);

  // clauses.cpp
  void add_clause(std::vector<Lit>& lits, uint32_t glue);
  void add_clause(Premises atoms, uint32_t glue);
  void free_unused_literals();

  // propagate.cpp
  void adopt(std::unique_ptr<Propagator> made, Priority priority);
  bool infer(const Inferred& inference);
  bool fail_against(Inferred inference, Atom opposite);
  Lit transient();
  void raise(Side side, Int bound, Lit lit);
  bool scan_literal(Lit lit);
  bool scan_event(uint32_t index);
  void wake(const cdcl::Lists<Subscription>::List& subscriptions);
  Propagator* next_propagator(bool costliest_first = false);
  Outcome on_conflict();
  void clear_queues();
  void compact_root_trail();

  // cycles.cpp
  uint32_t event_before(Side side, Moment when) const;
  bool check_for_cycle(uint32_t event);

  // analyze.cpp, minimize.cpp
  Cause cause_of(Atom a) const;
  void explain(const Inferred& inference, Atom need, Atoms& reason);
  void explain(Var var, Atoms& reason);
  uint32_t event_behind(Atom bound) const;
  // The earliest event of a side that satisfies `late`. The predicate must hold for the last event,
  // and for every event after one for which it holds.
  template <class Late>
  uint32_t first_event(Side side, Late late) const {
    uint32_t at = last_event_[side];
    const auto can_step = [&] {
      return events_[at].previous != kNone && late(events_[at].previous, at);
    };
    for (int step = 0; step < 4; ++step, at = events_[at].previous)
      if (!can_step()) return at;
    // Analysis goes down the trail, so it mostly wants an event just before the last it wanted.
    uint32_t& cursor = cursors_[side];
    if (cursor < at && events_[cursor].side == side && events_[cursor].previous != kNone &&
        late(events_[cursor].previous, cursor))
      at = cursor;
    for (; can_step(); at = events_[at].previous) cursor = at;
    return at;
  }
  void require(const Cause& cause);
  void analyze_atom(Atom a);
  void bump(Var var);
  void name_learnt_bounds();
  void audit(const Inferred& inference);
  void minimize();
  bool is_redundant(Var var, int depth);
  bool is_covered(const Cause& cause) const;

  Stop* stop_ = nullptr;
  uint64_t charged_ticks_ = 0, conflicts_ = 0, next_reduce_ = 0, next_freeing_ = 0;
  bool refuted_ = false;

  // By integer variable, and by side.
  std::vector<Integer> integers_;
  std::vector<Lit> booleans_;
  std::vector<Var> proxies_;  // the Boolean that stands for each in the VSIDS order
  std::vector<Intervals> domains_;
  std::vector<Int> lower_, root_;
  std::vector<uint32_t> last_event_;
  mutable std::vector<uint32_t> cursors_;  // where the last long walk through its events ended
  cdcl::Lists<Subscription> side_subscriptions_;
  // By integer; may not reach the last.
  std::vector<std::vector<Subscription>> choice_subscriptions_;

  // By Boolean variable, and by literal.
  std::vector<Role> roles_;
  std::vector<uint32_t> positions_;  // on the trail, once scanned
  std::vector<uint32_t> proxied_;    // the integer behind a proxy
  std::vector<Meaning> meanings_;
  cdcl::Lists<Subscription> literal_subscriptions_;
  std::vector<Var> free_variables_;
  std::vector<Lit> transients_;
  uint32_t used_transients_ = 0;
  size_t lazy_literals_ = 0;

  // The trail beside the core's.
  std::vector<Event> events_;
  std::vector<Inferred> inferences_;
  Atoms stored_;
  std::vector<std::pair<Int*, Int>> cells_;
  // By level: literals made when already true, and so not on the trail.
  std::vector<std::vector<Lit>> late_;
  std::vector<Frame> frames_;
  std::vector<Lit> decisions_;
  size_t scanned_ = 0, scanned_events_ = 0, root_trail_size_ = 0;
  size_t stalls_ = 0;

  std::unique_ptr<class Precedences> precedences_;
  std::unique_ptr<class Sums> sums_;
  std::vector<std::unique_ptr<Propagator>> propagators_;
  std::deque<Propagator*> queues_[4];
  size_t queued_ = 0;

  // Conflict analysis.
  Atoms conflict_atoms_, reasons_;
  std::vector<Atom> needs_;  // by variable, while it is marked
  std::vector<uint64_t> bumped_;
  std::vector<Int> known_;  // by side: the strongest bound in the nogood, during minimisation
  std::vector<Lit> scratch_;
};

}  // namespace ariane::lcg
