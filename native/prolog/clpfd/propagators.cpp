#include "prolog/clpfd/propagators.hpp"

#include <utility>

#include "fd/ranges.hpp"

namespace ariane::prolog::clpfd {

namespace {

using fd::floor_div;
using fd::Range;
using fd::Verdict;
using fd::Wide;

// Removes from `to` what lies between the partners of the values on either side of each hole of
// `from`. `partners` gives the least and the greatest for a value, and rises with it.
template <class Partners>
bool pass_holes(fd::Store& store, View from, View to, Partners partners) {
  if (!store.has_holes(from)) return true;
  thread_local fd::Intervals domain;
  store.intervals(from, domain);
  for (size_t i = 1; i < domain.size(); ++i) {
    const Wide low = std::max<Wide>(partners(domain[i - 1].high).high + 1, -fd::kLargest);
    const Wide high = std::min<Wide>(partners(domain[i].low).low - 1, fd::kLargest);
    if (low <= high && !store.remove(to, fd::Interval{Int(low), Int(high)})) return false;
  }
  return true;
}

class ScaledHoles final : public fd::Propagator {
 public:
  ScaledHoles(fd::Store& store, Scaling scaling, View x, View y, View z)
      : Propagator(fd::Cost::kLinear), scaling_(scaling), x_(x), y_(y), z_(z) {
    for (const View view : {x, y, z}) store.watch(*this, view, fd::kDomain);
  }

  Verdict propagate(fd::Store& store) override {
    const bool swapped = scaling_ == Scaling::kTimes && store.fixed(x_);
    const View known = swapped ? x_ : y_, open = swapped ? y_ : x_;
    if (!store.fixed(known)) return Verdict::kFixpoint;
    if (store.value(known) == 0 || store.fixed(open)) return Verdict::kEntailed;
    const View x = store.value(known) < 0 ? -open : open;
    const Wide k = fd::magnitude(store.value(known));
    return fd::unless_failed(scaling_ == Scaling::kTimes ? multiply(store, x, k)
                                                         : divide(store, x, k));
  }

 private:
  bool multiply(fd::Store& store, View x, Wide k) const {
    const auto products = [=](Wide v) { return Range{v * k, v * k}; };
    const auto factors = [=](Wide v) { return Range{-floor_div(-v, k), floor_div(v, k)}; };
    return pass_holes(store, x, z_, products) && pass_holes(store, z_, x, factors);
  }

  bool divide(fd::Store& store, View x, Wide k) const {
    const bool floors = scaling_ == Scaling::kDiv;
    const auto quotients = [=](Wide v) {
      const Wide quotient = floors || v >= 0 ? floor_div(v, k) : -floor_div(-v, k);
      return Range{quotient, quotient};
    };
    const auto dividends = [=](Wide v) {
      return Range{floors || v > 0 ? v * k : v * k - k + 1,
                   floors || v >= 0 ? v * k + k - 1 : v * k};
    };
    return pass_holes(store, x, z_, quotients) && pass_holes(store, z_, x, dividends);
  }

  Scaling scaling_;
  View x_, y_, z_;
};

class Dominance final : public fd::Propagator {
 public:
  Dominance(fd::Store& store, View x, View y, View z)
      : Propagator(fd::Cost::kLinear), x_(x), y_(y), z_(z) {
    for (const View view : {x, y, z}) store.watch(*this, view, fd::kDomain);
  }

  Verdict propagate(fd::Store& store) override {
    const bool first = store.max(y_) < store.min(x_);
    if (!first && store.max(x_) >= store.min(y_)) return Verdict::kFixpoint;
    return fd::unless_failed(fd::equalise(store, first ? x_ : y_, z_));
  }

 private:
  View x_, y_, z_;
};

class FarApart final : public fd::Propagator {
 public:
  FarApart(fd::Store& store, View x, View y, Int distance)
      : Propagator(fd::Cost::kConstant), x_(x), y_(y), reach_(distance - 1) {
    for (const View view : {x, y}) store.watch(*this, view, fd::kFixed);
  }

