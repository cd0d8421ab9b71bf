#include "prolog/compiler/assembler.hpp"

namespace ariane::prolog {

namespace {

Op later(Op op, int steps) { return static_cast<Op>(static_cast<int>(op) + steps); }

void set_pair(Instr& copies, int index, size_t to, size_t from) {
  uint16_t* const fields[][2] = {{&copies.a, &copies.b},
                                 {&copies.more[0], &copies.more[1]},
                                 {&copies.more[2], &copies.more[3]},
                                 {&copies.c, &copies.d}};
  *fields[index][0] = static_cast<uint16_t>(to);
  *fields[index][1] = static_cast<uint16_t>(from);
}

void fuse_pairs(std::vector<Instr>& code) {
  struct Fusion {
    const void *first, *second, *both;
  };
#define ARIANE_FUSION(first, second) \
  {handler_of(Op::first), handler_of(Op::second), handler_of(Op::first##_then_##second)},
  static const Fusion fusions[] = {ARIANE_FUSED_OPS(ARIANE_FUSION)};
#undef ARIANE_FUSION
  // From the end, so that an instruction can be joined to the pair that follows it.
  const void *next = nullptr, *next_fused = nullptr;
  for (size_t i = code.size(); i-- > 0;) {
    const void* const own = code[i].handler;
    for (const auto& [first, second, both] : fusions) {
      if (first != own || (second != next && second != next_fused)) continue;
      code[i].handler = both;
      if (second == next_fused) break;
    }
    next = own, next_fused = code[i].handler;
  }
}

}  // namespace

Instr& Assembler::add(Op op, size_t a, size_t b, size_t c) {
  Instr& added = code_->instructions.emplace_back(instruction(op));
  added.a = static_cast<uint16_t>(a);
  added.b = static_cast<uint16_t>(b);
  added.c = static_cast<uint16_t>(c);
  return added;
}

void Assembler::add_copy(Op op, size_t to, size_t from) {
  const auto merge = [&](Op shorter, int pairs) {
    if (!follows(shorter)) return false;
    (*this)[size() - 1].handler = handler_of(later(shorter, 1));
    set_pair((*this)[size() - 1], pairs, to, from);
    return true;
  };
  for (int pairs = 0; pairs < 4; ++pairs) {
    if (pairs > 0 && merge(later(op, pairs - 1), pairs)) return;
    if (op == Op::save && merge(later(Op::allocate, pairs), pairs)) return;
  }
  add(op, to, from);
}

void Assembler::add_argument(Op op, size_t reg) {
  const bool is_second = follows(op);
  if (!is_second && !follows(later(op, 1))) return void(add(op, reg));
  Instr& last = (*this)[size() - 1];
  last.handler = handler_of(later(op, is_second ? 1 : 2));
  (is_second ? last.b : last.c) = static_cast<uint16_t>(reg);
}

int32_t Assembler::distance(size_t from, size_t to) {
  return (static_cast<int32_t>(to) - static_cast<int32_t>(from)) * int32_t{sizeof(Instr)};
}

const Word* Assembler::add_box(Word box) {
  return code_->boxes.emplace_back(cells(box), cells(box) + box_words(*cells(box))).data();
}

std::unique_ptr<Code> Assembler::finish(size_t entry) {
  fuse_pairs(code_->instructions);
  code_->instructions.shrink_to_fit();
  code_->entry = &(*this)[entry];
  return std::move(code_);
}

}  // namespace ariane::prolog
