#include "prolog/walk.hpp"

#include "prolog/machine.hpp"

namespace ariane::prolog {

namespace {

thread_local Machine* limiting = nullptr;
// Counted across walks, since one built-in may make many that are each too short to poll.
thread_local uint8_t laps = 0;

}  // namespace

WalkLimits::WalkLimits(Machine* machine) : outer_(std::exchange(limiting, machine)) {}

WalkLimits::~WalkLimits() { limiting = outer_; }

void Pace::lap() {
  if (++laps == 0 && limiting) limiting->poll_in_walk();
}

std::vector<Word> variables_of(Word term) {
  std::vector<Word> found;
  VariableMarks marks;
  each_variable(term, [&](Word variable) {
    marks.mark(variable, 0);
    found.push_back(variable);
    return true;
  });
  return found;
}

bool is_ground(Word term) {
  return each_variable(term, [](Word) { return false; });
}

namespace {

bool may_repeat(Word term) {
  SmallStack<Word> pending;
  RepeatAlarm alarm;
  pending.push(term);
  while (!pending.empty()) {
    term = deref(pending.pop());
    if (!is_compound(term)) continue;
    if (alarm.rings(term)) return true;
    for (size_t i = arity_of(term); i-- > 0;) pending.push(arguments(term)[i]);
  }
  return false;
}

}  // namespace

bool is_cyclic(Word term) {
  if (!may_repeat(term)) return false;
  enum Colour : char { kNew, kOpen, kDone };
  WordMap<Colour> colours;
  std::vector<std::pair<Word, size_t>> path{{deref(term), 0}};
  colours[deref(term)] = kOpen;
  while (!path.empty()) {
    auto& [node, next] = path.back();
    if (next == arity_of(node)) {
      colours[node] = kDone;
      path.pop_back();
    } else if (const Word child = argument(node, next++); is_compound(child)) {
      Colour& colour = colours[child];
      if (colour == kOpen) return true;
      if (colour == kNew) colour = kOpen, path.emplace_back(child, 0);
    }
  }
  return false;
}

}  // namespace ariane::prolog
