#include "prolog/big_integers.hpp"

#include <numeric>

#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

using Digits = Integer::Digits;
using Span = std::u32string_view;

constexpr size_t kFewestDigitsToSplit = 48;

char32_t low(uint64_t value) { return static_cast<char32_t>(value); }

// Lets limits act during one long operation.
void pay_for(Pace& pace, size_t digits) {
  for (size_t i = digits / 32 + 1; i > 0; --i) pace.step();
}

void negate_in_place(Digits& digits) {
  uint64_t carry = 1;
  for (char32_t& digit : digits) digit = low(carry += ~digit), carry >>= 32;
}

Digits to_complement(const Integer& a, size_t size) {
  Digits digits(size, 0);
  a.magnitude.copy(digits.data(), size);
  if (a.is_negative) negate_in_place(digits);
  return digits;
}

// The bytes of two's complement, less the words at the top that only repeat the sign.
std::string_view shortest(const Digits& digits) {
  const char32_t sign = digits.back() >> 31 ? ~char32_t{0} : 0;
  size_t size = digits.size();
  while (size > 2 && digits[size - 1] == sign && digits[size - 2] == sign &&
         (digits[size - 3] ^ sign) >> 31 == 0) {
    size -= 2;
  }
  return {reinterpret_cast<const char*>(digits.data()), size * sizeof(char32_t)};
}

Digits to_words(const Integer& a) { return to_complement(a, (a.magnitude.size() + 2) / 2 * 2); }

Integer from_complement(Digits digits) {
  const bool is_negative = digits.back() >> 31;
  if (is_negative) negate_in_place(digits);
  return {std::move(digits), is_negative};
}

// It has fewer than 64 bits.
int64_t small_value(const Integer& a) {
  const auto value = static_cast<int64_t>(a.low_bits());
  return a.is_negative ? -value : value;
}

bool is_smaller(const Digits& a, const Digits& b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

// Adds `sign * term` from the digit `place` on. The result is not negative.
void add_into(Digits& sum, size_t place, Span term, int64_t sign) {
  if (sum.size() < place + term.size()) sum.resize(place + term.size());
  char32_t* digit = sum.data() + place;
  // Two digits at a time, subtracting by adding the complement and one.
  const uint64_t flip = sign < 0 ? ~uint64_t{0} : 0;
  uint64_t overflow = flip & 1;
  for (uint64_t x, y; term.size() >= 2; term.remove_prefix(2), digit += 2) {
    std::memcpy(&x, digit, sizeof x), std::memcpy(&y, term.data(), sizeof y);
    y = (y ^ flip) + x;
    const uint64_t total = y + overflow;
    overflow = uint64_t{y < x} | uint64_t{total < y};
    std::memcpy(digit, &total, sizeof total);
  }
  auto carry = static_cast<int64_t>(overflow + flip);
  for (const int64_t added : term) {
    carry += *digit + sign * added;
    *digit++ = static_cast<char32_t>(carry), carry >>= 32;
  }
  for (; carry && digit != sum.data() + sum.size(); ++digit, carry >>= 32) {
    *digit = static_cast<char32_t>(carry += *digit);
  }
  if (carry) sum.push_back(1);
}

// Adds `b` times two digits to the zero-topped `row`. Two carries at once keep the multiplier busy.
void add_row(char32_t* row, Span b, uint64_t first, uint64_t second) {
  uint64_t carry = 0, upper = 0;
  if (second == 0) {
    for (const uint64_t digit : b) carry += first * digit + *row, *row++ = low(carry), carry >>= 32;
    return void(*row = low(carry));
  }
  for (const uint64_t digit : b) {
    carry += first * digit + *row;
    *row++ = low(carry);
    upper += second * digit + (carry >> 32);
    carry = low(upper), upper >>= 32;
  }
  row[0] = low(carry), row[1] = low(upper);
}

// The product has at least as many digits as the factors together.
Digits multiply(Span a, Span b, Pace& pace) {
  if (a.size() > b.size()) std::swap(a, b);
  Digits product(a.size() + b.size(), 0);
  if (a.size() < kFewestDigitsToSplit) {
    for (size_t i = 0; i < a.size(); i += 2, pay_for(pace, b.size())) {
      add_row(&product[i], b, a[i], i + 1 < a.size() ? a[i + 1] : 0);
    }
    return product;
  }
  const size_t half = b.size() / 2, split = std::min(half, a.size());
  const Digits bottom = multiply(a.substr(0, split), b.substr(0, half), pace);
  add_into(product, 0, bottom, 1);
  if (split == a.size())
    return add_into(product, half, multiply(a, b.substr(half), pace), 1), product;
  const Digits top = multiply(a.substr(half), b.substr(half), pace);
  Digits a_sum(a.substr(0, half)), b_sum(b.substr(0, half));
  add_into(a_sum, 0, a.substr(half), 1), add_into(b_sum, 0, b.substr(half), 1);
  Digits middle = multiply(a_sum, b_sum, pace);
  add_into(middle, 0, bottom, -1), add_into(middle, 0, top, -1);
  add_into(product, half, middle, 1), add_into(product, 2 * half, top, 1);
  return product;
}

// Returns the quotient and leaves the remainder in `dividend`.
Digits divide_by_digit(Digits& dividend, char32_t divisor) {
  uint64_t rest = 0;
  for (size_t i = dividend.size(); i-- > 0; rest %= divisor) {
    rest = rest << 32 | dividend[i];
    dividend[i] = low(rest / divisor);
  }
  return std::exchange(dividend, {low(rest)});
}

// The same, by long division. With the divisor's top bit set, a digit guessed from the top digits
// is at most two too large (Knuth's algorithm D).
Digits divide_long(Digits& dividend, const Digits& divisor) {
  if (is_smaller(dividend, divisor)) return {};
  if (divisor.size() == 1) return divide_by_digit(dividend, divisor[0]);
  Pace pace;
  const char32_t scale = 1u << std::countl_zero(uint32_t{divisor.back()});
  const Digits scaled = multiply({&scale, 1}, divisor, pace);
  const size_t n = divisor.size();
  Digits rest = multiply({&scale, 1}, dividend, pace), quotient(rest.size() - n, 0);
  for (size_t place = quotient.size(); place-- > 0; pay_for(pace, n)) {
    char32_t* const window = &rest[place];
    uint64_t guess =
        std::min<uint64_t>((uint64_t{window[n]} << 32 | window[n - 1]) / scaled[n - 1], UINT32_MAX);
    uint64_t taken = 0;
    int64_t carry = 0;
    for (size_t i = 0; i <= n; ++i, taken >>= 32, carry >>= 32) {
      carry += int64_t{window[i]} - low(taken += guess * scaled[i]);
      window[i] = static_cast<char32_t>(carry);
    }
    for (; carry < 0; --guess) {
      uint64_t sum = 0;
      for (size_t i = 0; i <= n; ++i, sum >>= 32)
        window[i] = low(sum += uint64_t{window[i]} + scaled[i]);
      carry += static_cast<int64_t>(sum);
    }
    quotient[place] = low(guess);
  }
  rest.resize(n);
  dividend = divide_by_digit(rest, scale);
  return quotient;
}

}  // namespace

