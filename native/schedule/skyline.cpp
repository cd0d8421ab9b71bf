// Strip packing by best fit (Burke, Kendall and Whitwell, 2004): the lowest stretch of the skyline
// takes the rectangle that matches it on most sides. Ties go by a list, which random swaps improve
// (Leung, Zhang and Sim, 2011).
#include <numeric>

#include "schedule/searches.hpp"

namespace ariane::schedule {
namespace {

class SkylineSearch final : public Search {
 public:
  SkylineSearch(const Project& project, uint64_t seed)
      : Search(project, seed), order_(project.size() - 1), turns_(order_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    next_.starts.resize(project.size()), next_.modes.resize(project.size());
    next_.positions.resize(project.size());
  }

  // A plan found elsewhere has no list to go on from, so it only sets the height to beat.
  void adopt(const Plan& plan) override { best_ = plan, excess_ = kUnknown; }

 private:
  static constexpr double kUnknown = 1e300;
  static constexpr Number kRules = 4;

  // From `left` to the next stretch.
  struct Stretch {
    Int left, height;
  };
  struct Shape {
    Int width, height;
    Number activity, mode;
  };

  void step() override {
    const Order order = order_, turns = turns_;
    if (rule_ < kRules) {
      sort_by_rule(rule_++);
    } else if (excess_ < kUnknown) {
      const Number i = below(order_.size()), j = below(order_.size());
      if (below(4) == 0) ++turns_[i];
      if (below(2) == 0) {
        std::swap(order_[i], order_[j]);
      } else {
        order_.erase(order_.begin() + i), order_.insert(order_.begin() + j, order[i]);
      }
    }
    if (!pack()) return;
    if (next_.beats(best_)) {
      best_ = next_, excess_ = kUnknown;
    } else if (const double excess = area_above(best_.starts.back() - 1);
               excess <= excess_ || ++idle_ > kPatience * order_.size()) {
      if (excess != excess_) idle_ = 0;
      excess_ = excess;
    } else {
      order_ = order, turns_ = turns;
    }
  }

  void sort_by_rule(Number rule) {
    std::ranges::stable_sort(order_, std::greater{}, [&](Number a) {
      const Use& use = project_.activities[a].modes[0].uses[0];
      const double width = double(use.demand), height = double(use.duration);
      return rule == 0 ? width : rule == 1 ? height : rule == 2 ? width * height : width + height;
    });
  }

  double area_above(Int limit) const {
    double area = 0;
    for (const Arc& arc : project_.arcs) {
      const Use& use = project_.activities[arc.from].modes[next_.modes[arc.from]].uses[0];
      const Int over = next_.starts[arc.from] + arc.lags[next_.modes[arc.from]] - limit;
      area += double(std::clamp<Int>(over, 0, use.duration)) * double(use.demand);
    }
    return area;
  }

  bool pack() {
    shapes_.clear();
    for (const Number a : order_) {
      const auto& modes = project_.activities[a].modes;
      for (Number k = 0; k < modes.size(); ++k) {
        const Number mode = Number((k + turns_[a]) % modes.size());
        shapes_.push_back({modes[mode].uses[0].demand, modes[mode].uses[0].duration, a, mode});
      }
    }
    const Int floor = project_.activities[0].modes[0].release;
    skyline_.assign({{0, kFar}, {0, floor}, {project_.resources[0].capacity, kFar}});
    while (!shapes_.empty()) {
      if (tick(8 + shapes_.size() / 3 + skyline_.size() / 4)) return false;
      fill(size_t(std::ranges::min_element(skyline_, {}, &Stretch::height) - skyline_.begin()));
    }
    Int& top = next_.starts.back() = project_.activities.back().modes[0].release;
    for (const Arc& arc : project_.arcs) {
      top = std::max(top, next_.starts[arc.from] + arc.lags[next_.modes[arc.from]]);
    }
    score(project_, next_);
    return true;
  }

  void fill(size_t at) {
    const auto [left, height] = skyline_[at];
    const Int width = skyline_[at + 1].left - left;
    const Int left_wall = skyline_[at - 1].height - height,
              right_wall = skyline_[at + 1].height - height;
    const Shape* best = nullptr;
    int most = -1;
    for (const Shape& shape : shapes_) {
      if (shape.width > width) continue;
      const int level = (shape.height == left_wall) + (shape.height == right_wall);
      const int fit = shape.width == width ? 2 + level : level > 0;
      if (fit > most) most = fit, best = &shape;
    }
    const auto here = skyline_.begin() + std::ptrdiff_t(at);
    if (!best) {
      here->height += std::min(left_wall, right_wall);
    } else {
      const Shape shape = *best;
      const bool at_left =
          shape.height == left_wall || (shape.height != right_wall && left_wall >= right_wall);
      const Int position = at_left ? left : left + width - shape.width;
      next_.starts[shape.activity] = height, next_.positions[shape.activity] = position;
      next_.modes[shape.activity] = shape.mode;
      std::erase_if(shapes_, [&](const Shape& other) { return other.activity == shape.activity; });
      if (at_left || shape.width == width) here->height += shape.height;
      if (shape.width < width) {
        skyline_.insert(here + 1, at_left ? Stretch{left + shape.width, height}
                                          : Stretch{position, height + shape.height});
      }
    }
    skyline_.erase(std::ranges::unique(skyline_, {}, &Stretch::height).begin(), skyline_.end());
  }

  static constexpr size_t kPatience = 20;

  Order order_, turns_;  // the second says which mode of each activity is tried first
  std::vector<Shape> shapes_;
  std::vector<Stretch> skyline_;  // between two walls
  Plan next_;
  double excess_ = kUnknown;  // the area that the present list leaves too high
  Number rule_ = 0;
  size_t idle_ = 0;
};

}  // namespace

std::unique_ptr<Search> skyline_search(const Project& project, uint64_t seed) {
  return std::make_unique<SkylineSearch>(project, seed);
}

}  // namespace ariane::schedule
