// Making a machine, and adding clauses to it.
#include "prolog/machine.hpp"

#include "prolog/arithmetic.hpp"
#include "prolog/errors.hpp"
#include "prolog/ops.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

Machine::Machine(Host& embedder, size_t limit) : Store(limit), host(embedder) {
  const auto stop = [](Stop reason) {
    Instr made = instruction(Op::stop);
    made.a = reason;
    return made;
  };
  proceed_ = instruction(Op::proceed);
  fail_ = instruction(Op::fail);
  redo_ = instruction(Op::redo);
  catch_ = discard_ = instruction(Op::discard);
  exhausted_ = stop(kExhausted);
  raised_ = stop(kRaised);
  answer_[0].d = Frame::kHeaderWords;
  answer_[1] = stop(kAnswer);
  const Site suspension{{0, 1, 2, 3, 4}, {}, Frame::kHeaderWords + 5, {}};
  resume_[0] = database.sites[database.intern_site(suspension)]->anchor;
  resume_[1] = instruction(Op::resume);

  for (const Builtin& builtin : Builtins::all()) {
    Predicate& predicate = system_predicate(builtin.name, builtin.arity);
    database.define_native(predicate, builtin.function, builtin.kind);
    predicate.meta = builtin.meta;
    predicate.is_free = builtin.kind != Builtin::kCalled;
  }
  declare_evaluables(*this);
  call_ = &system_predicate("call", 1);
  call_body_ = &system_predicate("$call", 3);
  wake_ = &system_predicate("$wake", 1);
  call_collected_ = &system_predicate("$call_collected", 1);
  call_tabled_ = &predicate("tabling", "call_tabled", 1);
  call_incremental_ = &predicate("tabling", "call_incremental", 1);
  const auto record_lack = [this](Record& ball, const char* resource) {
    const Word formal = make("resource_error", {intern(resource)});
    record_term(*this, ball, make("error", {formal, new_variable()}), Keep::kPlain);
  };
  record_lack(overflow_ball, "stack_overflow");
  record_lack(no_memory_ball, "memory");
}

void Machine::copy_from(Machine& other) {
  atoms = other.atoms;
  database.copy_from(other.database);
  evaluables = other.evaluables, arithmetic = other.arithmetic;
  unknown_is_error = other.unknown_is_error;
  occurs_check = other.occurs_check;
  optimise_guards = other.optimise_guards;
  other.globals.each([&](Word name, Word holder) {
    record_term(other, scratch, holder, Keep::kPlain);
    globals[name] = instantiate(*this, scratch);
  });
  freeze_heap();
}

Predicate& Machine::predicate(const char* module, const char* name, size_t arity) {
  return database.entry(database.module(intern(module)), make_functor(intern(name), arity));
}

Word Machine::strip_module(Word term, Module*& module) {
  RepeatAlarm alarm;
  Word name = 0;
  for (term = deref(term); has_functor(term, atom::kColon, 2) && is_atom(argument(term, 0));) {
    if (alarm.rings(term)) representation_error(*this, "acyclic_term");
    name = argument(term, 0);
    term = argument(term, 1);
  }
  if (name && name != module->name) module = &database.module(name);
  return term;
}

namespace {

bool joins_goals(Word term) { return is_struct(term) && is_control(*cells(term)); }

}  // namespace

Word Machine::checked_body(Word body) {
  SmallStack<Word> goals;
  RepeatAlarm alarm;
  bool has_variable = false, acyclic = false;
  for (goals.push(body); !goals.empty();) {
    const Word goal = deref(goals.pop());
    if (joins_goals(goal)) {
      if (!acyclic && alarm.rings(goal) && !(acyclic = !is_cyclic(body))) {
        representation_error(*this, "acyclic_term");
      }
      for (size_t i = arity_of(goal); i-- > 0;) goals.push(arguments(goal)[i]);
    } else if (is_var(goal)) {
      has_variable = true;
    } else if (!is_compound(goal) && !is_atom(goal)) {
      type_error(*this, "callable", body);
    }
  }
  if (!has_variable) return body;
  SmallStack<Word*> places;
  for (places.push(&body); !places.empty();) {
    Word& place = *places.pop();
    const Word goal = deref(place);
    if (is_var(goal)) place = make(atom::kCall, {goal});
    if (!joins_goals(goal)) continue;
    place = new_compound(functor_name(functor_of(goal)), arity_of(goal));
    for (size_t i = 0; i < arity_of(goal); ++i) {
      places.push(&(arguments(place)[i] = arguments(goal)[i]));
    }
  }
  return body;
}

void Machine::check_modifiable(Predicate& predicate) {
  Predicate** builtin = database.system->predicates.find(predicate.functor);
  if (predicate.native || (builtin && (*builtin)->reserved)) {
    permission_error(*this, "modify", "static_procedure", indicator(*this, predicate));
  }
}

Clause& Machine::add_clause(Word term, Module* module, bool at_end, bool consulted,
                            Predicate** owner) {
  Word head = strip_module(term, module), body = atom::kTrue;
  if (has_functor(head, atom::kNeck, 2)) body = argument(head, 1), head = argument(head, 0);
  Module* home = module;
  head = strip_module(head, home);
  if (!is_callable(head)) type_error(*this, "callable", head);
  if (has_functor(head, atom::kColon, 2)) type_error(*this, "module", argument(head, 0));
  if (arity_of(head) > kMaxPredicateArity) representation_error(*this, "max_procedure_arity");
  if (body != atom::kTrue) body = checked_body(body);

  Predicate* predicate = &database.entry(*home, functor_of(head));
  if (!consulted && !predicate->defined && predicate->imported && predicate->imported->dynamic) {
    predicate = predicate->imported;
  }
  if (!predicate->dynamic) {
    if (!consulted || !predicate->clauses.size() || predicate->reserved)
      check_modifiable(*predicate);
    if (!consulted && predicate->clauses.size()) {
      permission_error(*this, "modify", "static_procedure", indicator(*this, *predicate));
    }
    if (!consulted) database.make_dynamic(*predicate);
  }

  auto clause = std::make_unique<Clause>();
  clause->is_rule = body != atom::kTrue;
  clause->module = module->name;
  clause->keys = Probe(head).keys;
  term = clause->is_rule ? make(atom::kNeck, {head, body}) : head;
  if (is_struct(head) && clause->is_all_keys(predicate->arity)) {
    clause->term.resize(2 + predicate->arity);
    clause->term[0] = sizeof(Word) + kStruct;  // the root points to the functor that follows it
    clause->term[1] = functor_of(head);
    for (size_t i = 0; i < predicate->arity; ++i) clause->term[2 + i] = clause->keys[i];
  } else {
    clause->shares_subterms = record_term(*this, scratch, term, Keep::kPlain);
    clause->term = scratch;
  }
  if (owner) *owner = predicate;
  return database.add(*predicate, std::move(clause), at_end);
}

}  // namespace ariane::prolog
