#include "prolog/clpfd/value_truths.hpp"

namespace ariane::prolog::clpfd {

using fd::Int;
using fd::Verdict;
using fd::View;

// From the variable to its truths.
class ValueTruths::Channel final : public fd::Propagator {
 public:
  Channel(fd::Store& store, View x, std::vector<Channel*>& channels)
      : Propagator(fd::Cost::kConstant),
        x_(x),
        base_(store.min(x)),
        truths_(size_t(store.width(x)) + 1),
        channels_(channels) {
    store.watch(*this, x, fd::kDomain);
  }
  ~Channel() override { channels_[x_.variable()] = nullptr; }

  // False if the value has a truth already.
  bool add(fd::Store& store, Int value, View truth) {
    const uint64_t bit = uint64_t{1} << (value - base_);
    if (undecided_ & bit) return false;
    truths_[size_t(value - base_)] = truth;
    return store.set(undecided_, undecided_ | bit), true;
  }

  Verdict propagate(fd::Store& store) override {
    const uint64_t present = store.mask(x_, base_);
    const uint64_t decided = store.fixed(x_) ? undecided_ : undecided_ & ~present;
    if (!decided) return Verdict::kFixpoint;
    store.set(undecided_, undecided_ ^ decided);
    for (uint64_t rest = decided; rest; rest &= rest - 1) {
      const int i = std::countr_zero(rest);
      if (!store.assign(truths_[size_t(i)], Int(present >> i & 1))) return Verdict::kFailed;
    }
    return Verdict::kUnsure;  // a truth may be the variable itself
  }

 private:
  View x_;
  Int base_;
  uint64_t undecided_ = 0;
  fd::Views truths_;
  std::vector<Channel*>& channels_;
};

namespace {

// From one truth to the variable.
class Consequence final : public fd::Propagator {
 public:
  Consequence(fd::Store& store, View x, Int value, View truth)
      : Propagator(fd::Cost::kConstant), x_(x), truth_(truth), value_(value) {
    store.advise(*this, truth, 0);
  }

  bool on_fixed(fd::Store& store, uint32_t) override {
    return store.value(truth_) ? store.assign(x_, value_) : store.remove(x_, value_);
  }

 private:
  View x_, truth_;
  Int value_;
};

}  // namespace

void ValueTruths::post(fd::Store& store, View x, Int value, View truth) {
  if (store.small(x) && store.contains(x, value) && !store.fixed(truth)) {
    if (channels_.size() <= x.variable()) channels_.resize(x.variable() + 1);
    Channel*& channel = channels_[x.variable()];
    if (!channel) channel = &store.post<Channel>(x, channels_);
    if (channel->add(store, value, truth)) return void(store.post<Consequence>(x, value, truth));
  }
  fd::member_iff(store, x, {{value, value}}, truth);
}

}  // namespace ariane::prolog::clpfd
