// Half the sum of rows whose coefficients add up to even numbers, and their limits to an odd one.
// Such sums are found by elimination modulo 2 (Koster, Zymolka and Kutschka, 2009).
#include <bit>

#include "lcg/relaxation/cuts/general.hpp"
#include "lcg/relaxation/cuts/rounding.hpp"

namespace ariane::lcg::relaxation {

namespace {

constexpr size_t kMostRows = 2000, kMostZeroHalfCuts = 200;
constexpr double kMostLoss = 0.9;  // at 1 the cut only touches the point

class ZeroHalf final : public Separator {
 public:
  void separate(Cuts& cuts) override {
    Rounding rounding(cuts);
    load(cuts, rounding);
    const size_t before = cuts.size();
    std::vector<bool> is_pivot(rows_.size());
    for (size_t line = 0; line < rows_.size() && !cuts.tick(1); ++line) try_line(rounding, line);
    // The columns that lose most go first, and only tight rows are added to others.
    for (size_t bit = 0; bit < columns_ && cuts.size() < before + kMostZeroHalfCuts; ++bit) {
      size_t pivot = rows_.size();
      holders_.clear();
      for (size_t line = 0; line < rows_.size(); ++line) {
        if (is_pivot[line] || !has(line, bit)) continue;
        holders_.push_back(line);
        if (losses_[columns_ + line] < kIntegrality &&
            (pivot == rows_.size() || sizes_[line] < sizes_[pivot]))
          pivot = line;
      }
      if (cuts.tick(rows_.size() / 4 + holders_.size() * words_ / 4)) return;
      if (pivot == rows_.size()) continue;
      is_pivot[pivot] = true;
      for (size_t line : holders_) {
        if (line == pivot) continue;
        if (cuts.tick(1)) return;
        for (size_t word = 0; word < words_; ++word)
          bits_[line * words_ + word] ^= bits_[pivot * words_ + word];
        is_odd_[line] ^= is_odd_[pivot],
            sizes_[line] = std::min<size_t>(sizes_[line] + sizes_[pivot], 1 << 20);
        try_line(rounding, line);
      }
    }
  }

 private:
  bool has(size_t line, size_t bit) const {
    return bits_[line * words_ + bit / 64] >> bit % 64 & 1;
  }
  void set(size_t line, size_t bit) { bits_[line * words_ + bit / 64] |= uint64_t{1} << bit % 64; }

  // A line has a bit for each column off its bounds where it is odd, and then for each row in it.
  void load(Cuts& cuts, const Rounding& rounding) {
    const std::vector<Row>& rows = cuts.lp.rows();
    rows_.clear();
    for (lp::Index i = 0; i < rows.size(); ++i) {
      if (rounding.slack(i) < kMostLoss && rows[i].largest <= 1000) rows_.push_back(i);
    }
    if (rows_.size() > kMostRows) {
      std::rotate(rows_.begin(), rows_.begin() + ptrdiff_t(turn_++ * kMostRows % rows_.size()),
                  rows_.end());
      rows_.resize(kMostRows);
    }
    const auto nearer_bound = [&](Column column) {
      const auto [low, high] = cuts.program.roots[column];
      return 2 * (cuts.point[column] - double(low)) > double(high - low) ? high : low;
    };
    std::vector<std::pair<double, Column>> inside;
    for (Column column : cuts.lp.open()) {
      const double loss = std::abs(cuts.point[column] - double(nearer_bound(column)));
      if (loss > kIntegrality) inside.emplace_back(-loss, column);
    }
    std::sort(inside.begin(), inside.end());
    std::vector<Column> bit_of(cuts.program.columns(), kNoColumn);
    losses_.clear();
    for (const auto& [loss, column] : inside)
      bit_of[column] = Column(losses_.size()), losses_.push_back(-loss);
    columns_ = inside.size(), words_ = (columns_ + rows_.size()) / 64 + 1;
    bits_.assign(rows_.size() * words_, 0), is_odd_.clear(), sizes_.clear();
    for (size_t line = 0; line < rows_.size(); ++line) {
      const Row& row = rows[rows_[line]];
      Int parity = rounding.is_near_low(rows_[line]) ? row.low : row.high;
      for (const auto [column, coefficient] : row.entries) {
        if (coefficient % 2 == 0) continue;
        parity ^= nearer_bound(column);
        if (bit_of[column] != kNoColumn) set(line, bit_of[column]);
      }
      set(line, columns_ + line), losses_.push_back(rounding.slack(rows_[line]));
      is_odd_.push_back(parity & 1), sizes_.push_back(row.entries.size());
      cuts.tick(row.entries.size() + words_ / 8);
    }
  }

  void try_line(Rounding& rounding, size_t line) {
    if (!is_odd_[line]) return;
    double loss = 0;
    multiples_.clear();
    for (size_t word = 0; word < words_; ++word) {
      for (uint64_t bits = bits_[line * words_ + word]; bits; bits &= bits - 1) {
        const size_t bit = 64 * word + size_t(std::countr_zero(bits));
        if ((loss += losses_[bit]) > kMostLoss) return;
        if (bit < columns_) continue;
        const lp::Index row = rows_[bit - columns_];
        multiples_.push_back({row, rounding.is_near_low(row) ? -1 : 1});
      }
    }
    rounding.round(multiples_, 2);
  }

  std::vector<lp::Index> rows_;
  size_t columns_ = 0, words_ = 0, turn_ = 0;
  std::vector<uint64_t> bits_;
  std::vector<double> losses_;  // by bit
  std::vector<uint8_t> is_odd_;
  std::vector<size_t> sizes_, holders_;
  std::vector<Multiple> multiples_;
};

}  // namespace

std::unique_ptr<Separator> make_zero_half() { return std::make_unique<ZeroHalf>(); }

}  // namespace ariane::lcg::relaxation
