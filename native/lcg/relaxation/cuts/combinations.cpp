// Two ways to choose rows for rounding: short chains of tight rows, and rows of the simplex tableau
// (Gomory, 1960).
#include <numeric>

#include "lcg/relaxation/cuts/general.hpp"
#include "lcg/relaxation/cuts/rounding.hpp"

namespace ariane::lcg::relaxation {

namespace {

constexpr size_t kLongestChain = 5, kMostTableauRows = 100, kMostCuts = 300;

// Each further row cancels a wide column that lies well inside its bounds.
class RowRounding final : public Separator {
 public:
  void separate(Cuts& cuts) override {
    Rounding rounding(cuts);
    const std::vector<Row>& rows = cuts.lp.rows();
    std::vector<lp::Index> tight;
    holders_.assign(cuts.program.columns(), {});
    for (lp::Index i = 0; i < rows.size(); ++i) {
      if (rows[i].is_cut || rounding.slack(i) > 0.1 * double(rows[i].largest)) continue;
      tight.push_back(i);
      for (const auto [column, coefficient] : rows[i].entries) {
        if (depth_inside(cuts, column) > 0) holders_[column].push_back({i, coefficient});
      }
      cuts.tick(rows[i].entries.size() / 2);
    }
    const size_t before = cuts.size();
    for (size_t k = 0; k < tight.size() && cuts.size() < before + kMostCuts && !cuts.tick(2); ++k) {
      std::vector<Multiple> chain{{tight[next_++ % tight.size()], 1}};
      do {
        if (chain.size() == 1 && rows[chain[0].row].largest == 1) continue;
        bool found = rounding.round(chain);
        for (Multiple& multiple : chain) multiple.factor = -multiple.factor;
        found |= rounding.round(chain);
        if (found) break;
      } while (chain.size() < kLongestChain && extend(cuts, chain));
    }
  }

 private:
  static double depth_inside(const Cuts& cuts, Column column) {
    const auto [low, high] = cuts.program.roots[column];
    const double value = cuts.point[column];
    const double depth = std::min(value - double(low), double(high) - value);
    return high - low > 1 && depth > kIntegrality ? depth : 0;
  }

  bool extend(Cuts& cuts, std::vector<Multiple>& chain) {
    const std::vector<Row>& rows = cuts.lp.rows();
    sums_.resize(cuts.program.columns());
    for (const auto [row, factor] : chain) {
      for (const auto [column, coefficient] : rows[row].entries) {
        if (holders_[column].size() > 1) sums_.add(column, factor * coefficient);
      }
      cuts.tick(rows[row].entries.size() / 2);
    }
    sums_.move_to(entries_);
    const Multiple* best = nullptr;
    Int own = 0;
    double best_score = 0;
    for (const auto [column, coefficient] : entries_) {
      for (const Multiple& holder : holders_[column]) {
        const double score = depth_inside(cuts, column) / double(rows[holder.row].entries.size());
        const auto is_holder = [&](const Multiple& m) { return m.row == holder.row; };
        if (score > best_score && std::none_of(chain.begin(), chain.end(), is_holder))
          best = &holder, own = coefficient, best_score = score;
      }
      cuts.tick(holders_[column].size());
    }
    if (!best) return false;
    const Int common = std::gcd(own, best->factor), scale = best->factor / common;
    double size = std::abs(double(own / common)) * double(rows[best->row].largest);
    for (const auto [row, factor] : chain)
      size += std::abs(double(factor) * double(scale)) * double(rows[row].largest);
    if (size > Rounding::kLargestCombination) return false;
    for (Multiple& multiple : chain) multiple.factor *= scale;
    chain.push_back({best->row, -own / common});
    return true;
  }

  std::vector<std::vector<Multiple>> holders_;  // by column: tight rows, and its coefficient there
  Accumulator sums_;
  Entries entries_;
  size_t next_ = 0;
};

class Gomory final : public Separator {
 public:
  void separate(Cuts& cuts) override {
    lp::Simplex& simplex = cuts.lp.simplex();
    std::vector<std::pair<double, Column>> candidates;
    for (lp::Index column : simplex.basis()) {
      if (column >= simplex.columns()) continue;
      const double part = cuts.point[column] - std::floor(cuts.point[column]);
      if (part > 0.02 && part < 0.98)
        candidates.emplace_back(-part * (1 - part) / simplex.weight(column), column);
    }
    std::sort(candidates.begin(), candidates.end());
    candidates.resize(std::min(candidates.size(), kMostTableauRows));

    Rounding rounding(cuts);
    Multipliers multipliers;
    std::vector<Multiple> multiples;
    for (const auto& [score, column] : candidates) {
      simplex.tableau_row(column, multipliers);
      if (cuts.lp.charge() || cuts.tick(1)) return;
      double size = 1;
      for (const auto [row, multiplier] : multipliers)
        size += std::abs(multiplier) * double(cuts.lp.rows()[row].largest);
      if (!(size < 0x1p24)) continue;
      const double scale = std::ldexp(Rounding::kLargestCombination / 4, -std::ilogb(size));
      multiples.clear();
      for (const auto [row, multiplier] : multipliers)
        multiples.push_back({row, std::llrint(multiplier * scale)});
      rounding.round(multiples, Int(scale));
    }
  }
};

}  // namespace

std::unique_ptr<Separator> make_row_rounding() { return std::make_unique<RowRounding>(); }
std::unique_ptr<Separator> make_gomory() { return std::make_unique<Gomory>(); }

}  // namespace ariane::lcg::relaxation
