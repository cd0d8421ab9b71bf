#include "prolog/continuation.hpp"

#include "prolog/ops.hpp"

namespace ariane::prolog {

namespace {

const Instr* delimiter() {
  static const auto code = [] {
    std::array<Instr, 2> made{Instr{}, instruction(Op::fail)};
    made[0].d = Frame::kHeaderWords;
    return made;
  }();
  return &code[1];
}

const Site& site_before(const Machine& m, const Instr* continuation) {
  return *m.database.sites[continuation[-1].site];
}

// Whether the slot holds the barrier of a condition that is under way, and that has an `else`.
bool has_else_pending(const Machine& m, Frame* frame, uint16_t slot) {
  const Word value = frame->slots()[slot];
  if (!is_barrier(value) || value == kLostBarrier || barrier_choice(value) >= m.choice)
    return false;
  const Choice& above = *barrier_choice(value)->next();
  if (above.frame != frame) return false;
  const Instr& opening = above.continuation[-1];
  return opening.handler == handler_of(Op::try_else) && opening.b && opening.a == slot &&
         opening.c && above.alternative->handler == handler_of(Op::trust_else);
}

}  // namespace

void Continuation::delimit(Machine& m) {
  m.push_frame(Frame::kHeaderWords);
  m.continuation = delimiter();
}

bool Continuation::capture(Machine& m, Word term) {
  std::vector<Word> parts;
  Frame* frame = m.frame;
  for (const Instr* next = m.continuation; next != delimiter();) {
    if (!frame->previous || m.collects_answers(next)) return false;
    const std::vector<uint16_t>& slots = site_before(m, next).slots;
    Word* cell = arguments(parts.emplace_back(m.new_compound(atom::kInternal, 1 + slots.size())));
    *cell++ = hide(next);
    for (const uint16_t slot : slots) {
      *cell = has_else_pending(m, frame, slot) ? kLostBarrier : frame->slots()[slot];
      is_in_condition_ |= *cell++ == kLostBarrier;
    }
    next = frame->continuation, frame = frame->previous;
  }
  parts.push_back(term);
  const Word whole = m.new_compound(atom::kInternal, parts.size());
  std::reverse_copy(parts.begin(), parts.end(), arguments(whole));
  record_term(m, record_, whole, Keep::kAttributes);
  for (size_t i = 0; i < record_.size(); ++i) {
    if (is_barrier(record_[i]) && record_[i] != kLostBarrier) barriers_.push_back(i);
    if (is_box_header(record_[i])) i += box_words(record_[i]) - 1;
  }
  return true;
}

Word Continuation::resume(Machine& m) const {
  Word* const copy = m.heap_top;
  const Word whole = instantiate(m, record_);
  for (const size_t place : barriers_) copy[place] = make_barrier(m.choice);
  delimit(m);
  for (size_t i = 1; i < arity_of(whole); ++i) {
    const Word* cell = arguments(arguments(whole)[i]);
    const Instr* next = reveal<const Instr>(*cell++);
    Word* slots = m.push_frame(next[-1].d)->slots();
    for (const uint16_t slot : site_before(m, next).slots) slots[slot] = *cell++;
    m.continuation = next;
  }
  return arguments(whole)[0];
}

}  // namespace ariane::prolog
