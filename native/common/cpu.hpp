// Vector code is chosen at run time. A function marked ARIANE_AVX2 may use AVX2, BMI and POPCNT,
// and may be called only if has_avx2(). Guard it with `#if ARIANE_X86`.
#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define ARIANE_X86 1
#else
#define ARIANE_X86 0
#endif

#if ARIANE_X86 && defined(__GNUC__)
#define ARIANE_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define ARIANE_AVX2
#endif

namespace ariane {

// Allows vector code if the CPU has it, unless the environment sets ARIANE_PORTABLE to something
// other than 0. Called when the extension loads, and again by tests.
void choose_kernels();
bool has_avx2();

}  // namespace ariane
