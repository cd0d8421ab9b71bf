// Exact fractions. Their box holds the numerator's size in bytes, the numerator and the
// denominator.
#pragma once

#include "prolog/big_integers.hpp"

namespace ariane::prolog {

struct Rational {
  // Of any number but an infinity or a NaN.
  static Rational of(Word number);
  static Rational of_float(double value);
  // An integer if the denominator is 1.
  Word to_term(Store& store) const;
  // The nearest float, or an infinity.
  double to_float() const;

  // In lowest terms, the denominator being positive.
  Integer numerator, denominator = 1;
};

inline Rational operator-(const Rational& a) { return {-a.numerator, a.denominator}; }
Rational operator+(const Rational& a, const Rational& b);
Rational operator*(const Rational& a, const Rational& b);
// `b` is not 0.
Rational operator/(const Rational& a, const Rational& b);
inline std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
  return a.numerator * b.denominator <=> b.numerator * a.denominator;
}

// These take and give integers. The denominator is not 0.
inline Word make_rational(Store& store, Word numerator, Word denominator) {
  return (Rational::of(numerator) / Rational::of(denominator)).to_term(store);
}
inline Word numerator_of(Store& store, Word n) { return Rational::of(n).numerator.to_term(store); }
inline Word denominator_of(Store& store, Word n) {
  return Rational::of(n).denominator.to_term(store);
}

}  // namespace ariane::prolog
