#include "prolog/continuation.hpp"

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
    for (const uint16_t slot : slots) *cell++ = frame->slots()[slot];
    next = frame->continuation, frame = frame->previous;
  }
  parts.push_back(term);
  const Word whole = m.new_compound(atom::kInternal, parts.size());
  std::reverse_copy(parts.begin(), parts.end(), arguments(whole));
  record_term(m, record_, whole, Keep::kAttributes);
  for (size_t i = 0; i < record_.size(); ++i) {
    if (is_barrier(record_[i])) barriers_.push_back(i);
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
