// Counts the completions of a partial board of queens.
//
// The classic counter keeps the attacked rows of one board in three bit masks, and loses most of
// its time to mispredicted branches. This one keeps a pool of boards for each column. A pass over
// a pool places one more queen on every board, without a branch, and packs the survivors into the
// next pool, so eight boards can share one vector.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/stop.hpp"

namespace ariane::queens {

inline constexpr int kLargest = 32;
inline constexpr size_t kLanes = 8;
inline constexpr size_t kBatch = 256;
// A board survives only if this many columns to its right still have a free square.
inline constexpr size_t kLookahead = 3;

// Boards whose next queen goes in the same column. Bit r of a mask stands for row r there.
struct Pool {
  // A pool is emptied below kBatch before it is fed again, and vectors spill past its end.
  static constexpr size_t kRoom = 2 * kBatch + 2 * kLanes;

  uint32_t taken[kRoom];    // rows that hold a queen
  uint32_t rising[kRoom];   // attacked along diagonals that go towards higher rows
  uint32_t falling[kRoom];  // and towards lower rows
  uint32_t untried[kRoom];  // safe rows not yet tried; never empty
  size_t size = 0;
};

// The empty columns that follow a pool's own; the last is repeated if there are too few.
struct Lookahead {
  uint32_t distance[kLookahead];
  uint32_t allowed[kLookahead];  // within the restrictions, and safe from fixed queens
};

// Tries one row on each of the last `count` boards of `pool`. Boards with rows left stay, and
// surviving children are appended to `next`. Both versions leave the same boards in the same order.
void advance_portable(Pool& pool, size_t count, const Lookahead& ahead, Pool& next);
void advance_avx2(Pool& pool, size_t count, const Lookahead& ahead, Pool& next);

class Counter {
 public:
  explicit Counter(Stop& stop);

  // The solutions that put each column's queen in one of its `rows`, a bit mask within the board.
  // It may return early once it has found `enough`, or if `stopped()`.
  uint64_t completions(const std::vector<uint32_t>& rows, uint64_t enough);

  uint64_t nodes() const { return nodes_; }
  uint64_t failures() const { return failures_; }
  bool stopped() const { return stopped_; }

 private:
  uint64_t sweep(const std::vector<Lookahead>& steps, uint64_t enough);

  void (*advance_)(Pool&, size_t, const Lookahead&, Pool&);
  Stop& stop_;
  std::vector<Pool> pools_;
  uint64_t nodes_ = 0;
  uint64_t failures_ = 0;
  bool stopped_ = false;
};

}  // namespace ariane::queens
