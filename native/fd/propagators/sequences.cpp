// Constraints on two sequences: inverse permutations, and dictionary order.
#include <iterator>

#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

// One direction of the channel, at domain strength: what a source loses, its targets lose too.
class Channel final : public Propagator {
 public:
  Channel(Store& store, Views sources, Views targets, bool repeats)
      : Propagator(Cost::kLinear),
        sources_(std::move(sources)),
        targets_(std::move(targets)),
        words_((sources_.size() + 63) / 64),
        known_(sources_.size() * words_, ~uint64_t{0}),
        repeats_(repeats) {
    for (size_t i = 0; i < sources_.size(); ++i) {
      known_[(i + 1) * words_ - 1] = bits_up_to((sources_.size() - 1) % 64);
      store.watch(*this, sources_[i], kDomain);
    }
  }

  Verdict propagate(Store& store) override {
    for (size_t i = 0; i < sources_.size(); ++i) {
      const View x = sources_[i];
      for (size_t word = 0; word < words_; ++word) {
        uint64_t& known = known_[i * words_ + word];
        uint64_t lost = known ? known & ~store.mask(x, Int(64 * word)) : 0;
        if (!lost) continue;
        store.set(known, known ^ lost);
        for (; lost; lost &= lost - 1) {
          if (!store.remove(targets_[64 * word + std::countr_zero(lost)], Int(i))) {
            return Verdict::kFailed;
          }
        }
        if (store.fixed(x) && !store.assign(targets_[store.value(x)], Int(i)))
          return Verdict::kFailed;
        if (store.tick(16)) return Verdict::kFailed;
      }
    }
    store.tick(Int(known_.size()));
    return repeats_ ? Verdict::kUnsure : Verdict::kFixpoint;
  }

 private:
  Views sources_, targets_;
  size_t words_;
  std::vector<uint64_t> known_;  // the domains as last seen
  bool repeats_;                 // a target may be a source too
};

class LexLess final : public Propagator {
 public:
  LexLess(Store& store, Views xs, Views ys, bool strict)
      : Propagator(Cost::kLinear), xs_(std::move(xs)), ys_(std::move(ys)), strict_(strict) {
    for (const View x : xs_) store.watch(*this, x, kBounds);
    for (const View y : ys_) store.watch(*this, y, kBounds);
  }

  Verdict propagate(Store& store) override {
    size_t i = size_t(first_open_);
    while (i < xs_.size() && store.fixed(xs_[i]) && store.fixed(ys_[i]) &&
           store.value(xs_[i]) == store.value(ys_[i])) {
      ++i;
    }
    if (i == xs_.size()) return entailed_if(!strict_);
    if (Int(i) != first_open_) store.set(first_open_, Int(i));
    const View x = xs_[i], y = ys_[i];
    if (store.bounded(x) && store.bounded(y) && store.max(x) < store.min(y)) {
      return Verdict::kEntailed;
    }
    const Int gap = !can_follow(store, i + 1);
    return unless_failed(store.set_max(x, store.max(y) - gap) &&
                         store.set_min(y, store.min(x) + gap));
  }

 private:
  // Whether the rest can be in order, if all before it is equal.
  bool can_follow(const Store& store, size_t from) const {
    for (size_t i = from; i < xs_.size(); ++i) {
      const Int least = store.min(xs_[i]), most = store.max(ys_[i]);
      if (least != most) return least < most;
    }
    return !strict_;
  }

  Views xs_, ys_;
  bool strict_;
  Int first_open_ = 0;
};

}  // namespace

void inverse(Store& store, Views xs, Views ys) {
  if (!store.require(xs.size() == ys.size())) return;
  for (const Views* side : {&xs, &ys}) {
    for (const View x : *side) store.require(store.set_bounds(x, 0, Int(xs.size()) - 1));
  }
  if (store.failed()) return;
  const auto by_variable = [](Views views) {
    return std::ranges::sort(views, {}, &View::variable), views;
  };
  Views shared;
  std::ranges::set_intersection(by_variable(xs), by_variable(ys), std::back_inserter(shared), {},
                                &View::variable, &View::variable);
  store.post<Channel>(xs, ys, !shared.empty());
  store.post<Channel>(std::move(ys), std::move(xs), !shared.empty());
}

void lex_less(Store& store, Views xs, Views ys, bool strict) {
  if (xs.size() != ys.size()) strict = xs.size() > ys.size();
  Views left, right;
  for (size_t i = 0; i < std::min(xs.size(), ys.size()); ++i) {
    if (xs[i] != ys[i]) left.push_back(xs[i]), right.push_back(ys[i]);
  }
  store.post<LexLess>(std::move(left), std::move(right), strict);
}

}  // namespace ariane::fd
