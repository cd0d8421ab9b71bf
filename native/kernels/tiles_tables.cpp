// Breadth-first search from the goal. The blank moves among the other tiles for free, so a node
// is a placement of the pattern together with the whole region that the blank can reach.
#include <algorithm>
#include <bit>

#include "kernels/tiles.hpp"

namespace ariane::tiles {

namespace {

class Regions {
 public:
  explicit Regions(Shape shape) : columns_(shape.columns) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      all |= 1u << cell;
      if (cell % columns_ != 0) has_left_ |= 1u << cell;
    }
  }

  uint32_t around(uint32_t cells) const {
    const uint64_t wide = cells;  // a row may have all 32 cells
    const auto vertical = static_cast<uint32_t>(wide >> columns_ | wide << columns_);
    return (cells & has_left_) >> 1 | (cells << 1 & has_left_) | vertical;
  }

  uint32_t flood(uint32_t region, uint32_t free) const {
    for (uint32_t more; (more = around(region) & free & ~region);) region |= more;
    return region;
  }

  uint32_t all = 0;

 private:
  int columns_;
  uint32_t has_left_ = 0;
};

struct Node {
  uint32_t placement, region;
};

struct Step {
  uint32_t placement, blank, free;
};

constexpr uint8_t kUnreached = 255;
constexpr size_t kBatch = 256;

}  // namespace

bool build_table(Shape shape, const std::vector<int>& cells, int blank, uint8_t* table, Stop& stop,
                 const std::function<void(uint64_t)>& progress) {
  const Regions regions(shape);
  const int bits = shape.bits(), width = bits * static_cast<int>(cells.size());
  const uint32_t field = (1u << bits) - 1;
  std::fill_n(table, shape.table_size(cells.size()), kUnreached);
  std::vector<uint32_t> visited(shape.table_size(cells.size()));  // the blank's cells, so far
  std::vector<Node> level, next;
  uint64_t done = 0;

  const auto reach = [&](Step step, int depth) {
    uint32_t& known = visited[step.placement];
    if (!known) table[step.placement] = static_cast<uint8_t>(depth), ++done;
    const uint32_t region = regions.flood(step.blank, step.free);
    known |= region;
    next.push_back({step.placement, region});
  };

  Step home{0, 1u << blank, regions.all};
  for (size_t i = 0; i < cells.size(); ++i) {
    home.placement |= static_cast<uint32_t>(cells[i]) << (bits * i);
    home.free ^= 1u << cells[i];
  }
  reach(home, 0);

  std::vector<Step> steps;
  for (int depth = 1; !next.empty(); ++depth) {
    level.swap(next);
    next.clear();
    for (size_t first = 0; first < level.size(); first += kBatch) {
      if (stop.tick(16 * kBatch)) return false;
      steps.clear();
      for (size_t i = first; i < std::min(level.size(), first + kBatch); ++i) {
        const auto [placement, region] = level[i];
        uint32_t free = regions.all;
        for (int shift = 0; shift < width; shift += bits)
          free ^= 1u << (placement >> shift & field);
        for (int shift = 0; shift < width; shift += bits) {
          const uint32_t from = placement >> shift & field;
          for (uint32_t open = regions.around(1u << from) & region; open; open &= open - 1) {
            const auto to = static_cast<uint32_t>(std::countr_zero(open));
            steps.push_back(
                {placement ^ (from ^ to) << shift, 1u << from, free ^ 1u << from ^ 1u << to});
          }
        }
      }
      // Filtering without a branch lets the cache misses of a whole batch overlap.
      size_t fresh = 0;
      for (const Step step : steps) {
        steps[fresh] = step;
        fresh += !(visited[step.placement] & step.blank);
      }
      for (size_t i = 0; i < fresh; ++i) {
        if (!(visited[steps[i].placement] & steps[i].blank)) reach(steps[i], depth);
      }
    }
    progress(done);
  }
  return true;
}

}  // namespace ariane::tiles