  Verdict propagate(fd::Store& store) override {
    const View known = store.fixed(x_) ? x_ : y_, other = store.fixed(x_) ? y_ : x_;
    if (!store.fixed(known)) return Verdict::kFixpoint;
    const Int value = store.value(known);
    return fd::entailed_if(store.remove(other, fd::Interval{value - reach_, value + reach_}));
  }

  bool on_alias(fd::Store& store) override {
    return store.require(reach_ < 0 || store.resolve(x_) != store.resolve(y_)), false;
  }

 private:
  View x_, y_;
  Int reach_;
};

class LexAtMost final : public fd::Propagator {
 public:
  LexAtMost(fd::Store& store, fd::Views xs, fd::Views ys)
      : Propagator(fd::Cost::kLinear), xs_(std::move(xs)), ys_(std::move(ys)) {
    for (const View x : xs_) store.watch(*this, x, fd::kBounds);
    for (const View y : ys_) store.watch(*this, y, fd::kBounds);
  }

  Verdict propagate(fd::Store& store) override {
    for (size_t i = 0; i < xs_.size(); ++i) {
      const View x = xs_[i], y = ys_[i];
      if (!store.set_max(x, store.max(y)) || !store.set_min(y, store.min(x))) {
        return Verdict::kFailed;
      }
      if (store.max(x) < store.min(y)) return Verdict::kEntailed;
      if (!store.fixed(x) || !store.fixed(y)) return Verdict::kFixpoint;
    }
    return Verdict::kEntailed;
  }

 private:
  fd::Views xs_, ys_;
};

class Connected final : public fd::Propagator {
 public:
  Connected(fd::Store& store, fd::Views successors)
      : Propagator(fd::Cost::kHeavy),
        successors_(std::move(successors)),
        before_(successors_.size()) {
    for (const View x : successors_) store.watch(*this, x, fd::kDomain);
  }

  Verdict propagate(fd::Store& store) override {
    for (auto& sources : before_) sources.clear();
    const auto forwards = [&](Int from, auto meet) {
      store.tick(Int(store.size(successors_[from])));
      store.each(successors_[from],
                 [&](Int to) { return before_[to].push_back(from), meet(to), true; });
    };
    const auto backwards = [&](Int to, auto meet) { std::ranges::for_each(before_[to], meet); };
    return reaches_all(forwards) && reaches_all(backwards) ? Verdict::kFixpoint : Verdict::kFailed;
  }

 private:
  template <class Neighbours>
  bool reaches_all(Neighbours neighbours) {
    seen_.assign(successors_.size(), false);
    reached_.clear();
    const auto meet = [&](Int node) {
      if (!std::exchange(seen_[node], true)) reached_.push_back(node);
    };
    meet(0);
    for (size_t i = 0; i < reached_.size(); ++i) neighbours(reached_[i], meet);
    return reached_.size() == successors_.size();
  }

  fd::Views successors_;
  std::vector<std::vector<Int>> before_;
  std::vector<Int> reached_;
  std::vector<char> seen_;
};

}  // namespace

void scaled_holes(fd::Store& store, Scaling scaling, View x, View y, View z) {
  store.post<ScaledHoles>(scaling, x, y, z);
}

void holes_of_maximum(fd::Store& store, View x, View y, View z) { store.post<Dominance>(x, y, z); }

void far_apart(fd::Store& store, View x, View y, Int distance) {
  if (store.require(distance <= 0 || x != y)) store.post<FarApart>(x, y, distance);
}

void lex_at_most(fd::Store& store, fd::Views xs, fd::Views ys) {
  store.post<LexAtMost>(std::move(xs), std::move(ys));
}

void connected(fd::Store& store, fd::Views successors) {
  store.post<Connected>(std::move(successors));
}

void in_turn(fd::Store& store, const fd::Views& starts, const std::vector<Int>& durations) {
  const auto precedes = [&](size_t i, size_t j) {
    const View truth = store.variable(0, 1);
    fd::linear(store, {{1, starts[i]}, {-1, starts[j]}}, fd::Relation::kAtMost, -durations[i],
               truth);
    return truth;
  };
  for (size_t i = 0; i < starts.size(); ++i) {
    for (size_t j = 0; j < i; ++j) fd::clause(store, {precedes(i, j), precedes(j, i)});
  }
}

}  // namespace ariane::prolog::clpfd
