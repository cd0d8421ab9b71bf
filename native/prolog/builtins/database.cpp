// Adding, finding and removing clauses.
#include "prolog/errors.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;

Word reference(Machine& m, Predicate& predicate, Clause& clause) {
  return m.make("$clause", {make_int(m.database.reference_to(predicate, clause))});
}

std::pair<Predicate*, Clause*> referred_to(Machine& m, Word term) {
  term = deref(term);
  if (!has_functor(term, m.intern("$clause"), 1)) type_error(m, "db_reference", term);
  return m.database.referred_to(integer_argument(m, argument(term, 0)));
}

template <bool kAtEnd, bool kWithReference>
bool add(Machine& m, Word* args) {
  if (kWithReference && !is_var(deref(args[1]))) {
    throw_error(m, m.make("uninstantiation_error", {args[1]}));
  }
  Predicate* owner;
  Clause& clause = m.add_clause(args[0], m.database.user, kAtEnd, false, &owner);
  return !kWithReference || m.unify(args[1], reference(m, *owner, clause));
}

// The registers of a search through clauses. A reference of `[]` is not wanted.
enum Register { kHead, kBody, kReference, kPredicate, kFirst, kSecond, kGeneration, kRegisters };

bool unify_clause(Machine& m, const Predicate& predicate, const Clause& clause, Word head,
                  Word body) {
  if (is_compound(head) && functor_of(head) == predicate.functor &&
      clause.is_all_keys(predicate.arity)) {
    for (size_t i = 0; i < predicate.arity; ++i) {
      if (!m.unify(arguments(head)[i], clause.keys[i])) return false;
    }
    return m.unify(body, atom::kTrue);
  }
  const Word term = instantiate(m, clause.term);
  if (!clause.is_rule) return m.unify(head, term) && m.unify(body, atom::kTrue);
  Word goals = argument(term, 1);
  if (clause.module != predicate.module->name) goals = m.make(atom::kColon, {clause.module, goals});
  return m.unify(head, argument(term, 0)) && m.unify(body, goals);
}

template <bool kErases>
bool redo_search(Machine& m, Word* args);

template <bool kErases>
bool search(Machine& m, Word* args, Cursor cursor, const Probe& probe, bool redone) {
  Predicate& predicate = *reveal<Predicate>(args[kPredicate]);
  Clause& clause = predicate.clauses.take(cursor, probe);
  if (!cursor.done()) {
    args[kFirst] = hide(cursor.first), args[kSecond] = hide(cursor.second);
    args[kGeneration] = make_int(cursor.generation);
    m.push_redo(redo_search<kErases>, kRegisters);
    if (!redone) m.guard_clauses(predicate.clauses);
  }
  const bool matches = unify_clause(m, predicate, clause, args[kHead], args[kBody]) &&
                       (args[kReference] == atom::kNil ||
                        m.unify(args[kReference], reference(m, predicate, clause)));
  if (matches && kErases && clause.death == Clause::kAlive) m.database.erase(predicate, clause);
  if (redone && cursor.done()) m.drop_guard();
  return matches;
}

template <bool kErases>
bool redo_search(Machine& m, Word* args) {
  const Cursor cursor{reveal<Link>(args[kFirst]), reveal<Link>(args[kSecond]),
                      int_value(args[kGeneration])};
  return search<kErases>(m, args, cursor, Probe(args[kHead]), true);
}

template <bool kErases>
bool begin_search(Machine& m, Word* args, Predicate& predicate) {
  args[kPredicate] = hide(&predicate);
  const Probe probe(args[kHead]);
  const Cursor cursor = predicate.clauses.select(probe, m.database.generation);
  return !cursor.done() && search<kErases>(m, args, cursor, probe, false);
}

// Leaves the head without its module.
Predicate& entry_for(Machine& m, Word& head, Module* module) {
  head = m.strip_module(head, module);
  if (!is_callable(head)) type_error(m, "callable", head);
  if (has_functor(head, atom::kColon, 2)) type_error(m, "module", argument(head, 0));
  return m.database.entry(*module, functor_of(head));
}