Integer::Integer(int64_t value) : is_negative(value < 0) {
  const auto bits = static_cast<uint64_t>(value);
  for (uint64_t rest = is_negative ? 0 - bits : bits; rest; rest >>= 32) magnitude += low(rest);
}

Integer::Integer(Digits digits, bool negative) : magnitude(std::move(digits)) {
  while (!magnitude.empty() && magnitude.back() == 0) magnitude.pop_back();
  is_negative = negative && !magnitude.empty();
}

Integer Integer::of(Word integer) {
  return is_int(integer) ? int_value(integer) : from_bytes(box_bytes(integer));
}

Word Integer::to_term(Store& store) const {
  if (bit_length() > 63) return store.make_box(kBig, shortest(to_words(*this)));
  return store.make_integer(small_value(*this));
}

Integer Integer::from_bytes(std::string_view bytes) {
  Digits digits(bytes.size() / sizeof(char32_t), 0);
  std::memcpy(digits.data(), bytes.data(), bytes.size());
  return from_complement(std::move(digits));
}

std::string Integer::bytes() const { return std::string(shortest(to_words(*this))); }

size_t Integer::bit_length() const {
  if (magnitude.empty()) return 0;
  return 32 * magnitude.size() - static_cast<size_t>(std::countl_zero(uint32_t{magnitude.back()}));
}

uint64_t Integer::low_bits() const {
  return uint64_t{magnitude.size() > 1 ? magnitude[1] : 0} << 32 | magnitude[0];
}

std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
  if (a.is_negative != b.is_negative || a == b) return b.is_negative <=> a.is_negative;
  return is_smaller(a.magnitude, b.magnitude) != a.is_negative ? 0 <=> 1 : 1 <=> 0;
}

Integer operator+(Integer a, Integer b) {
  if (is_smaller(a.magnitude, b.magnitude)) std::swap(a, b);
  add_into(a.magnitude, 0, b.magnitude, a.is_negative == b.is_negative ? 1 : -1);
  return {std::move(a.magnitude), a.is_negative};
}

