// Whole numbers of any size, with just what counting needs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ariane::sat {

struct Natural {
  std::vector<uint32_t> digits;  // least significant first, and no leading zero

  static Natural power_of_two(size_t exponent) {
    Natural power{std::vector<uint32_t>(exponent / 32 + 1)};
    power.digits.back() = 1u << exponent % 32;
    return power;
  }

  bool is_zero() const { return digits.empty(); }

  void operator+=(const Natural& other) {
    digits.resize(std::max(digits.size(), other.digits.size()));
    uint64_t carry = 0;
    for (size_t i = 0; i < digits.size(); ++i, carry >>= 32) {
      carry += uint64_t(digits[i]) + (i < other.digits.size() ? other.digits[i] : 0);
      digits[i] = uint32_t(carry);
    }
    if (carry) digits.push_back(uint32_t(carry));
  }

  void operator*=(const Natural& other) {
    std::vector<uint32_t> product(digits.size() + other.digits.size());
    for (size_t i = 0; i < other.digits.size(); ++i) {
      uint64_t carry = 0;
      for (size_t j = 0; j < digits.size(); ++j, carry >>= 32) {
        carry += uint64_t(other.digits[i]) * digits[j] + product[i + j];
        product[i + j] = uint32_t(carry);
      }
      product[i + digits.size()] = uint32_t(carry);
    }
    while (!product.empty() && product.back() == 0) product.pop_back();
    digits.swap(product);
  }
};

}  // namespace ariane::sat
