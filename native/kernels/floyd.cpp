#include "kernels/floyd.hpp"

#include <limits>

#include "common/cpu.hpp"

#if ARIANE_X86
#include <immintrin.h>
#endif

namespace ariane {

namespace {

struct Row {
  double* distances;
  int32_t* predecessors;
};

// Improves `row` by the paths that reach the owner of `via` at the cost `first`.
void relax(Row row, Row via, double first, size_t begin, size_t end) {
  for (size_t j = begin; j < end; ++j) {
    const double through = first + via.distances[j];
    if (through < row.distances[j]) {
      row.distances[j] = through;
      row.predecessors[j] = via.predecessors[j];
    }
  }
}

#if ARIANE_X86
// Improvements are rare, so sixteen entries are tested at once and seldom written.
ARIANE_AVX2 size_t relax_vectors(Row row, Row via, double first, size_t n) {
  const __m256d start = _mm256_set1_pd(first);
  const __m256i low_halves = _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0);
  size_t j = 0;
  for (; j + 16 <= n; j += 16) {
    __m256d through[4], better[4], any = _mm256_setzero_pd();
    for (size_t v = 0; v < 4; ++v) {
      through[v] = _mm256_add_pd(start, _mm256_loadu_pd(via.distances + j + 4 * v));
      better[v] = _mm256_cmp_pd(through[v], _mm256_loadu_pd(row.distances + j + 4 * v), _CMP_LT_OQ);
      any = _mm256_or_pd(any, better[v]);
    }
    if (!_mm256_movemask_pd(any)) continue;
    for (size_t v = 0; v < 4; ++v) {
      double* distances = row.distances + j + 4 * v;
      _mm256_storeu_pd(distances, _mm256_min_pd(through[v], _mm256_loadu_pd(distances)));
      auto* ours = reinterpret_cast<__m128i*>(row.predecessors + j + 4 * v);
      const auto* theirs = reinterpret_cast<const __m128i*>(via.predecessors + j + 4 * v);
      const __m128i mask = _mm256_castsi256_si128(
          _mm256_permutevar8x32_epi32(_mm256_castpd_si256(better[v]), low_halves));
      _mm_storeu_si128(ours, _mm_blendv_epi8(_mm_loadu_si128(ours), _mm_loadu_si128(theirs), mask));
    }
  }
  return j;
}
#endif

}  // namespace

size_t floyd_warshall(size_t n, double* distances, int32_t* predecessors, Stop& stop) {
  [[maybe_unused]] const bool vectors = has_avx2();
  const auto row = [&](size_t i) { return Row{distances + i * n, predecessors + i * n}; };
  for (size_t k = 0; k < n; ++k) {
    if (distances[k * n + k] < 0 || k == stop.node_limit) return k;
    for (size_t i = 0; i < n; ++i) {
      if (stop.tick(static_cast<int64_t>(n / 16 + 1))) return k;
      const double first = distances[i * n + k];
      if (i == k || first == std::numeric_limits<double>::infinity()) continue;
      size_t done = 0;
#if ARIANE_X86
      if (vectors) done = relax_vectors(row(i), row(k), first, n);
#endif
      relax(row(i), row(k), first, done, n);
    }
  }
  return n;
}

}  // namespace ariane
