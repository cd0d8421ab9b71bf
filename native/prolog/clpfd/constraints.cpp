// Posts functions and global constraints. Prolog has checked their arguments, which are variables
// and small integers, and keeps their source forms.
#include "prolog/clpfd/bridge.hpp"
#include "prolog/errors.hpp"

namespace ariane::prolog::clpfd {

namespace {

using fd::Rounding;

// A negative exponent is allowed on -1, 0 and 1, where it acts as its opposite.
void signed_power(fd::Store& store, View x, View y, View z) {
  if (store.min(y) >= 0) return fd::power(store, x, y, z);
  const View size = store.variable(), natural = store.variable(0, 1), unit = store.variable(0, 1);
  fd::absolute(store, y, size);
  fd::linear(store, {{-1, y}}, fd::Relation::kAtMost, 0, natural);
  fd::member_iff(store, x, {{-1, 1}}, unit);
  fd::clause(store, {natural, unit});
  fd::power(store, x, size, z);
}

// '$fd_function'(Name, X, Y, Z): Z is X Name Y, or Name(X).
bool function(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  fd::Store& store = bridge.store;
  const std::string_view name = m.atoms.text(atom_argument(m, args[0]));
  const View x = bridge.view(args[1]), y = bridge.view(args[2]), z = bridge.view(args[3]);
  const Rounding rounding = name == "div" || name == "mod" ? Rounding::kFloor : Rounding::kTruncate;
  if (name == "*") fd::product(store, x, y, z), scaled_holes(store, Scaling::kTimes, x, y, z);
  if (name == "//" || name == "div") {
    fd::quotient(store, x, y, z, rounding);
    scaled_holes(store, name == "div" ? Scaling::kDiv : Scaling::kQuotient, x, y, z);
  }
  if (name == "rem" || name == "mod")
    fd::remainder(store, x, y, z, rounding, fd::Strength::kBounds);
  if (name == "^") signed_power(store, x, y, z);
  if (name == "abs") fd::absolute(store, x, z);
  if (name == "min") fd::minimum(store, {x, y}, z), holes_of_maximum(store, -x, -y, -z);
  if (name == "max") fd::maximum(store, {x, y}, z), holes_of_maximum(store, x, y, z);
  return bridge.settle();
}

// '$fd_member'(X, Set, Truth), for a finite set.
bool member(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  const View x = bridge.view(args[0]), truth = bridge.view(args[2]);
  fd::member_iff(bridge.store, x, bridge.read_set(args[1]), truth);
  return bridge.settle();
}

// '$fd_all_different'(List, Form) and '$fd_all_distinct'(List, Form). Puzzles post these by the
// dozen, so one walk of the list also finds the variables that keep the source form.
template <fd::Strength kStrength>
bool all_different(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  std::vector<Word> items = list_argument(m, args[0]);
  fd::Views xs;
  xs.reserve(items.size());
  size_t records = 0;
  for (const Word item : items) {
    const Word record = is_var(item) ? items[records++] = bridge.record(deref(item)) : 0;
    xs.push_back(record ? bridge.view_of_record(record) : bridge.view(item));
  }
  bridge.attach(deref(args[1]), std::span(items).first(records));
  fd::all_different(bridge.store, xs, kStrength);
  return bridge.settle();
}

// '$fd_element'(Index, List, Value)
bool element(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  const View index = bridge.view(args[0]);
  fd::Views items = bridge.views(args[1]);
  fd::element(bridge.store, std::move(items), index + -1, bridge.view(args[2]));
  return bridge.settle();
}

void append_integers(Machine& m, Word list, std::vector<Int>& values) {
  for (const Word item : list_argument(m, list)) values.push_back(integer_argument(m, item));
}

// '$fd_table'(Tuples, Arity, Rows)
bool tuples_in(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  std::vector<Int> entries;
  for (const Word row : list_argument(m, args[2])) append_integers(m, row, entries);
  const auto rows = fd::make_table(natural_argument(m, args[1]), entries);
  for (const Word tuple : list_argument(m, args[0])) {
    if (!bridge.store.failed()) fd::table(bridge.store, bridge.views(tuple), rows);
  }
  return bridge.settle();
}

// '$fd_cardinality'(Variables, Keys, Counts)
bool cardinality(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  std::vector<Int> keys;
  append_integers(m, args[1], keys);
  fd::Views xs = bridge.views(args[0]);
  fd::cardinality(bridge.store, std::move(xs), std::move(keys), bridge.views(args[2]));
  return bridge.settle();
}

// '$fd_apart'(Relation, X, Y, Distance): abs(X-Y) #>= Distance, or #\= Distance.
bool at_distance(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  const View x = bridge.view(args[1]), y = bridge.view(args[2]);
  const Int distance = integer_argument(m, args[3]);
  if (m.atoms.text(atom_argument(m, args[0])) == "#>=") {
    far_apart(bridge.store, x, y, distance);
  } else {
    fd::not_equal(bridge.store, x, y + distance);
    fd::not_equal(bridge.store, y, x + distance);
  }
  return bridge.settle();
}

fd::Views from_zero(Bridge& bridge, Word positions) {
  fd::Views views = bridge.views(positions);
  for (View& x : views) x = x + -1;
  return views;
}

// '$fd_circuit'(Successors), for two or more that lie between 1 and their number.
bool circuit(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  const fd::Views successors = from_zero(bridge, args[0]);
  for (Int i = 0; const View x : successors) bridge.store.require(bridge.store.remove(x, i++));
  fd::all_different(bridge.store, successors, fd::Strength::kDomain);
  connected(bridge.store, successors);
  return bridge.settle();
}

bool lex_chain(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  fd::Views xs = bridge.views(args[0]);
  lex_at_most(bridge.store, std::move(xs), bridge.views(args[1]));
  return bridge.settle();
}

// '$fd_serialized'(Starts, Durations)
bool serialized(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  std::vector<Int> durations;
  append_integers(m, args[1], durations);
  in_turn(bridge.store, bridge.views(args[0]), durations);
  return bridge.settle();
}

// The next two add the store's stronger reasoning, for searches whose order nobody sees.

bool no_subtours(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  fd::circuit(bridge.store, from_zero(bridge, args[0]));
  return bridge.settle();
}

bool edge_finding(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  fd::Views starts = bridge.views(args[0]);
  fd::no_overlap(bridge.store, std::move(starts), bridge.views(args[1]));
  return bridge.settle();
}

// '$fd_cumulative'(Starts, Durations, Demands, Limit)
bool cumulative(Machine& m, Word* args) {
  Bridge& bridge = Bridge::entered(m);
  const fd::Views starts = bridge.views(args[0]), durations = bridge.views(args[1]);
  const fd::Views demands = bridge.views(args[2]);
  fd::timetable(bridge.store, starts, durations, demands, bridge.view(args[3]));
  return bridge.settle();
}

const Builtins table{
    {"$fd_function", 4, function},
    {"$fd_member", 3, member},
    {"$fd_all_different", 2, all_different<fd::Strength::kValue>},
    {"$fd_all_distinct", 2, all_different<fd::Strength::kDomain>},
    {"$fd_element", 3, element},
    {"$fd_table", 3, tuples_in},
    {"$fd_cardinality", 3, cardinality},
    {"$fd_circuit", 1, circuit},
    {"$fd_lex", 2, lex_chain},
    {"$fd_apart", 4, at_distance},
    {"$fd_no_subtours", 1, no_subtours},
    {"$fd_edge_finding", 2, edge_finding},
    {"$fd_serialized", 2, serialized},
    {"$fd_cumulative", 4, cumulative},
};

}  // namespace

}  // namespace ariane::prolog::clpfd
