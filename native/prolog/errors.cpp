#include "prolog/errors.hpp"

#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

Word plain_indicator(Machine& m, Word functor) {
  const auto arity = static_cast<int64_t>(functor_arity(functor));
  return m.make(atom::kSlash, {functor_name(functor), make_int(arity)});
}

Thrown thrown(Machine& m, Word ball) {
  record_term(m, m.scratch, ball, Keep::kAttributes);
  return {m.scratch};
}

}  // namespace

Word indicator(Machine& m, const Predicate& predicate) {
  const Word plain = plain_indicator(m, predicate.functor), module = predicate.module->name;
  if (module == atom::kUser || module == atom::kSystem) return plain;
  return m.make(atom::kColon, {module, plain});
}

Word error_context(Machine& m) {
  if (!m.current || m.atoms.text(m.current->functor).starts_with('$')) return m.new_variable();
  const Word plain = plain_indicator(m, m.current->functor);
  const Word place = m.make(atom::kColon, {m.current->module->name, plain});
  return m.make("context", {place, m.new_variable()});
}

Word error_ball(Machine& m, Word formal) { return m.make("error", {formal, error_context(m)}); }

Word type_error_ball(Machine& m, const char* type, Word culprit) {
  if (is_var(deref(culprit))) return error_ball(m, m.intern("instantiation_error"));
  return error_ball(m, m.make("type_error", {m.intern(type), culprit}));
}

// Each of these throws by itself, since the cost of a throw is that of the frames that it leaves.

void throw_ball(Machine& m, Word ball) { throw thrown(m, ball); }

void throw_error(Machine& m, Word formal) { throw thrown(m, error_ball(m, formal)); }

void instantiation_error(Machine& m) {
  throw thrown(m, error_ball(m, m.intern("instantiation_error")));
}

void type_error(Machine& m, const char* type, Word culprit) {
  throw thrown(m, type_error_ball(m, type, culprit));
}

void domain_error(Machine& m, const char* domain, Word culprit) {
  throw thrown(m, error_ball(m, m.make("domain_error", {m.intern(domain), culprit})));
}

void existence_error(Machine& m, const char* kind, Word culprit) {
  throw thrown(m, error_ball(m, m.make("existence_error", {m.intern(kind), culprit})));
}

void permission_error(Machine& m, const char* action, const char* kind, Word culprit) {
  const Word formal = m.make("permission_error", {m.intern(action), m.intern(kind), culprit});
  throw thrown(m, error_ball(m, formal));
}

void representation_error(Machine& m, const char* what) {
  throw_error(m, m.make("representation_error", {m.intern(what)}));
}

int64_t integer_argument(Machine& m, Word term) {
  if (is_int(term = deref(term))) return int_value(term);
  if (!is_box(term, kBig)) throw thrown(m, type_error_ball(m, "integer", term));
  return is_negative(term) ? -kMaxInt - 1 : kMaxInt;
}

size_t natural_argument(Machine& m, Word term) {
  const int64_t value = integer_argument(m, term);
  if (value < 0) domain_error(m, "not_less_than_zero", term);
  // The cap is more than any memory holds, and leaves room to count its bytes.
  return static_cast<size_t>(std::min<uint64_t>(value, SIZE_MAX / 16));
}

Word atom_argument(Machine& m, Word term) {
  if (!is_atom(term = deref(term))) throw thrown(m, type_error_ball(m, "atom", term));
  return term;
}

Word compound_argument(Machine& m, Word term) {
  if (!is_compound(term = deref(term))) throw thrown(m, type_error_ball(m, "compound", term));
  return term;
}

std::vector<Word> list_argument(Machine& m, Word term) {
  size_t length;
  const Word tail = skip_list(term, length);
  if (is_var(tail)) instantiation_error(m);
  if (tail != atom::kNil) throw thrown(m, type_error_ball(m, "list", term));
  std::vector<Word> items(length);
  for (Word& item : items) {
    term = deref(term);
    item = argument(term, 0);
    term = arguments(term)[1];
  }
  return items;
}

}  // namespace ariane::prolog
