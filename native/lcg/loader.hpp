// Turns a flat model into variables, clauses and propagators. Each kind of constraint registers its
// encoding in the file of its propagator:
//
//   const Encoding inverse("inverse", [](Loader& l, const flat::Constraint& c) { ... });
#pragma once

#include <map>
#include <set>

#include "flat/model.hpp"
#include "lcg/target.hpp"

namespace ariane::lcg {

using flat::Handle;

class Loader;

// Phases run in this order, with propagation between them, so globals see narrowed domains.
enum class Phase : uint8_t { kPlain, kGlobal };

struct Encoding {
  using Post = void (*)(Loader&, const flat::Constraint&);

  Encoding(const char* kind, Post post, Phase phase = Phase::kGlobal) : post(post), phase(phase) {
    all().emplace(kind, *this);
  }
  static std::map<std::string, Encoding>& all();

  Post post;
  Phase phase;
};

// An interval of the model. Where `end` is a variable of its own, other constraints make it
// start + size if the task is present; otherwise that always holds.
struct Task {
  View start, size, end;
  Lit present;
};

struct Bounds {
  Int low, high;
};

// A neighbourhood loads the same model again with most variables fixed, many times a second. So an
// encoding leaves out what is already decided, and costs little when all is.
class Loader {
 public:
  Loader(Engine& engine, const flat::Model& model) : engine(engine), model(model) {}

  // `bounds` narrows every handle, if it is not empty. Returns false if it was stopped.
  bool load(std::span<const Bounds> bounds, const flat::Constraints* extra);

  View view(Handle x);
  Views views(flat::Numbers xs);
  Lit literal(Handle x);
  std::vector<Lit> literals(flat::Numbers xs);
  Target target(Handle x);
  Lit enforcement(const flat::Constraint& c) {
    return c.enforcement == flat::kNoHandle ? kTrueLit : literal(c.enforcement);
  }
  std::vector<Term> terms(flat::Numbers coefficients_and_handles);
  Task task(Int interval);
  std::vector<Task> tasks(flat::Numbers intervals);

  // Σ terms `relation` constant, whenever the condition holds.
  void linear(std::vector<Term> terms, flat::Relation relation, Wide constant,
              Lit condition = kTrueLit);
  void member(View x, const Intervals& set, Lit condition = kTrueLit);
  void exactly_one(Lits lits) { engine.clause(lits), engine.at_most_one(lits); }
  void equivalent(Lit a, Lit b) { engine.clause({negated(a), b}), engine.clause({a, negated(b)}); }
  // A literal that is true just when x + gap ≤ y. Asking again, or for the opposite, reuses it.
  Lit precedes(View x, Int gap, View y);

  // Leaves a job until every constraint has had its turn, when it can see which variables have
  // equality literals. The last job is done first: what uses a result is usually posted after it.
  void defer(std::function<void()> job) { deferred_.push_back(std::move(job)); }

  // The view of a handle, if any constraint has needed one.
  std::optional<View> find_view(Handle x) const;
  Lit find_literal(Handle x) const;
  // The handle's current bounds, whether the engine knows it as a literal, as a view or not at all.
  Bounds bounds(Handle x) const;
  // The value in a solution. A variable that nothing constrains takes its least value.
  Int value(Handle x) const { return find_root(x).negated() ? bounds(x).high : bounds(x).low; }

  Engine& engine;
  const flat::Model& model;
  // The pairs of tasks, as (start, end), that already have an order literal.
  std::set<std::pair<std::pair<View, View>, std::pair<View, View>>> separated;

 private:
  // An equivalence class of handles, in a union-find whose links are views. The fields after
  // `parent` are valid only in a root.
  struct Class {
    View parent;
    Int low = 0, high = 0;
    const Intervals* values = nullptr;  // if it has holes
    View view{kNoSide, 0};
    Lit upper = kNoLit;  // if it is binary: that it has the greater value

    bool is_binary() const { return low + 1 == high && fd::magnitude(low) <= kSmall; }
  };
  static constexpr Int kSmall = Int{1} << 32;

  // classes.cpp
  void declare(std::span<const Bounds> bounds);
  View find_root(Handle x) const;
  View root_of(Handle x);
  bool merge(View x, View y);
  void narrow(View x, const Intervals& set);
  void narrow(Class& root, Int low, Int high);
  Intervals domain_of(const Class& root) const;
  bool absorb(const flat::Constraint& c);

  // loader.cpp, linear.cpp
  bool bind(const flat::Constraint& c);
  void bind(Handle x, Lit lit);
  Lit find_condition(std::vector<Term> terms, flat::Relation relation, Wide constant);

  std::vector<Class> classes_;
  std::deque<Intervals> narrowed_;
  std::vector<std::function<void()>> deferred_;
  std::map<Int, View> ends_;
  std::map<std::tuple<Side, Side, Int>, Lit> orders_;
};

}  // namespace ariane::lcg
