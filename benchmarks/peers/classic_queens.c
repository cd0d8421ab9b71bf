/* The yardstick for counting queens: three bit masks, recursion, and mirror symmetry. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long long count(unsigned all, unsigned taken, unsigned rising, unsigned falling) {
  if (taken == all) return 1;
  unsigned long long found = 0;
  for (unsigned safe = all & ~(taken | rising | falling); safe; safe &= safe - 1) {
    unsigned queen = safe & -safe;
    found += count(all, taken | queen, (rising | queen) << 1, (falling | queen) >> 1);
  }
  return found;
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 8;
  unsigned long long found = 0;
  for (int row = 0; 2 * row < n; ++row) {
    unsigned queen = 1u << row;
    found += (2 * row + 1 == n ? 1 : 2) * count((1u << n) - 1, queen, queen << 1, queen >> 1);
  }
  printf("%llu\n", found);
}
