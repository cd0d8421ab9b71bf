// Products, quotients, remainders, powers and absolute values, by interval arithmetic.
// Negative cases are brought back to positive ones by negating views.
#include <cmath>

#include "fd/constraints.hpp"
#include "fd/ranges.hpp"

namespace ariane::fd {
namespace {

Range range(const Store& store, View x) { return {widen(store.min(x)), widen(store.max(x))}; }

bool confine(Store& store, View x, Range r) {
  return !r.empty() && store.set_bounds(x, r.low, r.high);
}

// Domain strength for result = function(x), when x has few enough values to try them all.
template <class Function>
bool try_each(Store& store, View x, View result, Function function) {
  constexpr uint64_t kFew = 256;
  if (store.size(x) > kFew) return true;
  store.tick(Int(store.size(x)));
  Intervals images;
  return store.each(x, [&](Int value) {
    const Int image = narrow(function(value));
    if (!store.contains(result, image) && !(is_infinite(image) && !store.bounded(result))) {
      return store.remove(x, value);
    }
    return images.push_back({image, image}), true;
  }) && store.intersect(result, united(std::move(images)));
}

class Ternary : public Propagator {
 public:
  Ternary(Store& store, View x, View y, View z, int events)
      : Propagator(Cost::kLinear), x_(x), y_(y), z_(z) {
    for (const View view : {x, y, z}) store.watch(*this, view, events);
  }

 protected:
  View x_, y_, z_;
};

class Product final : public Ternary {
 public:
  Product(Store& store, View x, View y, View z) : Ternary(store, x, y, z, kBounds) {}

  Verdict propagate(Store& store) override {
    if (is_tiny(store)) return try_pairs(store);
    const auto [low, high] = range(store, x_) * range(store, y_);
    if (!store.set_bounds(z_, low, high)) return Verdict::kFailed;
    // A result that allows every product tells the factors nothing.
    const bool loose = store.min(z_) == low && store.max(z_) == high &&
                       (low > 0 || high < 0 || store.contains(z_, 0));
    return unless_failed(loose || (divide(store, x_, y_) && divide(store, y_, x_)));
  }

  bool on_alias(Store& store) override {
    const View x = store.resolve(x_), y = store.resolve(y_), z = store.resolve(z_);
    if (x != y && x != z && y != z) return false;
    product(store, x, y, z);
    return true;
  }

 private:
  bool is_tiny(const Store& store) const {
    const auto tiny = [&](View x) { return store.min(x) >= -1 && store.max(x) <= 1; };
    return tiny(x_) && tiny(y_) && store.small(z_);
  }

  // For signs and truth values, this is quicker than dividing.
  Verdict try_pairs(Store& store) const {
    const Int x0 = store.min(x_), y0 = store.min(y_), z0 = store.min(z_);
    const uint64_t ys = store.mask(y_, y0), zs = store.mask(z_, z0);
    uint64_t good_xs = 0, good_ys = 0, good_zs = 0;
    for (uint64_t xs = store.mask(x_, x0); xs; xs &= xs - 1) {
      for (uint64_t rest = ys; rest; rest &= rest - 1) {
        const int i = std::countr_zero(xs), j = std::countr_zero(rest);
        const uint64_t k = distance(z0, (x0 + i) * (y0 + j));
        if (k >= 64 || !(zs >> k & 1)) continue;
        good_xs |= uint64_t{1} << i, good_ys |= uint64_t{1} << j, good_zs |= uint64_t{1} << k;
      }
    }
    if (!store.keep(x_, x0, good_xs) || !store.keep(y_, y0, good_ys) ||
        !store.keep(z_, z0, good_zs)) {
      return Verdict::kFailed;
    }
    const uint32_t x = x_.variable(), y = y_.variable(), z = z_.variable();
    return x == y || y == z || x == z ? Verdict::kUnsure : Verdict::kFixpoint;
  }

  bool divide(Store& store, View factor, View other) const {
    const bool zero = store.contains(z_, 0);
    if (zero && store.contains(other, 0)) return true;
    if (!zero && !store.remove(factor, 0)) return false;
    const Range z = range(store, z_), y = range(store, other), x = range(store, factor);
    return confine(store, factor, (factors(z, positive(y)) & x) | (factors(-z, positive(-y)) & x));
  }
};

class Quotient final : public Ternary {
 public:
  Quotient(Store& store, View x, View y, View z, Rounding rounding)
      : Ternary(store, x, y, z, kBounds), floors_(rounding == Rounding::kFloor) {}

  Verdict propagate(Store& store) override {
    const auto [x, y, z] =
        narrow_quotient({range(store, x_), range(store, y_), range(store, z_)}, floors_);
    return unless_failed(confine(store, x_, x) && confine(store, y_, y) && confine(store, z_, z));
  }

