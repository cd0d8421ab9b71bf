// Which variables each constraint has, and which constraints each variable is in. Views stand for
// their bases, and constants are left out.
#pragma once

#include <map>

#include "common/stop.hpp"
#include "flat/model.hpp"

namespace ariane::flat {

// Thrown out of a constructor that the stop hook has ended.
struct Stopped {};

inline void charge(Stop& stop, size_t work) {
  if (stop.tick(int64_t(work))) throw Stopped{};
}

// By kind, a letter for each argument: h for handles, t for terms, i for intervals, - for data.
using Signatures = std::map<std::string, std::string>;

class Graph {
 public:
  Graph(const Model& model, const Signatures& by_kind, Stop& stop);

  std::span<const Handle> scope(size_t c) const { return scopes_.row(c); }
  std::span<const uint32_t> constraints_of(Handle x) const { return occurrences_.row(x); }

  Handle base(Int x) const { return model.views[size_t(x)].variable(); }
  // Of a handle that is no view: its greatest value less its least.
  uint64_t width(Handle x) const {
    const Intervals& domain = model.domain(x);
    return domain.empty() ? 0 : fd::distance(domain.front().low, domain.back().high);
  }

  const Model& model;

 private:
  struct Rows {
    std::span<const uint32_t> row(size_t i) const {
      return std::span(items).subspan(starts[i], starts[i + 1] - starts[i]);
    }
    std::vector<size_t> starts;
    std::vector<uint32_t> items;
  };

  Rows scopes_, occurrences_;
};

}  // namespace ariane::flat
