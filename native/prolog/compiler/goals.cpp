// Code for the head and the goals of a clause.
#include "prolog/arithmetic.hpp"
#include "prolog/compiler/clause_compiler.hpp"

namespace ariane::prolog {

namespace {

const Goal* first_call(const Goal& goal) {
  if (goal.kind == Goal::kCall) return &goal;
  for (const Goal& part : goal.parts) {
    if (const Goal* found = first_call(part)) return found;
  }
  return nullptr;
}

bool occurs(size_t variable, Word term) {
  bool found = false;
  each_occurrence(term, [&](size_t other) { found |= other == variable; });
  return found;
}

// Arithmetic wakes pending goals by itself, and only if an operand is not an integer yet.
bool is_arithmetic(const Goal& test) {
  if (test.parts.empty()) return test.kind <= Goal::kFail || test.kind == Goal::kCompare;
  return std::ranges::all_of(test.parts, is_arithmetic);
}

}  // namespace

ClauseCompiler::Rest ClauseCompiler::before(const Goal& goal, const Rest& rest) {
  const Goal* call = first_call(goal);
  return {rest.live | goal.variables, call ? call : rest.next_call, false};
}

void ClauseCompiler::compile() {
  compile_head();
  compile_goal(clause_.body, {});
  finish_sites();
}

void ClauseCompiler::compile_head() {
  const Word head = clause_.head;
  begin_goal(head, before(clause_.body, {}));
  std::vector<size_t> patterns;
  for (size_t i = 0; i < arity_of(head); ++i) {
    const Word parameter = argument(head, i);
    if (is_new(parameter)) {
      occupy(i, number_of(parameter));
      consume(parameter, i);
    } else {
      occupy(i, kNone);
      patterns.push_back(i);
    }
  }
  for (const size_t i : patterns) get(i, argument(head, i));
  if (clause_.cut_level != Goal::kNoLevel) out_.add(Op::get_level, define(clause_.cut_level));
}

void ClauseCompiler::compile_goal(const Goal& goal, const Rest& rest) {
  begin_goal(goal.term, rest);
  switch (goal.kind) {
    case Goal::kAnd: {
      if (goal.parts.empty()) break;
      std::vector<Rest> rests(goal.parts.size(), rest);
      for (size_t i = rests.size() - 1; i > 0; --i) rests[i - 1] = before(goal.parts[i], rests[i]);
      for (size_t i = 0; i < rests.size(); ++i) compile_goal(goal.parts[i], rests[i]);
      return;
    }
    case Goal::kOr:
    case Goal::kIf:
    case Goal::kSoftIf:
      return compile_branches(goal, rest);
    case Goal::kCall:
      return compile_call(goal, rest);
    case Goal::kCut:
      compile_cut(goal.level);
      break;
    case Goal::kUnify:
      compile_unification(argument(goal.term, 0), argument(goal.term, 1));
      break;
    case Goal::kIs:
      compile_is(argument(goal.term, 0), argument(goal.term, 1));
      break;
    case Goal::kOrder:
      compile_order(goal);
      break;
    case Goal::kChoice:
      wake_if_needed();
      compile_choice(argument(goal.term, 0));
      break;
    default:
      if (goal.kind != Goal::kCompare) wake_if_needed();
      compile_simple_test(goal, nullptr);
  }
  if (rest.is_empty) out_.add(state_.has_frame ? Op::leave_proceed : Op::proceed);
}

void ClauseCompiler::wake_if_needed() {
  if (!std::exchange(state_.may_wake, false)) return;
  out_.add(Op::wake);
  note_wake_site();
}

void ClauseCompiler::land(const Jumps& jumps) {
  for (const size_t jump : jumps) out_.link(jump, out_.label_here());
}

void ClauseCompiler::compile_cut(size_t level) {
  if (level == Goal::kNoLevel) {
    out_.add(Op::neck_cut);
  } else if (state_.saved[level]) {
    out_.add(Op::cut_slot, slot_of(level));
  } else {
    out_.add(Op::cut, state_.register_of[level]);
  }
  if (level != Goal::kNoLevel) goal_variables_.set(level);
  note_wake_site();
  state_.may_wake = false;
}

// Both branches start from the same state. If more follows, they also end in one: each variable
// that it needs exists, in the frame if a branch needs one and in an agreed register if not.
void ClauseCompiler::compile_branches(const Goal& goal, const Rest& rest) {
  const Goal* condition = goal.kind == Goal::kOr ? nullptr : &goal.parts[0];
  const Goal &first = goal.parts[condition ? 1 : 0], &second = goal.parts.back();
  const bool is_test = goal.kind == Goal::kIf && condition->is_test;
  rest_ = before(goal, rest);
  if (!is_test || !is_arithmetic(*condition)) wake_if_needed();
  if (is_test) initialise(condition->variables);

  const Variables joined = rest.is_empty ? Variables() : rest.live & goal.variables;
  if (goal.needs_frame && (!is_test || !rest.is_empty)) {
    save(is_test ? rest.live : rest.live | second.variables);
  } else {
    for (size_t variable = 0; variable < clause_.variable_count; ++variable) {
      if (!joined[variable] || state_.seen[variable] || state_.register_of[variable] != kNone)
        continue;
      state_.written[define(variable)] = false;
      state_.seen.reset(variable);
    }
  }
  State start = state_;
  Jumps to_second, to_end;
  Rest after_condition = before(first, rest);
  if (is_test) {
    after_condition.live |= second.variables;
    compile_test(*condition, after_condition, &to_second);
  } else {
    to_second.push_back(out_.size());
    const bool has_else = second.kind != Goal::kFail;
    out_.add(Op::try_else, condition ? slot_of(goal.level) : 0, condition != nullptr, has_else);
    note_site(rest.live | second.variables, false);
    if (condition) {
      state_.seen.set(goal.level), state_.saved.set(goal.level);
      after_condition.live.set(goal.level);
      compile_goal(*condition, after_condition);
      after_condition.live.reset(goal.level);
      begin_goal(atom::kTrue, after_condition);
    }
    if (goal.kind == Goal::kIf) {
      compile_cut(goal.level);
    } else if (condition) {
      goal_variables_.set(goal.level);
      wake_if_needed();
      to_second.push_back(out_.size());
      out_.add(Op::soft_cut, slot_of(goal.level));
    }
  }

  bool may_wake = false;
  for (const Goal* branch : {&first, &second}) {
    if (branch == &second) {
      state_ = start;
      land(to_second);
      if (!is_test) out_.add(Op::trust_else), forget_registers();
    }
    if (branch->kind == Goal::kFail) {
      wake_if_needed();
      out_.add(Op::fail);
      continue;
    }
    compile_goal(*branch, rest);
    if (rest.is_empty) continue;
    begin_goal(atom::kTrue, rest);
    initialise(joined);
    if (goal.needs_frame) save(joined);
    may_wake |= state_.may_wake;
    if (branch == &first) to_end.push_back(out_.size()), out_.add(Op::jump);
  }
  land(to_end);

  state_ = std::move(start);
  state_.may_wake = may_wake;
  if (goal.needs_frame) state_.saved |= joined, forget_registers();
  for (size_t variable = 0; variable < clause_.variable_count; ++variable) {
    if (joined[variable] && !state_.seen[variable] && !goal.needs_frame) {
      state_.written[state_.register_of[variable]] = true;
    }
  }
  state_.seen |= joined;
}

// All its variables exist. Whatever it loads on a path that may be skipped is forgotten.
void ClauseCompiler::compile_test(const Goal& goal, const Rest& rest, Jumps* on_false) {
  if (goal.kind == Goal::kAnd) {
    const Rest all = before(goal, rest);
    for (const Goal& part : goal.parts) compile_test(part, all, on_false);
  } else if (goal.parts.empty()) {
    begin_goal(goal.term, rest);
    compile_simple_test(goal, on_false);
  } else {
    const Rest all = before(goal, rest);
    const State start = state_;
    Jumps to_second, to_end;
    compile_test(goal.parts[0], all, &to_second);
    if (goal.kind == Goal::kIf) compile_test(goal.parts[1], all, on_false);
    to_end.push_back(out_.size());
    out_.add(Op::jump);
    state_ = start;
    land(to_second);
    compile_test(goal.parts.back(), all, on_false);
    state_ = start;
    land(to_end);
  }
}

// Also compiles the built-ins that bind, which are never conditions.
void ClauseCompiler::compile_simple_test(const Goal& goal, Jumps* on_false) {
  if (goal.kind == Goal::kCompare) return compile_comparison(goal, on_false);
  const auto equality = static_cast<Op>(goal.detail);
  const bool has_constant =
      goal.kind == Goal::kEquality && equality != Op::differ && is_constant(argument(goal.term, 1));
  size_t registers[4] = {};
  const size_t arity = arity_of(goal.term) - has_constant;
  Op op = goal.kind == Goal::kBuiltin ? static_cast<Op>(goal.detail) : Op::builtin;
  for (size_t i = 0; i < arity; ++i) {
    const Word term = argument(goal.term, i);
    if (op == Op::arg && i == 2 && is_new(term)) op = Op::arg_new;
    registers[i] = op == Op::arg_new ? define(number_of(term)) : put(term);
  }
  for (size_t i = 0; i < arity; ++i) consume(argument(goal.term, i), registers[i]);
  if (on_false) on_false->push_back(out_.size());
  if (goal.kind == Goal::kFail) {
    out_.add(on_false ? Op::jump : Op::fail);
  } else if (goal.kind == Goal::kType) {
    out_.add(Op::test_type, registers[0], goal.detail);
  } else if (has_constant) {
    op = equality == Op::identical ? Op::is_constant : Op::is_not_constant;
    out_.add(op, registers[0]).constant = argument(goal.term, 1);
  } else if (goal.kind == Goal::kEquality) {
    out_.add(equality, registers[0], registers[1]);
    if (equality == Op::differ) note_wake_site();
  } else {
    Instr& made = out_.add(op, registers[0], registers[1], registers[2]);
    made.d = static_cast<uint16_t>(registers[3]);
    made.predicate = goal.predicate;
    state_.may_wake = !goal.is_test;
  }
}

void ClauseCompiler::compile_comparison(const Goal& goal, Jumps* on_false) {
  const Word left = argument(goal.term, 0), right = argument(goal.term, 1);
  const size_t a = compute(left, goal.detail);
  const size_t b = is_int(right) ? a : compute(right, goal.detail);
  consume(left, a);
  if (!is_int(right)) consume(right, b);
  const int relation = static_cast<int>(goal.detail) - kIsLess;
  const auto op =
      static_cast<Op>(static_cast<int>(is_int(right) ? Op::less_constant : Op::less) + relation);

  if (on_false) on_false->push_back(out_.size());
  Instr& made = out_.add(op, a, b);
  made.constant = is_int(right) ? right : 0;
  made.d = static_cast<uint16_t>(goal.detail);
  if (state_.may_wake) note_wake_site();
}

void ClauseCompiler::compile_unification(Word left, Word right) {
  if (is_new(right) || (is_numbered(right) && !is_numbered(left))) std::swap(left, right);
  if (!is_new(left) || occurs(number_of(left), right)) {
    const size_t reg = put(left);
    get(reg, right);
    if (is_numbered(left)) consume(left, reg);
    return;
  }
  const size_t variable = number_of(left), reg = put(right, kNone, variable);
  if (is_numbered(right)) {
    consume(right, reg);
    if (const size_t copy = define(variable); copy != reg) out_.add_copy(Op::move, copy, reg);
  }
  consume(left, reg);
}

void ClauseCompiler::compile_order(const Goal& goal) {
  wake_if_needed();
  const Word order = argument(goal.term, 0), left = argument(goal.term, 1),
             right = argument(goal.term, 2);
  if (!is_new(order) || occurs(number_of(order), left) || occurs(number_of(order), right)) {
    return compile_simple_test(goal, nullptr);
  }
  const size_t a = put(left), b = put(right);
  consume(left, a), consume(right, b);
  const size_t result = define(number_of(order));
  out_.add(Op::order, result, a, b);
  consume(order, result);
}

void ClauseCompiler::compile_choice(Word result) {
  const bool is_first = is_new(result);
  const size_t reg = define(is_first ? number_of(result) : kNone);
  out_.add(Op::get_choice, reg);
  is_first ? consume(result, reg) : get(reg, result);
}

void ClauseCompiler::compile_is(Word result, Word expression) {
  if (is_new(result) && !occurs(number_of(result), expression)) {
    return consume(result, compute(expression, kIs, number_of(result)));
  }
  const size_t value = clause_.scratch_variable;
  ++uses_left_[value];
  get(compute(expression, kIs, value), result);
  --uses_left_[value];
  state_.owner[std::exchange(state_.register_of[value], kNone)] = kNone;
}

void ClauseCompiler::compile_call(const Goal& goal, const Rest& rest) {
  if (!rest.is_empty) save(rest.live);
  // What is in the frame no longer needs its register.
  rest_.live &= ~state_.saved;
  rest_.next_call = &goal;
  place_arguments(goal);
  for (size_t i = 0; i < arity_of(goal.term); ++i) {
    if (goal.predicate->qualifies(i) && !has_functor(argument(goal.term, i), atom::kColon, 2)) {
      out_.add(Op::qualify, i).constant = goal.module->name;
    }
  }
  if (!goal.predicate->is_counted()) out_.add(Op::discount);
  const Op op = !rest.is_empty ? Op::call : state_.has_frame ? Op::leave_execute : Op::execute;
  out_.add(op).predicate = goal.predicate;
  if (op == Op::call) note_site(rest.live, false);
  forget_registers();
  state_.may_wake = false;
}

// Structures first, while every variable is at hand; then moves; then what needs no register.
void ClauseCompiler::place_arguments(const Goal& goal) {
  const size_t arity = arity_of(goal.term);
  std::vector<size_t> sources(arity, kNone);
  for (size_t i = 0; i < arity; ++i) {
    if (is_pointer(argument(goal.term, i))) sources[i] = put(argument(goal.term, i), i);
  }
  if (!rest_.is_empty) save(rest_.live);
  std::vector<std::pair<size_t, size_t>> moves;
  for (size_t i = 0; i < arity; ++i) {
    const Word term = argument(goal.term, i);
    if (is_numbered(term) && !is_new(term)) sources[i] = state_.register_of[number_of(term)];
    if (sources[i] != kNone && sources[i] != i) moves.emplace_back(i, sources[i]);
  }
  move_in_parallel(std::move(moves));
  for (size_t i = 0; i < arity; ++i) {
    const Word term = argument(goal.term, i);
    if (!is_numbered(term)) continue;
    --uses_left_[number_of(term)];
    if (sources[i] != kNone || is_new(term)) continue;
    out_.add_copy(Op::load, sources[i] = i, slot_of(number_of(term)));
  }
  for (size_t i = 0; i < arity; ++i) {
    const Word term = argument(goal.term, i);
    if (sources[i] != kNone) continue;
    if (!is_numbered(term)) {
      out_.add(Op::put_constant, i).constant = term;
    } else if (const size_t variable = number_of(term); !is_new(term)) {
      out_.add_copy(Op::move, i, state_.register_of[variable]);
    } else {
      const bool is_needed = rest_.live[variable];
      out_.add(is_needed ? Op::put_saved_variable : Op::put_variable, i,
               is_needed ? slot_of(variable) : 0);
      state_.register_of[variable] = i;
      state_.seen.set(variable), state_.saved.set(variable, is_needed);
    }
  }
}

// Each pair is (to, from).
void ClauseCompiler::move_in_parallel(std::vector<std::pair<size_t, size_t>> moves) {
  const size_t spare = std::max(state_.owner.size(), clause_.largest_arity);
  while (!moves.empty()) {
    const auto ready = std::ranges::find_if(moves, [&](const auto& move) {
      return std::ranges::none_of(moves,
                                  [&](const auto& other) { return other.second == move.first; });
    });
    if (ready != moves.end()) {
      out_.add_copy(Op::move, ready->first, ready->second);
      moves.erase(ready);
    } else {
      out_.add_copy(Op::move, spare, moves[0].second);
      moves[0].second = spare;
    }
  }
}

}  // namespace ariane::prolog
