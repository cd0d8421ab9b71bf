// Modules and predicates, and the lifetime of their compiled code.
//
// A call is bound to its definition when its clause is compiled, on first use. Whatever could
// change such a binding retires all code, which is freed once no stack refers to it.
#pragma once

#include <list>
#include <map>
#include <string>
#include <unordered_map>

#include "prolog/atoms.hpp"
#include "prolog/clauses.hpp"

namespace ariane::prolog {

constexpr size_t kMaxPredicateArity = 1024;

struct Module {
  Word name;
  // A shipped library: it does not inherit from `user`, and tracers do not enter it.
  bool is_library = false;
  // Whether a call to one of its predicates is an inference.
  bool is_counted = true;
  WordMap<Predicate*> predicates;
};

struct Predicate {
  // Its compiled code, or `stub`.
  const Instr* entry = &stub;
  Module* module = nullptr;
  Word functor = 0;
  size_t arity = 0;

  Native native = nullptr;
  Builtin::Kind kind = Builtin::kCalled;
  // The host's number for its definition, or for what `native` falls back on.
  int foreign = -1;

  bool defined = false, dynamic = false, discontiguous = false, multifile = false, tabled = false;
  // Declared by det/1, and by `dynamic ... as incremental`.
  bool det = false, incremental = false;
  // It has been defined, imported or compiled into a call. Any other entry goes with its name.
  bool is_lasting = false;
  // A built-in that no module may define again.
  bool reserved = false;
  // A built-in that is part of the machinery, or that the compiler may put inline.
  bool is_free = false;
  // Some code or cache depends on what this name means here.
  bool referenced = false;
  std::string meta;
  Predicate* imported = nullptr;
  Predicate* definition = nullptr;
  uint64_t definition_epoch = 0;

  ClauseList clauses;
  std::unique_ptr<Code> code;
  Instr stub;
  // `execute` of this predicate.
  Instr restart;

  bool is_counted() const { return !is_free && module->is_counted; }

  bool qualifies(size_t argument) const {
    if (argument >= meta.size()) return false;
    const char mode = meta[argument];
    return (mode >= '/' && mode <= ':') || mode == '^';  // the digits lie between these two
  }
};

class Database {
 public:
  Database();

  Module& module(Word name);
  // The entry for a name in one module, made if need be.
  Predicate& entry(Module& module, Word functor) {
    Predicate** found = module.predicates.find(functor);
    return found ? **found : create(module, functor);
  }
  // What a call to the entry runs: its own definition, an import, `user`'s or `system`'s; or null.
  Predicate* resolve(Predicate& entry) {
    if (entry.definition_epoch == epoch_) return entry.definition;
    entry.definition_epoch = epoch_;
    return entry.definition = search(entry, true);
  }
  // The same, for a question that no code will depend on.
  Predicate* find(Predicate& entry) { return search(entry, false); }

  void define(Predicate& predicate);
  void define_native(Predicate& predicate, Native function, Builtin::Kind kind);
  void set_meta(Predicate& predicate, std::string meta);
  void make_dynamic(Predicate& predicate);
  // Sets `tabled`, `det` or `incremental`, for which each call goes through `Machine::enter`.
  void set_wrapper(Predicate& predicate, bool Predicate::* flag, bool value);
  void import(Predicate& into, Predicate& from);
  void wipe(Predicate& predicate);
  void forget_source(int source);
  // Takes the definitions of a database whose atoms are numbered as ours.
  void copy_from(Database& other);

  Clause& add(Predicate& predicate, std::unique_ptr<Clause> clause, bool at_end);
  void erase(Predicate& predicate, Clause& clause);
  int64_t reference_to(Predicate& predicate, Clause& clause);
  // Nulls if the clause has been erased.
  std::pair<Predicate*, Clause*> referred_to(int64_t reference) const;

  void note_compiled(Predicate& predicate) { compiled_[hide(&predicate)] = &predicate; }
  void retire_all_code();
  uint32_t intern_site(Site site);
  // The last step of marking: it also drops the entries whose names are left without a mark.
  void mark_atoms(AtomMarks& marks);

  Module *user, *system;
  int64_t generation = 0;
  // The clauses of incremental predicates that came or went since tabling last looked, with their
  // modules. If they get too many, it is only noted that some are lost.
  std::vector<std::pair<Word, Record>> changes;
  bool has_lost_changes = false;
  std::list<Predicate> predicates;
  std::vector<std::unique_ptr<Site>> sites;
  std::vector<std::unique_ptr<Code>> retired;

 private:
  Predicate& create(Module& module, Word functor);
  Predicate* search(Predicate& entry, bool depends);
  void retire_code(Predicate& predicate);
  void meaning_changed(Predicate& predicate);
  void note_change(const Predicate& predicate, const Clause& clause);

  WordMap<std::unique_ptr<Module>> modules_;
  WordMap<Predicate*> compiled_;
  std::map<std::vector<uint16_t>, uint32_t> site_numbers_;
  std::unordered_map<int64_t, std::pair<Predicate*, Clause*>> references_;
  int64_t last_reference_ = 0;
  uint64_t epoch_ = 1;
};

}  // namespace ariane::prolog