 private:
  bool floors_;
};

class Remainder final : public Ternary {
 public:
  Remainder(Store& store, View x, View y, View z, Rounding rounding, Strength strength)
      : Ternary(store, x, y, z, kDomain),
        floors_(rounding == Rounding::kFloor),
        tries_values_(strength == Strength::kDomain) {}

  Verdict propagate(Store& store) override {
    const Range limits = remainders(range(store, x_), range(store, y_), floors_);
    if (!confine(store, z_, limits)) return Verdict::kFailed;
    // The remainder has the sign of the divisor if it floors, and of the dividend otherwise.
    for (const bool negative : {false, true}) {
      const View x = negative ? -x_ : x_, z = negative ? -z_ : z_;
      const View y = (floors_ ? negative : store.max(y_) < 0) ? -y_ : y_;
      const Int least = store.min(z);
      if (least > 0 && !(floors_ ? store.set_min(y, least + 1) : store.set_min(x, least))) {
        return Verdict::kFailed;
      }
      if (store.fixed(y) && store.value(y) > 0 && (floors_ || store.min(x) >= 0) &&
          !align(store, x, store.value(y), z)) {
        return Verdict::kFailed;
      }
    }
    const Int x = store.min(x_), y = store.min(y_);
    if (store.fixed(y_)) {
      if (!tries_values_ && !store.fixed(x_)) return Verdict::kUnsure;
      return unless_failed(try_each(store, x_, z_, [&](Int value) { return rest(value, y); }));
    }
    return unless_failed(!store.fixed(x_) ||
                         try_each(store, y_, z_, [&](Int value) { return rest(x, value); }));
  }

 private:
  Int rest(Int x, Int y) const {
    const Int r = x % y;
    return floors_ && r != 0 && (r < 0) != (y < 0) ? r + y : r;
  }

  // Moves the bounds of x to values whose remainder, from 0 on, lies within the bounds of z.
  static bool align(Store& store, View x, Wide y, View z) {
    const Range r = range(store, z) & Range{0, y - 1};
    Range v = range(store, x);
    if (!is_infinite(store.min(x))) {
      const Wide start = floor_div(v.low, y) * y;
      v.low = v.low - start > r.high ? start + y + r.low : std::max(v.low, start + r.low);
    }
    if (!is_infinite(store.max(x))) {
      const Wide start = floor_div(v.high, y) * y;
      v.high = v.high - start < r.low ? start - y + r.high : std::min(v.high, start + r.high);
    }
    if (!confine(store, x, v)) return false;
    if (!store.bounded(x)) return true;
    const Wide start = floor_div(v.low, y) * y;
    return v.high >= start + y || store.set_bounds(z, v.low - start, v.high - start);
  }

  bool floors_, tries_values_;
};

class Power final : public Ternary {
 public:
  Power(Store& store, View x, View y, View z) : Ternary(store, x, y, z, kBounds) {}

  Verdict propagate(Store& store) override {
    store.tick(20);
    return unless_failed(store.fixed(y_) ? known_exponent(store, store.value(y_))
                                         : open_exponent(store));
  }

 private:
  bool known_exponent(Store& store, Int k) const {
    if (k == 0) return store.assign(z_, 1);
    const Range x = range(store, x_);
    if (k % 2) {
      return store.set_bounds(z_, raised(x.low, k), raised(x.high, k)) &&
             store.set_bounds(x_, ceil_root(widen(store.min(z_)), k),
                              floor_root(widen(store.max(z_)), k));
    }
    const Wide nearest = std::max({x.low, -x.high, Wide{0}});
    const Wide least = raised(nearest, k), most = raised(x.reach(), k);
    if (!store.set_bounds(z_, least, most)) return false;
    // Roots are expensive, and the result's bounds are often just those of x.
    const Int inner = Int(store.min(z_) == least ? nearest : ceil_root(store.min(z_), k));
    const Wide outer = store.max(z_) == most ? x.reach() : floor_root(widen(store.max(z_)), k);
    return store.set_bounds(x_, -outer, outer) && store.remove(x_, Interval{1 - inner, inner - 1});
  }

  bool open_exponent(Store& store) const {
    const Range x = range(store, x_), y = range(store, y_);
    const Wide most = raised(std::max<Wide>(x.reach(), 1), y.high);
    const Wide least = x.low > 0 ? raised(x.low, y.low) : x.low == 0 ? 0 : -most;
    if (!store.set_bounds(z_, least, most)) return false;
    const Range z = range(store, z_);
    if (!store.contains(z_, 1) && !store.remove(y_, 0)) return false;
    if (!store.bounded(z_)) return true;
    const Wide nearest = std::max(x.low, -x.high);
    if (nearest > 1 && !store.set_max(y_, logarithm(z.reach(), nearest))) return false;
    if (z.low > 1 && x.reach() > 1 && !store.set_min(y_, logarithm(z.low - 1, x.reach()) + 1)) {
      return false;
    }
    if (store.min(y_) == 0) return true;
    const Wide outer = floor_root(z.reach(), store.min(y_));
    return store.set_bounds(x_, -outer, outer);
  }
};

// For an x whose square fits in a double, where roots are exact.
class Square final : public Propagator {
 public:
  static constexpr Int kLargestBase = Int{1} << 25;

