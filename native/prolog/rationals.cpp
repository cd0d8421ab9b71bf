#include "prolog/rationals.hpp"

#include <cmath>

namespace ariane::prolog {

Rational Rational::of(Word number) {
  if (is_integer(number)) return {Integer::of(number)};
  if (is_box(number, kFloat)) return of_float(float_value(number));
  const std::string_view parts = box_bytes(number).substr(sizeof(Word));
  const auto size = static_cast<size_t>(cells(number)[1]);
  return {Integer::from_bytes(parts.substr(0, size)), Integer::from_bytes(parts.substr(size))};
}

Rational Rational::of_float(double value) {
  int exponent;
  const Integer mantissa = static_cast<int64_t>(std::ldexp(std::frexp(value, &exponent), 53));
  if (exponent >= 53) return {mantissa << static_cast<size_t>(exponent - 53)};
  return Rational{mantissa} / Rational{Integer(1) << static_cast<size_t>(53 - exponent)};
}

Word Rational::to_term(Store& store) const {
  if (denominator == 1) return numerator.to_term(store);
  const std::string top = numerator.bytes();
  const Word size = top.size();
  const std::string prefix(reinterpret_cast<const char*>(&size), sizeof size);
  return store.make_box(kRational, prefix + top + denominator.bytes());
}

double Rational::to_float() const {
  const auto divided_at = [&](int64_t unit) {
    const Integer divisor = denominator << static_cast<size_t>(std::max<int64_t>(unit, 0));
    const auto [units, rest] =
        divide(abs(numerator) << static_cast<size_t>(std::max<int64_t>(-unit, 0)), divisor);
    const auto half = rest + rest <=> divisor;
    return units.low_bits() + (half > 0 || (half == 0 && units.is_odd()));
  };
  // The exponent of the float's last bit. The sizes give it, or one less.
  const int64_t size =
      static_cast<int64_t>(numerator.bit_length()) - static_cast<int64_t>(denominator.bit_length());
  int64_t unit = std::max<int64_t>(size - 53, -1074);
  uint64_t units = divided_at(unit);
  if (units > uint64_t{1} << 53) units = divided_at(++unit);
  const double value = std::ldexp(static_cast<double>(units), static_cast<int>(unit));
  return numerator.is_negative ? -value : value;
}

// Common factors go before multiplying, so that the gcds are of smaller numbers (Henrici).

Rational operator+(const Rational& a, const Rational& b) {
  const Integer shared = gcd(a.denominator, b.denominator), rest = a.denominator / shared;
  const Integer sum = a.numerator * (b.denominator / shared) + b.numerator * rest;
  const Integer common = gcd(sum, shared);
  return {sum / common, rest * (b.denominator / common)};
}

Rational operator*(const Rational& a, const Rational& b) {
  const Integer x = gcd(a.numerator, b.denominator), y = gcd(b.numerator, a.denominator);
  return {a.numerator / x * (b.numerator / y), a.denominator / y * (b.denominator / x)};
}

Rational operator/(const Rational& a, const Rational& b) {
  return a * Rational{{b.denominator.magnitude, b.numerator.is_negative}, abs(b.numerator)};
}

}  // namespace ariane::prolog
