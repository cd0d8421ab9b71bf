#include "prolog/errors.hpp"

#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

Word plain_indicator(Machine& m, Word functor) {
  const auto arity = static_cast<int64_t>(functor_arity(functor));
  return m.make(atom::kSlash, {functor_name(functor), make_int(arity)});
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

void throw_ball(Machine& m, Word ball) {
  Thrown thrown;
  record_term(m, thrown.ball, ball, Keep::kAttributes);
  throw thrown;
}

void throw_error(Machine& m, Word formal) {
  throw_ball(m, m.make("error", {formal, error_context(m)}));
}

void instantiation_error(Machine& m) { throw_error(m, m.intern("instantiation_error")); }

void type_error(Machine& m, const char* type, Word culprit) {
  if (is_var(deref(culprit))) instantiation_error(m);
  throw_error(m, m.make("type_error", {m.intern(type), culprit}));
}

void domain_error(Machine& m, const char* domain, Word culprit) {
  throw_error(m, m.make("domain_error", {m.intern(domain), culprit}));
}

void existence_error(Machine& m, const char* kind, Word culprit) {
  throw_error(m, m.make("existence_error", {m.intern(kind), culprit}));
}

void permission_error(Machine& m, const char* action, const char* kind, Word culprit) {
  throw_error(m, m.make("permission_error", {m.intern(action), m.intern(kind), culprit}));
}

void representation_error(Machine& m, const char* what) {
  throw_error(m, m.make("representation_error", {m.intern(what)}));
}

int64_t integer_argument(Machine& m, Word term) {
  if (is_int(term = deref(term))) return int_value(term);
  if (!is_box(term, kBig)) type_error(m, "integer", term);
  return is_negative(term) ? -kMaxInt - 1 : kMaxInt;
}

size_t natural_argument(Machine& m, Word term) {
  const int64_t value = integer_argument(m, term);
  if (value < 0) domain_error(m, "not_less_than_zero", term);
  // The cap is more than any memory holds, and leaves room to count its bytes.
  return static_cast<size_t>(std::min<uint64_t>(value, SIZE_MAX / 16));
}

Word atom_argument(Machine& m, Word term) {
  if (!is_atom(term = deref(term))) type_error(m, "atom", term);
  return term;
}

Word compound_argument(Machine& m, Word term) {
  if (!is_compound(term = deref(term))) type_error(m, "compound", term);
  return term;
}

std::vector<Word> list_argument(Machine& m, Word term) {
  size_t length;
  const Word tail = skip_list(term, length);
  if (is_var(tail)) instantiation_error(m);
  if (tail != atom::kNil) type_error(m, "list", term);
  std::vector<Word> items(length);
  for (Word& item : items) {
    term = deref(term);
    item = argument(term, 0);
    term = arguments(term)[1];
  }
  return items;
}

}  // namespace ariane::prolog
