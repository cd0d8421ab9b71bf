// Integers of any size, by the school methods, with Karatsuba's product and Lehmer's gcd.
#pragma once

#include <compare>
#include <string>

#include "prolog/store.hpp"

namespace ariane::prolog {

struct Integer {
  // The least significant first, with no zero at the top. Two of them multiply in a machine word.
  // It is a string because a short one needs no allocation.
  using Digits = std::u32string;

  Integer(int64_t value = 0);
  Integer(Digits magnitude, bool is_negative);
  static Integer of(Word integer);
  Word to_term(Store& store) const;
  // As a box holds it: two's complement, in as few words as it takes.
  static Integer from_bytes(std::string_view bytes);
  std::string bytes() const;

  explicit operator bool() const { return !magnitude.empty(); }
  bool operator==(const Integer&) const = default;
  // Of the magnitude.
  size_t bit_length() const;
  uint64_t low_bits() const;
  bool is_odd() const { return low_bits() & 1; }

  Digits magnitude;
  bool is_negative = false;
};

struct Division {
  Integer quotient, remainder;
};

std::strong_ordering operator<=>(const Integer& a, const Integer& b);
inline Integer operator-(const Integer& a) { return {a.magnitude, !a.is_negative}; }
inline Integer abs(const Integer& a) { return {a.magnitude, false}; }
Integer operator+(Integer a, Integer b);
inline Integer operator-(const Integer& a, const Integer& b) { return a + -b; }
Integer operator*(const Integer& a, const Integer& b);
// These round towards zero, and the next towards minus infinity. `b` is not 0.
Division divide(const Integer& a, const Integer& b);
inline Integer operator/(const Integer& a, const Integer& b) { return divide(a, b).quotient; }
Division floor_divide(const Integer& a, const Integer& b);
Integer operator<<(const Integer& a, size_t places);
Integer operator>>(const Integer& a, size_t places);
// `combine` gets the digits of two's complement.
Integer bitwise(const Integer& a, const Integer& b, char32_t (*combine)(char32_t, char32_t));
Integer gcd(Integer a, Integer b);
Integer power(const Integer& base, uint64_t exponent);
// Rounded down. `a` is positive.
Integer root(const Integer& a, uint64_t degree);

}  // namespace ariane::prolog
