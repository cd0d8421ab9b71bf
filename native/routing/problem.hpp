// A vehicle routing problem, as the routing search sees it. Its numbers are floats, since the
// search only proposes routes: the learning engine checks them against the whole model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace ariane::routing {

using Place = uint32_t;

inline constexpr Place kDepot = 0;
inline constexpr double kInfinite = std::numeric_limits<double>::infinity();

// A number for each arc. The diagonal has those of a skipped place, and of an idle vehicle.
class Matrix {
 public:
  Matrix() = default;
  Matrix(size_t size, std::vector<double> cells) : size_(size), cells_(std::move(cells)) {}

  size_t size() const { return size_; }
  const double* operator[](Place from) const { return cells_.data() + from * size_; }
  double* operator[](Place from) { return cells_.data() + from * size_; }

  Matrix transposed() const {
    Matrix other(size_, cells_);
    for (Place i = 0; i < size_; ++i) {
      for (Place j = 0; j < size_; ++j) other[i][j] = (*this)[j][i];
    }
    return other;
  }

 private:
  size_t size_ = 0;
  std::vector<double> cells_;
};

// The demands on one route add up to no more than its vehicle's limit. None is negative.
struct Capacity {
  std::vector<double> demands, limits;
};

// A quantity that grows along a route from low[kDepot], and ends at high[kDepot] or below.
struct Dimension {
  Matrix amounts;
  std::vector<double> low, high;
  bool waits;  // whether a value below `low` is raised to it
};

// Bounds on a sum over all the routes.
struct Quota {
  Matrix weights;
  double low, high;
};

// What a place asks of another, if both are visited.
struct Tie {
  enum Kind : uint8_t { kTogether, kApart, kBefore, kAfter };  // the last two, if on one route
  Place other;
  Kind kind;
};

struct Problem {
  Matrix costs;  // infinite where an arc is forbidden, or a place may not be skipped
  uint32_t vehicles;
  std::vector<uint8_t> serves;  // by place, then by vehicle; empty if vehicles are alike
  std::vector<Capacity> capacities;
  std::vector<Dimension> dimensions;
  std::vector<Quota> quotas;
  std::vector<std::vector<Tie>> ties;  // by place

  Place places() const { return Place(costs.size()); }
  bool vehicles_differ() const { return !serves.empty(); }
  bool may_serve(uint32_t vehicle, Place place) const {
    return serves.empty() || serves[size_t{place} * vehicles + vehicle];
  }
};

}  // namespace ariane::routing
