// Domains, bindings and source forms: the built-ins under library(clpfd)'s variables.
#include "prolog/clpfd/bridge.hpp"
#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog::clpfd {

namespace {

Word record_argument(Machine& m, Bridge& bridge, Word term) {
  if (!is_var(term = deref(term))) type_error(m, "variable", term);
  return bridge.record(term);
}

// '$fd_record'(Variable, Record)
bool record(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  return m.unify(args[1], record_argument(m, bridge, args[0])) && bridge.settle();
}

// '$fd_in'(Operands, Set), where the set and the integers are small.
bool restrict_all(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  const fd::Intervals set = bridge.read_set(args[1]);
  for (const Word item : list_argument(m, args[0])) {
    if (is_int(item)) {
      const auto piece = std::ranges::lower_bound(set, int_value(item), {}, &fd::Interval::high);
      if (piece == set.end() || piece->low > int_value(item)) return false;
      continue;
    }
    const View x = bridge.view_of_record(record_argument(m, bridge, item));
    if (!bridge.store.require(bridge.store.intersect(x, set))) return false;
  }
  return bridge.settle();
}

// '$fd_domain'(Record, Set)
bool domain(Machine& m, Word* args) {
  Bridge& bridge = m.extension<Bridge>();
  const Word known = compound_argument(m, args[0]);
  if (!bridge.is_current(known)) type_error(m, "clpfd_attribute", known);
  return m.unify(args[1], bridge.domain_term(bridge.view_of_record(known)));
}

// '$fd_unified'(Record, Other): the record's variable is now an integer or another variable.
bool unified(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  const Word known = compound_argument(m, args[0]), other = deref(args[1]);
  if (!is_var(other) && !is_integer(other)) type_error(m, "integer", other);
  if (!bridge.is_current(known)) return true;
  const View x = bridge.view_of_record(known);
  if (is_var(other)) {
    bridge.store.unify(x, bridge.view(other));
  } else {
    const auto [low, high] = bridge.read_interval(other, other);
    bridge.store.require(bridge.store.set_min(x, low) && bridge.store.set_max(x, high));
  }
  return bridge.settle();
}

// '$fd_attach'(Form, Term): keeps Form on the variables of Term.
bool attach(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  std::vector<Word> records = variables_of(args[1]);
  for (Word& item : records) item = bridge.record(deref(item));
  bridge.attach(deref(args[0]), records);
  return bridge.settle();
}

// '$fd_alarm'(Term, Goal): runs Goal now, and when a variable of Term changes.
bool alarm(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  fd::Views views;
  for (const Word variable : variables_of(args[0])) views.push_back(bridge.view(variable));
  bridge.alarm(views, deref(args[1]));
  return bridge.settle();
}

// '$fd_small'(Term): it holds no integer that is too large for the store.
bool small(Machine&, Word* args) {
  SmallStack<Word> pending;
  Revisits revisits;
  const auto take = [&](Word term) {
    if (is_compound(term)) pending.push(term);
    return !is_box(term, kBig);
  };
  if (!take(deref(args[0]))) return false;
  while (!pending.empty()) {
    const Word term = pending.pop();
    if (revisits.seen(term)) continue;
    for (size_t i = arity_of(term); i-- > 0;) {
      if (!take(argument(term, i))) return false;
    }
  }
  return true;
}

// '$fd_operands'(List): it is a list of variables and small integers.
bool operands(Machine&, Word* args) {
  size_t length;
  if (skip_list(args[0], length) != atom::kNil) return false;
  for (Word list = deref(args[0]); is_list(list); list = argument(list, 1)) {
    if (const Word item = argument(list, 0); !is_var(item) && !is_int(item)) return false;
  }
  return true;
}

const Builtins table{
    {"$fd_record", 2, record},
    {"$fd_in", 2, restrict_all},
    {"$fd_domain", 2, domain},
    {"$fd_unified", 2, unified},
    {"$fd_attach", 2, attach},
    {"$fd_alarm", 2, alarm},
    {"$fd_operands", 1, operands, Builtin::kTest},
    {"$fd_small", 1, small, Builtin::kTest},
};

}  // namespace

}  // namespace ariane::prolog::clpfd
