// det/1, $/1 and $/0: checks that a goal succeeds and leaves no choice point.
//
// A check is a choice point, which sees the goal fail, and a frame, which sees it exit. A check in
// the last call of a checked goal takes over that goal's check, so loops run in constant memory.
#include "prolog/errors.hpp"
#include "prolog/ops.hpp"

namespace ariane::prolog {

namespace {

// A subject is a term, or the address of a predicate. A check that has reported once has `[]` for
// its kind.
enum CheckRegister { kSubject, kKind, kOutcome };

const auto kExit = [] {
  std::array<Instr, 2> made{Instr{}, instruction(Op::end_check)};
  made[0].d = Frame::kHeaderWords + 1;
  return made;
}();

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

// Turns the check of a goal into that of its last call. A term that is newer than the check's
// choice point would not outlive a failure, so the subject is a predicate.
bool take_over(Machine& m, Frame& frame, const Instr* continuation, Word subject, Word kind) {
  if (!is_int(subject) || continuation != &kExit[1]) return false;
  if (frame.slots()[0] != make_barrier(m.choice)) return false;
  return m.choice->saved()[kSubject] = subject, m.choice->saved()[kKind] = kind, true;
}

// '$check_rest'(Subject) follows the cut that $/0 is. It slips a check under its caller's frame.
bool check_rest(Machine& m, Word* args) {
  const Word subject = deref(args[0]), before = make_barrier(m.choice);
  if (take_over(m, *m.frame->previous, m.frame->continuation, subject, atom::kGuard)) return true;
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
  if (take_over(*this, *frame, continuation, subject, kind)) return;
  if (continuation == &kExit[1] && check_of_frame(*this) == choice) {
    cut_to(choice->previous);
  } else {
    push_frame(kExit[0].d);
    continuation = &kExit[1];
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
