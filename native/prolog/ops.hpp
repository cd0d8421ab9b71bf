// The instruction set: Warren's abstract machine, with coarser instructions to save dispatches.
//
// Instructions work on registers only. Variables that outlive a call are saved to the clause's
// frame before it and loaded again on demand.
#pragma once

#include "prolog/code.hpp"

namespace ariane::prolog {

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
  O(switch_on_term) O(switch_on_list) O(switch_on_order) O(load_argument)                          \
  O(switch_on_type) O(switch_on_output) O(switch_on_other_output)                                  \
  O(try_clause) O(retry_clause) O(trust_clause) O(try_else) O(trust_else)                          \
  O(get_level) O(get_choice) O(neck_cut) O(cut) O(cut_slot) O(soft_cut) O(wake)                    \
  O(evaluate) O(add) O(add_constant) O(subtract) O(multiply) O(quotient) O(modulo)                 \
  O(bit_and) O(shift_right) O(function)                                                            \
  O(less) O(at_most) O(equal) O(unequal) O(at_least) O(greater)                                    \
  O(less_constant) O(at_most_constant) O(equal_constant) O(unequal_constant)                       \
  O(at_least_constant) O(greater_constant)                                                         \
  O(test_type) O(is_constant) O(is_not_constant) O(identical) O(not_identical) O(differ) \
  O(order) O(builtin) O(arg) O(arg_new) O(functor)     \
  O(enter) O(native) O(redo) O(discard) O(resume) O(end_check) O(stop)

// Common pairs run with one dispatch. The second instruction stays in place, and may be jumped to.
#define ARIANE_BEFORE_CALL(F, call)                                                                \
  F(move, call) F(move2, call) F(move3, call) F(move4, call)                                       \
  F(load, call) F(load2, call) F(load3, call) F(load4, call)                                       \
  F(put_constant, call) F(put_variable, call) F(put_saved_variable, call)
#define ARIANE_INLINED_PAIRS(F)                                                                    \
  ARIANE_BEFORE_CALL(F, call) ARIANE_BEFORE_CALL(F, execute)                                       \
  ARIANE_BEFORE_CALL(F, leave_execute) F(neck_cut, proceed) F(get_constant, proceed)               \
  F(get_constant, neck_cut) F(get_list_vv, execute) F(get_list_lv, execute)                        \
  F(get_list_lv, proceed) F(get_list_vv, get_list_lv) F(get_pair_vv, get_pair_vv)                  \
  F(get_pair_vv, neck_cut) F(get_pair_vv, get_pair_ll) F(get_pair_vv, get_pair_vl)                 \
  F(get_list_vv, get_list_vv) F(get_value, neck_cut) F(get_constant, get_value)                    \
  F(get_list_lv, neck_cut) F(neck_cut, execute) F(cut_slot, leave_proceed) F(discount, call)       \
  F(discount, execute) F(discount, leave_execute) F(put_variable, put_variable)                    \
  F(get_value, proceed) F(get_value, leave_proceed) F(neck_cut, allocate1)                         \
  F(neck_cut, allocate2) F(neck_cut, allocate3) F(neck_cut, allocate4)
// Rarer pairs, whose first half goes straight to the code of the second. That may be a pair itself.
#define ARIANE_LINKED_PAIRS(F)                                                                     \
  F(wake, test_type) F(wake, arg_new) F(wake, functor) F(wake, builtin) F(wake, put_variable)      \
  F(wake, allocate1) F(wake, allocate2) F(wake, allocate3)                                         \
  F(wake, put_variable_then_put_variable) F(get_list_vv, wake) F(get_list_vv, get_pair_vv)         \
  F(get_list_vv, get_pair_lv) F(get_list_vv, get_list_lv_then_execute)                             \
  F(get_list_vv, get_list_vv_then_get_list_lv) F(load, add_constant) F(load, unequal)              \
  F(load, test_type) F(load, put_constant) F(load, get_value_then_leave_proceed)                   \
  F(load, put_saved_variable_then_call) F(load, multiply) F(load2, get_value)                      \
  F(load2, put_saved_variable_then_call) F(move2, put_saved_variable_then_call)                    \
  F(move, neck_cut) F(get_struct, unify_variable) F(get_struct, unify_variable2)                   \
  F(get_struct, unify_variable3) F(get_struct, unify_value) F(put_constant, get_list_lv)           \
  F(put_constant, get_list_ll) F(put_constant, get_pair_lv) F(put_constant, put_pair)              \
  F(put_constant, put_list) F(put_constant, put_constant) F(put_constant, multiply)                \
  F(allocate1, move2_then_call) F(allocate1, call) F(allocate2, move2_then_call)                   \
  F(allocate2, put_saved_variable_then_call) F(allocate2, call) F(allocate3, move2_then_call)      \
  F(allocate3, call) F(allocate4, save) F(allocate4, call) F(get_level, allocate1)                 \
  F(get_level, allocate2) F(get_level, allocate3) F(get_level, allocate4)                          \
  F(get_pair_lv, neck_cut_then_allocate3) F(get_pair_lv, get_pair_lv)                              \
  F(get_pair_vl, get_pair_lv) F(get_constant, neck_cut_then_proceed)                               \
  F(get_constant, get_value_then_proceed) F(get_constant, get_constant_then_proceed)               \
  F(get_value, wake) F(get_value, get_constant_then_neck_cut)                                      \
  F(test_type, neck_cut_then_proceed) F(test_type, neck_cut) F(test_type, get_struct)              \
  F(add_constant, execute) F(add_constant, load2_then_leave_execute)                               \
  F(add_constant, load3_then_leave_execute)                                                        \
  F(put_saved_variable, put_saved_variable_then_call) F(arg_new, wake) F(arg_new, allocate3)       \
  F(arg_new, allocate4) F(load_argument, switch_on_term) F(load_argument, switch_on_list)          \
  F(trust_else, load) F(trust_else, load2)
#define ARIANE_FUSED_OPS(F) ARIANE_INLINED_PAIRS(F) ARIANE_LINKED_PAIRS(F)
// clang-format on

enum class Op : uint8_t {
#define ARIANE_ENUMERATE(name) name,
#define ARIANE_ENUMERATE_PAIR(first, second) first##_then_##second,
  ARIANE_OPS(ARIANE_ENUMERATE) ARIANE_FUSED_OPS(ARIANE_ENUMERATE_PAIR)
#undef ARIANE_ENUMERATE
#undef ARIANE_ENUMERATE_PAIR
};

// Where `switch_on_term` first looks for a key. An empty place ends the search.
inline size_t switch_slot(Word key, size_t mask) { return (key >> 32 ^ key >> 3) & mask; }

}  // namespace ariane::prolog
