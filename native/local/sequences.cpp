// Constraints on the values of a sequence: how many differ, their order, and the loops they make.
#include <unordered_map>

#include "local/function.hpp"

namespace ariane::local {
namespace {

// Counts the inputs that hold each value.
class ValueCounts : public Function {
 public:
  ValueCounts(fd::Interval range, Intervals exempt) : range_(range), exempt_(std::move(exempt)) {}

 protected:
  Int holders(Int value) const {
    if (!dense_.empty()) return dense_[size_t(value - range_.low)];
    const auto found = sparse_.find(value);
    return found == sparse_.end() ? 0 : found->second;
  }
  // The value that was last given up, which completes a swap, or else one found by chance.
  Int unused_value(Random& random) {
    if (holders(freed_) == 0 && random.below(2)) return freed_;
    const size_t count = size_t(range_.high - range_.low) + 1;
    const auto is_unused = [&](size_t i) { return holders(range_.low + Int(i)) == 0; };
    return range_.low + Int(any_such(count, random, is_unused));
  }

  Int repeats_ = 0;

 private:
  void reset() override {
    const uint64_t count = fd::distance(range_.low, range_.high) + 1;
    dense_.assign(count <= 64 + 16 * inputs.size() ? count : 0, 0);
    sparse_.clear();
    repeats_ = 0, freed_ = range_.low;
    for (Int value : inputs) add(value, 1);
  }

  void set(size_t position, Int value) override {
    add(inputs[position], -1), add(value, 1);
    inputs[position] = value;
  }

  void add(Int value, int32_t change) {
    if (!exempt_.empty() && nearest(exempt_, value) == value) return;
    int32_t& count = dense_.empty() ? sparse_[value] : dense_[size_t(value - range_.low)];
    count += change;
    if (count > (change > 0)) repeats_ += change;
    if (count == 0) freed_ = value;
    if (!dense_.empty()) return;
    steps += 8;
    if (count == 0) sparse_.erase(value);
  }

  fd::Interval range_;
  Intervals exempt_;
  std::vector<int32_t> dense_;
  std::unordered_map<Int, int32_t> sparse_;
  Int freed_ = 0;
};

class AllDifferent final : public ValueCounts {
  using ValueCounts::ValueCounts;

  Evaluation read() override { return {0, repeats_}; }

  Advice advise(Target, Random& random) override {
    const size_t at =
        any_such(inputs.size(), random, [&](size_t i) { return holders(inputs[i]) > 1; });
    if (random.below(4) == 0) return {at};
    return {at, unused_value(random)};
  }
};

class DistinctValues final : public ValueCounts {
  using ValueCounts::ValueCounts;

  Evaluation read() override { return {Int(inputs.size()) - repeats_}; }

  Advice advise(Target wanted, Random& random) override {
    size_t at = any_position(random);
    if (!wanted) return {at};
    if (*wanted > read().value) return {at, unused_value(random)};
    // The holders of a rare value are the ones to move.
    for (int i = 0; i < 8; ++i)
      if (const size_t other = any_position(random); holders(inputs[other]) < holders(inputs[at]))
        at = other;
    return {at, inputs[any_position(random)]};
  }
};

class Precede final : public Function {
 public:
  explicit Precede(flat::Numbers values) : values_(values) {}

 private:
  Evaluation read() override {
    firsts_.clear();
    for (Int value : values_) {
      firsts_.push_back(size_t(std::ranges::find(inputs, value) - inputs.begin()));
      steps += 1 + firsts_.back() / 2;
    }
    Int early = 0;
    for (size_t i = 1; i < values_.size(); ++i) early += is_early(i);
    return {0, early};
  }

  bool is_early(size_t i) const {
    return i > 0 && firsts_[i] < inputs.size() && firsts_[i] <= firsts_[i - 1];
  }

  Advice advise(Target, Random& random) override {
    if (read().violation == 0) return {any_position(random)};
    const size_t i = any_such(values_.size(), random, [&](size_t j) { return is_early(j); });
    if (random.below(2)) return {firsts_[i]};
    return {size_t(random.below(firsts_[i] + 1)), capped(values_[i - 1])};
  }

  flat::Numbers values_;
  std::vector<size_t> firsts_;
};

class LexLess final : public Function {
 public:
  LexLess(size_t length, bool strict) : length_(length), strict_(strict) {}

 private:
  size_t shorter() const { return std::min(length_, inputs.size() - length_); }

  size_t first_difference() {
    size_t at = 0;
    while (at < shorter() && inputs[at] == inputs[length_ + at]) ++at, ++steps;
    return at;
  }

  Evaluation read() override {
    const size_t at = first_difference();
    if (at < shorter()) return {0, inputs[at] > inputs[length_ + at]};
    return {0, length_ + strict_ > inputs.size() - length_};
  }

  Advice advise(Target, Random& random) override {
    if (shorter() == 0) return {0};
    const size_t last = std::min(first_difference(), shorter() - 1);
    const size_t at = random.below(2) ? last : size_t(random.below(last + 1));
    const Int gap = Int(random.below(2));
    if (random.below(2)) return {at, inputs[length_ + at] - gap};
    return {length_ + at, inputs[at] + gap};
  }

  size_t length_;
  bool strict_;
};

// The violation counts the arcs that lead outside or to a place already reached, and the pieces
// of the graph beyond one.
class Circuit final : public Function {
 public:
  explicit Circuit(bool may_skip) : may_skip_(may_skip) {}

 private:
  bool is_inside(Int place) const { return place >= 0 && place < Int(inputs.size()); }

  Evaluation read() override {
    const size_t n = inputs.size();
    steps += 2 * n;
    entries_.assign(n, 0), pieces_.assign(n, n);
    Int faults = 0, loops = 0;
    for (Int next : inputs) faults += !is_inside(next) || entries_[size_t(next)]++ > 0;
    for (size_t first = 0; first < n; ++first) {
      if (pieces_[first] != n || (may_skip_ && inputs[first] == Int(first))) continue;
      Int at = Int(first);
      for (; is_inside(at) && pieces_[size_t(at)] == n; at = inputs[size_t(at)])
        pieces_[size_t(at)] = first;
      loops += is_inside(at) && pieces_[size_t(at)] == first;
    }
    return {0, faults + std::max<Int>(loops - 1, 0)};
  }

  Advice advise(Target, Random& random) override {
    read();
    const size_t n = inputs.size();
    const auto is_wrong = [&](size_t i) {
      return !is_inside(inputs[i]) || entries_[size_t(inputs[i])] > 1;
    };
    const size_t at = any_such(n, random, is_wrong);
    const auto is_better = [&](size_t i) {
      return is_wrong(at) ? entries_[i] == 0 : pieces_[i] != pieces_[at];
    };
    return {at, Int(any_such(n, random, is_better))};
  }

  bool may_skip_;
  std::vector<int32_t> entries_;
  std::vector<size_t> pieces_;
};

}  // namespace

FunctionPtr all_different(fd::Interval range, Intervals exempt) {
  return std::make_unique<AllDifferent>(range, std::move(exempt));
}
FunctionPtr n_values(fd::Interval range) {
  return std::make_unique<DistinctValues>(range, Intervals{});
}
FunctionPtr precede(flat::Numbers values) { return std::make_unique<Precede>(values); }
FunctionPtr lex_less(size_t length, bool strict) {
  return std::make_unique<LexLess>(length, strict);
}
FunctionPtr circuit(bool may_skip) { return std::make_unique<Circuit>(may_skip); }

}  // namespace ariane::local
