// Turns one analysed clause into instructions, in one pass.
//
// A variable lives in a register from its first occurrence to the next call, and in a slot of the
// frame if it is needed after that. A new variable is put straight into the argument register of
// the next call when that is free. The frame is made as late as possible.
#pragma once

#include "prolog/compiler/analysis.hpp"
#include "prolog/compiler/assembler.hpp"

namespace ariane::prolog {

class ClauseCompiler {
 public:
  ClauseCompiler(Machine& m, Assembler& out, const Analysis& clause);
  void compile();

 private:
  // No register; or, as a register's owner, nothing, and a value that is not a variable's.
  static constexpr size_t kNone = SIZE_MAX, kTemporary = SIZE_MAX - 1;

  // What is known on one path through the clause.
  struct State {
    Variables seen, saved;
    std::vector<size_t> register_of, owner;
    // The registers that hold terms, dead ones included.
    std::vector<bool> written;
    bool has_frame = false;
    // Something may have been bound since pending goals were last run.
    bool may_wake = false;
  };
  // What follows a goal.
  struct Rest {
    Variables live;
    const Goal* next_call = nullptr;
    bool is_empty = true;
  };
  // Instructions that jump to one place, yet to be known; null means failure.
  using Jumps = std::vector<size_t>;

  // goals.cpp
  void compile_head();
  void compile_goal(const Goal& goal, const Rest& rest);
  void compile_branches(const Goal& goal, const Rest& rest);
  void compile_test(const Goal& goal, const Rest& rest, Jumps* on_false);
  void compile_simple_test(const Goal& goal, Jumps* on_false);
  void compile_comparison(const Goal& goal, Jumps* on_false);
  void compile_cut(size_t level);
  void compile_call(const Goal& goal, const Rest& rest);
  void compile_unification(Word left, Word right);
  void compile_order(const Goal& goal);
  void compile_choice(Word result);
  void compile_is(Word result, Word expression);
  void place_arguments(const Goal& goal);
  void move_in_parallel(std::vector<std::pair<size_t, size_t>> moves);
  void wake_if_needed();
  void land(const Jumps& jumps);
  static Rest before(const Goal& goal, const Rest& rest);

  // terms.cpp
  void get(size_t reg, Word term);
  size_t put(Word term, size_t wanted = kNone, size_t variable = kNone);
  size_t compute(Word expression, unsigned evaluator, size_t variable = kNone);
  bool is_new(Word term) const { return is_numbered(term) && !state_.seen[number_of(term)]; }

  // registers.cpp
  void begin_goal(Word term, const Rest& rest);
  bool is_free(size_t reg) const;
  size_t choose_register(size_t wanted, size_t variable);
  void occupy(size_t reg, size_t variable);
  size_t define(size_t variable, size_t wanted = kNone);
  size_t fetch(size_t variable, size_t wanted = kNone);
  void consume(Word term, size_t reg);
  void release(size_t reg);
  void initialise(const Variables& variables);
  size_t slot_of(size_t variable);
  void save(const Variables& variables);
  void forget_registers();
  void note_site(const Variables& live, bool with_registers);
  void note_wake_site() { note_site(rest_.live | goal_variables_, true); }
  void finish_sites();

  Machine& m_;
  Assembler& out_;
  const Analysis& clause_;
  State state_;
  Rest rest_;
  // The variables of the goal in hand, and how many occurrences of each are still to come.
  Variables goal_variables_;
  std::vector<size_t> uses_left_;
  std::vector<size_t> slots_;
  size_t slot_count_ = 0;
  std::vector<std::pair<size_t, Site>> sites_;
};

}  // namespace ariane::prolog
