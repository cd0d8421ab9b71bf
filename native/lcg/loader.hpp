// Turns a flat model into variables, clauses and propagators. Each kind of constraint registers its
// encoding in the file of its propagator:
//
//   const Encoding inverse("inverse", [](Loader& l, const flat::Constraint& c) { ... });
#pragma once

#include <map>

#include "flat/model.hpp"
#include "lcg/engine.hpp"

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
  // A literal that is true just when x + gap ≤ y. Asking again, or for the opposite, reuses it.
  Lit precedes(View x, Int gap, View y);

  // The view of a handle, if any constraint has needed one.
  std::optional<View> find_view(Handle x) const;
  Lit find_literal(Handle x) const;
  // The engine's present bounds, for a handle that it may know in either way, or not at all.
  Bounds bounds(Handle x) const;

  Engine& engine;
  const flat::Model& model;

 private:
  // classes.cpp: handles that equations make views of one another.
  View root_of(Handle x);
  View settled_root(Handle x) const;
  bool merge(View x, View y);
  void narrow(View x, const Intervals& set);
  bool absorb(const flat::Constraint& c);

  // loader.cpp
  bool post_all(const flat::Constraints& constraints, Phase phase, const std::vector<bool>& done);
  bool bind(const flat::Constraint& c);
  bool bind(Handle x, Lit lit);
  bool is_binary(uint32_t root) const;
  const Intervals& domain_of(uint32_t root) const;
  View make_view(uint32_t root);

  struct Class {
    View parent;  // itself for a root
    View view{kNoSide, 0};
    Lit upper = kNoLit;  // of a root with two neighbouring values: that it has the greater
    uint32_t narrowed = ~uint32_t{0};
  };
  std::vector<Class> classes_;
  std::deque<Intervals> narrowed_;
  std::map<Int, View> ends_;
  std::map<std::tuple<Side, Side, Int>, Lit> orders_;
  std::vector<uint8_t> simple_kinds_;
};

}  // namespace ariane::lcg
