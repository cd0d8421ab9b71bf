#include "prolog/clpfd/propagators.hpp"

#include <utility>

namespace ariane::prolog::clpfd {

namespace {

using fd::Verdict;

void post_linear(fd::Store& store, View a, View b, View c) {
  fd::linear(store, {{1, a}, {1, b}, {1, c}}, fd::Relation::kEqual, 0);
}

// Small enough for a value to serve as an offset.
bool modest(const fd::Store& store, View x) {
  return std::max(-store.min(x), store.max(x)) < fd::kLargestOffset / 4;
}

bool confine(fd::Store& store, View x, View y, View z) {
  return store.set_min(x, -store.max(y) - store.max(z)) &&
         store.set_max(x, -store.min(y) - store.min(z));
}

class ZeroSum final : public fd::Propagator {
 public:
  ZeroSum(fd::Store& store, View a, View b, View c)
      : Propagator(fd::Cost::kConstant), a_(a.literal), b_(b.literal), c_(c.literal) {
    for (const View x : {a, b, c}) store.watch(*this, x, fd::kDomain);
  }

  Verdict propagate(fd::Store& store) override {
    const View a{a_}, b{b_}, c{c_};
    if (store.fixed(a)) return mirror(store, b + store.value(a), -c);
    if (store.fixed(b)) return mirror(store, a + store.value(b), -c);
    if (store.fixed(c)) return mirror(store, a + store.value(c), -b);
    return fd::unless_failed(confine(store, a, b, c) && confine(store, b, a, c) &&
                             confine(store, c, a, b));
  }

  bool on_alias(fd::Store& store) override {
    const View a = store.resolve({a_}), b = store.resolve({b_}), c = store.resolve({c_});
    const uint32_t x = a.variable(), y = b.variable(), z = c.variable();
    if (x != y && y != z && x != z) return false;
    return post_linear(store, a, b, c), true;
  }

 private:
  static Verdict mirror(fd::Store& store, View x, View y) {
    if (!fd::equalise(store, x, y)) return Verdict::kFailed;
    return store.fixed(x) ? Verdict::kEntailed : Verdict::kFixpoint;
  }

  uint32_t a_, b_, c_;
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

void zero_sum(fd::Store& store, View a, View b, View c) {
  if (!modest(store, b)) std::swap(a, b);
  if (!modest(store, c)) std::swap(a, c);
  if (!modest(store, b) || !modest(store, c)) return post_linear(store, a, b, c);
  if (store.require(confine(store, a, b, c))) store.post<ZeroSum>(a, b, c);
}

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
