// Equality, disequality and membership, plain and reified.
#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

// For two views of one variable: the one value of x at which they meet, if there is just one.
std::optional<Int> crossing(View x, View y) {
  const Int twice = x.offset + y.offset;
  return x.literal == y.literal || twice % 2 ? std::nullopt : std::optional(twice / 2);
}

bool separate(Store& store, View x, View y) {
  if (x.variable() == y.variable()) {
    const auto value = crossing(x, y);
    return x != y && (!value || store.remove(x, *value));
  }
  return store.fixed(x) ? store.remove(y, store.value(x)) : store.remove(x, store.value(y));
}

bool can_separate(const Store& store, View x, View y) {
  return store.fixed(x) || store.fixed(y) || x.variable() == y.variable();
}

class Equal final : public Propagator {
 public:
  Equal(Store& store, View x, View y) : Propagator(Cost::kConstant), x_(x), y_(y) {
    store.watch(*this, x, kDomain);
    store.watch(*this, y, kDomain);
  }

  Verdict propagate(Store& store) override {
    return equalise(store, x_, y_) ? Verdict::kFixpoint : Verdict::kFailed;
  }

  bool on_alias(Store& store) override {
    const View x = store.resolve(x_), y = store.resolve(y_);
    if (x.variable() == y.variable()) keep_equal(store, x, y);
    return false;
  }

  void precedences(const Store&, std::vector<Precedence>& found) const override {
    found.insert(found.end(), {{x_, y_, 0}, {y_, x_, 0}});
  }

 private:
  View x_, y_;
};

class NotEqual final : public Propagator {
 public:
  NotEqual(Store& store, View x, View y) : Propagator(Cost::kConstant), views_{x, y} {
    store.advise(*this, x, 0);
    store.advise(*this, y, 1);
  }

  bool on_fixed(Store& store, uint32_t i) override {
    return store.remove(views_[i ^ 1], store.value(views_[i]));
  }

  bool on_alias(Store& store) override {
    not_equal(store, store.resolve(views_[0]), store.resolve(views_[1]));
    return true;
  }

 private:
  View views_[2];
};

class EqualIff final : public Propagator {
 public:
  EqualIff(Store& store, View x, View y, View literal)
      : Propagator(Cost::kConstant), x_(x), y_(y), literal_(literal) {
    for (const View view : {x, y, literal}) store.watch(*this, view, kDomain);
  }

  Verdict propagate(Store& store) override {
    if (store.min(literal_) == 1) {
      return equalise(store, x_, y_) ? Verdict::kFixpoint : Verdict::kFailed;
    }
    if (store.max(literal_) == 0) {
      return can_separate(store, x_, y_) ? entailed_if(separate(store, x_, y_))
                                         : Verdict::kFixpoint;
    }
    if (!may_be_equal(store, x_, y_)) return entailed_if(store.assign(literal_, 0));
    if (store.fixed(x_) && store.fixed(y_)) return entailed_if(store.assign(literal_, 1));
    return Verdict::kFixpoint;
  }

  bool on_alias(Store& store) override {
    equal_iff(store, store.resolve(x_), store.resolve(y_), store.resolve(literal_));
    return true;
  }

  void precedences(const Store& store, std::vector<Precedence>& found) const override {
    if (store.min(literal_) == 1) found.insert(found.end(), {{x_, y_, 0}, {y_, x_, 0}});
  }

 private:
  View x_, y_, literal_;
};

class ValueIff final : public Propagator {
 public:
  ValueIff(Store& store, View x, Int value, View literal)
      : Propagator(Cost::kConstant), x_(x), literal_(literal), value_(value) {
    store.watch(*this, x, kDomain);
    store.watch(*this, literal, kFixed);
  }

  Verdict propagate(Store& store) override {
    if (store.fixed(literal_)) {
      return entailed_if(store.value(literal_) ? store.assign(x_, value_)
                                               : store.remove(x_, value_));
    }
    if (!store.contains(x_, value_)) return entailed_if(store.assign(literal_, 0));
    return store.fixed(x_) ? entailed_if(store.assign(literal_, 1)) : Verdict::kFixpoint;
  }

