// Optional boxes that do not overlap, in one dimension or two. Two boxes that have one way left to
// lie apart take it, and two that have none are not both present.
#include "fd/propagators/tasks.hpp"

namespace ariane::fd {
namespace {

class Boxes final : public Propagator {
 public:
  Boxes(Store& store, std::vector<Axis> axes, Views presences, std::vector<Int> gaps)
      : Propagator(Cost::kLinear),
        axes_(std::move(axes)),
        presences_(std::move(presences)),
        gaps_(std::move(gaps)),
        widths_(presences_.size() * (2 * axes_.size() + 1), ~uint64_t{0}) {
    for (const Axis& axis : axes_) {
      for (const View x : axis.starts) store.watch(*this, x, kBounds);
      for (const View x : axis.sizes) store.watch(*this, x, kBounds);
    }
    for (const View x : presences_) store.watch(*this, x, kMin);
  }

  Verdict propagate(Store& store) override {
    const size_t count = presences_.size();
    for (size_t i = 0; i < count; ++i) {
      if (store.max(presences_[i]) == 0 || !has_changed(store, i)) continue;
      if (store.tick(Int(count)) || !check_sizes(store, i)) return Verdict::kFailed;
      for (size_t j = 0; j < count; ++j) {
        if (j != i && !check_pair(store, i, j)) return Verdict::kFailed;
      }
    }
    return Verdict::kUnsure;
  }

  void precedences(const Store& store, std::vector<Precedence>& found) const override {
    for (size_t i = 0; i < presences_.size(); ++i) {
      for (size_t j = 0; j < i && store.min(presences_[i]) == 1; ++j) {
        Way way{};
        if (store.min(presences_[j]) == 0 || count_ways(store, i, j, way) != 1) continue;
        found.push_back({way.start, way.next, -(widen(store.min(way.size)) + way.gap)});
      }
    }
  }

 private:
  // start + size + gap ≤ next.
  struct Way {
    View start, size, next;
    Int gap;
  };

  bool has_changed(Store& store, size_t i) {
    uint64_t* seen = &widths_[i * (2 * axes_.size() + 1)];
    bool changed = false;
    const auto look_at = [&](View x) {
      if (*seen != store.width(x)) store.set(*seen, store.width(x)), changed = true;
      ++seen;
    };
    look_at(presences_[i]);
    for (const Axis& axis : axes_) look_at(axis.starts[i]), look_at(axis.sizes[i]);
    return changed;
  }

  bool check_sizes(Store& store, size_t i) const {
    return std::ranges::all_of(axes_, [&](const Axis& axis) {
      if (store.min(presences_[i]) == 1) return store.set_min(axis.sizes[i], 0);
      return store.max(axis.sizes[i]) >= 0 || store.set_max(presences_[i], 0);
    });
  }

  static Wide earliest_next(const Store& store, const Way& way) {
    return widen(store.min(way.start)) + std::max<Int>(store.min(way.size), 0) + way.gap;
  }

  // Up to two. If there is one, it is left in `last`.
  int count_ways(const Store& store, size_t i, size_t j, Way& last) const {
    int ways = 0;
    for (const Axis& axis : axes_) {
      for (const auto& [a, b] : {std::pair(i, j), std::pair(j, i)}) {
        const Int gap = gaps_.empty() ? 0 : gaps_[a * presences_.size() + b];
        const Way way{axis.starts[a], axis.sizes[a], axis.starts[b], gap};
        if (earliest_next(store, way) > widen(store.max(way.next))) continue;
        if (++ways == 2) return ways;
        last = way;
      }
    }
    return ways;
  }

  bool check_pair(Store& store, size_t i, size_t j) const {
    const View a = presences_[i], b = presences_[j];
    const Int present = store.min(a) + store.min(b);
    if (present == 0 || store.max(a) + store.max(b) < 2) return true;
    Way way{};
    const int ways = count_ways(store, i, j, way);
    if (ways == 0) return store.set_max(store.min(a) == 1 ? b : a, 0);
    if (ways == 2 || present == 1) return true;
    const Wide last_end = widen(store.max(way.next)) - way.gap;
    return store.set_min(way.next, narrow(earliest_next(store, way))) &&
           store.set_max(way.start, narrow(last_end - std::max<Int>(store.min(way.size), 0))) &&
           store.set_max(way.size, narrow(last_end - widen(store.min(way.start))));
  }

  const std::vector<Axis> axes_;
  const Views presences_;
  const std::vector<Int> gaps_;
  std::vector<uint64_t> widths_;  // of each box's domains, when its pairs were last checked
};

// No line across the axis meets more of the present rectangles than there is room for.
void project(Store& store, const Axis& along, const Axis& across, const Views& presences) {
  Views starts, sizes, demands;
  Int bottom = kLatest, top = -kLatest;
  for (size_t i = 0; i < presences.size(); ++i) {
    const View start = across.starts[i], size = across.sizes[i];
    if (store.min(presences[i]) == 0 || !within_horizon(store, {start, size})) continue;
    if (store.min(size) < 0 || store.min(along.sizes[i]) < 0) continue;
    starts.push_back(along.starts[i]), sizes.push_back(along.sizes[i]), demands.push_back(size);
    bottom = std::min(bottom, store.min(start));
    top = std::max(top, store.max(start) + store.max(size));
  }
  if (starts.size() > 2) timetable(store, starts, sizes, demands, store.constant(top - bottom));
}

}  // namespace

void keep_boxes_apart(Store& store, std::vector<Axis> axes, Views presences,
                      std::vector<Int> gaps) {
  store.post<Boxes>(std::move(axes), std::move(presences), std::move(gaps));
}

void no_overlap_2d(Store& store, Views xs, Views widths, Views ys, Views heights, Views presences) {
  const Axis across{std::move(xs), std::move(widths)}, up{std::move(ys), std::move(heights)};
  project(store, across, up, presences), project(store, up, across, presences);
  keep_boxes_apart(store, {across, up}, std::move(presences), {});
}

}  // namespace ariane::fd
