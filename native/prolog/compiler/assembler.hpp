// Lays instructions out, and merges runs of copies into single instructions.
#pragma once

#include <memory>

#include "prolog/ops.hpp"

namespace ariane::prolog {

class Assembler {
 public:
  size_t size() const { return code_->instructions.size(); }
  Instr& operator[](size_t position) { return code_->instructions[position]; }
  bool is(size_t position, Op op) { return (*this)[position].handler == handler_of(op); }

  // The reference is good until the next instruction is added.
  Instr& add(Op op, size_t a = 0, size_t b = 0, size_t c = 0);
  // `op` is move, load or save.
  void add_copy(Op op, size_t to, size_t from);
  // `op` is `unify_variable` or `set_value`. Up to three in a row become one instruction.
  void add_argument(Op op, size_t reg);

  // The position of the next instruction, which may then be jumped to.
  size_t label_here() { return label_ = size(); }
  static int32_t distance(size_t from, size_t to);
  void link(size_t from, size_t to) { (*this)[from].jump = distance(from, to); }

  const Word* add_box(Word box);
  std::unique_ptr<Code> finish(size_t entry);

 private:
  bool follows(Op op) { return size() > label_ && is(size() - 1, op); }

  std::unique_ptr<Code> code_ = std::make_unique<Code>();
  size_t label_ = 0;
};

}  // namespace ariane::prolog
