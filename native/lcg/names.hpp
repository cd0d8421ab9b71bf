// What the engine's atoms say of the model's handles: the loader's translation, backwards.
#pragma once

#include <unordered_map>

#include "lcg/loader.hpp"

namespace ariane::lcg {

// `x relation value`; or, if the relation is kBefore, x + value ≤ y.
struct NamedAtom {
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

  // The atom in the model's terms. Empty for an auxiliary variable of the engine's own.
  std::vector<NamedAtom> named_atoms(Atom a) const;
  // The last decision in the model's terms, as an equation where it leaves one value.
  std::vector<NamedAtom> decision() const;
  // Also applies the literals that have yet to move the bounds, so at a conflict it may be empty.
  Intervals domain(Handle x) const;
  // Appends the handles that name what has changed since then. They may repeat.
  void changed(Moment since, std::vector<Handle>& handles) const;
  // The handle that names the same variable as x, or else x.
  Handle representative(Handle x) const;
  bool holds_at_root(Atom a) const { return e_.cause_of(a).lit == kNoLit; }

 private:
  struct Named {
    Handle handle;
    View view;
  };

  const Named* find(Side side) const;
  void read_bound(Atom bound, std::vector<NamedAtom>& named_atoms) const;
  void name_literal(Lit lit, NamedAtom yes, NamedAtom::Relation no);

  const Loader& loader_;
  const Engine& e_;
  std::unordered_map<uint32_t, Named> integers_;
  std::unordered_map<cdcl::Var, Handle> booleans_;
  std::unordered_map<Lit, std::vector<NamedAtom>> literals_;
};

}  // namespace ariane::lcg