 private:
  View x_, literal_;
  Int value_;
};

class MemberIff final : public Propagator {
 public:
  MemberIff(Store& store, View x, Intervals set, View literal)
      : Propagator(Cost::kConstant), x_(x), literal_(literal), set_(std::move(set)) {
    store.watch(*this, x, kDomain);
    store.watch(*this, literal, kFixed);
  }

  Verdict propagate(Store& store) override {
    if (store.min(literal_) == 1) return entailed_if(store.intersect(x_, set_));
    if (store.max(literal_) == 0) {
      return entailed_if(std::all_of(set_.begin(), set_.end(),
                                     [&](Interval piece) { return store.remove(x_, piece); }));
    }
    const Int low = store.min(x_), high = store.max(x_);
    bool inside = false, outside = !store.bounded(x_);
    Int unseen = low;  // the least value that no piece so far covers
    auto piece =
        std::partition_point(set_.begin(), set_.end(), [&](Interval i) { return i.high < low; });
    for (; piece != set_.end() && piece->low <= high && !(inside && outside); ++piece) {
      outside |= store.next(x_, unseen) < piece->low;
      inside |= store.next(x_, piece->low) <= piece->high;
      unseen = piece->high + 1;
      if (store.tick(2)) return Verdict::kFailed;
    }
    outside |= unseen <= high;
    return inside && outside ? Verdict::kFixpoint : entailed_if(store.assign(literal_, inside));
  }

 private:
  View x_, literal_;
  Intervals set_;
};

}  // namespace

bool may_be_equal(const Store& store, View x, View y) {
  if (store.small(y)) std::swap(x, y);
  if (store.fixed(x)) return store.contains(y, store.value(x));
  if (store.small(x)) return store.mask(x, store.min(x)) & store.mask(y, store.min(x));
  return store.min(x) <= store.max(y) && store.min(y) <= store.max(x);
}

bool equalise(Store& store, View x, View y) {
  if (store.small(y)) std::swap(x, y);
  if (store.small(x)) {
    const Int base = store.min(x);
    const uint64_t common = store.mask(x, base) & store.mask(y, base);
    return store.keep(x, base, common) && store.keep(y, base, common);
  }
  if (!store.has_holes(x) && !store.has_holes(y)) {
    return store.set_min(y, store.min(x)) && store.set_max(y, store.max(x)) &&
           store.set_min(x, store.min(y)) && store.set_max(x, store.max(y));
  }
  thread_local Intervals domain;
  store.intervals(x, domain);
  if (!store.intersect(y, domain)) return false;
  store.intervals(y, domain);
  return store.intersect(x, domain);
}

void keep_equal(Store& store, View x, View y) {
  if (x == y) return;
  if (x.variable() == y.variable()) {
    const auto value = crossing(x, y);
    store.require(value && store.assign(x, *value));
  } else if (store.require(equalise(store, x, y)) && !store.fixed(x)) {
    store.post<Equal>(x, y);
  }
}

void not_equal(Store& store, View x, View y) {
  if (can_separate(store, x, y)) {
    store.require(separate(store, x, y));
  } else {
    store.post<NotEqual>(x, y);
  }
}

void equal_iff(Store& store, View x, View y, View literal) {
  if (store.fixed(x)) std::swap(x, y);
  if (x.variable() == y.variable()) {
    const auto value = crossing(x, y);
    if (!value) return void(store.require(store.assign(literal, x == y)));
    store.post<ValueIff>(x, *value, literal);
  } else if (store.fixed(y)) {
    store.post<ValueIff>(x, store.value(y), literal);
  } else {
    store.post<EqualIff>(x, y, literal);
  }
}

void member_iff(Store& store, View x, Intervals set, View literal) {
  if (set.empty()) {
    store.require(store.assign(literal, 0));
  } else if (set.size() == 1 && set[0].low == set[0].high) {
    store.post<ValueIff>(x, set[0].low, literal);
  } else {
    store.post<MemberIff>(x, std::move(set), literal);
  }
}

}  // namespace ariane::fd
