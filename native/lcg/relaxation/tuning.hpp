#pragma once
#include <cstdio>
#include <cstdlib>
#define TUNE(name, value)                                                              \
  ([] {                                                                                \
    static const double v = getenv("LP_" #name) ? atof(getenv("LP_" #name)) : (value); \
    return v;                                                                          \
  }())
#define LOG(n, ...)                                      \
  do {                                                   \
    if (TUNE(LOG, 0) >= n) fprintf(stderr, __VA_ARGS__); \
  } while (0)
