// A sequence that an automaton accepts (Pesant, 2004). The states that can stand between two
// letters are one word, and moves are looked up for four states at a time.
#include <utility>

#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

class Moves {
 public:
  Moves(size_t letters, size_t states) : groups_((states + 3) / 4), ends_(letters * groups_ * 16) {}

  void add(size_t from, size_t letter, size_t to) {
    for (size_t subset = 0; subset < 16; ++subset) {
      ends_[(letter * groups_ + from / 4) * 16 + subset] |= uint64_t(subset >> from % 4 & 1) << to;
    }
  }

  uint64_t follow(uint64_t states, size_t letter) const {
    const uint64_t* ends = &ends_[letter * groups_ * 16];
    uint64_t reached = 0;
    for (size_t i = 0; i < groups_; ++i, ends += 16, states >>= 4) reached |= ends[states & 15];
    return reached;
  }

 private:
  size_t groups_;
  std::vector<uint64_t> ends_;
};

struct Automaton {
  Moves forwards, backwards;
};

// Fewer than 64 letters, from one state variable to another.
class Stretch final : public Propagator {
 public:
  Stretch(Store& store, View start, Views letters, View end, std::shared_ptr<const Automaton> moves)
      : Propagator(Cost::kLinear),
        automaton_(std::move(moves)),
        start_(start),
        end_(end),
        repeats_(repeats_a_variable(letters)) {
    for (const View x : letters) steps_.push_back({x}), store.watch(*this, x, kDomain);
    steps_.emplace_back();
    store.watch(*this, start, kDomain);
    store.watch(*this, end, kDomain);
  }

  Verdict propagate(Store& store) override {
    const int length = int(steps_.size()) - 1;
    const uint64_t all = bits_up_to(length - 1);
    store.tick(2 * length);
    // Bit i: something about step i has changed.
    uint64_t stale = 0;
    for (int i = length; i--;) {
      Step& step = steps_[i];
      step.letters = store.mask(step.x, 0);
      stale = 2 * stale + (step.letters != step.known);
    }
    if (!narrow_states(store, 0, store.mask(start_, 0), stale) ||
        !narrow_states(store, length, store.mask(end_, 0), stale)) {
      return Verdict::kFailed;
    }

    for (uint64_t ahead = all; stale & ahead;) {
      const int i = std::countr_zero(stale & ahead);
      ahead &= ~bits_up_to(i);
      uint64_t reached = 0;
      for (uint64_t rest = steps_[i].letters; rest; rest &= rest - 1) {
        reached |= automaton_->forwards.follow(steps_[i].states, std::countr_zero(rest));
      }
      if (!narrow_states(store, i + 1, reached, stale)) return Verdict::kFailed;
    }
    for (uint64_t behind = all; stale & behind;) {
      const int i = int(std::bit_width(stale & behind)) - 1;
      behind = bits_up_to(i) >> 1;
      Step& step = steps_[i];
      uint64_t useful = 0, kept = 0;
      for (uint64_t rest = step.letters; rest; rest &= rest - 1) {
        const int letter = std::countr_zero(rest);
        const uint64_t from = automaton_->backwards.follow(steps_[i + 1].states, letter);
        useful |= from;
        kept |= uint64_t{(from & step.states) != 0} << letter;
      }
      if (kept != step.known) store.set(step.known, kept);
      if (kept != step.letters && !store.keep(step.x, 0, kept)) return Verdict::kFailed;
      narrow_states(store, i, useful, stale);
    }
    if (!store.keep(start_, 0, steps_[0].states) || !store.keep(end_, 0, steps_[length].states)) {
      return Verdict::kFailed;
    }
    return repeats_ ? Verdict::kUnsure : Verdict::kFixpoint;
  }

 private:
  struct Step {
    View x;
    uint64_t states = ~uint64_t{0};   // before the letter
    uint64_t known = 0, letters = 0;  // the domain as last left, and as it is now
  };

  bool narrow_states(Store& store, int i, uint64_t allowed, uint64_t& stale) {
    uint64_t& states = steps_[i].states;
    if (!(states & ~allowed)) return true;
    store.set(states, states & allowed);
    stale |= uint64_t{1} << i | uint64_t{1} << i >> 1;
    return states;
  }

  std::shared_ptr<const Automaton> automaton_;
  std::vector<Step> steps_;
  View start_, end_;
  bool repeats_;
};

}  // namespace

bool small_automaton(Store& store, Views xs, std::span<const Int> moves, Int start,
                     const Intervals& accepting) {
  constexpr size_t kLongestStretch = 32;
  constexpr Int kMostLookUps = 64;  // for one step
  Interval states{start, start}, letters{kInfinity, -kInfinity};
  const auto cover = [](Interval& range, Int value) {
    range = {std::min(range.low, value), std::max(range.high, value)};
  };
  for (size_t i = 0; i < moves.size(); ++i) cover(i % 3 == 1 ? letters : states, moves[i]);
  if (moves.empty() || distance(states.low, states.high) >= 64 ||
      distance(letters.low, letters.high) >= 64 || magnitude(states.low) > kLargestOffset) {
    return false;
  }
  const Int state_count = states.high - states.low + 1,
            letter_count = letters.high - letters.low + 1;
  const auto shifts = [&](View x) { return x.can_shift(-letters.low); };
  if (letter_count * (state_count / 4) > kMostLookUps || !std::ranges::all_of(xs, shifts))
    return false;

  const Moves none{size_t(letter_count), size_t(state_count)};
  const auto automaton = std::make_shared<Automaton>(Automaton{none, none});
  for (size_t i = 0; i < moves.size(); i += 3) {
    const size_t from = moves[i] - states.low, to = moves[i + 2] - states.low;
    automaton->forwards.add(from, moves[i + 1] - letters.low, to);
    automaton->backwards.add(to, moves[i + 1] - letters.low, from);
  }
  for (View& x : xs) {
    store.require(store.set_bounds(x, letters.low, letters.high));
    x = x + -letters.low;
  }
  View state = store.constant(start - states.low);
  for (size_t first = 0; first < xs.size() && !store.failed(); first += kLongestStretch) {
    const View before = std::exchange(state, store.variable(0, state_count - 1));
    const size_t last = std::min(first + kLongestStretch, xs.size());
    store.post<Stretch>(before, Views(xs.begin() + first, xs.begin() + last), state, automaton);
  }
  store.require(store.intersect(state + states.low, accepting));
  return true;
}

}  // namespace ariane::fd
