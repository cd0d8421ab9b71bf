// Functions that give a number.
#include "local/function.hpp"

namespace ariane::local {
namespace {

constexpr Evaluation kNoValue{0, 1};

class Product final : public Function {
  Evaluation read() override { return {capped(Wide{inputs[0]} * inputs[1])}; }

  Advice advise(Target wanted, Random& random) override {
    const size_t at = any_position(random);
    if (!wanted || inputs[1 - at] == 0) return {at};
    return {at, *wanted / inputs[1 - at]};
  }
};

class Division final : public Function {
 public:
  Division(bool truncates, bool remainder) : truncates_(truncates), remainder_(remainder) {}

 private:
  Evaluation read() override {
    const Int x = inputs[0], y = inputs[1];
    if (y == 0) return kNoValue;
    const Int quotient = x / y - (!truncates_ && x % y != 0 && (x < 0) != (y < 0));
    return {remainder_ ? x - quotient * y : quotient};
  }

  Advice advise(Target wanted, Random& random) override {
    if (!wanted || inputs[1] == 0 || random.below(4) == 0) return {any_position(random)};
    const Wide change = *wanted - read().value;
    return {0, capped(inputs[0] + (remainder_ ? change : change * inputs[1]))};
  }

  bool truncates_, remainder_;
};

class Power final : public Function {
  Evaluation read() override {
    const Int base = inputs[0];
    Int exponent = inputs[1], result = 1;
    if (exponent < 0) return kNoValue;
    // By then the result is capped, or only its sign still changes.
    if (exponent > 64) exponent = 64 + exponent % 2;
    for (; exponent > 0; --exponent, ++steps) result = capped(Wide{result} * base);
    return {result};
  }
};

class Absolute final : public Function {
  Evaluation read() override { return {fd::magnitude(inputs[0])}; }

  Advice advise(Target wanted, Random& random) override {
    if (!wanted) return {0};
    const bool crosses = random.below(inputs[0] == 0 ? 2 : 8) == 0;
    return {0, (inputs[0] < 0) != crosses ? -*wanted : *wanted};
  }
};

class Extremum final : public Function {
 public:
  explicit Extremum(bool greatest) : sign_(greatest ? 1 : -1) {}

 private:
  void reset() override { holders_ = 0; }

  void set(size_t position, Int value) override {
    const Int before = std::exchange(inputs[position], value);
    if (holders_ == 0) return;
    if (sign_ * value > sign_ * best_) {
      best_ = value, holders_ = 1;
    } else {
      holders_ += (value == best_) - (before == best_);
    }
  }

  Evaluation read() override {
    if (inputs.empty()) return kNoValue;
    if (holders_ == 0) {
      best_ = sign_ > 0 ? std::ranges::max(inputs) : std::ranges::min(inputs);
      holders_ = std::ranges::count(inputs, best_);
      steps += inputs.size() / 2;
    }
    return {best_};
  }

  Advice advise(Target wanted, Random& random) override {
    const Int limit = wanted.value_or(read().value - sign_);
    const auto is_beyond = [&](size_t at) { return sign_ * inputs[at] > sign_ * limit; };
    return {any_such(inputs.size(), random, is_beyond), limit};
  }

  Int sign_, best_ = 0;
  Int holders_ = 0;  // how many inputs have the best value; 0 if it must be sought again
};

class Distance final : public Function {
 public:
  explicit Distance(Intervals set) : set_(std::move(set)) {}

 private:
  Evaluation read() override {
    if (set_.empty()) return {1};
    return {std::min(fd::magnitude(nearest(set_, inputs[0]) - inputs[0]), kLargestValue)};
  }

  Advice advise(Target wanted, Random& random) override {
    if (wanted != 0 || set_.empty()) return {0};
    if (random.below(2)) return {0, capped(nearest(set_, inputs[0]))};
    const fd::Interval piece = set_[random.below(set_.size())];
    return {0, capped(std::clamp(inputs[0], piece.low, piece.high))};
  }

  Intervals set_;
};

class Element final : public Function {
 public:
  explicit Element(Int width) : width_(width) {}

 private:
  size_t cells() const { return inputs.size() - 2; }
  Int row() const { return inputs[cells()]; }
  Int column() const { return inputs[cells() + 1]; }
  Int height() const { return Int(cells()) / width_; }

  Evaluation read() override {
    const Int outside = excess(row(), 0, height() - 1) + excess(column(), 0, width_ - 1);
    if (outside > 0) return {0, outside};
    return {inputs[size_t(row() * width_ + column())]};
  }

  Advice advise(Target wanted, Random& random) override {
    if (cells() == 0) return {0};
    if (excess(row(), 0, height() - 1)) return {cells(), Int(random.below(uint64_t(height())))};
    if (excess(column(), 0, width_ - 1)) return {cells() + 1, Int(random.below(uint64_t(width_)))};
    const size_t chosen = size_t(row() * width_ + column());
    if (random.below(3) == 0) return {chosen, wanted};
    const bool down = height() > 1 && random.below(2);
    if (!wanted) return {cells() + !down};
    const Int gap = fd::magnitude(inputs[chosen] - *wanted);
    const auto is_closer = [&](size_t at) {
      const Int cell = down ? Int(at) * width_ + column() : row() * width_ + Int(at);
      const Int entry = inputs[size_t(cell)];
      return fd::magnitude(entry - *wanted) < gap ||
             (entry < *wanted) != (inputs[chosen] < *wanted);
    };
    return {cells() + !down, Int(any_such(size_t(down ? height() : width_), random, is_closer))};
  }

  Int width_;
};

}  // namespace

FunctionPtr product() { return std::make_unique<Product>(); }
FunctionPtr quotient(bool truncates) { return std::make_unique<Division>(truncates, false); }
FunctionPtr remainder(bool truncates) { return std::make_unique<Division>(truncates, true); }
FunctionPtr power() { return std::make_unique<Power>(); }
FunctionPtr absolute() { return std::make_unique<Absolute>(); }
FunctionPtr extremum(bool greatest) { return std::make_unique<Extremum>(greatest); }
FunctionPtr distance_to(Intervals set) { return std::make_unique<Distance>(std::move(set)); }
FunctionPtr element(Int width) { return std::make_unique<Element>(std::max<Int>(width, 1)); }

}  // namespace ariane::local
