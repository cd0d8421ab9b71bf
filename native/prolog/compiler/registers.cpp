// Where the variables of a clause live.
#include "prolog/compiler/clause_compiler.hpp"

namespace ariane::prolog {

ClauseCompiler::ClauseCompiler(Machine& m, Assembler& out, const Analysis& clause)
    : m_(m),
      out_(out),
      clause_(clause),
      uses_left_(clause.variable_count),
      slots_(clause.variable_count, kNone) {
  forget_registers();
}

void ClauseCompiler::begin_goal(Word term, const Rest& rest) {
  rest_ = rest;
  goal_variables_.reset();
  each_occurrence(term, [this](size_t variable) {
    ++uses_left_[variable];
    goal_variables_.set(variable);
  });
}

bool ClauseCompiler::is_free(size_t reg) const {
  const size_t owner = reg < state_.owner.size() ? state_.owner[reg] : kNone;
  return owner == kNone || (owner != kTemporary && !uses_left_[owner] && !rest_.live[owner]);
}

size_t ClauseCompiler::choose_register(size_t wanted, size_t variable) {
  if (variable != kNone && state_.register_of[variable] != kNone) {
    return state_.register_of[variable];  // agreed on for the end of a branch
  }
  if (wanted != kNone && is_free(wanted)) return wanted;
  if (variable != kNone && rest_.next_call) {
    const Word call = rest_.next_call->term;
    for (size_t i = 0; i < arity_of(call); ++i) {
      const Word passed = argument(call, i);
      if (is_numbered(passed) && number_of(passed) == variable && is_free(i)) return i;
    }
  }
  size_t reg = clause_.largest_arity;
  while (!is_free(reg)) ++reg;
  return reg;
}

// A `variable` of kNone makes it a temporary, which is kept until it is released.
void ClauseCompiler::occupy(size_t reg, size_t variable) {
  if (reg >= state_.owner.size()) {
    state_.owner.resize(reg + 1, kNone);
    state_.written.resize(reg + 1);
  }
  if (state_.owner[reg] < kTemporary) state_.register_of[state_.owner[reg]] = kNone;
  state_.owner[reg] = variable == kNone ? kTemporary : variable;
  state_.written[reg] = true;
  if (variable == kNone) return;
  state_.register_of[variable] = reg;
  state_.seen.set(variable);
}

size_t ClauseCompiler::define(size_t variable, size_t wanted) {
  const size_t reg = choose_register(wanted, variable);
  occupy(reg, variable);
  return reg;
}

// The register of a variable, which is loaded or created if need be.
size_t ClauseCompiler::fetch(size_t variable, size_t wanted) {
  const bool seen = state_.seen[variable];
  if (seen && state_.register_of[variable] != kNone) return state_.register_of[variable];
  const size_t reg = define(variable, wanted);
  if (seen) {
    out_.add_copy(Op::load, reg, slot_of(variable));
  } else {
    out_.add(Op::put_variable, reg);
  }
  return reg;
}

// This occurrence of `term`, which `put` left in `reg`, has been used.
void ClauseCompiler::consume(Word term, size_t reg) {
  if (is_numbered(term)) {
    --uses_left_[number_of(term)];
  } else {
    release(reg);
  }
}

void ClauseCompiler::release(size_t reg) {
  if (state_.owner[reg] == kTemporary) state_.owner[reg] = kNone;
}

void ClauseCompiler::initialise(const Variables& variables) {
  for (size_t variable = 0; variable < clause_.variable_count; ++variable) {
    if (variables[variable] && !state_.seen[variable]) fetch(variable);
  }
}

size_t ClauseCompiler::slot_of(size_t variable) {
  if (slots_[variable] == kNone) slots_[variable] = slot_count_++;
  return slots_[variable];
}

// Makes the frame if there is none, and puts in it those of `variables` that exist.
void ClauseCompiler::save(const Variables& variables) {
  if (!std::exchange(state_.has_frame, true)) out_.add(Op::allocate);
  for (size_t variable = 0; variable < clause_.variable_count; ++variable) {
    if (!variables[variable] || !state_.seen[variable] || state_.saved[variable]) continue;
    out_.add_copy(Op::save, slot_of(variable), state_.register_of[variable]);
    state_.saved.set(variable);
  }
}

void ClauseCompiler::forget_registers() {
  state_.register_of.assign(clause_.variable_count, kNone);
  state_.owner.clear();
  state_.written.clear();
}

// Describes the instruction just added. Call it before that instruction's result is `occupy`-ed.
void ClauseCompiler::note_site(const Variables& live, bool with_registers) {
  Site site;
  site.frame_size = state_.has_frame;
  for (size_t variable = 0; variable < clause_.variable_count; ++variable) {
    if (live[variable] && state_.saved[variable]) {
      site.slots.push_back(static_cast<uint16_t>(slots_[variable]));
    }
  }
  for (uint16_t reg = 0; with_registers && reg < state_.written.size(); ++reg) {
    if (state_.written[reg]) site.registers.push_back(reg);
  }
  sites_.emplace_back(out_.size() - 1, std::move(site));
}

// The size of the frame is known only at the end of the clause.
void ClauseCompiler::finish_sites() {
  const auto frame_size = static_cast<uint16_t>(Frame::kHeaderWords + slot_count_);
  for (auto& [position, site] : sites_) {
    if (site.frame_size) site.frame_size = frame_size;
    if (out_.is(position, Op::call) || out_.is(position, Op::try_else))
      out_[position].d = frame_size;
    out_[position].site = m_.database.intern_site(std::move(site));
  }
}

}  // namespace ariane::prolog
