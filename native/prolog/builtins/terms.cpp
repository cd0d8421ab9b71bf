// Testing, comparing, taking apart and building terms.
#include "prolog/errors.hpp"
#include "prolog/order.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;

Word count(size_t n) { return make_int(static_cast<int64_t>(n)); }

bool unify(Machine& m, Word* args) {
  return m.occurs_check ? m.unify_with_occurs_check(args[0], args[1]) : m.unify(args[0], args[1]);
}

// Leaves attributes aside.
bool differ(Machine& m, Word* args) {
  const Store::Trial trial(m);
  return !unify(m, args);
}

bool unifiable(Machine& m, Word* args) {
  std::vector<std::pair<Word, Word>> bindings;
  {
    const Store::Trial trial(m);
    if (!unify(m, args)) return false;
    for (const Word variable : trial.bound()) bindings.emplace_back(variable, *cells(variable));
  }
  std::vector<Word> equations;
  for (const auto& [variable, value] : bindings)
    equations.push_back(m.make(atom::kEqual, {variable, value}));
  return m.unify(args[2], m.make_list(equations));
}

bool subsumes_term(Machine& m, Word* args) {
  const std::vector<Word> specific = variables_of(args[1]);
  const Store::Trial trial(m);
  if (!m.unify(args[0], args[1])) return false;
  VariableMarks marks;
  for (const Word variable : specific) {
    if (!is_var(deref(variable))) return false;
    marks.mark(deref(variable), 0);
  }
  return true;
}

bool compare(Machine& m, Word* args) {
  const Word given = deref(args[0]);
  if (!is_var(given) && given != atom::kLess && given != atom::kEqual && given != atom::kGreater) {
    domain_error(m, "order", atom_argument(m, given));
  }
  const int order = compare_terms(m.atoms, args[1], args[2]);
  return m.unify(given, order < 0 ? atom::kLess : order > 0 ? atom::kGreater : atom::kEqual);
}

Word skeleton(Machine& m, Word name, size_t arity) {
  if (arity > kMaxArity) throw Overflow{};
  const Word term = m.new_compound(name, arity);
  for (Word& cell : std::span(arguments(term), arity)) cell = tagged(&cell, kRef);
  return term;
}

Word name_of(Word compound) { return functor_name(functor_of(compound)); }

bool functor(Machine& m, Word* args) {
  const Word term = deref(args[0]);
  if (is_compound(term)) {
    if (arity_of(term) == 0) domain_error(m, "compound_non_zero_arity", term);
    return m.unify(args[1], name_of(term)) && m.unify(args[2], count(arity_of(term)));
  }
  if (!is_var(term)) return m.unify(args[1], term) && m.unify(args[2], count(0));
  const Word name = deref(args[1]);
  if (is_var(name) || is_compound(name)) return m.raise(type_error_ball(m, "atomic", name));
  if (!is_integer(deref(args[2]))) return m.raise(type_error_ball(m, "integer", args[2]));
  const size_t arity = natural_argument(m, args[2]);
  if (arity == 0) return m.unify(term, name);
  if (!is_atom(name)) type_error(m, "atom", name);
  return m.unify(term, skeleton(m, name, arity));
}

bool compound_name_arity(Machine& m, Word* args) {
  if (is_var(deref(args[0]))) {
    return m.unify(args[0], skeleton(m, atom_argument(m, args[1]), natural_argument(m, args[2])));
  }
  const Word term = compound_argument(m, args[0]);
  return m.unify(args[1], name_of(term)) && m.unify(args[2], count(arity_of(term)));
}

Word compound_of(Machine& m, Word name, std::span<const Word> parts) {
  const Word term = m.new_compound(atom_argument(m, name), parts.size());
  std::ranges::copy(parts, arguments(term));
  return term;
}

bool compound_name_arguments(Machine& m, Word* args) {
  if (is_var(deref(args[0])))
    return m.unify(args[0], compound_of(m, args[1], list_argument(m, args[2])));
  const Word term = compound_argument(m, args[0]);
  return m.unify(args[1], name_of(term)) &&
         m.unify(args[2], m.make_list({arguments(term), arity_of(term)}));
}

bool univ(Machine& m, Word* args) {
  const Word term = deref(args[0]), list = deref(args[1]);
  if (!is_var(list) && !is_list(list) && list != atom::kNil) type_error(m, "list", list);
  if (is_compound(term)) {
    if (arity_of(term) == 0) domain_error(m, "compound_non_zero_arity", term);
    const Word name = name_of(term);
    return m.unify(list, m.make_list({&name, 1}, m.make_list({arguments(term), arity_of(term)})));
  }
  if (!is_var(term)) return m.unify(list, m.make_list({&term, 1}));
  if (is_var(list)) return m.raise(type_error_ball(m, "list", list));
  const std::vector<Word> items = list_argument(m, list);
  if (items.empty()) domain_error(m, "non_empty_list", list);
  if (items.size() > 1) return m.unify(term, compound_of(m, items[0], std::span(items).subspan(1)));
  if (is_var(items[0]) || is_compound(items[0])) type_error(m, "atomic", items[0]);
  return m.unify(term, items[0]);
}

