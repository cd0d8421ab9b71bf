// Each load is a weighted sum of equality literals, and the loads add up to the whole weight.
#include <numeric>

#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

void bin_packing(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const Views loads = l.views(c.numbers(0)), bins = l.views(c.numbers(1));
  const flat::Numbers weights = c.numbers(2);
  std::vector<std::vector<Term>> contents(loads.size());
  std::vector<Int> packed(loads.size());
  for (size_t i = 0; i < bins.size(); ++i) {
    confine(l, bins[i], 0, Int(loads.size()) - 1);
    if (e.refuted() || e.must_stop()) return;
    if (e.fixed(bins[i])) {
      packed[size_t(e.min(bins[i]))] += weights[i];
    } else if (weights[i] > 0) {
      for (const auto [bin, lit] : equalities(e, bins[i])) {
        contents[size_t(bin)].push_back({weights[i], e.as_view(lit)});
      }
    }
  }
  std::vector<Term> all;
  for (size_t bin = 0; bin < loads.size(); ++bin) {
    contents[bin].push_back({-1, loads[bin]}), all.push_back({1, loads[bin]});
    l.linear(std::move(contents[bin]), flat::Relation::kEqual, -packed[bin]);
  }
  l.linear(std::move(all), flat::Relation::kEqual, std::reduce(weights.begin(), weights.end()));
}

const Encoding bin_packing_encoding("bin_packing", bin_packing);

}  // namespace
}  // namespace ariane::lcg
