// Code that matches, builds and evaluates terms.
#include <deque>

#include "prolog/arithmetic.hpp"
#include "prolog/compiler/clause_compiler.hpp"

namespace ariane::prolog {

namespace {

Op op_for(Function function) {
  // clang-format off
  switch (function) {
    case Function::kAdd: return Op::add;
    case Function::kSubtract: return Op::subtract;
    case Function::kMultiply: return Op::multiply;
    case Function::kQuotient: return Op::quotient;
    case Function::kModulo: return Op::modulo;
    case Function::kAnd: return Op::bit_and;
    case Function::kShiftRight: return Op::shift_right;
    default: return Op::function;
  }
  // clang-format on
}

}  // namespace

// Unifies a register with a term, one level at a time. A temporary register is released.
void ClauseCompiler::get(size_t first_register, Word whole) {
  std::deque<std::pair<size_t, Word>> pending{{first_register, whole}};
  state_.may_wake = true;
  for (; !pending.empty(); pending.pop_front()) {
    const auto [reg, term] = pending.front();
    if (is_constant(term)) {
      out_.add(Op::get_constant, reg).constant = term;
      release(reg);
      continue;
    }
    if (!is_compound(term)) {
      const size_t other = put(term);
      out_.add(Op::get_value, reg, other);
      consume(term, other), release(reg);
      continue;
    }
    // The register that receives an argument seen for the first time, or nested.
    const auto receive = [&](Word part) {
      if (!is_numbered(part)) return pending.emplace_back(define(kNone), part).first;
      return define(number_of(part));
    };
    const size_t arity = arity_of(term);
    if (arity == 2) {
      const Word parts[] = {argument(term, 0), argument(term, 1)};
      size_t registers[2] = {kNone, kNone};
      for (size_t i = 0; i < 2; ++i) {
        if (is_constant(parts[i]) || (is_numbered(parts[i]) && !is_new(parts[i]))) {
          registers[i] = put(parts[i]);
        }
      }
      release(reg);
      int variant = static_cast<int>(is_list(term) ? Op::get_list_vv : Op::get_pair_vv);
      for (size_t i = 0; i < 2; ++i) {
        if (i == 1 && is_numbered(parts[1]) && parts[1] == parts[0]) registers[1] = registers[0];
        const bool is_loaded = registers[i] != kNone;
        if (is_loaded) variant += 2 >> i;
        if (!is_loaded) registers[i] = receive(parts[i]);
        if (is_loaded || is_numbered(parts[i])) consume(parts[i], registers[i]);
      }
      out_.add(static_cast<Op>(variant), reg, registers[0], registers[1]).constant =
          functor_of(term);
      continue;
    }
    out_.add(Op::get_struct, reg).constant = functor_of(term);
    release(reg);
    for (size_t i = 0; i < arity; ++i) {
      const Word part = argument(term, i);
      if (is_constant(part)) {
        out_.add(Op::unify_constant).constant = part;
      } else if (is_numbered(part) && !is_new(part)) {
        out_.add(Op::unify_value, fetch(number_of(part)));
      } else {
        out_.add_argument(Op::unify_variable, receive(part));
      }
      if (is_numbered(part)) --uses_left_[number_of(part)];
    }
  }
}

// Leaves a term in a register, to be given to `consume`. Unless the term is a variable, the
// register is a temporary or, if one is given, becomes that of the new `variable`.
size_t ClauseCompiler::put(Word term, size_t wanted, size_t variable) {
  if (is_numbered(term)) return fetch(number_of(term), wanted);
  if (is_constant(term)) {
    const size_t reg = define(variable, wanted);
    out_.add(Op::put_constant, reg).constant = term;
    return reg;
  }
  if (tag(term) == kBox) {
    const size_t reg = define(variable, wanted);
    const Word* box = out_.add_box(term);
    out_.add(Op::put_box, reg, box_words(*box)).box = box;
    return reg;
  }
  // From the right, so that a list needs few registers.
  const size_t arity = arity_of(term);
  std::vector<size_t> registers(arity, kNone);
  for (size_t i = arity; i-- > 0;) {
    const Word part = argument(term, i);
    if (!is_constant(part) && !is_numbered(part)) registers[i] = put(part);
  }
  const auto is_at_hand = [&](size_t i) {
    return !is_constant(argument(term, i)) && !is_new(argument(term, i));
  };
  if (arity == 2 && (is_at_hand(0) || is_at_hand(1))) {
    for (size_t i = 0; i < 2; ++i) {
      if (registers[i] == kNone) registers[i] = put(argument(term, i));
    }
    for (size_t i = 0; i < 2; ++i) consume(argument(term, i), registers[i]);
    const size_t reg = define(variable, wanted);
    const Op op = is_list(term) ? Op::put_list : Op::put_pair;
    out_.add(op, reg, registers[0], registers[1]).constant = functor_of(term);
    return reg;
  }
  // Held as a temporary for now: the variable itself may be dead already.
  const size_t reg = choose_register(wanted, variable);
  occupy(reg, kNone);
  out_.add(is_list(term) ? Op::open_list : Op::open_struct, reg).constant = functor_of(term);
  for (size_t i = 0; i < arity; ++i) {
    const Word part = argument(term, i);
    if (is_constant(part)) {
      out_.add(Op::set_constant).constant = part;
      continue;
    }
    if (is_new(part)) {
      out_.add(Op::set_variable, define(number_of(part)));
    } else {
      out_.add_argument(Op::set_value, is_numbered(part) ? fetch(number_of(part)) : registers[i]);
    }
    consume(part, registers[i]);
  }
  occupy(reg, variable);
  return reg;
}

// As `put`, for an operand of arithmetic: what is left is its value, or a term that the
// instruction using it will evaluate. A `variable` always gets the value.
size_t ClauseCompiler::compute(Word expression, unsigned evaluator, size_t variable) {
  const uint8_t* known =
      is_struct(expression) ? m_.evaluables.find(functor_of(expression)) : nullptr;
  const auto function = known ? Function{*known} : Function::kHost;
  const bool is_native = function < Function::kPi;
  if (is_number(expression) || (!is_native && variable == kNone)) {
    return put(expression, kNone, variable);
  }
  Op op = is_native ? op_for(function) : Op::evaluate;
  Word constant = static_cast<Word>(function);
  std::vector<Word> operands{expression};
  if (is_native) {
    operands.clear();
    for (size_t i = 0; i < arity_of(expression); ++i) operands.push_back(argument(expression, i));
  }
  if ((op == Op::add || op == Op::subtract) && is_int(operands[1]) &&
      fits_int(-int_value(operands[1]))) {
    constant = op == Op::add ? operands[1] : make_int(-int_value(operands[1]));
    op = Op::add_constant;
    operands.pop_back();
  }
  std::vector<size_t> registers;
  for (const Word operand : operands) registers.push_back(compute(operand, evaluator));
  for (size_t i = 0; i < operands.size(); ++i) consume(operands[i], registers[i]);
  const size_t reg = choose_register(kNone, variable);
  Instr& made = out_.add(op, reg, registers.front(), registers.back());
  made.constant = constant;
  made.d = static_cast<uint16_t>(evaluator);
  if (state_.may_wake) note_wake_site();
  occupy(reg, variable);
  return reg;
}

}  // namespace ariane::prolog