  Square(Store& store, View x, View z) : Propagator(Cost::kConstant), x_(x), z_(z) {
    store.watch(*this, x, kBounds);
    store.watch(*this, z, kBounds);
  }

  Verdict propagate(Store& store) override {
    const Int low = store.min(x_), high = store.max(x_);
    const Int nearest = std::max({low, -high, Int{0}}), farthest = std::max(-low, high);
    if (!store.set_min(z_, nearest * nearest) || !store.set_max(z_, farthest * farthest)) {
      return Verdict::kFailed;
    }
    const Int least = store.min(z_), most = store.max(z_);
    if (least == nearest * nearest && most == farthest * farthest) return Verdict::kFixpoint;
    const Int inner = least ? root(least - 1) + 1 : 0, outer = root(most);
    return unless_failed(store.confine(x_, -outer, outer) &&
                         store.remove(x_, Interval{1 - inner, inner - 1}));
  }

 private:
  static Int root(Int value) { return Int(std::sqrt(double(value))); }

  View x_, z_;
};

class Absolute final : public Propagator {
 public:
  Absolute(Store& store, View x, View z) : Propagator(Cost::kConstant), x_(x), z_(z) {
    store.watch(*this, x, kDomain);
    store.watch(*this, z, kDomain);
  }

  Verdict propagate(Store& store) override {
    if (store.min(x_) >= 0) return unless_failed(equalise(store, x_, z_));
    if (store.max(x_) <= 0) return unless_failed(equalise(store, -x_, z_));
    return unless_failed(mirror(store, x_, z_) && mirror(store, z_, x_));
  }

 private:
  // Keeps in `to` the values of `from` and their opposites.
  bool mirror(Store& store, View from, View to) {
    store.intervals(from, plus_);
    store.intervals(-from, minus_);
    both_.clear();
    for (auto a = plus_.begin(), b = minus_.begin(); a != plus_.end() || b != minus_.end();) {
      extend(both_, b == minus_.end() || (a != plus_.end() && a->low < b->low) ? *a++ : *b++);
    }
    return store.intersect(to, both_);
  }

  View x_, z_;
  Intervals plus_, minus_, both_;
};

}  // namespace

void product(Store& store, View x, View y, View result) {
  if (store.fixed(x)) std::swap(x, y);
  if (store.fixed(y) && magnitude(store.value(y)) < kLargest) {
    return linear(store, {{store.value(y), x}, {-1, result}}, Relation::kEqual, 0);
  }
  if (y == result) std::swap(x, y);
  if (x == result) {  // bounds alone would never show that x is 0 or y is 1
    const View is_zero = store.variable(0, 1), is_one = store.variable(0, 1);
    member_iff(store, x, {{0, 0}}, is_zero);
    member_iff(store, y, {{1, 1}}, is_one);
    if (x == y) store.require(store.set_bounds(x, 0, 1));
    return clause(store, {is_zero, is_one});
  }
  if (x == y) return power(store, x, store.constant(2), result);
  store.post<Product>(x, y, result);
  // A sum that is posted next can then see that a product of signs has two values.
  const auto sign = [&](View a) { return store.mask(a, -1) == 0b101 && store.size(a) == 2; };
  if (sign(x) && sign(y)) store.require(store.keep(result, -1, 0b101));
}

void quotient(Store& store, View x, View y, View result, Rounding rounding) {
  if (store.require(store.remove(y, 0))) store.post<Quotient>(x, y, result, rounding);
}

void remainder(Store& store, View x, View y, View result, Rounding rounding, Strength strength) {
  if (store.require(store.remove(y, 0))) store.post<Remainder>(x, y, result, rounding, strength);
}

void power(Store& store, View x, View exponent, View result) {
  if (!store.require(store.set_min(exponent, 0))) return;
  const bool squares = store.fixed(exponent) && store.value(exponent) == 2;
  if (squares && range(store, x).reach() <= Square::kLargestBase &&
      x.variable() != result.variable()) {
    return void(store.post<Square>(x, result));
  }
  store.post<Power>(x, exponent, result);
}

void absolute(Store& store, View x, View result) {
  if (store.require(store.set_min(result, 0))) store.post<Absolute>(x, result);
}

}  // namespace ariane::fd
