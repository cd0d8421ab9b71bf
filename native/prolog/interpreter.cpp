// The main loop. Each instruction jumps straight to the next one's handler where the compiler has
// addresses of labels, and through a switch where it has not. WebAssembly only imitates them.
//
// As in the literature, P is the instruction, H the top of the heap, E the frame, CP the
// continuation, X the registers, and S the next argument of the structure being read (null while
// one is being written). H, E and CP are written back to the machine before it is called.
#include "prolog/arithmetic.hpp"
#include "prolog/errors.hpp"
#include "prolog/ops.hpp"
#include "prolog/order.hpp"

#if defined(__GNUC__) && !defined(__wasm__) && !defined(ARIANE_NO_THREADED_CODE)
#define THREADED 1
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define OP(name) op_##name:
#define DISPATCH() goto * P->handler
#define DISPATCH_TO(name) goto op_##name
#else
#define THREADED 0
#define UNLIKELY(condition) (condition)
#define OP(name) case Op::name:
#define DISPATCH() goto dispatch
#define DISPATCH_TO(name) goto dispatch
#endif

// clang-format off
#define GO(target) { P = (target); DISPATCH(); }
#define NEXT() GO(P + 1)
#define JUMP(distance) GO(after(P, distance))
#define SAVE() (m.heap_top = H, m.frame = E, m.continuation = CP)
#define RELOAD() (H = m.heap_top, E = m.frame, CP = m.continuation)
#define SLOWLY(step) { SAVE(); P = (step); RELOAD(); DISPATCH(); }
#define REQUIRE(condition) if (!(condition)) { if (!P->jump) goto fail; JUMP(P->jump) }
#define TEST(condition) { REQUIRE(condition) NEXT() }
// An instruction that is also half of a fused pair has its work in a macro, DO_name.
#define STEP(name) OP(name) { DO_##name NEXT() }
#define INLINED(first, second) OP(first##_then_##second) { DO_##first ++P; DO_##second NEXT() }
#define LINKED(first, second) OP(first##_then_##second) { DO_##first ++P; DISPATCH_TO(second); }
#define X m.registers_
#define Y E->slots()
// clang-format on

