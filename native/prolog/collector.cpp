// Garbage collection: mark in a bitmap, then slide what is alive down the heap.
//
// Sliding keeps cells in order, so choice points still cut the heap into ages and variables keep
// their standard order. A cell's new address is the number of marks below it.
#include <optional>

#include "prolog/machine.hpp"

namespace ariane::prolog {

namespace {

// Compilers turn this into one instruction where there is one, and into no call where there is not.
size_t count_bits(uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

// A bit for each word of a stack.
class Marks {
 public:
  Marks(Word* begin, Word* end) : begin_(begin), bits_(index(end) / 64 + 1) {}

  bool has(const Word* cell) const { return bits_[index(cell) / 64] >> index(cell) % 64 & 1; }

  // Returns whether the mark is new.
  bool set(const Word* cell) {
    if (has(cell)) return false;
    bits_[index(cell) / 64] |= uint64_t{1} << index(cell) % 64;
    return true;
  }

  template <class Visit>
  void each(Visit visit) const {
    for (size_t block = 0; block < bits_.size(); ++block) {
      for (uint64_t bits = bits_[block]; bits; bits &= bits - 1) {
        visit(begin_ + 64 * block + std::countr_zero(bits));
      }
    }
  }

  void count() {
    size_t total = 0;
    below_.reserve(bits_.size());
    for (const uint64_t bits : bits_) {
      if (total == 64 * below_.size()) unmoved_ = begin_ + total;
      below_.push_back(total);
      total += count_bits(bits);
    }
  }

  // Where a cell slides to. Needs `count`.
  Word* destination(Word* cell) const {
    if (cell < unmoved_) return cell;
    const size_t block = index(cell) / 64;
    const uint64_t lower = bits_[block] & ((uint64_t{1} << index(cell) % 64) - 1);
    return begin_ + below_[block] + count_bits(lower);
  }

 private:
  size_t index(const Word* cell) const { return static_cast<size_t>(cell - begin_); }

  Word* begin_;
  Word* unmoved_ = nullptr;
  std::vector<uint64_t> bits_;
  std::vector<size_t> below_;
};

}  // namespace

class Collector {
 public:
  // With `atoms`, also marks there the atoms that the stacks hold.
  Collector(Machine& machine, size_t live_registers, AtomMarks* atoms)
      : m_(machine),
        atoms_(atoms),
        live_registers_(live_registers),
        heap_(m_.heap_.begin(), m_.heap_top),
        slots_(m_.frames_.begin(), m_.frames_top(m_.frame, m_.continuation)),
        frames_(m_.frames_.begin(), m_.frames_top(m_.frame, m_.continuation)) {}

  void run() {
    find_live_slots(m_.frame, m_.continuation);
    for (Choice* choice = m_.choice; choice; choice = choice->previous) {
      find_live_slots(choice->frame, choice->continuation);
      choice->heap = std::max(choice->heap, m_.frozen_);
    }
    each_root([this](Word& root) { mark(root); });
    // Once the trail is being changed there is no way back, so what needs memory comes first.
    const std::vector<Word*> superseded = superseded_entries();
    heap_.count();
    tidy_trail(superseded);
    each_root([this](Word& root) { root = moved(root); });
    move_trail();
    slide();
    if (!atoms_) return;
    each_root([this](Word& root) { atoms_->add(root); });
    atoms_->add({m_.heap_.begin(), m_.heap_top});
    atoms_->add({m_.trail_.begin(), m_.trail_top_});
  }

 private:
  void find_live_slots(Frame* frame, const Instr* continuation) {
    for (; frame; continuation = frame->continuation, frame = frame->previous) {
      for (const uint16_t slot : m_.database.sites[continuation[-1].site]->slots) {
        if (atoms_ || is_pointer(frame->slots()[slot])) slots_.set(frame->slots() + slot);
      }
      if (!frames_.set(reinterpret_cast<Word*>(frame))) break;
    }
  }

  template <class Visit>
  void each_root(Visit visit) {
    for (Word& term : std::span(m_.registers_, live_registers_)) visit(term);
    for (Word& term : m_.handles) visit(term);
    m_.globals.each([&](Word, Word& holder) { visit(holder); });
    if (m_.residues) visit(m_.residues);
    slots_.each([&](Word* slot) { visit(*slot); });
    for (Choice* choice = m_.choice; choice; choice = choice->previous) {
      for (Word& term : std::span(choice->saved(), choice->count)) visit(term);
    }
    for (auto& [type, extension] : m_.extensions_) extension->roots(visit);
  }

  void mark(Word term) {
    if (!is_pointer(term)) return;
    for (;; term = pending_.back(), pending_.pop_back()) {
      if (++steps_ % (1 << 18) == 0) m_.poll();
      Word* first = cells(term);
      size_t count = tag(term) == kRef ? 1 : 2;
      if (tag(term) == kStruct) {
        count = heap_.set(first) ? functor_arity(*first++) : 0;
      } else if (tag(term) == kBox) {
        const size_t words = heap_.has(first) ? 0 : box_words(*first);
        for (size_t i = 0; i < words; ++i) heap_.set(first + i);
        count = 0;
      }
      while (count-- > 0) {
        if (heap_.set(first + count) && is_pointer(first[count])) pending_.push_back(first[count]);
      }
      if (pending_.empty()) return;
    }
  }

