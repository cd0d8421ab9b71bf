// The 9x9 kernel on AVX2. A band of three boxes takes a quarter of a register; spare lanes hold 0.
#include "common/cpu.hpp"

#if ARIANE_X86

#include <immintrin.h>

#include <bit>
#include <cstdint>
#include <cstring>

#define SWEEP_TARGET ARIANE_AVX2
#ifdef __GNUC__
#define SWEEP_INLINE ARIANE_AVX2 __attribute__((always_inline)) inline
#else
#define SWEEP_INLINE __forceinline
#endif

namespace ariane::sudoku {
namespace {

struct Lanes {
  __m256i all;
};

constexpr int lane_of(int band, int stack) { return 4 * band + stack; }

SWEEP_INLINE int get(const Lanes& x, int lane) {
  uint16_t value;
  std::memcpy(&value, reinterpret_cast<const char*>(&x) + 2 * lane, 2);
  return value;
}

SWEEP_INLINE void set(Lanes& x, int lane, int value) {
  const auto narrow = static_cast<uint16_t>(value);
  std::memcpy(reinterpret_cast<char*>(&x) + 2 * lane, &narrow, 2);
}

SWEEP_INLINE Lanes splat(uint16_t x) { return {_mm256_set1_epi16(static_cast<short>(x))}; }
SWEEP_INLINE Lanes operator&(Lanes a, Lanes b) { return {_mm256_and_si256(a.all, b.all)}; }
SWEEP_INLINE Lanes operator|(Lanes a, Lanes b) { return {_mm256_or_si256(a.all, b.all)}; }
SWEEP_INLINE Lanes operator^(Lanes a, Lanes b) { return {_mm256_xor_si256(a.all, b.all)}; }
SWEEP_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_epi16(a.all, b.all)}; }
SWEEP_INLINE Lanes and_not(Lanes a, Lanes b) { return {_mm256_andnot_si256(b.all, a.all)}; }
SWEEP_INLINE Lanes min(Lanes a, Lanes b) { return {_mm256_min_epi16(a.all, b.all)}; }
SWEEP_INLINE Lanes max(Lanes a, Lanes b) { return {_mm256_max_epi16(a.all, b.all)}; }
SWEEP_INLINE Lanes times(Lanes a, uint16_t b) { return {_mm256_mullo_epi16(a.all, splat(b).all)}; }
SWEEP_INLINE Lanes is_zero(Lanes x) { return {_mm256_cmpeq_epi16(x.all, _mm256_setzero_si256())}; }

SWEEP_INLINE Lanes where_positive(Lanes test, Lanes x) {
  return {_mm256_sign_epi16(x.all, test.all)};
}

SWEEP_INLINE bool any(Lanes x) {
  constexpr int64_t kBand = 0xffff'ffff'ffff;
  return !_mm256_testz_si256(x.all, _mm256_setr_epi64x(kBand, kBand, kBand, 0));
}

SWEEP_INLINE Lanes only_lane(int lane) {
  const __m256i numbers = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return {_mm256_cmpeq_epi16(numbers, splat(static_cast<uint16_t>(lane)).all)};
}

// The first lane that holds the highest value.
SWEEP_INLINE int highest_lane(Lanes x) {
  const __m128i halves =
      _mm_max_epu16(_mm256_castsi256_si128(x.all), _mm256_extracti128_si256(x.all, 1));
  const __m128i ones = _mm_set1_epi16(-1);
  const __m128i highest = _mm_xor_si128(_mm_minpos_epu16(_mm_xor_si128(halves, ones)), ones);
  const __m256i matches = _mm256_cmpeq_epi16(x.all, _mm256_broadcastw_epi16(highest));
  return std::countr_zero(static_cast<unsigned>(_mm256_movemask_epi8(matches))) / 2;
}

template <int k>
SWEEP_INLINE Lanes turn_band(Lanes x) {
  constexpr int64_t kLow = k == 1 ? 0x0706'0100'0504'0302 : 0x0706'0302'0100'0504;
  constexpr int64_t kHigh = kLow + 0x0808'0808'0808'0808;
  return {_mm256_shuffle_epi8(x.all, _mm256_setr_epi64x(kLow, kHigh, kLow, kHigh))};
}

template <int k>
SWEEP_INLINE Lanes turn_stack(Lanes x) {
  constexpr int kOrder = k == 1 ? 0b11'00'10'01 : 0b11'01'00'10;
  return {_mm256_permute4x64_epi64(x.all, kOrder)};
}

}  // namespace
}  // namespace ariane::sudoku

#include "kernels/sudoku/sweep.hpp"

namespace ariane::sudoku {

std::unique_ptr<Solver> make_avx2_solver() { return std::make_unique<SweepSolver>(); }

}  // namespace ariane::sudoku

#endif