namespace ariane::prolog {

namespace {

[[maybe_unused]] const void* const* handlers = nullptr;

const Instr* after(const Instr* from, int32_t distance) {
  return reinterpret_cast<const Instr*>(reinterpret_cast<const char*>(from) + distance);
}

int64_t raw(Word w) { return static_cast<int64_t>(w); }

Word new_variable_at(Word* cell) { return *cell = tagged(cell, kRef); }

void copy_registers(Word* to, const Word* from, size_t count) {
  // Copying a few too many is quicker than a loop, and both sides have the room.
  const volatile Word* source = from;  // word by word, as they were written
  to[0] = source[0], to[1] = source[1], to[2] = source[2], to[3] = source[3];
  for (size_t i = 4; i < count; ++i) to[i] = source[i];
}

// The operand of an arithmetic instruction that is no small integer; 0 after an error.
Word operand(Machine& m, const Instr* P, Word term) {
  if (is_int(term = deref(term)) || is_box(term, kFloat)) return term;
  m.spend_on_walk();
  if (is_number(term)) return term;
  m.current = m.evaluators[P->d];
  return try_evaluate(m, term);
}

}  // namespace

const void* handler_of(Op op) {
#if THREADED
  [[maybe_unused]] static const auto published = Machine::interpret(nullptr, nullptr);
  return handlers[static_cast<size_t>(op)];
#else
  return reinterpret_cast<const void*>(static_cast<uintptr_t>(op));
#endif
}

Machine::Stop Machine::interpret(Machine* machine, const Instr* P) {
#if THREADED
#define ARIANE_ADDRESS(name) &&op_##name,
#define ARIANE_PAIR_ADDRESS(first, second) &&op_##first##_then_##second,
  static const void* const addresses[] = {ARIANE_OPS(ARIANE_ADDRESS)
                                              ARIANE_FUSED_OPS(ARIANE_PAIR_ADDRESS)};
  if (!machine) return handlers = addresses, kAnswer;
#endif
  Machine& m = *machine;
  Word* H = m.heap_top;
  Frame* E = m.frame;
  const Instr* CP = m.continuation;
  const Word* S = nullptr;
  Choice* target;
  Function function;
  Word left, right;
  unsigned accepted;

#if THREADED
  DISPATCH();
  {
#else
dispatch:
  switch (static_cast<Op>(reinterpret_cast<uintptr_t>(P->handler))) {
#endif

    // Registers and frames. Pairs of operands are (to, from).

    // clang-format off
#define COPY1(to, from) to[P->a] = from[P->b];
#define COPY2(to, from) COPY1(to, from) to[P->more[0]] = from[P->more[1]];
#define COPY3(to, from) COPY2(to, from) to[P->more[2]] = from[P->more[3]];
#define COPY4(to, from) COPY3(to, from) to[P->c] = from[P->d];
#define DO_move COPY1(X, X)
#define DO_move2 COPY2(X, X)
#define DO_move3 COPY3(X, X)
#define DO_move4 COPY4(X, X)
#define DO_load COPY1(X, Y)
#define DO_load2 COPY2(X, Y)
#define DO_load3 COPY3(X, Y)
#define DO_load4 COPY4(X, Y)
    STEP(move) STEP(move2) STEP(move3) STEP(move4)
    STEP(load) STEP(load2) STEP(load3) STEP(load4)
    OP(save) { COPY1(Y, X) NEXT() }
    OP(save2) { COPY2(Y, X) NEXT() }
    OP(save3) { COPY3(Y, X) NEXT() }
    OP(save4) { COPY4(Y, X) NEXT() }

#define ALLOCATE()                                                     \
    Word* top = m.frames_top(E, CP);                                   \
    if (UNLIKELY(top > m.frames_end_)) SLOWLY((m.grow_frames(top), P)) \
    E = new (top) Frame{E, CP};
#define DO_allocate ALLOCATE()
#define DO_allocate1 ALLOCATE() COPY1(Y, X)
#define DO_allocate2 ALLOCATE() COPY2(Y, X)
#define DO_allocate3 ALLOCATE() COPY3(Y, X)
#define DO_allocate4 ALLOCATE() COPY4(Y, X)
    STEP(allocate) STEP(allocate1) STEP(allocate2) STEP(allocate3) STEP(allocate4)

    // Building terms.

#define DO_put_constant X[P->a] = P->constant;
#define DO_put_variable X[P->a] = new_variable_at(H++);
#define DO_put_saved_variable Y[P->b] = X[P->a] = new_variable_at(H++);
    STEP(put_constant) STEP(put_variable) STEP(put_saved_variable)
    OP(open_list) { X[P->a] = tagged(H, kList); NEXT() }
    OP(open_struct) { X[P->a] = tagged(H, kStruct); *H++ = P->constant; NEXT() }
    OP(set_variable) { X[P->a] = new_variable_at(H++); NEXT() }
    OP(set_value) { *H++ = X[P->a]; NEXT() }
    OP(set_value2) { H[0] = X[P->a], H[1] = X[P->b], H += 2; NEXT() }
    OP(set_value3) { H[0] = X[P->a], H[1] = X[P->b], H[2] = X[P->c], H += 3; NEXT() }
    OP(set_constant) { *H++ = P->constant; NEXT() }
    OP(put_box) {
      X[P->a] = tagged(H, kBox);
      for (size_t i = 0; i < P->b; ++i) *H++ = P->box[i];
      NEXT()
    }
    OP(put_list) {
      H[0] = X[P->b], H[1] = X[P->c];
      X[P->a] = tagged(H, kList), H += 2;
      NEXT()
    }
    OP(put_pair) {
      H[0] = P->constant, H[1] = X[P->b], H[2] = X[P->c];
      X[P->a] = tagged(H, kStruct), H += 3;
      NEXT()
    }
    OP(qualify) {
      const Word goal = deref(X[P->a]);
      if (has_functor(goal, atom::kColon, 2)) NEXT()
      H[0] = make_functor(atom::kColon, 2), H[1] = P->constant, H[2] = goal;
      X[P->a] = tagged(H, kStruct), H += 3;
      NEXT()
    }

    // Unifying.

#define UNIFY_CONSTANT(term)                     \
    if (const Word w = deref(term); w != P->constant) { \
      if (!is_var(w)) goto fail;                 \
      m.bind(w, P->constant);                    \
    }
#define DO_get_constant UNIFY_CONSTANT(X[P->a])
#define DO_get_value if (!m.unify(X[P->a], X[P->b])) { goto fail; }
    STEP(get_constant) STEP(get_value)

#define READ_v(reg, cell) X[reg] = cell;
#define READ_l(reg, cell) if (!m.unify(X[reg], cell)) goto fail;
#define WRITE_v(reg, cell) X[reg] = new_variable_at(&cell);
#define WRITE_l(reg, cell) cell = X[reg];
#define GET_LIST(first, second)                                                        \
    if (const Word w = deref(X[P->a]); is_var(w)) {                                    \
      WRITE_##first(P->b, H[0]) WRITE_##second(P->c, H[1])                             \
      m.bind(w, tagged(H, kList)), H += 2;                                             \
    } else {                                                                           \
      if (!is_list(w)) goto fail;                                                      \
      READ_##first(P->b, cells(w, kList)[0]) READ_##second(P->c, cells(w, kList)[1])   \
    }
#define GET_PAIR(first, second)                                                        \
    if (const Word w = deref(X[P->a]); is_var(w)) {                                    \
      H[0] = P->constant;                                                              \
      WRITE_##first(P->b, H[1]) WRITE_##second(P->c, H[2])                             \
      m.bind(w, tagged(H, kStruct)), H += 3;                                           \
    } else {                                                                           \
      if (!is_struct(w) || *cells(w, kStruct) != P->constant) goto fail;               \
      READ_##first(P->b, cells(w, kStruct)[1]) READ_##second(P->c, cells(w, kStruct)[2])\
    }
#define DO_get_list_vv GET_LIST(v, v)
#define DO_get_list_vl GET_LIST(v, l)
#define DO_get_list_lv GET_LIST(l, v)
#define DO_get_list_ll GET_LIST(l, l)
#define DO_get_pair_vv GET_PAIR(v, v)
#define DO_get_pair_vl GET_PAIR(v, l)
#define DO_get_pair_lv GET_PAIR(l, v)
#define DO_get_pair_ll GET_PAIR(l, l)
    STEP(get_list_vv) STEP(get_list_vl) STEP(get_list_lv) STEP(get_list_ll)
    STEP(get_pair_vv) STEP(get_pair_vl) STEP(get_pair_lv) STEP(get_pair_ll)

#define DO_get_struct                                                       \
    if (const Word w = deref(X[P->a]); is_var(w)) {                         \
      m.bind(w, tagged(H, kStruct));                                        \
      *H++ = P->constant, S = nullptr;                                      \
    } else {                                                                \
      if (!is_struct(w) || *cells(w, kStruct) != P->constant) goto fail;    \
      S = cells(w, kStruct) + 1;                                            \
    }
    STEP(get_struct)
    OP(unify_variable) { X[P->a] = S ? *S++ : new_variable_at(H++); NEXT() }
    OP(unify_variable2) {
      if (S) {
        X[P->a] = S[0], X[P->b] = S[1], S += 2;
      } else {
        X[P->a] = new_variable_at(H), X[P->b] = new_variable_at(H + 1), H += 2;
      }
      NEXT()
    }
    OP(unify_variable3) {
      if (!S) new_variable_at(H), new_variable_at(H + 1), new_variable_at(H + 2), H += 3;
      const Word* const from = S ? std::exchange(S, S + 3) : H - 3;
      X[P->a] = from[0], X[P->b] = from[1], X[P->c] = from[2];
      NEXT()
    }
    OP(unify_value) {
      if (!S) { *H++ = X[P->a]; NEXT() }
      if (!m.unify(X[P->a], *S++)) goto fail;
      NEXT()
    }
    OP(unify_constant) {
      if (!S) { *H++ = P->constant; NEXT() }
      UNIFY_CONSTANT(*S++)
      NEXT()
    }

    // Calls and returns.

#define ENTER()                                                  \
    m.cut_barrier_ = m.choice;                                   \
    if (UNLIKELY(--m.fuel_ < 0) || UNLIKELY(H > m.heap_limit_)) goto interrupted_call; \
    GO(P->predicate->entry)
#define RETURN() if (UNLIKELY(H > m.heap_limit_)) goto interrupted_return; GO(CP)
#define LEAVE() CP = E->continuation, E = E->previous;
#define DO_call CP = P + 1; ENTER()
#define DO_execute ENTER()
#define DO_leave_execute LEAVE() ENTER()
#define DO_proceed RETURN()
#define DO_leave_proceed LEAVE() RETURN()
    STEP(call) STEP(execute) STEP(leave_execute) STEP(proceed) STEP(leave_proceed)
    OP(jump) JUMP(P->jump)
#define DO_discount m.count_inferences(-1);
    STEP(discount)
  interrupted_call:
    SLOWLY(m.before_call(*P->predicate))
  interrupted_return:
    SLOWLY(m.before_return())

    // Choosing a clause.

    OP(switch_on_list) {  // with the `get_list_vv` that its clause begins with
      left = deref(X[P->a]);
      if (!is_list(left)) { X[P->a] = left; goto switch_on_key; }
      X[P->b] = cells(left, kList)[0], X[P->c] = cells(left, kList)[1];
      JUMP(P->jump)
    }
    OP(switch_on_term) {  // followed by the jump for a variable, and a hash table of jumps
      X[P->a] = left = deref(X[P->a]);
      if (is_list(left)) JUMP(P->jump)
    }
  switch_on_key: {
      if (is_var(left)) JUMP(P[1].jump)
      const Word key = is_struct(left) ? *cells(left, kStruct) : index_key(left);
      const Instr* option = P + 2 + switch_slot(key, P->d);
      while (UNLIKELY(option->constant != key) && option->constant) ++option;
      JUMP(option->jump)
    }
#define DO_load_argument X[P->a] = arguments(X[P->b])[P->c];
    STEP(load_argument)
    OP(switch_on_type) {  // followed by the jumps for the types in `b`, and for the others
      if (is_var(X[P->a] = left = deref(X[P->a]))) JUMP(P->jump)
      if (type_bit(left) & P->b) JUMP(P[1].jump)
      JUMP(P[2].jump)
    }
    OP(switch_on_other_output) { if (deref(X[P->a]) == deref(X[P->b])) JUMP(P[1].jump) }
    OP(switch_on_output) {  // followed by the jump for all but a plain unbound variable
      if (tag(X[P->a] = deref(X[P->a])) == kRef) JUMP(P->jump)
      JUMP(P[1].jump)
    }
    OP(switch_on_order) {  // followed by the jumps for below, level and above
      left = deref(P->b ? cells(X[P->a])[P->b - 1] : X[P->a]);
      right = P->constant ? P->constant : deref(P->d ? cells(X[P->c])[P->d - 1] : X[P->c]);
      if (!both_ints(left, right)) JUMP(P->jump)
      if (raw(left) < raw(right)) JUMP(P[1].jump)
      if (left == right) JUMP(P[2].jump)
      JUMP(P[3].jump)
    }

    // Choice points and cuts.

#define PUSH_CHOICE(alternative, count)                                            \
    target = m.choice->next();                                                     \
    if (UNLIKELY(target->saved() > m.choices_end_)) SLOWLY((m.grow_choices(target->saved()), P)) \
    *target = {m.choice, alternative, E, CP, H, m.trail_top_, m.frames_top(E, CP), count}; \
    m.choice = target, m.heap_mark_ = H;
    OP(try_clause) {
      PUSH_CHOICE(P + 1, P->a)
      copy_registers(target->saved(), X, P->a);
      JUMP(P->jump)
    }
    OP(retry_clause) {
      target = m.choice;
      target->alternative = P + 1;
      m.cut_barrier_ = target->previous;
      copy_registers(X, target->saved(), P->a);
      JUMP(P->jump)
    }
    OP(trust_clause) {
      target = m.choice;
      m.cut_to(m.cut_barrier_ = target->previous);
      copy_registers(X, target->saved(), P->a);
      JUMP(P->jump)
    }
    OP(try_else) {  // `b` marks a condition, whose barrier goes in slot `a`; `c` that it has an else
      CP = P + 1;
      if (P->b) Y[P->a] = make_barrier(m.choice);
      PUSH_CHOICE(after(P, P->jump), 0)
      NEXT()
    }
#define DO_trust_else m.cut_to(m.choice->previous);
    STEP(trust_else)
    OP(discard) { m.cut_to(m.choice->previous); goto fail; }
    OP(fail)
  fail:
    if (UNLIKELY(m.must_wake())) {
      m.drop_pending();
      if (std::exchange(m.is_raising_, false)) GO(&m.raised_)
    }
    target = m.choice;
    m.undo_to(target->trail);
    H = m.heap_mark_, E = target->frame, CP = target->continuation;
    GO(target->alternative)

#define CUT(barrier)                                                      \
    target = (barrier);                                                   \
    if (UNLIKELY(m.must_wake()) || UNLIKELY(m.newest_guarded_ > target)) goto slow_cut; \
    m.cut_to(target);
#define DO_neck_cut CUT(m.cut_barrier_)
#define DO_get_level X[P->a] = make_barrier(m.cut_barrier_);
    STEP(get_level)
    OP(get_choice) { X[P->a] = make_barrier(m.choice); NEXT() }
    STEP(neck_cut)
    OP(cut) { CUT(barrier_choice(X[P->a])) NEXT() }
#define DO_cut_slot CUT(barrier_choice(Y[P->a]))
    STEP(cut_slot)
  slow_cut:
    SLOWLY(m.cut_slowly(P, target))
    OP(soft_cut) {
      if (UNLIKELY(Y[P->a] == kLostBarrier)) { target = nullptr; goto slow_cut; }
      target = barrier_choice(Y[P->a])->next();
      if (target > m.choice) NEXT()
      if (target->alternative == after(P, P->jump)) target->alternative = &m.discard_;
      if (target == m.choice && target->alternative == &m.discard_) m.cut_to(target->previous);
      NEXT()
    }
#define DO_wake if (UNLIKELY(m.must_wake())) { goto wake_first; }
    STEP(wake)
  wake_first:
    SLOWLY(m.wake_at(P))
    OP(resume) SLOWLY(m.resume())
    OP(end_check) SLOWLY(m.end_check())

    // Arithmetic: a := b op c, on small integers that keep their tag.

#define OPERANDS(first, second, otherwise)                        \
    left = (first), right = (second);                             \
    if (UNLIKELY(!both_ints(left, right))) {                      \
      left = deref(left), right = deref(right);                   \
      if (!both_ints(left, right)) otherwise;                     \
    }
#define CALCULATE(second, which, succeeds) {                      \
      OPERANDS(X[P->b], second, { function = Function::which; goto compute; }) \
      int64_t result;                                             \
      if (UNLIKELY(!(succeeds))) { function = Function::which; goto compute; } \
      X[P->a] = static_cast<Word>(result) | kInt;                 \
    }
#define COMPUTE(name, ...) OP(name) { CALCULATE(__VA_ARGS__) NEXT() }
#define DO_add_constant CALCULATE(P->constant, kAdd, checked_add(raw(left), raw(right - kInt), result))
    STEP(add_constant)
    COMPUTE(add, X[P->c], kAdd, checked_add(raw(left), raw(right - kInt), result))
    COMPUTE(subtract, X[P->c], kSubtract, checked_subtract(raw(left), raw(right), result))
    COMPUTE(multiply, X[P->c], kMultiply, checked_multiply(raw(left - kInt), int_value(right), result))
    COMPUTE(quotient, X[P->c], kQuotient,
            raw(right) > raw(kInt) && (result = int_value(left) / int_value(right) * 8, true))
    COMPUTE(modulo, X[P->c], kModulo,
            raw(right) > raw(kInt) && (result = int_value(left) % int_value(right) * 8) >= 0)
    COMPUTE(bit_and, X[P->c], kAnd, (result = raw(left & right), true))
    COMPUTE(shift_right, X[P->c], kShiftRight,
            right < make_int(64) && (result = (int_value(left) >> int_value(right)) * 8, true))
    OP(evaluate) {
      left = right = deref(X[P->b]);
      if (is_int(left)) { X[P->a] = left; NEXT() }
      function = Function::kPlus;
      goto compute;
    }
    OP(function) {
      left = X[P->b], right = X[P->c], function = static_cast<Function>(P->constant);
    }
  compute:
    // A woken goal may be about to bind an operand.
    if (UNLIKELY(m.must_wake())) goto wake_first;
    m.heap_top = H;
    if (!(left = operand(m, P, left))) goto fail;
    if (!(right = function < Function::kNegate ? operand(m, P, right) : left)) goto fail;
    m.current = m.evaluators[P->d];
    if (!(X[P->a] = try_apply(m, function, left, right))) goto fail;
    H = m.heap_top;
    NEXT()

#define COMPARE(name, second, relation, orders)                   \
    OP(name) {                                                    \
      OPERANDS(X[P->a], second, { accepted = orders; goto compare; }) \
      TEST(raw(left) relation raw(right))                         \
    }
    COMPARE(less, X[P->b], <, kBelow)
    COMPARE(at_most, X[P->b], <=, kBelow | kLevel)
    COMPARE(equal, X[P->b], ==, kLevel)
    COMPARE(unequal, X[P->b], !=, kOrdersAccepted[kIsUnequal])
    COMPARE(at_least, X[P->b], >=, kLevel | kAbove)
    COMPARE(greater, X[P->b], >, kAbove)
    COMPARE(less_constant, P->constant, <, kBelow)
    COMPARE(greater_constant, P->constant, >, kAbove)
    COMPARE(at_most_constant, P->constant, <=, kBelow | kLevel)
    COMPARE(at_least_constant, P->constant, >=, kLevel | kAbove)
    COMPARE(equal_constant, P->constant, ==, kLevel)
    COMPARE(unequal_constant, P->constant, !=, kOrdersAccepted[kIsUnequal])
  compare:
    if (UNLIKELY(m.must_wake())) goto wake_first;
    m.heap_top = H;
    if (!(left = operand(m, P, left)) || !(right = operand(m, P, right))) goto fail;
    H = m.heap_top;
    TEST(compare_numbers(left, right) & accepted)

    // Built-in predicates.

#define IDENTICAL()                                     \
    (left = deref(X[P->a]), right = deref(X[P->b]),     \
     left == right || (is_pointer(left) && (m.spend_on_walk(), !compare_terms(m.atoms, left, right))))
    OP(is_constant) TEST(deref(X[P->a]) == P->constant)
    OP(is_not_constant) TEST(deref(X[P->a]) != P->constant)
    OP(identical) TEST(IDENTICAL())
    OP(not_identical) TEST(!IDENTICAL())
    OP(differ) {
      left = deref(X[P->a]), right = deref(X[P->b]);
      if (!is_pointer(left) && !is_pointer(right)) TEST(left != right)
      SAVE();
      const bool differ = m.differ(P);
      RELOAD();
      TEST(differ)
    }
    OP(order) {  // compare/3, into a new variable
      left = deref(X[P->b]), right = deref(X[P->c]);
      if (!both_ints(left, right)) {
        m.spend_on_walk();
        left = static_cast<Word>(compare_terms(m.atoms, left, right)), right = 0;
      }
      X[P->a] = raw(left) < raw(right) ? atom::kLess : left == right ? atom::kEqual : atom::kGreater;
      NEXT()
    }
#define DO_test_type REQUIRE(type_bit(deref(X[P->a])) & P->b)
    STEP(test_type)
    // The usual modes of arg/3 and functor/3. In `arg_new`, the argument goes to a new variable.
#define FIND_ARGUMENT()                                       \
    (left = deref(X[P->a]), right = deref(X[P->b]),           \
     is_int(left) && is_struct(right) && static_cast<Word>(int_value(left) - 1) < arity_of(right))
#define DO_arg_new                                                                   \
    if (UNLIKELY(!FIND_ARGUMENT())) { X[P->c] = new_variable_at(H++); goto builtin; } \
    X[P->c] = cells(right, kStruct)[int_value(left)];
    STEP(arg_new)
    OP(arg) {
      if (UNLIKELY(!FIND_ARGUMENT())) goto builtin;
      TEST(m.unify(X[P->c], cells(right, kStruct)[int_value(left)]))
    }
    OP(functor) {
      if (tag(left = deref(X[P->a])) == kRef) {
        const Word name = deref(X[P->b]), arity = deref(X[P->c]);
        const bool is_small = is_int(arity) && static_cast<Word>(int_value(arity) - 1) < 16;
        if (!is_small || !is_atom(name) || name == atom::kCons) goto builtin;
        m.bind(left, tagged(H, kStruct));
        *H++ = make_functor(name, static_cast<size_t>(int_value(arity)));
        for (Word* const end = H + int_value(arity); H != end; ++H) new_variable_at(H);
        NEXT()
      }
      if (!is_struct(left) || !arity_of(left)) goto builtin;
      right = *cells(left, kStruct);
      TEST(m.unify(X[P->b], functor_name(right)) &&
           m.unify(X[P->c], make_int(static_cast<int64_t>(functor_arity(right)))))
    }
    OP(builtin)
  builtin: {
      Word args[] = {X[P->a], X[P->b], X[P->c], X[P->d]};
      m.heap_top = H, m.spend_on_walk();
      const bool succeeded = (m.current = P->predicate)->native(m, args);
      H = m.heap_top;
      TEST(succeeded)
    }
    OP(native) {
      SAVE(), m.next_ = &m.proceed_, m.spend_on_walk();
      if (!(m.current = P->predicate)->native(m, X)) goto fail;
      RELOAD();
      GO(m.next_)
    }
    OP(redo) {
      SAVE(), m.next_ = &m.proceed_;
      m.spend(1 + m.walk_cost_);
      if (UNLIKELY(m.fuel_ < 0)) m.poll();
      target = m.choice;
      m.cut_to(target->previous);
      copy_registers(X, target->saved(), target->count);
      m.current = reveal<Predicate>(X[target->count - 2]);
      if (!reinterpret_cast<Native>(int_value(X[target->count - 1]))(m, X)) goto fail;
      RELOAD();
      GO(m.next_)
    }
    ARIANE_INLINED_PAIRS(INLINED)
    ARIANE_LINKED_PAIRS(LINKED)
    OP(enter) SLOWLY(m.enter(*P->predicate))
    OP(stop) { SAVE(); }
    // clang-format on
  }
  return static_cast<Stop>(P->a);
}

}  // namespace ariane::prolog
