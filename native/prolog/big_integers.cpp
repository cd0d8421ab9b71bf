#include "prolog/big_integers.hpp"

namespace ariane::prolog {

namespace {

// The least significant first, with no zero at the top. Two of them multiply in a machine word.
using Digits = std::vector<uint32_t>;

constexpr size_t kMostDigits = 1 << 20;
// In the shorter factor of a product; in a divisor or a quotient.
constexpr size_t kMostDigitsToMultiply = 200;

struct Integer {
  Digits magnitude;
  bool is_negative = false;
};

uint32_t low(uint64_t value) { return static_cast<uint32_t>(value); }

void trim(Digits& digits) {
  while (!digits.empty() && digits.back() == 0) digits.pop_back();
}

void negate_in_place(Digits& digits) {
  uint64_t carry = 1;
  for (uint32_t& digit : digits) digit = low(carry += ~digit), carry >>= 32;
}

Integer read(Word integer) {
  const int64_t small = int_value(integer);
  const std::string_view bytes =
      is_int(integer) ? std::string_view(reinterpret_cast<const char*>(&small), sizeof small)
                      : box_bytes(integer);
  Integer result{Digits(bytes.size() / sizeof(uint32_t)), is_negative(integer)};
  std::memcpy(result.magnitude.data(), bytes.data(), bytes.size());
  if (result.is_negative) negate_in_place(result.magnitude);
  trim(result.magnitude);
  return result;
}

Word write(Store& store, Integer value) {
  Digits& digits = value.magnitude;
  digits.resize((digits.size() + 2) / 2 * 2);
  if (value.is_negative) negate_in_place(digits);
  size_t size = digits.size();
  const auto is_sign_extension = [&] {
    const uint32_t sign = digits[size - 3] >> 31 ? ~uint32_t{0} : 0;
    return digits[size - 1] == sign && digits[size - 2] == sign;
  };
  while (size > 2 && is_sign_extension()) size -= 2;
  if (size == 2)
    return store.make_integer(static_cast<int64_t>(uint64_t{digits[1]} << 32 | digits[0]));
  return store.make_box(kBig,
                        {reinterpret_cast<const char*>(digits.data()), size * sizeof(uint32_t)});
}

bool is_smaller(const Digits& a, const Digits& b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

Integer add(Integer a, Integer b) {
  if (is_smaller(a.magnitude, b.magnitude)) std::swap(a, b);
  b.magnitude.resize(a.magnitude.size());
  const int64_t sign = a.is_negative == b.is_negative ? 1 : -1;
  int64_t carry = 0;
  for (size_t i = 0; i < a.magnitude.size(); ++i, carry >>= 32) {
    carry += a.magnitude[i] + sign * b.magnitude[i];
    a.magnitude[i] = static_cast<uint32_t>(carry);
  }
  if (carry) a.magnitude.push_back(1);
  return a;
}

Digits multiply(const Digits& shorter, const Digits& longer) {
  Digits product(shorter.size() + longer.size());
  for (size_t i = 0; i < shorter.size(); ++i) {
    uint64_t carry = 0;
    for (size_t j = 0; j < longer.size(); ++j, carry >>= 32) {
      product[i + j] = low(carry += uint64_t{shorter[i]} * longer[j] + product[i + j]);
    }
    product[i + longer.size()] = low(carry);
  }
  return product;
}

// Returns the quotient and leaves the remainder in `dividend`.
Digits divide_by_digit(Digits& dividend, uint32_t divisor) {
  uint64_t rest = 0;
  for (size_t i = dividend.size(); i-- > 0; rest %= divisor) {
    rest = rest << 32 | dividend[i];
    dividend[i] = low(rest / divisor);
  }
  return std::exchange(dividend, {low(rest)});
}

// The same, by long division. With the divisor's top bit set, a digit guessed from the top digits
// is at most two too large (Knuth's algorithm D).
Digits divide(Digits& dividend, const Digits& divisor) {
  if (is_smaller(dividend, divisor)) return {};
  if (divisor.size() == 1) return divide_by_digit(dividend, divisor[0]);
  const uint32_t scale = uint32_t{1} << std::countl_zero(divisor.back());
  const Digits scaled = multiply({scale}, divisor);
  const size_t n = divisor.size();
  Digits rest = multiply({scale}, dividend), quotient(rest.size() - n);
  for (size_t place = quotient.size(); place-- > 0;) {
    uint32_t* const window = &rest[place];
    uint64_t guess =
        std::min<uint64_t>((uint64_t{window[n]} << 32 | window[n - 1]) / scaled[n - 1], UINT32_MAX);
    uint64_t taken = 0;
    int64_t carry = 0;
    for (size_t i = 0; i <= n; ++i, taken >>= 32, carry >>= 32) {
      carry += int64_t{window[i]} - low(taken += guess * scaled[i]);
      window[i] = static_cast<uint32_t>(carry);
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

Word apply_to_big_integers(Store& store, Function function, Word left, Word right) {
  using enum Function;
  if (function > kFloorQuotient || function == kDivide) return 0;
  Integer a = read(left), b = read(right);
  const size_t n = a.magnitude.size(), m = b.magnitude.size();
  if (n + m > kMostDigits) return 0;
  if (function == kAdd || function == kSubtract) {
    b.is_negative ^= function == kSubtract;
    return write(store, add(std::move(a), std::move(b)));
  }
  const bool signs_differ = a.is_negative != b.is_negative;
  if (function == kMultiply) {
    if (std::min(n, m) > kMostDigitsToMultiply) return 0;
    if (n > m) std::swap(a, b);
    return write(store, {multiply(a.magnitude, b.magnitude), signs_differ});
  }
  if (m == 0 || (m > kMostDigitsToMultiply && n > m + kMostDigitsToMultiply)) return 0;
  Integer quotient{divide(a.magnitude, b.magnitude), signs_differ};
  trim(a.magnitude), trim(quotient.magnitude);
  const bool rounds_down = signs_differ && !a.magnitude.empty();
  if (function == kModulo && rounds_down) a = add(std::move(a), std::move(b));
  if (function == kFloorQuotient && rounds_down) quotient = add(std::move(quotient), {{1}, true});
  return write(store, std::move(function == kModulo || function == kRemainder ? a : quotient));
}

}  // namespace ariane::prolog
