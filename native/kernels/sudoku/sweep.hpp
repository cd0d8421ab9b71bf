// The 9x9 kernel: all nine boxes at once, a box to a lane.
//
// A board is nine vectors, one for each place within a box. A lane holds the candidates of a cell
// as nine bits, so that all that happens inside a box is plain logic between vectors, for every box
// and digit together. Boxes speak to each other only through their triads, the three cells that a
// box shares with a row or a column, and that takes a rotation of the lanes. A sweep applies every
// rule to the whole board with no queue and no branch; sweeps repeat until the triads stand still.
//
// This file is compiled once for each instruction set. Whoever includes it first defines `Lanes`,
// its operations, and the function attributes SWEEP_TARGET and SWEEP_INLINE.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/sudoku/solver.hpp"

#ifdef __GNUC__
#define SWEEP_UNROLL _Pragma("GCC unroll 81")
#else
#define SWEEP_UNROLL
#endif

namespace ariane::sudoku {
namespace {

constexpr uint16_t kAllDigits = 0x1ff;
constexpr int kWorkPerNode = 16;

struct Board {
  Lanes at[9];  // by place in the box, row by row
};

// The digits still possible in the three triads of each box, in one direction.
struct Triads {
  Lanes at[3];
};

struct CellPosition {
  uint8_t place;
  uint8_t lane;
};

constexpr std::array<CellPosition, 81> kPositions = [] {
  std::array<CellPosition, 81> positions{};
  for (int cell = 0; cell < 81; ++cell) {
    const int row = cell / 9, column = cell % 9;
    positions[cell] = {static_cast<uint8_t>(row % 3 * 3 + column % 3),
                       static_cast<uint8_t>(lane_of(row / 3, column / 3))};
  }
  return positions;
}();

constexpr uint16_t kCandidates[10] = {kAllDigits, 1, 2, 4, 8, 16, 32, 64, 128, 256};

// The two directions: `turn<k>` brings to each box the lanes of the k-th next box along a line.
struct Rows {
  template <int k>
  SWEEP_INLINE static Lanes turn(Lanes x) {
    return turn_band<k>(x);
  }
  static constexpr int place(int triad, int cell) { return 3 * triad + cell; }
};

struct Columns {
  template <int k>
  SWEEP_INLINE static Lanes turn(Lanes x) {
    return turn_stack<k>(x);
  }
  static constexpr int place(int triad, int cell) { return triad + 3 * cell; }
};

SWEEP_INLINE Lanes without_lowest(Lanes x) { return x & (x + splat(0xffff)); }
SWEEP_INLINE Lanes others(const Triads& t, int i) { return t.at[(i + 1) % 3] | t.at[(i + 2) % 3]; }

// Narrows the triads of one direction, and sets `bound` to the digits that each must hold.
template <class Direction>
SWEEP_INLINE Triads narrow_triads(const Board& board, const Board& singles, Triads& bound) {
  Triads open, placed, kept;
  SWEEP_UNROLL for (int i = 0; i < 3; ++i) {
    const int a = Direction::place(i, 0), b = Direction::place(i, 1), c = Direction::place(i, 2);
    open.at[i] = board.at[a] | board.at[b] | board.at[c];
    placed.at[i] = singles.at[a] | singles.at[b] | singles.at[c];
  }
  // A placed digit leaves the box's other triads. Placed twice, it leaves the box: a failure.
  Triads next, last;
  SWEEP_UNROLL for (int i = 0; i < 3; ++i) {
    open.at[i] = and_not(open.at[i], others(placed, i));
    next.at[i] = Direction::template turn<1>(open.at[i]);
    last.at[i] = Direction::template turn<2>(open.at[i]);
  }
  // A digit stays in a triad only if the two other boxes can share out the two other lines.
  SWEEP_UNROLL for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    kept.at[i] = open.at[i] & ((next.at[j] & last.at[k]) | (next.at[k] & last.at[j]));
  }
  SWEEP_UNROLL for (int i = 0; i < 3; ++i) bound.at[i] = and_not(kept.at[i], others(kept, i));
  // A triad that must hold three digits has room for no other.
  SWEEP_UNROLL for (int i = 0; i < 3; ++i) {
    const Lanes has_room = is_zero(without_lowest(without_lowest(bound.at[i])));
    kept.at[i] = kept.at[i] & (bound.at[i] | has_room);
  }
  return kept;
}

// Sweeps to a fixpoint. Returns false if the board has no solution.
SWEEP_INLINE bool propagate(Board& board) {
  Lanes previous_total = splat(0);
  while (true) {
    Board singles;
    Lanes smallest = board.at[0];
    SWEEP_UNROLL for (int p = 0; p < 9; ++p) {
      singles.at[p] = board.at[p] & is_zero(without_lowest(board.at[p]));
      smallest = min(smallest, board.at[p]);
    }
    Triads row_bound, column_bound;
    const Triads rows = narrow_triads<Rows>(board, singles, row_bound);
    const Triads columns = narrow_triads<Columns>(board, singles, column_bound);

    const Lanes present = (rows.at[0] | others(rows, 0)) & (columns.at[0] | others(columns, 0));
    if (any(and_not(splat(kAllDigits), and_not(present, is_zero(smallest))))) return false;
    // Triads only shrink, so an unchanged sum means that none has.
    const Lanes total =
        (rows.at[0] + rows.at[1]) + (rows.at[2] + columns.at[0]) + (columns.at[1] + columns.at[2]);
    if (!any(total ^ previous_total)) return true;
    previous_total = total;

    // A digit bound to a row and to a column of its box goes where they cross.
    SWEEP_UNROLL for (int p = 0; p < 9; ++p) {
      const Lanes hidden = row_bound.at[p / 3] & column_bound.at[p % 3];
      board.at[p] = board.at[p] & rows.at[p / 3] & columns.at[p % 3] & (hidden | is_zero(hidden));
    }
  }
}

// Credits each cell with the weights of those peers, k boxes along, that share a candidate with it.
template <class Direction, int k>
SWEEP_INLINE void score_line(const Board& board, const Board& weights, Board& scores) {
  SWEEP_UNROLL for (int peer = 0; peer < 9; ++peer) {
    const int from = Direction::place(peer / 3, peer % 3);
    const Lanes digits = Direction::template turn<k>(board.at[from]);
    const Lanes weight = Direction::template turn<k>(weights.at[from]);
    SWEEP_UNROLL for (int cell = 0; cell < 3; ++cell) {
      const int p = Direction::place(peer / 3, cell);
      scores.at[p] = scores.at[p] + where_positive(board.at[p] & digits, weight);
    }
  }
}

// Picks the cell to guess: among those with the fewest candidates (two, three, or more), the one
// whose guess reaches most peers, and peers that are nearly decided. False if the board is solved.
SWEEP_INLINE bool choose(const Board& board, CellPosition& position) {
  Lanes undecided = splat(0);
  SWEEP_UNROLL for (int p = 0; p < 9; ++p) undecided = undecided | without_lowest(board.at[p]);
  if (!any(undecided)) return false;

  // A score reads, from its high bits down: own weight, peers' weights, place.
  constexpr int kPlaces = 16, kPeerPoints = 128;
  Board weights, scores;
  SWEEP_UNROLL for (int p = 0; p < 9; ++p) {
    const Lanes second = without_lowest(board.at[p]);
    const Lanes third = without_lowest(second);
    const Lanes bonus =
        (is_zero(third) & splat(2 * kPlaces)) + (is_zero(without_lowest(third)) & splat(kPlaces));
    weights.at[p] = where_positive(second, bonus + splat(kPlaces));
    scores.at[p] = times(weights.at[p], kPeerPoints) + splat(static_cast<uint16_t>(p));
  }
  score_line<Rows, 1>(board, weights, scores);
  score_line<Rows, 2>(board, weights, scores);
  score_line<Columns, 1>(board, weights, scores);
  score_line<Columns, 2>(board, weights, scores);
  Lanes best = splat(0);
  SWEEP_UNROLL for (int p = 0; p < 9; ++p) {
    SWEEP_UNROLL for (int peer = 0; peer < 9; ++peer) {
      if (peer == p) continue;
      scores.at[p] = scores.at[p] + where_positive(board.at[p] & board.at[peer], weights.at[peer]);
    }
    best = max(best, scores.at[p]);
  }
  const int lane = highest_lane(best);
  position = {static_cast<uint8_t>(get(best, lane) % kPlaces), static_cast<uint8_t>(lane)};
  return true;
}

class SweepSolver final : public Solver {
 public:
  SWEEP_TARGET void start(const uint8_t* grid) override {
    SWEEP_UNROLL for (int cell = 0; cell < 81; ++cell) {
      set(waiting_[0].at[kPositions[cell].place], kPositions[cell].lane, kCandidates[grid[cell]]);
    }
    depth_ = 1;
  }

