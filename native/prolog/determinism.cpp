// det/1, $/1 and $/0: checks that a goal succeeds and leaves no choice point.
//
// A check is a choice point, which sees the goal fail, and a frame, which sees it exit. A check in
// the last call of a checked goal takes over that goal's check, so loops run in constant memory.
#include "prolog/errors.hpp"
#include "prolog/ops.hpp"

namespace ariane::prolog {

namespace {

// A check that has reported once has `[]` for its kind.
enum CheckRegister { kSubject, kKind, kOutcome };

const Instr* exit_code() {
  static const auto code = [] {
    std::array<Instr, 2> made{Instr{}, instruction(Op::end_check)};
    made[0].d = Frame::kHeaderWords + 1;
    return made;
  }();
  return &code[1];
}

// The registers hold the subject and the kind.
void report(Machine& m, const char* outcome) {
  Word* const args = m.registers();
  if (is_int(args[kSubject])) args[kSubject] = indicator(m, *reveal<Predicate>(args[kSubject]));
  args[kOutcome] = m.intern(outcome);
  m.continue_with(m.system_predicate("$determinism_error", 3));
}

bool goal_failed(Machine& m, Word* args) {
  return args[kKind] != atom::kNil && (report(m, "fail"), true);
}

// The check whose frame is the current one. A copy that a table has resumed has none.
Choice* check_of_frame(Machine& m) {
  const Word barrier = m.frame->slots()[0];
  return is_barrier(barrier) ? barrier_choice(barrier) : nullptr;
}

// $/1
bool call_checked(Machine& m, Word* args) {
  Module* module = m.database.user;
  const Word goal = m.strip_module(args[0], module);
  if (!is_callable(goal)) type_error(m, "callable", goal);
  m.begin_check(goal, atom::kGoal);
  m.call(goal, 0, module);
  return true;
}

// '$check_rest'(Indicator) follows the cut that $/0 is. It slips a check under its caller's frame.
bool check_rest(Machine& m, Word* args) {
  const Word subject = compound_argument(m, args[0]), before = make_barrier(m.choice);
  const Instr* const rest = m.continuation;
  const std::vector<uint16_t>& slots = m.database.sites[rest[-1].site]->slots;
  for (const uint16_t slot : slots) args[slot] = m.frame->slots()[slot];
  m.continuation = m.frame->continuation, m.frame = m.frame->previous;
  m.begin_check(subject, atom::kGuard);
  Word* const moved = m.push_frame(rest[-1].d)->slots();
  // Later cuts of the clause must leave the check in place.
  for (const uint16_t slot : slots) {
    moved[slot] = args[slot] == before ? make_barrier(m.choice) : args[slot];
  }
  m.continuation = rest;
  return true;
}

const Builtins table{
    {"$", 1, call_checked, Builtin::kCalled, "0"},
    {"$check_rest", 1, check_rest, Builtin::kCalled},
};

}  // namespace

void Machine::begin_check(Word subject, Word kind) {
  if (continuation == exit_code() && check_of_frame(*this) == choice) {
    cut_to(choice->previous);
  } else {
    push_frame(exit_code()[-1].d);
    continuation = exit_code();
  }
  const Word saved[] = {subject, kind, hide(call_),
                        make_int(reinterpret_cast<intptr_t>(goal_failed))};
  frame->slots()[0] = make_barrier(cut_barrier_ = push_choice(&redo_, saved));
}

const Instr* Machine::end_check() {
  Choice* const check = check_of_frame(*this);
  continuation = frame->continuation, frame = frame->previous;
  if (check == choice) cut_to(check->previous);
  if (!check || check > choice || check->saved()[kKind] == atom::kNil) return &proceed_;
  registers_[kSubject] = check->saved()[kSubject];
  registers_[kKind] = std::exchange(check->saved()[kKind], atom::kNil);
  report(*this, "nondet");
  return next_;
}

}  // namespace ariane::prolog