Integer operator*(const Integer& a, const Integer& b) {
  if (!a || !b) return 0;
  if (a.bit_length() + b.bit_length() < 64) return small_value(a) * small_value(b);
  Pace pace;
  return {multiply(a.magnitude, b.magnitude, pace), a.is_negative != b.is_negative};
}

Division divide(const Integer& a, const Integer& b) {
  if (a.bit_length() < 64 && b.bit_length() < 64) {
    return {small_value(a) / small_value(b), small_value(a) % small_value(b)};
  }
  if (b == 1) return {a, 0};
  Digits rest = a.magnitude, quotient = divide_long(rest, b.magnitude);
  return {{std::move(quotient), a.is_negative != b.is_negative}, {std::move(rest), a.is_negative}};
}

Division floor_divide(const Integer& a, const Integer& b) {
  Division found = divide(a, b);
  if (!found.remainder || a.is_negative == b.is_negative) return found;
  return {found.quotient - 1, found.remainder + b};
}

Integer operator<<(const Integer& a, size_t places) {
  Integer shifted = a * (int64_t{1} << places % 32);
  if (shifted) shifted.magnitude.insert(0, places / 32, 0);
  return shifted;
}

Integer operator>>(const Integer& a, size_t places) {
  if (a.is_negative) return -((-a - 1) >> places) - 1;
  Digits digits = a.magnitude.substr(std::min(places / 32, a.magnitude.size()));
  for (size_t i = 0; i < digits.size(); ++i) {
    digits[i] = low((uint64_t{digits[i + 1]} << 32 | digits[i]) >> places % 32);
  }
  return {std::move(digits), false};
}

Integer bitwise(const Integer& a, const Integer& b, char32_t (*combine)(char32_t, char32_t)) {
  const size_t size = std::max(a.magnitude.size(), b.magnitude.size()) + 1;
  Digits digits = to_complement(a, size);
  std::ranges::transform(digits, to_complement(b, size), digits.begin(), combine);
  return from_complement(std::move(digits));
}

// The top bits decide the first quotients of Euclid's algorithm, which are then applied at once.
Integer gcd(Integer a, Integer b) {
  if (a.bit_length() < 64 && b.bit_length() < 64)
    return static_cast<int64_t>(std::gcd(a.low_bits(), b.low_bits()));
  a.is_negative = b.is_negative = false;
  if (a < b) std::swap(a, b);
  for (Pace pace; b && a.bit_length() > 63; pay_for(pace, 8 * a.magnitude.size())) {
    const size_t dropped = a.bit_length() - 56;  // so that the factors stay below 2^30
    auto x = static_cast<int64_t>((a >> dropped).low_bits());
    auto y = static_cast<int64_t>((b >> dropped).low_bits());
    int64_t p = 1, q = 0, r = 0, s = 1;
    while (y + r != 0 && y + s != 0 && (x + p) / (y + r) == (x + q) / (y + s)) {
      const int64_t times = (x + p) / (y + r);
      p = std::exchange(r, p - times * r), q = std::exchange(s, q - times * s);
      x = std::exchange(y, x - times * y);
    }
    if (q == 0) {
      a = std::exchange(b, divide(a, b).remainder);
      continue;
    }
    b.magnitude.resize(a.magnitude.size());
    int64_t new_a = 0, new_b = 0;
    for (size_t i = 0; i < a.magnitude.size(); ++i, new_a >>= 32, new_b >>= 32) {
      char32_t &u = a.magnitude[i], &v = b.magnitude[i];
      new_a += p * u + q * v, new_b += r * u + s * v;
      u = static_cast<char32_t>(new_a), v = static_cast<char32_t>(new_b);
    }
    a = {std::move(a.magnitude), false}, b = {std::move(b.magnitude), false};
  }
  return b ? static_cast<int64_t>(std::gcd(a.low_bits(), b.low_bits())) : a;
}

Integer power(const Integer& base, uint64_t exponent) {
  if (exponent == 0) return 1;
  if (base == 2) return Integer(1) << static_cast<size_t>(exponent);
  const Integer half = power(base, exponent / 2);
  return exponent & 1 ? half * half * base : half * half;
}

// Newton's method, from above.
Integer root(const Integer& a, uint64_t degree) {
  if (degree >= a.bit_length()) return 1;
  const auto n = static_cast<int64_t>(degree);
  for (Integer x = Integer(1) << static_cast<size_t>(a.bit_length() / degree + 1);;) {
    Integer next = (x * (n - 1) + a / power(x, degree - 1)) / n;
    if (next >= x) return x;
    x = std::move(next);
  }
}

}  // namespace ariane::prolog
