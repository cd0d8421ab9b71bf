// The instruction set: Warren's abstract machine, with coarser instructions to save dispatches.
//
// Instructions work on registers only. Variables that outlive a call are saved to the clause's
// frame before it and loaded again on demand.
#pragma once

#include <deque>
#include <vector>

#include "prolog/word_map.hpp"

namespace ariane::prolog {

struct Predicate;

// In `get_list_*` and `get_pair_*` (a structure of two arguments), `v` marks an argument that is a
// new variable and `l` one that is loaded already. Tests go to `jump` when false, or fail if it is
// 0.
// clang-format off
#define ARIANE_OPS(O)                                                                              \
  O(move) O(move2) O(move3) O(move4) O(load) O(load2) O(load3) O(load4)                            \
  O(save) O(save2) O(save3) O(save4)                                                               \
  O(allocate) O(allocate1) O(allocate2) O(allocate3) O(allocate4)                                  \
  O(put_constant) O(put_box) O(put_variable) O(put_saved_variable) O(put_list) O(put_pair)         \
  O(open_list) O(open_struct) O(set_variable) O(set_value) O(set_value2) O(set_value3) \
  O(set_constant) O(qualify)              \
  O(get_constant) O(get_value) O(get_struct)                                                       \
  O(get_list_vv) O(get_list_vl) O(get_list_lv) O(get_list_ll)                                      \
  O(get_pair_vv) O(get_pair_vl) O(get_pair_lv) O(get_pair_ll)                                      \
  O(unify_variable) O(unify_variable2) O(unify_variable3) O(unify_value) O(unify_constant)                            \
  O(call) O(execute) O(leave_execute) O(proceed) O(leave_proceed) O(jump) O(fail) O(discount)      \
  O(switch_on_term) O(switch_on_list) O(switch_on_order)                                           \
  O(try_clause) O(retry_clause) O(trust_clause) O(try_else) O(trust_else)                          \
  O(get_level) O(neck_cut) O(cut) O(cut_slot) O(soft_cut) O(wake)                                  \
  O(evaluate) O(add) O(add_constant) O(subtract) O(multiply) O(quotient) O(modulo)                 \
  O(bit_and) O(shift_right) O(function)                                                            \
  O(less) O(at_most) O(equal) O(unequal) O(at_least) O(greater)                                    \
  O(less_constant) O(at_most_constant) O(equal_constant) O(unequal_constant)                       \
  O(at_least_constant) O(greater_constant)                                                         \
  O(test_type) O(is_constant) O(is_not_constant) O(identical) O(not_identical) O(differ) \
  O(order) O(builtin)                                  \
  O(enter) O(native) O(redo) O(discard) O(resume) O(stop)

// Pairs that run with one dispatch. The second instruction stays in place, and may be jumped to.
#define ARIANE_BEFORE_CALL(F, call)                                                                \
  F(move, call) F(move2, call) F(move3, call) F(move4, call)                                       \
  F(load, call) F(load2, call) F(load3, call) F(load4, call)                                       \
  F(put_constant, call) F(put_variable, call) F(put_saved_variable, call)
#define ARIANE_FUSED_OPS(F)                                                                        \
  ARIANE_BEFORE_CALL(F, call) ARIANE_BEFORE_CALL(F, execute) ARIANE_BEFORE_CALL(F, leave_execute)  \
  F(neck_cut, proceed) F(get_constant, proceed) F(get_constant, neck_cut)                          \
  F(get_list_vv, execute) F(get_list_lv, execute) F(get_list_lv, proceed)                          \
  F(get_list_vv, get_list_lv) F(get_pair_vv, get_pair_vv) F(get_pair_vv, neck_cut)                 \
  F(get_value, proceed) F(get_value, leave_proceed)                                                \
  F(neck_cut, allocate1) F(neck_cut, allocate2) F(neck_cut, allocate3) F(neck_cut, allocate4)
// clang-format on

enum class Op : uint8_t {
#define ARIANE_ENUMERATE(name) name,
#define ARIANE_ENUMERATE_PAIR(first, second) first##_then_##second,
  ARIANE_OPS(ARIANE_ENUMERATE) ARIANE_FUSED_OPS(ARIANE_ENUMERATE_PAIR)
#undef ARIANE_ENUMERATE
#undef ARIANE_ENUMERATE_PAIR
};

// Where `switch_on_term` goes, as distances in bytes. Lists go to the instruction's own `jump`.
// A few keys are quicker to compare than to hash: they follow the instruction, as `d` jumps.
struct SwitchTable {
  int32_t variable = 0;
  int32_t other = 0;
  WordMap<int32_t> by_key;
};

struct Instr {
  // The operation's address in the interpreter, or its number where labels have no address.
  const void* handler = nullptr;
  // Registers, slots and counts. Whatever precedes a continuation has its frame's size in `d`.
  uint16_t a = 0, b = 0, c = 0, d = 0;
  union {
    Word constant = 0;
    uint16_t more[4];
    Predicate* predicate;
    SwitchTable* table;
    const Word* box;
  };
  int32_t jump = 0;  // in bytes
  uint32_t site = 0;
};

const void* handler_of(Op op);

inline Instr instruction(Op op, Predicate* predicate = nullptr) {
  Instr made;
  made.handler = handler_of(op);
  made.predicate = predicate;
  return made;
}

// What holds terms at an instruction where the machine may collect garbage or wake goals.
struct Site {
  std::vector<uint16_t> slots;
  std::vector<uint16_t> registers;
  // In words; 0 if the clause has no frame yet.
  uint16_t frame_size = 0;
  // Stands for a call made here, so that the address after it can serve as a continuation.
  Instr anchor;
};

struct Code {
  std::vector<Instr> instructions;
  std::deque<SwitchTable> tables;
  std::deque<std::vector<Word>> boxes;
  const Instr* entry = nullptr;
};

// The bit that `test_type` looks for in its mask.
inline unsigned type_bit(Word term) {
  if (tag(term) == kBox) return 1u << (7 + box_kind(term));
  return term == atom::kNil ? 1u << 11 : 1u << tag(term);
}

namespace type {
constexpr unsigned kVariable = 1 << kRef | 1 << kAttVar;
constexpr unsigned kCompound = 1 << kStruct | 1 << kList;
constexpr unsigned kSymbol = 1 << kAtom;
constexpr unsigned kInteger = 1 << kInt | 1 << (7 + kBig);
constexpr unsigned kReal = 1 << (7 + kFloat);
constexpr unsigned kText = 1 << (7 + kString);
constexpr unsigned kAny = 0xFFF;
}  // namespace type

}  // namespace ariane::prolog
