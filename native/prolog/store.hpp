// The four stacks (heap, trail, frames, choice points), and binding and unification over them.
#pragma once

#include <algorithm>
#include <span>

#include "prolog/code.hpp"
#include "prolog/extension.hpp"
#include "prolog/fuel.hpp"
#include "prolog/region.hpp"

namespace ariane::prolog {

// Followed by its slots. The instruction before `continuation` describes the previous frame.
struct Frame {
  static constexpr size_t kHeaderWords = 2;

  Frame* previous;
  const Instr* continuation;

  Word* slots() { return reinterpret_cast<Word*>(this) + kHeaderWords; }
};

// Followed by the registers that it saves.
struct alignas(Word) Choice {
  Choice* previous;
  const Instr* alternative;
  Frame* frame;
  const Instr* continuation;
  Word* heap;
  Word* trail;
  Word* frames_top;
  size_t count;

  Word* saved() { return reinterpret_cast<Word*>(this + 1); }
  Choice* next() { return reinterpret_cast<Choice*>(saved() + count); }
};

// A choice point as a constant, for cutting back to. It is told from an atom by one bit.
inline Word make_barrier(const Choice* choice) { return reinterpret_cast<Word>(choice) << 8 | 13; }
constexpr bool is_barrier(Word w) { return (w & 15) == 13; }
inline Choice* barrier_choice(Word barrier) { return reinterpret_cast<Choice*>(barrier >> 8); }

// Stands for the choice point of a condition whose `else` has been taken already: see Continuation.
constexpr Word kLostBarrier = 13;

// The low bits of a trail entry's top word. The last two kinds have a second word below it.
constexpr Tag kBinding = Tag{0}, kAssignment = Tag{1}, kUndo = Tag{2};

class Store : public Fuel {
 public:
  explicit Store(size_t limit);

  // The bytes that the stacks may hold together.
  size_t stack_limit;

  Word* heap_top;
  Choice* choice;
  Frame* frame;
  const Instr* continuation;

  // Making terms. None of this collects garbage; all of it may throw Overflow or std::bad_alloc.

  Word* allocate(size_t words) {
    if (heap_end_ - heap_top < static_cast<ptrdiff_t>(words)) grow_heap(words);
    return std::exchange(heap_top, heap_top + words);
  }
  Word new_variable() {
    Word* cell = allocate(1);
    return *cell = tagged(cell, kRef);
  }
  // Its arguments are left for the caller to fill.
  Word new_compound(Word name, size_t arity);
  Word make(Word name, std::initializer_list<Word> args);
  Word make_list(std::span<const Word> items, Word tail = atom::kNil);
  Word make_box(BoxKind kind, std::string_view bytes);
  Word make_float(double value);
  Word make_integer(int64_t value);

  // Binding.

  // `variable` is dereferenced and unbound. An attributed one is queued for waking.
  void bind(Word variable, Word value) {
    if (tag(variable) == kAttVar) [[unlikely]] {
      return bind_attributed(variable, value);
    }
    Word* cell = cells(variable, kRef);
    *cell = value;
    if (cell < heap_mark_) *trail_top_++ = variable;
  }
  bool unify(Word a, Word b) {
    a = deref(a), b = deref(b);
    if (a == b) return true;
    if (tag(a) == kRef && !is_var(b)) return bind(a, b), true;
    if (tag(b) == kRef && !is_var(a)) return bind(b, a), true;
    return small_steps_left_ = kSmallSteps, unify_small(a, b);
  }
  bool unify_with_occurs_check(Word a, Word b);
  // Overwrites a heap cell until backtracking.
  void assign(Word* cell, Word value);
  // Keeps the whole heap as it stands from being reclaimed by backtracking.
  void freeze_heap() { heap_mark_ = frozen_ = heap_top; }

  // Undoes at the end of its scope whatever was bound within, and wakes nothing.
  class Trial {
   public:
    explicit Trial(Store& store);
    Trial(const Trial&) = delete;
    ~Trial();
    // The variables bound so far, newest first.
    std::vector<Word> bound() const;
    bool wakes() const { return store_.pending_.size() > pending_; }

   private:
    Store& store_;
    Word *mark_, *trail_;
    size_t pending_;
  };

  // Attributed variables: a cell that points to itself, then `att(Module, Value, More)` or `[]`.

