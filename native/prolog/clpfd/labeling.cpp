// Labeling, on the machine's own choice points. Each node is one call of '$fd_label'/3, so woken
// goals run, limits act and garbage is collected between nodes as between any two calls.
// library/clpfd/labeling.pl holds the same search for big integers and for drawing.
#include "prolog/clpfd/bridge.hpp"
#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog::clpfd {

namespace {

// The arguments, then the decision that a choice point holds.
enum Register { kVariables, kStrategy, kObjective, kChosen, kValue, kSaved };

enum Selection { kLeftmost, kFirstFail, kMostConstrained, kLeastMinimum, kGreatestMaximum };
enum Branching { kStep, kEnumerate, kBisect };

// Packed as by labeling.pl.
struct Strategy {
  explicit Strategy(Word packed)
      : selection(Selection(int_value(packed) & 7)),
        branching(Branching(int_value(packed) >> 3 & 3)),
        down(int_value(packed) >> 5) {}

  Selection selection;
  Branching branching;
  bool down;
};

size_t constraint_count(Word record) {
  size_t count;
  return skip_list(argument(record, kConstraints), count), count;
}

// The record of the leftmost variable that ranks first. The list starts with an unbound one.
Word select(const Bridge& bridge, Word list, Selection selection) {
  const fd::Store& store = bridge.store;
  Word best = 0;
  Int least = 0;
  for (; is_list(list); list = argument(list, 1)) {
    const Word record = bridge.find_record(argument(list, 0));
    if (!record) continue;
    if (selection == kLeftmost) return record;
    const View x = bridge.view_of_record(record);
    const Int rank = selection == kLeastMinimum      ? store.min(x)
                     : selection == kGreatestMaximum ? -store.max(x)
                                                     : Int(store.size(x));
    if (selection == kFirstFail && rank == 2) return record;
    if (!best || rank < least ||
        (selection == kMostConstrained && rank == least &&
         constraint_count(record) > constraint_count(best))) {
      best = record, least = rank;
    }
  }
  return best;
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
  const View x = chosen(m, args);
  const Int above = int_value(args[kValue]) + 1;
  return descend(m, args, [=](fd::Store& store) { return store.set_min(x, above); });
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
  if (!(args[kChosen] = select(bridge, list, strategy.selection))) return true;
  const View x = chosen(m, args);
  const Int limit = first_limit(bridge.store, x, strategy);
  args[kVariables] = list;
  args[kValue] = make_int(limit);
  m.push_redo(strategy.branching == kEnumerate ? next_value : other_values, kSaved);
  return descend(m, args, [=](fd::Store& store) { return store.set_max(x, limit); });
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
