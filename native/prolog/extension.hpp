// How other native code joins the machine: built-in predicates, and state of its own.
#pragma once

#include <functional>
#include <initializer_list>
#include <vector>

#include "prolog/term.hpp"

namespace ariane::prolog {

class AtomMarks;
class Machine;

// `args` are not dereferenced. No garbage is collected while a native predicate runs, unless it
// runs a query. It may fail with bindings half made.
using Native = bool (*)(Machine& m, Word* args);

struct Builtin {
  enum Kind {
    kInline,  // Deterministic: runs in the middle of its caller's clause.
    kTest,    // The same, and binds nothing: as a condition it needs no choice point.
    kCalled,  // Called like any predicate, so it may use `push_redo`, `continue_with` and the host.
  };

  const char* name;
  unsigned arity;
  Native function;
  Kind kind = kInline;
  // A character for each argument; any of `0123456789:^/` has it qualified by the caller's module.
  const char* meta = "";
};

// Declares built-ins of the module `system`, for every machine:
//
//   const Builtins table{{"succ", 2, successor}, {"between", 3, between, Builtin::kCalled}};
struct Builtins {
  Builtins(std::initializer_list<Builtin> more) { all().insert(all().end(), more); }

  static std::vector<Builtin>& all() {
    static std::vector<Builtin> builtins;
    return builtins;
  }
};

// State that belongs to one machine; see `Machine::extension`. A copy of an engine starts without.
class alignas(Word) Extension {
 public:
  virtual ~Extension() = default;

  // Backtracking has reached an entry made by `Store::trail_undo`. Must not touch the machine.
  virtual void undo(Word /*data*/) {}
  // A cut has left this entry behind an older one with no choice point between them. Return true
  // if undoing the older one is enough, and this one is dropped.
  virtual bool forget(Word /*data*/) { return false; }
  // Shows the collector each term held. It is called twice, and the second visit moves the terms.
  virtual void roots(const std::function<void(Word&)>& /*visit*/) {}
  // Shows the collector the atoms held outside those terms.
  virtual void mark_atoms(AtomMarks& /*marks*/) {}
  // An exception, or the end of a query, has removed every choice point newer than `choice`.
  virtual void unwound(const void* /*choice*/) {}
  // Whether it holds addresses of compiled code, none of which may then be freed.
  virtual bool holds_code() const { return false; }

 private:
  friend class Store;
  friend class Collector;

  std::vector<const Word*> trail_entries_;
};

}  // namespace ariane::prolog