template <bool kTellsTables>
bool clause3(Machine& m, Word* args) {
  if (args[kReference] != atom::kNil && !is_var(deref(args[kReference]))) {
    const auto [predicate, clause] = referred_to(m, args[kReference]);
    Module* module = m.database.user;
    return clause &&
           unify_clause(m, *predicate, *clause, m.strip_module(args[kHead], module), args[kBody]);
  }
  Predicate* predicate = m.find_definition(entry_for(m, args[kHead], m.database.user), 3);
  if (!predicate) return false;
  if (predicate->native || (predicate->module == m.database.system && !predicate->dynamic)) {
    permission_error(m, "access", "private_procedure", indicator(m, *predicate));
  }
  if (kTellsTables && predicate->incremental) {
    args[kHead] = m.make(atom::kColon, {predicate->module->name, args[kHead]});
    return m.continue_with(m.predicate("tabling", "incremental_clause", 3)), true;
  }
  return begin_search<false>(m, args, *predicate);
}

bool clause2(Machine& m, Word* args) {
  return args[kReference] = atom::kNil, clause3<true>(m, args);
}

bool retract(Machine& m, Word* args) {
  Module* module = m.database.user;
  const Word term = m.strip_module(args[0], module);
  const bool is_rule = has_functor(term, atom::kNeck, 2);
  args[kHead] = is_rule ? argument(term, 0) : term;
  args[kBody] = is_rule ? argument(term, 1) : atom::kTrue;
  args[kReference] = atom::kNil;
  Predicate* predicate = m.database.resolve(entry_for(m, args[kHead], module));
  if (!predicate) return false;
  if (!predicate->dynamic) {
    if (!predicate->native && !predicate->clauses.size()) return false;
    permission_error(m, "modify", "static_procedure", indicator(m, *predicate));
  }
  return begin_search<true>(m, args, *predicate);
}

bool retractall(Machine& m, Word* args) {
  Word head = args[0];
  Predicate& entry = entry_for(m, head, m.database.user);
  Predicate* predicate = m.database.resolve(entry);
  if (!predicate || !predicate->dynamic) {
    m.check_modifiable(entry);
    if (entry.clauses.size())
      permission_error(m, "modify", "static_procedure", indicator(m, entry));
    return m.database.make_dynamic(entry), true;
  }
  const Probe probe(head);
  for (Cursor cursor = predicate->clauses.select(probe, m.database.generation); !cursor.done();) {
    Clause& clause = predicate->clauses.take(cursor, probe);
    Word* const heap_top = m.heap_top;
    const Word term = instantiate(m, clause.term);
    if (const Store::Trial trial(m); m.unify(head, clause.is_rule ? argument(term, 0) : term)) {
      m.database.erase(*predicate, clause);
    }
    m.heap_top = heap_top;
  }
  return true;
}

bool erase(Machine& m, Word* args) {
  const auto [predicate, clause] = referred_to(m, args[0]);
  if (!clause) existence_error(m, "db_reference", args[0]);
  if (!predicate->dynamic)
    permission_error(m, "clause", "static_procedure", indicator(m, *predicate));
  return m.database.erase(*predicate, *clause), true;
}

// '$clause_place'(Reference, Module, Source, Line); it fails if the clause has been erased.
bool clause_place(Machine& m, Word* args) {
  const auto [predicate, clause] = referred_to(m, args[0]);
  return clause && m.unify(args[1], predicate->module->name) &&
         m.unify(args[2], make_int(clause->source)) && m.unify(args[3], make_int(clause->line));
}

// '$abolish'(Head)
bool abolish(Machine& m, Word* args) {
  Predicate& entry = entry_for(m, args[0], m.database.user);
  m.check_modifiable(entry);
  return m.database.wipe(entry), true;
}

const Builtins table{
    {"assert", 1, add<true, false>, kCalled, ":"},
    {"assertz", 1, add<true, false>, kCalled, ":"},
    {"asserta", 1, add<false, false>, kCalled, ":"},
    {"assert", 2, add<true, true>, kCalled, ":-"},
    {"assertz", 2, add<true, true>, kCalled, ":-"},
    {"asserta", 2, add<false, true>, kCalled, ":-"},
    {"clause", 2, clause2, kCalled, ":?"},
    {"clause", 3, clause3<true>, kCalled, ":?-"},
    {"$untracked_clause", 3, clause3<false>, kCalled},
    {"retract", 1, retract, kCalled, ":"},
    {"retractall", 1, retractall, kCalled, ":"},
    {"erase", 1, erase, kCalled},
    {"$clause_place", 4, clause_place, kCalled},
    {"$abolish", 1, abolish, kCalled},

};

}  // namespace

}  // namespace ariane::prolog
