// Maxima, minima and absolute values. Precedences keep z above each of the xs; the propagator makes
// one of them reach it.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr uint64_t kMostClauses = 3;

class MaximumSupport final : public Propagator {
 public:
  MaximumSupport(Engine& e, Views xs, View z) : xs_(std::move(xs)), z_(z) {
    for (int32_t i = 0; i < int32_t(xs_.size()); ++i) e.on_max(xs_[i], *this, i);
    e.on_min(z, *this, int32_t(xs_.size()));
  }

  bool notify(Engine& e, int32_t i) override {
    if (i == first_) return e.max(xs_[i]) < e.max(z_);
    if (i != second_ && i != int32_t(xs_.size())) return false;
    return second_ == kNone ? e.min(xs_[first_]) < e.min(z_) : e.max(xs_[second_]) < e.min(z_);
  }

  bool propagate(Engine& e) override {
    if (second_ != kNone) find_highest(e);
    const View x = xs_[first_];
    return e.post_lazily(at_most(z_, e.max(x)), *this, xs_.size()) &&
           (second_ != kNone || e.post_lazily(at_least(x, e.min(z_)), *this, uint64_t(first_)));
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    const size_t only = inference.data;
    Int most = z_.offset - inference.fact.bound;
    if (only < xs_.size()) {
      most = inference.fact.bound + xs_[only].offset - 1;
      for (size_t i = 0; i < xs_.size(); ++i) {
        if (i != only) most = std::max(most, e.max_at(xs_[i], inference.when));
      }
      reason.push_back(at_least(z_, most + 1));
    }
    for (size_t i = 0; i < xs_.size(); ++i) {
      if (i != only && e.root_max(xs_[i]) > most) reason.push_back(at_most(xs_[i], most));
    }
  }

 private:
  static constexpr Int kNone = -1;

  void find_highest(Engine& e) {
    Int first = 0, second = kNone, highest = e.max(xs_[0]), next = -fd::kInfinity;
    for (Int i = 1; i < Int(xs_.size()); ++i) {
      const Int high = e.max(xs_[i]);
      if (high > highest) {
        second = first, next = highest, first = i, highest = high;
      } else if (high > next) {
        second = i, next = high;
      }
    }
    e.tick(1 + xs_.size() / 4);
    if (next < e.min(z_)) second = kNone;
    if (first != first_) e.set(first_, first);
    if (second != second_) e.set(second_, second);
  }

  Views xs_;
  View z_;
  // One of the xs that reaches z's maximum, and another that reaches its minimum, if any does.
  Int first_ = 0, second_ = 0;
};

void absolute(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const View x = l.view(c.handle(0)), z = l.view(c.handle(1));
  e.clause({at_least(z, 0)});
  maximum(l, {x, -x}, z);
  l.defer([=, &l, &e] {
    if (!is_enumerated(e, z) || e.size(x) > 2 * e.size(z) + 1) return;
    std::vector<Point> points;
    for (const Int value : values_of(e, x)) points.push_back({value, fd::magnitude(value)});
    function(l, x, z, std::move(points));
  });
}

const Encoding absolute_encoding("absolute", absolute);

const Encoding maximum_encoding("maximum", [](Loader& l, const flat::Constraint& c) {
  maximum(l, l.views(c.numbers(0)), l.view(c.handle(1)));
});

const Encoding minimum_encoding("minimum", [](Loader& l, const flat::Constraint& c) {
  Views xs = l.views(c.numbers(0));
  for (View& x : xs) x = -x;
  maximum(l, std::move(xs), -l.view(c.handle(1)));
});

}  // namespace

void maximum(Loader& l, Views xs, View z) {
  Engine& e = l.engine;
  if (xs.empty()) return e.refute();
  Int low = -fd::kInfinity, high = -fd::kInfinity;
  for (const View x : xs) low = std::max(low, e.min(x)), high = std::max(high, e.max(x));
  confine(l, z, low, high);
  if (e.refuted()) return;
  low = e.min(z), high = e.max(z);
  // Of the views on one side of a variable, only the greatest counts.
  std::ranges::sort(xs, std::greater());
  xs.erase(std::ranges::unique(xs, {}, &View::literal).begin(), xs.end());
  std::erase_if(xs, [&](View x) { return e.max(x) < low; });
  if (xs.empty()) return e.refute();
  if (xs.size() == 1) return equate(l, xs[0], z);
  for (const View x : xs) e.precedence(x, 0, z);
  if (fd::distance(low, high) >= kMostClauses) {
    return void(e.add<MaximumSupport>(Priority::kCheap, std::move(xs), z));
  }
  for (Int value = low; value <= high; ++value) {
    Atoms reached{~at_least(z, value)};
    for (const View x : xs) reached.push_back(at_least(x, value));
    e.clause(reached);
  }
}

View magnitude_of(Loader& l, View x) {
  Engine& e = l.engine;
  if (e.min(x) >= 0) return x;
  if (e.max(x) <= 0) return -x;
  const View z = e.integer({{0, std::max(e.max(x), -e.min(x))}});
  maximum(l, {x, -x}, z);
  return z;
}

}  // namespace ariane::lcg
