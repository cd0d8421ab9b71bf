#include "lcg/relaxation/separator.hpp"

#include <cmath>

namespace ariane::lcg::relaxation {

namespace {
constexpr double kLeastDistance = 1e-4, kMostCosine = 0.9;
}

bool Cuts::keep(std::optional<Row> row) {
  if (!row) return false;
  tick(10 + 2 * row->entries.size());
  const double distance = row->distance(point);
  if (distance < kLeastDistance) return false;
  row->is_cut = true;
  found_.emplace_back(distance, std::move(*row));
  return true;
}

std::vector<Row> Cuts::select(size_t most, size_t long_from, size_t long_entries) {
  std::stable_sort(found_.begin(), found_.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Row> chosen;
  std::vector<double> direction(found_.empty() ? 0 : point.size());
  for (size_t i = 0; i < found_.size() && chosen.size() < most && !engine.tick(1); ++i) {
    if (found_[i].first == 0) continue;
    if (const size_t size = found_[i].second.entries.size(); size >= long_from) {
      if (long_entries == 0) continue;
      long_entries -= std::min(size, long_entries);
    }
    const Row& row = chosen.emplace_back(std::move(found_[i].second));
    for (const Entry& entry : row.entries)
      direction[entry.column] = double(entry.coefficient) / row.norm;
    for (size_t j = i + 1; j < std::min(found_.size(), i + 200); ++j) {
      auto& [distance, other] = found_[j];
      if (distance == 0) continue;
      if (other.activity(direction) > kMostCosine * other.norm) distance = 0;
      tick(1 + other.entries.size() / 8);
    }
    for (const Entry& entry : row.entries) direction[entry.column] = 0;
  }
  found_.clear();
  return chosen;
}

}  // namespace ariane::lcg::relaxation
