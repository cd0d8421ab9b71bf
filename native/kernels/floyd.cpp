// Several rounds are applied to a row while it is in registers. Each uses its pivot row as it
// stood in its own round, so every entry is exactly what the plain triple loop would give.
#include "kernels/floyd.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "common/cpu.hpp"

#if ARIANE_X86
#include <immintrin.h>
#endif

namespace ariane {

namespace {

constexpr size_t kRounds = 8;

struct Row {
  double* distances;
  int32_t* predecessors;
};

// The paths that reach a pivot at the cost `first`, then follow its row.
struct Detour {
  double first;
  Row onwards;
};

#if ARIANE_X86
// Returns how many entries it has done.
ARIANE_AVX2 size_t relax_vectors(Row row, const Detour* detours, size_t count, size_t n) {
  size_t j = 0;
  for (; j + 16 <= n; j += 16) {
    __m256d best[4];
    __m256 before[2];  // integers, which blend as well as floats do
    auto* ours = reinterpret_cast<float*>(row.predecessors + j);
    for (size_t v = 0; v < 4; ++v) best[v] = _mm256_loadu_pd(row.distances + j + 4 * v);
    for (size_t h = 0; h < 2; ++h) before[h] = _mm256_loadu_ps(ours + 8 * h);
    for (const Detour* detour = detours; detour != detours + count; ++detour) {
      const __m256d first = _mm256_set1_pd(detour->first);
      const auto* theirs = reinterpret_cast<const float*>(detour->onwards.predecessors + j);
      __m256 better[4];
      for (size_t v = 0; v < 4; ++v) {
        const __m256d second = _mm256_loadu_pd(detour->onwards.distances + j + 4 * v);
        const __m256d through = _mm256_add_pd(first, second);
        better[v] = _mm256_castpd_ps(_mm256_cmp_pd(through, best[v], _CMP_LT_OQ));
        best[v] = _mm256_min_pd(through, best[v]);
      }
      for (size_t h = 0; h < 2; ++h) {
        const __m256 halves = _mm256_shuffle_ps(better[2 * h], better[2 * h + 1], 0b10001000);
        const __m256d mask = _mm256_permute4x64_pd(_mm256_castps_pd(halves), 0b11011000);
        before[h] =
            _mm256_blendv_ps(before[h], _mm256_loadu_ps(theirs + 8 * h), _mm256_castpd_ps(mask));
      }
    }
    for (size_t v = 0; v < 4; ++v) _mm256_storeu_pd(row.distances + j + 4 * v, best[v]);
    for (size_t h = 0; h < 2; ++h) _mm256_storeu_ps(ours + 8 * h, before[h]);
  }
  return j;
}
#endif

// Applies to `row` the rounds from `k` on, whose pivot rows are given.
void relax(Row row, size_t n, size_t k, const Row* pivots, size_t rounds) {
  Detour detours[kRounds];
  size_t count = 0;
  for (size_t round = 0; round < rounds; ++round) {
    double first = row.distances[k + round];
    for (size_t d = 0; d < count; ++d) {
      first = std::min(first, detours[d].first + detours[d].onwards.distances[k + round]);
    }
    if (first != std::numeric_limits<double>::infinity()) detours[count++] = {first, pivots[round]};
  }
  size_t done = 0;
#if ARIANE_X86
  if (count && has_avx2()) done = relax_vectors(row, detours, count, n);
#endif
  for (size_t d = 0; d < count; ++d) {
    const auto [first, onwards] = detours[d];
    for (size_t j = done; j < n; ++j) {
      const double through = first + onwards.distances[j];
      if (through < row.distances[j]) {
        row.distances[j] = through;
        row.predecessors[j] = onwards.predecessors[j];
      }
    }
  }
}

}  // namespace

size_t floyd_warshall(size_t n, double* distances, int32_t* predecessors, Stop& stop) {
  std::vector<double> pivot_distances(kRounds * n);
  std::vector<int32_t> pivot_predecessors(kRounds * n);
  Row pivots[kRounds];
  for (size_t k = 0;; k += kRounds) {
    size_t rounds = 0;
    for (; rounds < kRounds && k + rounds < n && k + rounds < stop.node_limit; ++rounds) {
      const Row pivot =
          pivots[rounds] = {&pivot_distances[rounds * n], &pivot_predecessors[rounds * n]};
      std::copy_n(distances + (k + rounds) * n, n, pivot.distances);
      std::copy_n(predecessors + (k + rounds) * n, n, pivot.predecessors);
      relax(pivot, n, k, pivots, rounds);
      if (pivot.distances[k + rounds] < 0) break;
    }
    for (size_t i = 0; i < n; ++i) {
      if (stop.tick(static_cast<int64_t>(n / 4 + 1))) return k;
      relax({distances + i * n, predecessors + i * n}, n, k, pivots, rounds);
    }
    if (rounds < kRounds) return k + rounds;
  }
}

}  // namespace ariane
