// One pass over a pool of boards, eight at a time. It mirrors advance_portable.
#include "common/cpu.hpp"
#include "kernels/queens.hpp"

#if ARIANE_X86
#include <immintrin.h>

#include <array>

namespace ariane::queens {

namespace {

struct alignas(32) Lanes {
  uint32_t index[kLanes];
};

// For each set of live lanes, the permutation that moves them to the front.
constexpr std::array<Lanes, 256> kPacking = [] {
  std::array<Lanes, 256> table{};
  for (uint32_t live = 0; live < 256; ++live) {
    size_t packed = 0;
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      if (live >> lane & 1) table[live].index[packed++] = lane;
    }
  }
  return table;
}();

struct Boards {
  __m256i taken, rising, falling, untried;
};

ARIANE_AVX2 inline __m256i load(const uint32_t* from) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
}

ARIANE_AVX2 inline void store(uint32_t* to, __m256i masks, __m256i order) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_permutevar8x32_epi32(masks, order));
}

ARIANE_AVX2 inline uint32_t empty_lanes(__m256i masks) {
  const __m256i empty = _mm256_cmpeq_epi32(masks, _mm256_setzero_si256());
  return static_cast<uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(empty)));
}

// Writes the live boards at `end`, and returns the new end.
ARIANE_AVX2 inline size_t pack(Pool& pool, size_t end, const Boards& boards, uint32_t live) {
  const __m256i order = load(kPacking[live].index);
  store(pool.taken + end, boards.taken, order);
  store(pool.rising + end, boards.rising, order);
  store(pool.falling + end, boards.falling, order);
  store(pool.untried + end, boards.untried, order);
  return end + static_cast<size_t>(_mm_popcnt_u32(live));
}

ARIANE_AVX2 inline Boards shifted(const Boards& boards, __m256i distance, __m256i allowed) {
  const __m256i rising = _mm256_sllv_epi32(boards.rising, distance);
  const __m256i falling = _mm256_srlv_epi32(boards.falling, distance);
  const __m256i attacked = _mm256_or_si256(boards.taken, _mm256_or_si256(rising, falling));
  return {boards.taken, rising, falling, _mm256_andnot_si256(attacked, allowed)};
}

}  // namespace

ARIANE_AVX2 void advance_avx2(Pool& pool, size_t count, const Lookahead& ahead, Pool& next) {
  __m256i distance[kLookahead], allowed[kLookahead];
  for (size_t k = 0; k < kLookahead; ++k) {
    distance[k] = _mm256_set1_epi32(static_cast<int>(ahead.distance[k]));
    allowed[k] = _mm256_set1_epi32(static_cast<int>(ahead.allowed[k]));
  }
  const size_t end = pool.size;
  size_t kept = end - count, children_end = next.size;
  for (size_t i = kept; i < end; i += kLanes) {
    const uint32_t present = end - i >= kLanes ? 0xFFu : (1u << (end - i)) - 1;
    const __m256i untried = load(pool.untried + i);
    const __m256i rest =
        _mm256_and_si256(untried, _mm256_add_epi32(untried, _mm256_set1_epi32(-1)));
    const __m256i queen = _mm256_xor_si256(untried, rest);
    const Boards parents{load(pool.taken + i), load(pool.rising + i), load(pool.falling + i), rest};
    kept = pack(pool, kept, parents, present & ~empty_lanes(rest));

    const Boards placed{_mm256_or_si256(parents.taken, queen),
                        _mm256_or_si256(parents.rising, queen),
                        _mm256_or_si256(parents.falling, queen), rest};
    const Boards children = shifted(placed, distance[0], allowed[0]);
    __m256i least = children.untried;
    for (size_t k = 1; k < kLookahead; ++k) {
      least = _mm256_min_epu32(least, shifted(placed, distance[k], allowed[k]).untried);
    }
    children_end = pack(next, children_end, children, present & ~empty_lanes(least));
  }
  pool.size = kept;
  next.size = children_end;
}

}  // namespace ariane::queens

#endif
