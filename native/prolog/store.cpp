#include "prolog/store.hpp"

namespace ariane::prolog {

namespace {

// Words past each stack's nominal end: more than one clause can write between two checks.
constexpr size_t kMargin = 1 << 13;
// The least that is allocated between collections. It fits a processor's second-level cache.
constexpr size_t kNursery = 1 << 15;
constexpr size_t kLeastTrailRoom = 1 << 15;

// Enough for the limit to be raised later.
uint64_t addresses_for(uint64_t limit) { return std::max(2 * limit, uint64_t{8} << 30); }

// Returns the most words, from `wanted` down to `least`, that `take` gets from the system.
template <class Take>
size_t most_available(size_t wanted, size_t least, Take take) {
  for (; !take(wanted); wanted = std::max(least, wanted / 4)) {
    if (wanted <= least) throw std::bad_alloc();
  }
  return wanted;
}

}  // namespace

Store::Store(size_t limit)
    : stack_limit(limit),
      heap_(addresses_for(limit)),
      trail_(addresses_for(limit)),
      frames_(addresses_for(limit)),
      choices_(addresses_for(limit)) {
  heap_top = heap_mark_ = frozen_ = heap_.begin();
  trail_top_ = trail_.begin();
  frames_end_ = extend(frames_, frames_.begin(), 0);
  choices_end_ = extend(choices_, choices_.begin(), 0);
  root_.d = Frame::kHeaderWords;
  continuation = &root_ + 1;
  frame = new (frames_.begin()) Frame{nullptr, continuation};
  choice = new (choices_.begin())
      Choice{nullptr, nullptr, frame, continuation, heap_top, trail_top_, frame->slots(), 0};
  plan_collection();
}

Word Store::new_compound(Word name, size_t arity) {
  if (name == atom::kCons && arity == 2) return tagged(allocate(2), kList);
  Word* made = allocate(arity + 1);
  *made = make_functor(name, arity);
  return tagged(made, kStruct);
}

Word Store::make(Word name, std::initializer_list<Word> args) {
  const Word term = new_compound(name, args.size());
  std::copy(args.begin(), args.end(), arguments(term));
  return term;
}

Word Store::make_list(std::span<const Word> items, Word tail) {
  if (items.empty()) return tail;
  Word* const first = allocate(2 * items.size());
  Word* cell = first;
  for (const Word item : items) {
    cell[0] = item;
    cell[1] = tagged(cell + 2, kList);
    cell += 2;
  }
  cell[-1] = tail;
  return tagged(first, kList);
}

Word Store::make_box(BoxKind kind, std::string_view bytes) {
  const Word header = make_box_header(kind, bytes.size());
  Word* box = allocate(box_words(header));
  box[box_words(header) - 1] = 0;
  box[0] = header;
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(box + 1));
  return tagged(box, kBox);
}

Word Store::make_float(double value) {
  Word* box = allocate(2);
  box[0] = make_box_header(kFloat, sizeof value);
  box[1] = std::bit_cast<Word>(value);
  return tagged(box, kBox);
}

Word Store::make_integer(int64_t value) {
  if (fits_int(value)) return make_int(value);
  return make_box(kBig, {reinterpret_cast<const char*>(&value), sizeof value});
}

void Store::assign(Word* cell, Word value) {
  if (cell < heap_mark_) push_long_entry(*cell, reinterpret_cast<Word>(cell) + kAssignment);
  *cell = value;
}

void Store::trail_undo(Extension& extension, Word data) {
  make_trail_room();
  extension.trail_entries_.push_back(trail_top_);
  push_long_entry(data, reinterpret_cast<Word>(&extension) + kUndo);
}

void Store::make_trail_room() {
  if (trail_top_ + 2 <= trail_.begin() + trail_room_) return;
  // A loop of assignments may fill the trail and leave the heap alone. Collecting tidies both.
  request_collection();
  plan_trail();
}

void Store::push_long_entry(Word lower, Word upper) {
  make_trail_room();
  *trail_top_++ = lower;
  *trail_top_++ = upper;
}

void Store::undo_long_entry(Word upper, Word lower) {
  if (tag(upper) == kAssignment) {
    *cells(upper) = lower;
  } else {
    auto* extension = reinterpret_cast<Extension*>(cells(upper));
    extension->trail_entries_.pop_back();
    extension->undo(lower);
  }
}

Store::Trial::Trial(Store& store)
    : store_(store),
      mark_(std::exchange(store.heap_mark_, store.heap_end_ + kMargin)),
      trail_(store.trail_top_),
      pending_(store.pending_.size()) {}

Store::Trial::~Trial() {
  store_.undo_to(trail_);
  store_.heap_mark_ = mark_;
  store_.pending_.resize(pending_);
  if (pending_ == 0) store_.drop_pending();
}

std::vector<Word> Store::Trial::bound() const {
  std::vector<Word> variables;
  for (const Word* top = store_.trail_top_; top != trail_;) {
    const Word entry = *--top;
    variables.push_back(tag(entry) == kBinding ? entry : *--top);
  }
  return variables;
}

Frame* Store::push_frame(size_t words) {
  Word* top = frames_top(frame, continuation);
  if (top > frames_end_) grow_frames(top);
  std::fill_n(top, words, atom::kNil);
  return frame = new (top) Frame{frame, continuation};
}

