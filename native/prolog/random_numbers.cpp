// The generator behind random/1 and random_float: Steele, Lea and Flood's SplitMix64.
#include <random>

#include "prolog/errors.hpp"
#include "prolog/operation.hpp"

namespace ariane::prolog {

namespace {

struct Generator : Extension {
  explicit Generator(Machine&)
      : state(uint64_t{std::random_device{}()} << 32 | std::random_device{}()) {}

  uint64_t next() {
    uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  uint64_t state;
};

// '$random_state'(High, Low) gives the halves of the state, or sets them.
bool random_state(Machine& m, Word* args) {
  uint64_t& state = m.extension<Generator>().state;
  if (!is_var(deref(args[0]))) {
    state = uint64_t(integer_argument(m, args[0])) << 32 | uint32_t(integer_argument(m, args[1]));
  }
  return m.unify(args[0], make_int(int64_t(state >> 32))) &&
         m.unify(args[1], make_int(uint32_t(state)));
}

const Builtins random_table{{"$random_state", 2, random_state}};

}  // namespace

// Draws that are too large are thrown away, so that all numbers are equally likely.
Word Operation::at_random() const {
  Generator& generator = m.extension<Generator>();
  if (function == Function::kRandomFloat) {
    return m.make_float((static_cast<double>(generator.next() >> 12) + 0.5) * 0x1p-52);
  }
  if (!is_integer(a)) needs_integers();
  if (is_negative(a) || a == make_int(0)) fail("domain_error", {m.intern("not_less_than_one"), a});
  while (is_int(a)) {
    const auto bound = static_cast<uint64_t>(int_value(a));
    const uint64_t drawn = generator.next() & (std::bit_ceil(bound) - 1);
    if (drawn < bound) return make_int(static_cast<int64_t>(drawn));
  }
  for (const Integer bound = Integer::of(a);;) {
    Integer::Digits digits(bound.magnitude.size(), 0);
    for (char32_t& digit : digits) digit = static_cast<char32_t>(generator.next());
    digits.back() >>= 32 * digits.size() - bound.bit_length();
    if (const Integer drawn(digits, false); drawn < bound) return drawn.to_term(m);
  }
}

}  // namespace ariane::prolog
