// IDA* that changes one board in place. A move changes one index in each view.
#include <algorithm>
#include <array>

#include "kernels/tiles.hpp"

namespace ariane::tiles {

namespace {

// What one view knows of one tile.
struct Member {
  const uint8_t* table;
  size_t pattern;
  std::array<uint32_t, kMostCells> code;  // its share of the index, for each cell
};

struct Child {
  int blank, tile;
  std::array<int, kViews> sums;
};

struct Level {
  std::array<Child, 4> children;
  int count, next;
};

class Search {
 public:
  Search(Shape shape, const std::vector<int>& board, const std::vector<Pattern>& patterns)
      : board_(board), indices_(patterns.size()) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      auto& around = neighbours_[cell];
      if (cell >= shape.columns) around.push_back(cell - shape.columns);
      if (cell % shape.columns > 0) around.push_back(cell - 1);
      if (cell % shape.columns < shape.columns - 1) around.push_back(cell + 1);
      if (cell + shape.columns < shape.cells()) around.push_back(cell + shape.columns);
    }
    root_.blank = cell_of(0);
    for (size_t p = 0; p < patterns.size(); ++p) {
      const Pattern& pattern = patterns[p];
      for (size_t i = 0; i < pattern.tiles.size(); ++i) {
        Member& member = members_[pattern.tiles[i]][pattern.view];
        member.table = pattern.table;
        member.pattern = p;
        for (int cell = 0; cell < shape.cells(); ++cell) {
          member.code[cell] = static_cast<uint32_t>(pattern.symmetry[cell]) << (shape.bits() * i);
        }
        indices_[p] |= member.code[cell_of(pattern.tiles[i])];
      }
      root_.sums[pattern.view] += pattern.table[indices_[p]];
    }
  }

  Answer run(Stop& stop) {
    // All solutions have the parity of any sum, so the bound rises by two.
    answer_.bound = std::max(root_.sums[0], root_.sums[1]);
    while (walk(stop)) answer_.bound += 2;
    return answer_;
  }

 private:
  // Searches all that is within the bound. Returns false if it is solved or stopped first.
  bool walk(Stop& stop) {
    std::vector<Level> levels(answer_.bound + 2);
    const auto taken = [&](int depth) -> const Child& {
      return levels[depth].children[levels[depth].next - 1];
    };
    levels[0] = {{root_}, 1, 1};
    for (int depth = 0;;) {
      if (answer_.nodes == stop.node_limit || stop.tick(8)) return false;
      ++answer_.nodes;
      if (taken(depth).sums[0] == 0) {
        for (int i = 1; i <= depth; ++i) answer_.blanks.push_back(taken(i).blank);
        answer_.solved = true;
        return false;
      }
      const int previous = depth ? taken(depth - 1).blank : -1;
      expand(taken(depth), previous, answer_.bound - depth - 1, levels[depth + 1]);
      for (++depth; levels[depth].next == levels[depth].count; --depth) {
        if (depth == 1) return true;
        slide(taken(depth - 1).tile, taken(depth - 2).blank, taken(depth - 1).blank);
      }
      ++levels[depth].next;
      slide(taken(depth).tile, taken(depth).blank, taken(depth - 1).blank);
    }
  }

  // Keeps the children whose estimate is at most `room`. No branch depends on a table, so the
  // cache misses of all the children overlap.
  void expand(const Child& node, int previous, int room, Level& level) {
    int count = 0;
    for (const int from : neighbours_[node.blank]) {
      if (from == previous) continue;
      ++answer_.generated;
      Child& child = level.children[count];
      child.blank = from;
      child.tile = board_[from];
      for (int view = 0; view < kViews; ++view) {
        const Member& member = members_[child.tile][view];
        const uint32_t index = indices_[member.pattern];
        const uint32_t moved = index ^ member.code[from] ^ member.code[node.blank];
        child.sums[view] = node.sums[view] - member.table[index] + member.table[moved];
      }
      count += std::max(child.sums[0], child.sums[1]) <= room;
    }
    level.count = count;
    level.next = 0;
  }

  void slide(int tile, int from, int to) {
    board_[to] = tile;
    for (const Member& member : members_[tile]) {
      indices_[member.pattern] ^= member.code[from] ^ member.code[to];
    }
  }

  int cell_of(int tile) const {
    return static_cast<int>(std::find(board_.begin(), board_.end(), tile) - board_.begin());
  }

  std::vector<int> board_;  // the blank's cell keeps a stale tile
  std::vector<uint32_t> indices_;
  std::array<std::vector<int>, kMostCells> neighbours_;
  std::array<std::array<Member, kViews>, kMostCells> members_{};
  Child root_{};
  Answer answer_;
};

}  // namespace

Answer solve(Shape shape, const std::vector<int>& board, const std::vector<Pattern>& patterns,
             Stop& stop) {
  return Search(shape, board, patterns).run(stop);
}

}  // namespace ariane::tiles
