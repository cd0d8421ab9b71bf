// What the tracers, which interpret a program, need to know of it.
#include "prolog/errors.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;

Predicate& entry_for(Machine& m, Word& goal) {
  Module* module = m.database.user;
  goal = m.strip_module(goal, module);
  if (!is_callable(goal)) type_error(m, "callable", goal);
  return m.database.entry(*module, functor_of(goal));
}

// '$definition'(Goal, Module, Kind, Modes). Kind is `user`, `library` or `undefined`; Modes has the
// character of each meta-argument and `-` for the others, or is empty.
bool definition(Machine& m, Word* args) {
  Predicate& entry = entry_for(m, args[0]);
  const Predicate* found = m.find_definition(entry, 4);
  const bool is_open = found && !found->native && !found->module->is_library && !found->tabled;
  std::vector<Word> modes;
  for (size_t i = 0; found && i < found->meta.size(); ++i) {
    modes.push_back(found->qualifies(i) ? m.intern(found->meta.substr(i, 1)) : atom::kMinus);
  }
  return m.unify(args[1], (found ? found : &entry)->module->name) &&
         m.unify(args[2], is_open ? atom::kUser : m.intern(found ? "library" : "undefined")) &&
         m.unify(args[3], m.make_list(modes));
}

// '$candidates'(Goal, Clauses): `clause(Number, Head, Module, Body)` for each that indexing leaves.
bool candidates(Machine& m, Word* args) {
  Word goal = args[0];
  Predicate& predicate = entry_for(m, goal);
  const Probe probe(goal);
  Cursor cursor = predicate.clauses.select(probe, m.database.generation);
  std::vector<Word> found;
  while (!cursor.done()) {
    const Clause& clause = predicate.clauses.take(cursor, probe);
    const Word number = make_int(clause.order - predicate.clauses.first()->order + 1);
    const Word term = instantiate(m, clause.term);
    found.push_back(
        m.make("clause", {number, clause.is_rule ? argument(term, 0) : term, clause.module,
                          clause.is_rule ? argument(term, 1) : atom::kTrue}));
  }
  return m.unify(args[1], m.make_list(found));
}

// '$uncounted'(Module): calls to its predicates are not inferences.
bool leave_uncounted(Machine& m, Word* args) {
  m.database.module(atom_argument(m, args[0])).is_counted = false;
  m.database.retire_all_code();
  return true;
}

bool count_inferences(Machine& m, Word* args) {
  m.count_inferences(integer_argument(m, args[0]));
  return true;
}

bool Predicate::* wrapper_argument(Machine& m, Word name) {
  const std::string_view text = m.atoms.text(atom_argument(m, name));
  if (text == "det") return &Predicate::det;
  return text == "tabled" ? &Predicate::tabled : &Predicate::incremental;
}

// '$set_wrapper'(Head, Wrapper, Bool). Wrapper is `det`, `tabled` or `incremental`.
bool set_wrapper(Machine& m, Word* args) {
  Predicate& predicate = entry_for(m, args[0]);
  const auto flag = wrapper_argument(m, args[1]);
  m.check_modifiable(predicate);
  m.database.set_wrapper(predicate, flag, deref(args[2]) == atom::kTrue);
  if (predicate.tabled) m.database.define(predicate);
  return true;
}

// '$predicate'(Head, Definition), of the definition that Head's module sees:
// predicate(Module, Dynamic, Foreign, Multifile, Discontiguous, Tabled, Det, Incremental, Clauses)
bool describe(Machine& m, Word* args) {
  if (Module* module = m.database.user; !is_callable(m.strip_module(args[0], module))) return false;
  const Predicate* p = m.database.find(entry_for(m, args[0]));
  if (!p) return false;
  const auto flag = [](bool value) { return value ? atom::kTrue : atom::kFalse; };
  const Word clauses = make_int(static_cast<int64_t>(p->clauses.size()));
  return m.unify(args[1],
                 m.make("predicate", {p->module->name, flag(p->dynamic), flag(p->native),
                                      flag(p->multifile), flag(p->discontiguous), flag(p->tabled),
                                      flag(p->det), flag(p->incremental), clauses}));
}

const Builtins table{
    {"$definition", 4, definition, kCalled},
    {"$candidates", 2, candidates},
    {"$uncounted", 1, leave_uncounted, kCalled},
    {"$set_wrapper", 3, set_wrapper, kCalled},
    {"$predicate", 2, describe},
    {"$count_inferences", 1, count_inferences, kTest},
};

}  // namespace

}  // namespace ariane::prolog