bool arg(Machine& m, Word* args) {
  const Word place = deref(args[0]), term = deref(args[1]);
  if (!is_compound(term)) return m.raise(type_error_ball(m, "compound", term));
  if (!is_var(place) && !is_integer(place)) return m.raise(type_error_ball(m, "integer", place));
  if (is_var(place)) {
    // Enumerating needs a real call, which the usual mode should not pay for.
    m.schedule(m.make("$each_arg", {args[0], term, args[2], count(1)}));
    return arity_of(term) > 0;
  }
  const size_t i = natural_argument(m, args[0]) - 1;
  return i < arity_of(term) && m.unify(args[2], arguments(term)[i]);
}

Word copy_of(Machine& m, Word term, Keep keep) {
  if (!is_pointer(term = deref(term))) return term;
  record_term(m, m.scratch, term, keep);
  return instantiate(m, m.scratch);
}

template <Keep kKeep>
bool copy_term(Machine& m, Word* args) {
  const Word* const first = m.heap_top;
  const Word copy = copy_of(m, args[0], kKeep);
  m.note_attributed_copies(first);
  return m.unify(args[1], copy);
}

Word* argument_cell(Machine& m, Word* args) {
  const size_t i = natural_argument(m, args[0]) - 1;
  const Word term = compound_argument(m, args[1]);
  return i < arity_of(term) ? arguments(term) + i : nullptr;
}

bool setarg(Machine& m, Word* args) {
  Word* cell = argument_cell(m, args);
  if (!cell) return false;
  if (*cell == tagged(cell, kRef)) return m.unify(*cell, args[2]);
  return m.assign(cell, deref(args[2])), true;
}

// A copy that backtracking will not reclaim.
Word lasting_copy(Machine& m, Word term) {
  const Word copy = copy_of(m, term, Keep::kAttributes);
  if (is_pointer(copy)) m.freeze_heap();
  return copy;
}

bool nb_setarg(Machine& m, Word* args) {
  Word* cell = argument_cell(m, args);
  return cell && (*cell = lasting_copy(m, args[2]), true);
}

bool nb_linkarg(Machine& m, Word* args) {
  Word* cell = argument_cell(m, args);
  return cell && (*cell = deref(args[2]), m.freeze_heap(), true);
}

// A variable that b_setval/2 has made and backtracking has undone holds this.
constexpr Word kUnset = 13;

Word* global_cell(Machine& m, Word name) {
  name = atom_argument(m, name);
  if (!m.globals.find(name)) {
    const Word holder = m.make(atom::kInternal, {kUnset});
    m.globals[name] = holder;
    m.freeze_heap();
  }
  return arguments(m.globals[name]);
}

template <bool kMustExist>
bool get_global(Machine& m, Word* args) {
  const Word* holder = m.globals.find(atom_argument(m, args[0]));
  if (!holder || *arguments(*holder) == kUnset) {
    if (kMustExist) existence_error(m, "variable", args[0]);
    return false;
  }
  return m.unify(args[1], *arguments(*holder));
}

bool global_names(Machine& m, Word* args) {
  std::vector<Word> names;
  m.globals.each([&](Word name, Word holder) {
    if (*arguments(holder) != kUnset) names.push_back(name);
  });
  std::ranges::sort(names);
  return m.unify(args[0], m.make_list(names));
}

// The same in every engine and run. A cyclic term is hashed on its functor.
bool term_hash(Machine& m, Word* args) {
  if (!is_ground(args[0])) return true;
  const bool descends = !is_cyclic(args[0]);
  Word hash = 0;
  const auto mix = [&](Word w) { hash = std::rotl((hash ^ w) * 0x9E3779B97F4A7C15, 29); };
  SmallStack<Word> pending;
  for (pending.push(args[0]); !pending.empty();) {
    const Word term = deref(pending.pop());
    if (!is_atom(term) && !is_compound(term)) {
      mix(index_key(term));
      continue;
    }
    for (const char letter : m.atoms.text(functor_of(term)))
      mix(static_cast<unsigned char>(letter));
    mix(arity_of(term) << 8);
    for (size_t i = arity_of(term); descends && i-- > 0;) pending.push(arguments(term)[i]);
  }
  return m.unify(args[1], count(hash * 0x9E3779B97F4A7C15 >> 40));
}

// With those that can be reached through attributes.
bool term_attvars(Machine& m, Word* args) {
  std::vector<Word> found;
  {
    VariableMarks marks;
    const auto note = [&](Word variable) {
      if (tag(variable) == kAttVar) marks.mark(variable, 0), found.push_back(variable);
      return true;
    };
    each_variable(args[0], note);
    for (size_t i = 0; i < found.size(); ++i) each_variable(cells(found[i])[1], note);
  }
  return m.unify(args[1], m.make_list(found));
}