  SWEEP_TARGET void exclude(int cell, int value) override {
    Lanes& lanes = waiting_[0].at[kPositions[cell].place];
    set(lanes, kPositions[cell].lane, get(lanes, kPositions[cell].lane) & ~kCandidates[value]);
  }

  SWEEP_TARGET Step next(Stop& stop, Work& work) override {
    while (depth_ > 0) {
      if (work.nodes >= stop.node_limit || stop.tick(kWorkPerNode)) return Step::kStopped;
      ++work.nodes;
      Board board;
      --depth_;
      SWEEP_UNROLL for (int p = 0; p < 9; ++p) board.at[p] = waiting_[depth_].at[p];
      if (!propagate(board)) {
        ++work.failures;
        continue;
      }
      save(board, depth_);
      CellPosition position;
      if (!choose(board, position)) return Step::kSolution;
      save(board, depth_ + 1);
      split(position);
    }
    return Step::kExhausted;
  }

  SWEEP_TARGET void read(uint8_t* grid) const override {
    const Board& board = waiting_[depth_];
    SWEEP_UNROLL for (int cell = 0; cell < 81; ++cell) {
      const unsigned digit = get(board.at[kPositions[cell].place], kPositions[cell].lane);
      grid[cell] = static_cast<uint8_t>(std::countr_zero(digit) + 1);
    }
  }

 private:
  SWEEP_INLINE void save(const Board& board, int depth) {
    SWEEP_UNROLL for (int p = 0; p < 9; ++p) waiting_[depth].at[p] = board.at[p];
  }

  // Of the two copies on top of the stack, the upper takes the cell's lowest digit and the lower
  // takes the rest. Whole vectors are written, which the next loads can be served from at once.
  SWEEP_INLINE void split(CellPosition position) {
    Lanes& rest = waiting_[depth_].at[position.place];
    const Lanes higher = without_lowest(rest) & only_lane(position.lane);
    const Lanes guess = rest ^ higher;
    waiting_[depth_ + 1].at[position.place] = guess;
    rest = and_not(rest, only_lane(position.lane)) | higher;
    depth_ += 2;
  }

  // Each board on the stack has one more decided cell than the one beneath it.
  Board waiting_[83]{};
  int depth_ = 0;
};

}  // namespace
}  // namespace ariane::sudoku
