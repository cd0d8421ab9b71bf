// Labeling, on the machine's own choice points. Each node is one call of '$fd_label'/3, so woken
// goals run, limits act and garbage is collected between nodes as between any two calls.
// library/clpfd/labeling.pl holds the same search for big integers and for drawing.
#include "fd/search/decision.hpp"
#include "fd/search/selection.hpp"
#include "prolog/clpfd/bridge.hpp"
#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog::clpfd {

namespace {

// The arguments, then the decision that a choice point holds.
enum Register { kVariables, kStrategy, kObjective, kChosen, kValue, kSaved };

constexpr fd::Select kSelections[] = {fd::Select::kInputOrder, fd::Select::kFirstFail,
                                      fd::Select::kMostConstrained, fd::Select::kSmallest,
                                      fd::Select::kLargest};
enum Branching { kStep, kEnumerate, kBisect };

// Packed as by labeling.pl.
struct Strategy {
  explicit Strategy(Word packed)
      : selection(kSelections[int_value(packed) & 7]),
        branching(Branching(int_value(packed) >> 3 & 3)),
        down(int_value(packed) >> 5) {}

  fd::Select selection;
  Branching branching;
  bool down;
};

// Walks the views of a list's constrained variables.
struct Candidates {
  Candidates(const Bridge& bridge, Word list) : bridge(&bridge), rest(list) { ++*this; }

  View operator*() const { return view; }
  Candidates& operator++() {
    for (record = 0; !record && is_list(rest); rest = argument(rest, 1)) {
      record = bridge->find_record(argument(rest, 0));
    }
    if (record) view = bridge->view_of_record(record);
    return *this;
  }
  bool operator==(std::default_sentinel_t) const { return !record; }

  const Bridge* bridge;
  Word rest, record = 0;
  View view;
};

size_t constraint_count(const Candidates& at) {
  size_t count;
  return skip_list(argument(at.record, kConstraints), count), count;
}

// The objective is [] or below(Cost, Best), where Best survives backtracking.
bool improves(Bridge& bridge, Word objective) {
  if (!is_struct(objective) || !is_int(argument(objective, 1))) return true;
  const Word cost = argument(objective, 0);
  const Int best = int_value(argument(objective, 1));
  if (const Word record = bridge.find_record(cost)) {
    return bridge.store.set_max(bridge.view_of_record(record), best - 1);
  }
  return !is_int(cost) || int_value(cost) < best;
}

// Narrows the store by `change`, and goes on to the next node.
template <class Change>
bool descend(Machine& m, Word* args, Change change) {
  Bridge& bridge = Bridge::entered(m);
  if (!change(bridge.store) || !improves(bridge, deref(args[kObjective]))) return false;
  return bridge.settle() && (m.continue_with(bridge.label), true);
}

// Going down is going up on the opposite view, so values are held as that view sees them.
View chosen(Machine& m, Word* args) {
  const View x = m.extension<Bridge>().view_of_record(args[kChosen]);
  return Strategy(args[kStrategy]).down ? -x : x;
}

bool other_values(Machine& m, Word* args) {
  const fd::Decision taken{chosen(m, args), int_value(args[kValue]), true};
  return descend(m, args, [=](fd::Store& store) { return taken.refute(store); });
}

bool next_value(Machine& m, Word* args) {
  const View x = chosen(m, args);
  const fd::Store& domains = m.extension<Bridge>().store;
  const Int value = domains.next(x, int_value(args[kValue]) + 1);
  args[kValue] = make_int(value);
  if (value < domains.max(x)) m.push_redo(next_value, kSaved);
  return descend(m, args, [=](fd::Store& store) { return store.assign(x, value); });
}

// The last value of the first branch. The middle is rounded towards zero, as in SWI-Prolog.
Int first_limit(const fd::Store& store, View x, Strategy strategy) {
  if (strategy.branching != kBisect) return store.min(x);
  const View plain = strategy.down ? -x : x;
  const Int middle = std::min((store.min(plain) + store.max(plain)) / 2, store.max(plain) - 1);
  return strategy.down ? -(middle + 1) : middle;
}

// '$fd_label'(Variables, Strategy, Objective), for variables that pass '$fd_finite'/1.
bool label(Machine& m, Word* args) {
  Word list = deref(args[kVariables]);
  while (is_list(list) && !is_var(argument(list, 0))) list = argument(list, 1);
  const Bridge& bridge = m.extension<Bridge>();
  const Strategy strategy(args[kStrategy] = deref(args[kStrategy]));
  const Candidates first(bridge, list);
  if (!first.record) return true;
  args[kChosen] = fd::select_by_domain(bridge.store, first, std::default_sentinel,
                                       strategy.selection, constraint_count)
                      .record;
  const View x = chosen(m, args);
  const fd::Decision decision{x, first_limit(bridge.store, x, strategy), true};
  args[kVariables] = list;
  args[kValue] = make_int(decision.value);
  m.push_redo(strategy.branching == kEnumerate ? next_value : other_values, kSaved);
  return descend(m, args, [=](fd::Store& store) { return decision.apply(store); });
}

// '$fd_finite'(List): it holds only integers, and variables that have small bounds.
bool finite(Machine& m, Word* args) {
  const Bridge& bridge = m.extension<Bridge>();
  return std::ranges::all_of(list_argument(m, args[0]), [&](Word item) {
    const Word record = bridge.find_record(item);
    if (!record) return is_integer(item);
    const View x = bridge.view_of_record(record);
    return std::max(-bridge.store.min(x), bridge.store.max(x)) < kMaxInt;
  });
}

const Builtins table{{"$fd_label", 3, label, Builtin::kCalled},
                     {"$fd_finite", 1, finite, Builtin::kTest}};

}  // namespace

}  // namespace ariane::prolog::clpfd
