#include "common/cpu.hpp"

#include <atomic>
#include <cstdlib>
#include <string_view>

#if ARIANE_X86 && !defined(__GNUC__)
#include <intrin.h>
#endif

namespace ariane {

namespace {

bool detect_avx2() {
#if !ARIANE_X86
  return false;
#elif defined(__GNUC__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  int basic[4], extended[4];
  __cpuid(basic, 0);
  if (basic[0] < 7) return false;
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  const bool system_saves_vectors = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6;
  return system_saves_vectors && (extended[1] >> 5 & 1) && (extended[1] >> 8 & 1);
#endif
}

bool wants_portable() {
  const char* found = std::getenv("ARIANE_PORTABLE");
  const std::string_view setting = found ? found : "";
  return !setting.empty() && setting != "0";
}

std::atomic<bool> avx2_chosen = false;

}  // namespace

bool has_avx2() { return avx2_chosen.load(std::memory_order_relaxed); }

void choose_kernels() { avx2_chosen = detect_avx2() && !wants_portable(); }

}  // namespace ariane
