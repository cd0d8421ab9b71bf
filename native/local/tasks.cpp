// Tasks that share a resource.
#include "local/function.hpp"

namespace ariane::local {
namespace {

enum Part : size_t { kStart, kSize, kPresence, kDemand };

// The violation adds up, for each pair, the shortest shift that would part it.
class NoOverlap final : public Function {
 public:
  NoOverlap(size_t dimensions, flat::Numbers setup) : dimensions_(dimensions), setup_(setup) {}

 private:
  size_t position(size_t task, size_t dimension, Part part) const {
    return 3 * (dimension * count_ + task) + part;
  }
  Int input(size_t task, size_t dimension, Part part) const {
    return inputs[position(task, dimension, part)];
  }

  // How far j must move on to come after i.
  Int delay(size_t i, size_t j, size_t dimension) const {
    const Int setup = setup_.empty() ? 0 : capped(setup_[i * count_ + j]);
    return input(i, dimension, kStart) + input(i, dimension, kSize) + setup -
           input(j, dimension, kStart);
  }

  Int overlap(size_t i, size_t j) const {
    Int least = i == j ? 0 : kLargestSum;
    for (size_t d = 0; d < dimensions_; ++d) {
      if (!input(i, d, kPresence) || !input(j, d, kPresence)) return 0;
      least = std::min({least, delay(i, j, d), delay(j, i, d)});
    }
    return std::max<Int>(least, 0);
  }

  void count_pairs_of(size_t i, int sign) {
    for (size_t j = 0; j < count_; ++j) {
      const Int amount = overlap(i, j);
      if (amount > 0) total_ += sign * amount, clashes_[i] += sign, clashes_[j] += sign;
    }
    steps += count_;
  }

  void reset() override {
    count_ = inputs.size() / 3 / dimensions_;
    total_ = 0, clashes_.assign(count_, 0);
    for (size_t i = 0; i < count_; ++i) count_pairs_of(i, 1);
    total_ /= 2;
    for (int32_t& clashes : clashes_) clashes /= 2;
  }

  void set(size_t position, Int value) override {
    const size_t task = position / 3 % count_;
    count_pairs_of(task, -1);
    inputs[position] = value;
    count_pairs_of(task, 1);
  }

  Evaluation read() override { return {0, capped(total_)}; }

  // Puts a task that clashes just before or after another one.
  Advice advise(Target, Random& random) override {
    const size_t i = any_such(count_, random, [&](size_t k) { return clashes_[k] > 0; });
    const size_t d = size_t(random.below(dimensions_));
    const bool stays_near = random.below(2);
    const size_t j = any_such(count_, random, [&](size_t k) {
      return stays_near ? overlap(i, k) > 0 : k != i && input(k, d, kPresence);
    });
    const uint64_t choice = random.below(8);
    if (choice == 0) return {position(i, d, kPresence), 0};
    if (choice == 1) return {position(i, d, kSize), input(i, d, kSize) - delay(i, j, d)};
    const Int shift = choice % 2 ? delay(j, i, d) : -delay(i, j, d);
    return {position(i, d, kStart), input(i, d, kStart) + shift};
  }

  size_t dimensions_, count_ = 0;
  flat::Numbers setup_;
  Wide total_ = 0;
  std::vector<int32_t> clashes_;  // by task
};

// The violation is the area of the profile above the capacity.
class Cumulative final : public Function {
  size_t count() const { return inputs.size() / 4; }
  Int input(size_t task, Part part) const { return inputs[4 * task + part]; }
  Int end(size_t task) const { return input(task, kStart) + input(task, kSize); }
  bool counts(size_t task) const {
    return input(task, kPresence) && input(task, kSize) > 0 && input(task, kDemand) != 0;
  }

  Evaluation read() override {
    events_.clear(), overloads_.clear();
    for (size_t i = 0; i < count(); ++i) {
      if (!counts(i)) continue;
      events_.push_back({input(i, kStart), input(i, kDemand)});
      events_.push_back({end(i), -input(i, kDemand)});
    }
    std::ranges::sort(events_);
    steps += count() + 8 * events_.size();
    Wide load = 0;
    Int area = std::max<Int>(-inputs.back(), 0);
    for (size_t i = 0; i + 1 < events_.size(); ++i) {
      load += events_[i].second;
      const Int length = events_[i + 1].first - events_[i].first;
      if (length == 0 || load <= inputs.back()) continue;
      area = capped(area + Wide{capped(load - inputs.back())} * length);
      overloads_.push_back(events_[i].first);
    }
    return {0, area};
  }

  Advice advise(Target, Random& random) override {
    read();
    const uint64_t choice = random.below(12);
    if (overloads_.empty() || choice == 0) return {inputs.size() - 1, inputs.back() + 1};
    const Int time = overloads_[random.below(overloads_.size())];
    const size_t i = any_such(count(), random, [&](size_t k) {
      return counts(k) && input(k, kStart) <= time && time < end(k);
    });
    if (choice <= kDemand) return {4 * i + size_t(choice), input(i, Part(choice)) - 1};
    const size_t j = size_t(random.below(count()));
    return {4 * i, choice % 2 ? end(j) : input(j, kStart) - input(i, kSize)};
  }

  std::vector<std::pair<Int, Int>> events_;
  std::vector<Int> overloads_;  // when each begins
};

}  // namespace

FunctionPtr no_overlap(size_t dimensions, flat::Numbers setup) {
  return std::make_unique<NoOverlap>(dimensions, setup);
}
FunctionPtr cumulative() { return std::make_unique<Cumulative>(); }

}  // namespace ariane::local
