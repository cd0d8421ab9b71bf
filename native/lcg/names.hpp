// What the engine's atoms say of the model's handles: the loader's translation, backwards.
#pragma once

#include <unordered_map>

#include "lcg/loader.hpp"

namespace ariane::lcg {

// `x relation value`; or, if the relation is kBefore, x + value ≤ y.
struct Reading {
  enum Relation : uint8_t { kEqual, kNotEqual, kAtMost, kAtLeast, kBefore, kNotBefore };

  Handle x;
  Relation relation;
  Int value;
  Handle y = 0;
};

class Names {
 public:
  // Of the handles that share a variable, the first names it.
  Names(const Loader& loader, std::span<const Handle> handles);

  // None for a helper of the engine's own.
  std::vector<Reading> readings(Atom a) const;
  // Just after a decision: its readings, as equations where it leaves one value.
  std::vector<Reading> decision() const;
  // It heeds the literals that have yet to move the bounds, so at a conflict it may be empty.
  Intervals domain(Handle x) const;
  // Appends the handles that name what has changed since then. They may repeat.
  void changed(Moment since, std::vector<Handle>& handles) const;
  // The handle that names the same variable as x, or else x.
  Handle namesake(Handle x) const;
  bool holds_at_root(Atom a) const { return e_.cause_of(a).lit == kNoLit; }

 private:
  struct Named {
    Handle handle;
    View view;
  };

  const Named* find(Side side) const;
  void read_bound(Atom bound, std::vector<Reading>& readings) const;
  void name_literal(Lit lit, Reading yes, Reading::Relation no);

  const Loader& loader_;
  const Engine& e_;
  std::unordered_map<uint32_t, Named> integers_;
  std::unordered_map<cdcl::Var, Handle> booleans_;
  std::unordered_map<Lit, std::vector<Reading>> literals_;
};

}  // namespace ariane::lcg