Choice* Store::push_choice(const Instr* alternative, std::span<const Word> saved) {
  Choice* made = choice->next();
  if (made->saved() > choices_end_) grow_choices(made->saved());
  *made = {choice,
           alternative,
           frame,
           continuation,
           heap_top,
           trail_top_,
           frames_top(frame, continuation),
           saved.size()};
  // Volatile, or the compiler would call memmove for these few words.
  volatile Word* cell = made->saved();
  for (const Word w : saved) *cell++ = w;
  cut_to(made);
  return made;
}

void Store::restore(Choice* target) {
  drop_pending();
  undo_to(target->trail);
  cut_to(target);
  heap_top = heap_mark_;
  frame = target->frame;
  continuation = target->continuation;
}

Store::Usage Store::usage() const {
  const auto bytes = [](const Region& region, const Word* top) {
    return static_cast<size_t>(top - region.begin()) * sizeof(Word);
  };
  return {bytes(heap_, heap_top), bytes(trail_, trail_top_),
          bytes(frames_, frames_top(frame, continuation)),
          bytes(choices_, choice->saved() + choice->count)};
}

void Store::request_collection() {
  collect_at_ = heap_.begin();
  if (!must_wake()) heap_limit_ = collect_at_;
}

// Changes nothing if the memory is refused.
bool Store::extend_heap(Word* end) {
  Word* const before = heap_.end();
  if (!heap_.extend_to(end + kMargin)) return false;
  if (!trail_.extend_to(trail_.begin() + (heap_.end() - heap_.begin()) + trail_room_)) {
    heap_.shrink_to(before);
    return false;
  }
  heap_end_ = heap_.end() - kMargin;
  return true;
}

void Store::grow_heap(size_t words) {
  // The heap may hold as much garbage again as the limit, which is checked when that is collected.
  const size_t limit = stack_limit / sizeof(Word);
  const size_t used = static_cast<size_t>(heap_top - heap_.begin());
  if (words > limit || used + words > 2 * limit + kNursery) throw Overflow{};
  most_available(used / 8, 0, [&](size_t more) { return extend_heap(heap_top + words + more); });
}

void Store::plan_trail() {
  const size_t used = static_cast<size_t>(trail_top_ - trail_.begin());
  const size_t least = used + used / 8 + kLeastTrailRoom;
  Word* const unchecked_end = trail_.begin() + (heap_.end() - heap_.begin());
  trail_room_ = most_available(least + used + live_heap_ / sizeof(Word), least,
                               [&](size_t room) { return trail_.extend_to(unchecked_end + room); });
}

// Returns the stack's new nominal end, up to `wanted` words further than it must be.
Word* Store::extend(Region& region, Word* top, size_t wanted) {
  Word* const end = top + kMargin;
  return end + most_available(wanted, 0,
                              [&](size_t more) { return region.extend_to(end + more + kMargin); });
}

Word* Store::grow(Region& region, Word* top) {
  const Usage used = usage();
  const size_t total = std::min(live_heap_, used.heap) + used.trail + used.frames + used.choices;
  if (total > stack_limit) throw Overflow{};
  const size_t room = (stack_limit - total) / sizeof(Word) / 2;
  return extend(region, top, std::min(static_cast<size_t>(top - region.begin()), room));
}

void Store::grow_frames(Word* top) { frames_end_ = grow(frames_, top); }
void Store::grow_choices(Word* top) { choices_end_ = grow(choices_, top); }

void Store::plan_collection() {
  const Usage used = usage();
  const size_t total = used.heap + used.trail + used.frames + used.choices;
  live_heap_ = used.heap;
  // A collection costs about as much as is in use, so three times that may be allocated first.
  const size_t room = stack_limit - std::min(total, stack_limit) + stack_limit / 4;
  const size_t wanted = std::max(kNursery, std::min(3 * total, room) / sizeof(Word));
  // With less than this to spare, a program would do little but collect.
  const size_t least = std::max(kNursery, wanted / 32);
  collect_at_ = heap_top + most_available(wanted, least,
                                          [&](size_t gap) { return extend_heap(heap_top + gap); });
  if (pending_.empty()) heap_limit_ = collect_at_;
  plan_trail();
}

void Store::release_memory() {
  constexpr size_t kKept = 1 << 18;
  Word* const top = frames_top(frame, continuation);
  frames_end_ = std::min(frames_end_, top + kKept);
  frames_.shrink_to(frames_end_ + kMargin);
  choices_end_ = std::min(choices_end_, choice->next()->saved() + kKept);
  choices_.shrink_to(choices_end_ + kMargin);

  const size_t used = static_cast<size_t>(heap_top - heap_.begin()), room = kKept + 3 * used;
  const size_t trailed = static_cast<size_t>(trail_top_ - trail_.begin());
  if (heap_end_ - heap_top > static_cast<ptrdiff_t>(2 * room)) {
    heap_.shrink_to(heap_top + room);
    heap_end_ = heap_.end() - kMargin;
  }
  live_heap_ = std::min(live_heap_, used * sizeof(Word));
  trail_room_ = std::min(trail_room_, 2 * trailed + used + kKept);
  trail_.shrink_to(trail_.begin() + (heap_.end() - heap_.begin()) + trail_room_);
  collect_at_ = std::min(collect_at_, heap_end_);
  if (!must_wake()) heap_limit_ = collect_at_;
}

}  // namespace ariane::prolog