  // Returns 0 if there is none.
  Word get_attribute(Word term, Word module) const;
  // `variable` is dereferenced and unbound.
  void put_attribute(Word variable, Word module, Word value);
  void delete_attribute(Word term, Word module);
  void put_attributes(Word variable, Word attributes);
  // For call_residue_vars/2: 0, or a structure whose argument is `false`, or else lists the
  // variables that have been given attributes.
  Word residues = 0;
  void note_attributed(Word variable);
  // The same for the copies that lie on the heap from `first`.
  void note_attributed_copies(const Word* first);
  // Has `goal` run before the next call, cut or built-in. It is dropped on failure.
  void schedule(Word goal) { pending_.push_back(goal), heap_limit_ = nullptr; }

  // Has backtracking call `extension.undo(data)`.
  void trail_undo(Extension& extension, Word data);
  // Whether such an entry was made since the newest choice point, so that another is needless.
  bool has_undo_since_choice(const Extension& extension) const {
    return !extension.trail_entries_.empty() && extension.trail_entries_.back() >= choice->trail;
  }

  size_t undos_since_choice(const Extension& extension) const {
    const auto& entries = extension.trail_entries_;
    return size_t(entries.end() - std::lower_bound(entries.begin(), entries.end(), choice->trail));
  }
  // If set, gives the cell that a copy of an attributed variable takes its attributes from.
  std::function<const Word*(Word variable)> attributes_to_copy;

  size_t heap_position(Word term) const { return static_cast<size_t>(cells(term) - heap_.begin()); }
  struct Usage {
    size_t heap, trail, frames, choices;  // in bytes
  };
  Usage usage() const;
  void request_collection();

 protected:
  friend class Collector;

  Word* frames_top(Frame* current, const Instr* next) const {
    return std::max(reinterpret_cast<Word*>(current) + next[-1].d, choice->frames_top);
  }
  Frame* push_frame(size_t words);
  Choice* push_choice(const Instr* alternative, std::span<const Word> saved);
  void cut_to(Choice* target) { choice = target, heap_mark_ = std::max(target->heap, frozen_); }
  void undo_to(Word* mark) {
    Word* top = trail_top_;
    while (top != mark) {
      const Word entry = *--top;
      if (tag(entry) == kBinding) [[likely]] {
        *cells(entry, kRef) = entry;
      } else {
        undo_long_entry(entry, *--top);
      }
    }
    trail_top_ = top;
  }
  // Goes back to the state in which `target` was made, and leaves it the newest choice point.
  void restore(Choice* target);
  bool must_wake() const { return heap_limit_ == nullptr; }
  void drop_pending() { pending_.clear(), heap_limit_ = collect_at_; }

  void grow_frames(Word* top);
  void grow_choices(Word* top);
  // Sets the next collection, given that all that the heap holds is in use.
  void plan_collection();
  void release_memory();

  // Calls and returns leave the fast path above this: `collect_at_`, or null if goals are pending.
  Word* heap_limit_;
  // Cells below this are older than the newest choice point.
  Word* heap_mark_;
  // Backtracking takes the heap back no further than this.
  Word* frozen_;
  Word* trail_top_;
  Word *frames_end_, *choices_end_, *collect_at_;
  // Attributed variables that were bound, and scheduled goals.
  std::vector<Word> pending_;
  Region heap_, trail_, frames_, choices_;

 private:
  bool unify_small(Word a, Word b);
  bool unify_arguments(const Word* left, const Word* right, const Word* end);
  bool unify_large(Word a, Word b, bool occurs_check);
  void bind_either(Word a, Word b);
  void bind_attributed(Word variable, Word value);
  void make_trail_room();
  void push_long_entry(Word lower, Word upper);
  void undo_long_entry(Word upper, Word lower);
  void grow_heap(size_t words);
  bool extend_heap(Word* end);
  static Word* extend(Region& region, Word* top, size_t wanted);
  void plan_trail();
  Word* grow(Region& region, Word* top);

  static constexpr int kSmallSteps = 200;
  int small_steps_left_ = 0;
  Word* heap_end_;
  // Room on the trail beyond the one entry that each heap cell may need, and gets unchecked.
  size_t trail_room_ = 0;
  size_t live_heap_ = 0;
  Instr root_;
};

}  // namespace ariane::prolog
