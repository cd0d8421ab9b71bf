// Meta-calls, exceptions, limits, and the primitives under boot/control.pl.
#include "prolog/errors.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;

template <size_t kExtra>
bool call(Machine& m, Word* args) {
  m.call(args[0], kExtra);
  return true;
}

// '$call_in'(Goal, Module)
bool call_in(Machine& m, Word* args) {
  m.call(args[0], 0, &m.database.module(atom_argument(m, args[1])));
  return true;
}

Choice* barrier_argument(Machine& m, Word term) {
  if (!is_barrier(term = deref(term))) type_error(m, "choice_point", term);
  return barrier_choice(term);
}

bool cut(Machine& m, Word* args) {
  m.cut(barrier_argument(m, args[0]));
  return true;
}

bool raise(Machine& m, Word* args) {
  if (is_var(deref(args[0]))) instantiation_error(m);
  return m.raise(args[0]);
}

bool enter_catch(Machine& m, Word* args) {
  m.push_catch(args[0], args[1], args[2]);
  return true;
}

// Binding `Exited` disarms the catch until backtracking goes back into its goal.
bool exit_catch(Machine& m, Word* args) {
  if (m.is_catch(m.choice) && deref(m.choice->saved()[2]) == deref(args[0])) {
    m.cut(m.choice->previous);
    return true;
  }
  return m.unify(args[0], atom::kTrue);
}

bool clean_up_and_fail(Machine& m, Word*) {
  m.drop_guard();
  m.count_inferences(-1);
  m.continue_with(m.system_predicate("$clean_up_and_fail", 1));
  return true;
}

// '$enter_cleanup'(Goal, Before): Goal runs when the choice point made here goes, however it goes.
bool enter_cleanup(Machine& m, Word* args) {
  m.unify(args[1], make_barrier(m.choice));
  m.push_redo(clean_up_and_fail, 1);
  m.guard_cleanup(0);
  return true;
}

bool exit_cleanup(Machine& m, Word* args) {
  Choice* before = barrier_argument(m, args[0]);
  if (m.choice->previous == before) m.cut(before);
  return true;
}

bool repeat(Machine& m, Word*) {
  m.push_redo([](Machine& m, Word* args) { return m.count_inferences(1), repeat(m, args); }, 0);
  return true;
}

bool next_between(Machine& m, Word* args) {
  const Word value = args[0];
  if (value != args[1]) {
    args[0] = make_int(int_value(value) + 1);
    m.push_redo([](Machine& m, Word* args) { return m.count_inferences(1), next_between(m, args); },
                3);
  }
  m.bind(args[2], value);
  return true;
}

bool between(Machine& m, Word* args) {
  for (size_t i = 0; i < 3; ++i) args[i] = deref(args[i]);
  if (is_atom(args[1]) && is_int(args[0]) && int_value(args[0]) < kMaxInt / 2 &&
      (m.atoms.text(args[1]) == "inf" || m.atoms.text(args[1]) == "infinite") &&
      tag(args[2]) != kBox) {
    args[1] = make_int(kMaxInt);  // further than any machine will count
  }
  if (!both_ints(args[0], args[1]) || !(is_var(args[2]) || is_int(args[2]))) {
    m.continue_with(m.system_predicate("$between", 3));
    return true;
  }
  const int64_t low = int_value(args[0]), high = int_value(args[1]);
  if (is_int(args[2])) return low <= int_value(args[2]) && int_value(args[2]) <= high;
  return low <= high && next_between(m, args);
}

bool strip_module(Machine& m, Word* args) {
  Module* module = m.database.user;
  const Word plain = m.strip_module(args[0], module);
  return m.unify(args[1], module->name) && m.unify(args[2], plain);
}

// '$limit_time'(Seconds, Before) brings the deadline forward; '$restore_time'(Before) puts it back.
bool limit_time(Machine& m, Word* args) {
  const Word seconds = deref(args[0]);
  if (!is_box(seconds, kFloat)) type_error(m, "float", seconds);
  const Word before = m.make_integer(m.time_limit.time_since_epoch().count());
  const std::chrono::duration<double> allowed(std::clamp(float_value(seconds), 0.0, 1e9));
  const auto deadline =
      Machine::Clock::now() + std::chrono::duration_cast<Machine::Clock::duration>(allowed);
  m.time_limit = std::min(m.time_limit, deadline);
  return m.unify(args[1], before);
}

int64_t int64_argument(Machine& m, Word term) {
  term = deref(term);
  return is_box(term, kBig) ? static_cast<int64_t>(cells(term)[1]) : integer_argument(m, term);
}

bool restore_time(Machine& m, Word* args) {
  m.time_limit = Machine::Clock::time_point(Machine::Clock::duration(int64_argument(m, args[0])));
  return true;
}

// '$inference_limit'(Before, After), as counts since the machine started.
bool swap_inference_limit(Machine& m, Word* args) {
  if (!m.unify(args[0], make_int(std::min(m.inference_limit, kMaxInt)))) return false;
  m.inference_limit = integer_argument(m, args[1]);
  m.poll_soon();
  return true;
}

bool swap_tracing(Machine& m, Word* args) {
  if (!m.unify(args[0], m.tracing ? atom::kTrue : atom::kFalse)) return false;
  m.tracing = deref(args[1]) == atom::kTrue;
  m.poll_soon();
  return true;
}

const Builtins table{
    {"call", 1, call<0>, kCalled, "0"},
    {"call", 2, call<1>, kCalled, "1?"},
    {"call", 3, call<2>, kCalled, "2??"},
    {"call", 4, call<3>, kCalled, "3???"},
    {"call", 5, call<4>, kCalled, "4????"},
    {"call", 6, call<5>, kCalled, "5?????"},
    {"call", 7, call<6>, kCalled, "6??????"},
    {"call", 8, call<7>, kCalled, "7???????"},
    {"call", 9, call<8>, kCalled, "8????????"},
    {"call", 10, call<9>, kCalled, "9?????????"},
    {"call", 11, call<10>, kCalled, ":??????????"},
    {"$call_in", 2, call_in, kCalled},
    // Marks the continuation of findall/4, which a table must not capture.
    {"$call_collected", 1, call<0>, kCalled},
    {"$choice", 1, [](Machine& m, Word* args) { return m.unify(args[0], make_barrier(m.choice)); }},
    {"$cut", 1, cut},
    {"$checked_body", 2,
     [](Machine& m, Word* args) { return m.unify(args[1], m.checked_body(args[0])); }},
    {"throw", 1, raise, kCalled},
    {"$enter_catch", 3, enter_catch, kCalled},
    {"$exit_catch", 1, exit_catch},
    {"$enter_cleanup", 2, enter_cleanup, kCalled},
    {"$exit_cleanup", 1, exit_cleanup},
    {"repeat", 0, repeat, kCalled},
    {"between", 3, between, kCalled},
    {"strip_module", 3, strip_module, kInline, ":--"},
    {"garbage_collect", 0, [](Machine& m, Word*) { return m.request_collection(), true; }, kCalled},
    {"garbage_collect_atoms", 0,
     [](Machine& m, Word*) { return m.atoms.request_collection(), m.request_collection(), true; },
     kCalled},
    {"$inferences", 1,
     [](Machine& m, Word* args) { return m.unify(args[0], make_int(m.inferences())); }},
    {"$limit_time", 2, limit_time},
    {"$restore_time", 1, restore_time},
    {"$inference_limit", 2, swap_inference_limit},
    {"$tracing", 2, swap_tracing},
};

}  // namespace

}  // namespace ariane::prolog