  // The long entries that cuts have made needless. Marks the values that the others restore.
  std::vector<Word*> superseded_entries() {
    Word* top = m_.trail_top_;
    std::vector<Word*> superseded, newest_first;
    for (Choice* choice = m_.choice; choice; choice = choice->previous) {
      newest_first.clear();
      while (top > choice->trail) {
        if (tag(*--top) != kBinding) newest_first.push_back(--top);
      }
      // Between two choice points, only the oldest entry for a cell or an extension matters.
      WordMap<bool> seen;
      for (size_t i = newest_first.size(); i-- > 0;) {
        const Word lower = newest_first[i][0], upper = newest_first[i][1];
        const bool assigns = tag(upper) == kAssignment;
        if ((assigns && cells(upper) >= choice->heap) || std::exchange(seen[upper], true)) {
          superseded.push_back(newest_first[i]);
        } else if (assigns) {
          mark(lower);
        }
      }
    }
    return superseded;
  }

  static void tidy_trail(const std::vector<Word*>& superseded) {
    for (Word* const entry : superseded) {
      Word &lower = entry[0], &upper = entry[1];
      if (tag(upper) != kUndo || reinterpret_cast<Extension*>(cells(upper))->forget(lower)) {
        lower = upper = 0;
      }
    }
  }

  // Entries can be told apart from the top only, so they are packed upwards, then moved down.
  void move_trail() {
    Word *top = m_.trail_top_, *packed = top;
    for (Choice* choice = m_.choice; choice; choice = choice->previous) {
      while (top > choice->trail) {
        const Word entry = *--top;
        const Word lower = tag(entry) == kBinding ? 0 : *--top;
        if (tag(entry) == kUndo) {
          *--packed = entry, *--packed = lower;
        } else if (entry && cells(entry) < choice->heap && heap_.has(cells(entry))) {
          *--packed = tagged(heap_.destination(cells(entry)), tag(entry));
          if (tag(entry) == kAssignment) *--packed = moved(lower);
        }
      }
      choice->trail = packed;
    }
    const ptrdiff_t gap = packed - m_.trail_.begin();
    std::memmove(m_.trail_.begin(), packed,
                 static_cast<size_t>(m_.trail_top_ - packed) * sizeof(Word));
    m_.trail_top_ -= gap;
    for (Choice* choice = m_.choice; choice; choice = choice->previous) {
      choice->trail -= gap;
      choice->heap = heap_.destination(choice->heap);
    }
    find_undo_entries();
  }

  void find_undo_entries() {
    size_t left = 0;
    for (auto& [type, extension] : m_.extensions_) {
      left += extension->trail_entries_.size();
      extension->trail_entries_.clear();  // its capacity stays, so nothing below can throw
    }
    for (Word* top = m_.trail_top_; left && top > m_.trail_.begin();) {
      const Word entry = *--top;
      if (tag(entry) != kBinding) --top;
      if (tag(entry) != kUndo) continue;
      reinterpret_cast<Extension*>(cells(entry))->trail_entries_.push_back(top);
      --left;
    }
    for (auto& [type, extension] : m_.extensions_) {
      std::reverse(extension->trail_entries_.begin(), extension->trail_entries_.end());
    }
  }

  Word moved(Word term) const {
    return is_pointer(term) ? tagged(heap_.destination(cells(term)), tag(term)) : term;
  }

  void slide() {
    Word* top = m_.heap_.begin();
    size_t raw = 0;
    heap_.each([&](Word* cell) {
      const Word w = *cell;
      if (raw) {
        *top++ = w, --raw;
      } else {
        *top++ = moved(w);
        if (is_box_header(w)) raw = box_words(w) - 1;
      }
    });
    m_.heap_top = top;
    m_.heap_mark_ = m_.choice->heap;
    m_.frozen_ = m_.heap_.begin();
  }

  Machine& m_;
  AtomMarks* atoms_;
  size_t live_registers_;
  Marks heap_, slots_, frames_;
  std::vector<Word> pending_;
  size_t steps_ = 0;
};

void Machine::collect_atoms(AtomMarks& marks) {
  globals.each([&](Word name, Word) { marks.add(name); });
  evaluables.each([&](Word functor, uint8_t) { marks.add(functor); });
  for (auto& [type, extension] : extensions_) extension->mark_atoms(marks);
  database.mark_atoms(marks);
  for (const size_t index : atoms.sweep(marks)) host.forget_atom(index);
}

void Machine::collect_garbage(size_t live_registers) {
  std::optional<AtomMarks> marks;
  if (atoms.is_collection_due() && !unwinding_) marks = atoms.new_marks();
  Collector(*this, live_registers, marks ? &*marks : nullptr).run();
  if (marks) collect_atoms(*marks);
  ++collections;
  poll_soon();
  const Usage used = usage();
  if (used.heap + used.trail + used.frames + used.choices > stack_limit) throw Overflow{};
  plan_collection();
}

}  // namespace ariane::prolog