Word variable_argument(Machine& m, Word term) {
  if (!is_var(term = deref(term))) throw_error(m, m.make("uninstantiation_error", {term}));
  return term;
}

bool put_attrs(Machine& m, Word* args) {
  const Word variable = variable_argument(m, args[0]), attributes = deref(args[1]);
  RepeatAlarm alarm;
  for (Word rest = attributes; rest != atom::kNil; rest = argument(rest, 2)) {
    if (!has_functor(rest, atom::kAtt, 3) || alarm.rings(rest)) type_error(m, "attributes", rest);
    atom_argument(m, argument(rest, 0));
  }
  return m.put_attributes(variable, attributes), true;
}

// '$residues'(Before, After) swaps the list of variables that call_residue_vars/2 has seen.
bool swap_residues(Machine& m, Word* args) {
  if (!m.residues) m.residues = m.make(atom::kInternal, {atom::kFalse}), m.freeze_heap();
  return m.unify(args[0], *arguments(m.residues)) &&
         (m.assign(arguments(m.residues), deref(args[1])), true);
}

bool get_attr(Machine& m, Word* args) {
  const Word value = m.get_attribute(args[0], atom_argument(m, args[1]));
  return value && m.unify(args[2], value);
}

bool is_proper_list(Word term) {
  size_t length;
  return skip_list(term, length) == atom::kNil;
}

// clang-format off
#define DO(...) [](Machine& m, Word* args) -> bool { return static_cast<void>(m), (__VA_ARGS__); }
const Builtins table{
    {"=", 2, unify},
    {"$differ", 2, differ, kTest},
    {"unify_with_occurs_check", 2, DO(m.unify_with_occurs_check(args[0], args[1]))},
    {"unifiable", 3, unifiable},
    {"subsumes_term", 2, subsumes_term, kTest},
    {"compare", 3, compare},
    {"@<", 2, DO(compare_terms(m.atoms, args[0], args[1]) < 0), kTest},
    {"@>", 2, DO(compare_terms(m.atoms, args[0], args[1]) > 0), kTest},
    {"@=<", 2, DO(compare_terms(m.atoms, args[0], args[1]) <= 0), kTest},
    {"@>=", 2, DO(compare_terms(m.atoms, args[0], args[1]) >= 0), kTest},
    {"=@=", 2, DO(are_variants(args[0], args[1])), kTest},
    {"\\=@=", 2, DO(!are_variants(args[0], args[1])), kTest},
    {"same_term", 2, DO(deref(args[0]) == deref(args[1])), kTest},
    {"is_list", 1, DO(is_proper_list(args[0])), kTest},
    {"$is_blob", 1, DO(is_atom(deref(args[0])) && m.atoms.is_blob(deref(args[0]))), kTest},
    {"ground", 1, DO(is_ground(args[0])), kTest},
    {"cyclic_term", 1, DO(is_cyclic(args[0])), kTest},
    {"acyclic_term", 1, DO(!is_cyclic(args[0])), kTest},
    {"functor", 3, functor},
    {"arg", 3, arg},
    {"=..", 2, univ},
    {"compound_name_arity", 3, compound_name_arity},
    {"compound_name_arguments", 3, compound_name_arguments},
    {"copy_term", 2, copy_term<Keep::kAttributes>},
    {"duplicate_term", 2, copy_term<Keep::kAttributes>},
    {"copy_term_nat", 2, copy_term<Keep::kPlain>},
    {"setarg", 3, setarg},
    {"nb_setarg", 3, nb_setarg},
    {"nb_linkarg", 3, nb_linkarg},
    {"term_variables", 2, DO(m.unify(args[1], m.make_list(variables_of(args[0]))))},
    {"term_variables", 3, DO(m.unify(args[1], m.make_list(variables_of(args[0]), args[2])))},
    {"term_hash", 2, term_hash},
    {"nb_setval", 2, DO(*global_cell(m, args[0]) = lasting_copy(m, args[1]), true)},
    {"b_setval", 2, DO(m.assign(global_cell(m, args[0]), deref(args[1])), true)},
    {"nb_delete", 1, DO(!m.globals.find(atom_argument(m, args[0])) || (m.globals.erase(deref(args[0])), true))},
    {"nb_getval", 2, get_global<true>},
    {"b_getval", 2, get_global<true>},
    {"$global", 2, get_global<false>},
    {"$global_names", 1, global_names},
    {"term_attvars", 2, term_attvars},
    {"get_attr", 3, get_attr},
    {"put_attr", 3, DO(m.put_attribute(variable_argument(m, args[0]), atom_argument(m, args[1]), args[2]), true)},
    {"del_attr", 2, DO(m.delete_attribute(args[0], atom_argument(m, args[1])), true)},
    {"get_attrs", 2, DO(tag(deref(args[0])) == kAttVar && m.unify(args[1], cells(deref(args[0]))[1]))},
    {"put_attrs", 2, put_attrs},
    {"$residues", 2, swap_residues},
};
// clang-format on

}  // namespace

}  // namespace ariane::prolog
