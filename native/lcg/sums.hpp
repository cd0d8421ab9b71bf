// Linear inequalities under a condition. Each row's slack is kept up to date as bounds move, so a
// row is read only when some term's range exceeds it. Reasons are lazy, and lifted by the slack.
#pragma once

#include "lcg/engine.hpp"

namespace ariane::lcg {

class Sums final : public Propagator {
 public:
  // Bounds the magnitude of a row's limit plus the greatest magnitudes of all its terms.
  static constexpr Int kLargestReach = fd::kLargest / 2;

  struct Addend {
    Int coefficient;  // positive
    Int span;         // at the root, times the coefficient
    Side side;
  };

  explicit Sums(Engine& engine) : e_(engine) {}

  void grow(size_t sides) { occurrences_.resize(sides); }
  // Each variable comes once.
  void add(std::span<const Addend> addends, Int limit, Lit condition);

  void raised(Side side, Int from, Int to) {
    const auto& occurrences = occurrences_[side];
    e_.ticks_ += occurrences.size() / 2;
    for (const Occurrence& occurrence : occurrences) {
      Row& row = rows_[occurrence.row];
      if ((row.slack -= occurrence.coefficient * (to - from)) < row.widest)
        consider(occurrence.row);
    }
  }
  void lowered(Side side, Int to, Int from) {
    for (const Occurrence& occurrence : occurrences_[side])
      rows_[occurrence.row].slack += occurrence.coefficient * (from - to);
  }

  bool pending() const { return !queues_[0].empty() || !queues_[1].empty(); }
  bool propagate(Engine& e) override;
  bool notify(Engine&, int32_t row) override {
    if (rows_[size_t(row)].slack < rows_[size_t(row)].widest) consider(uint32_t(row));
    return false;
  }
  void cancel() override;
  void explain(const Engine& e, const Inference& inference, Atoms& reason) override;
  // As Precedences::source. Returns kNoSide if the row does not act as a precedence.
  Side source(const Inference& inference, Wide& gap, Atoms& conditions);

 private:
  struct Row {
    Int slack, widest;
    Lit condition;
    uint32_t first, last;  // in `addends_`, by falling span
    bool queued, is_long;
  };
  struct Occurrence {
    Int coefficient;
    uint32_t row;
  };

  void consider(uint32_t index) {
    Row& row = rows_[index];
    const cdcl::Value state = e_.value(row.condition);
    if (row.queued || state == cdcl::kFalse || (state == cdcl::kUnset && row.slack >= 0)) return;
    row.queued = true;
    queues_[row.is_long].push_back(index);
  }
  bool propagate_row(uint32_t index);

  Engine& e_;
  std::vector<Row> rows_;
  std::vector<Int> limits_;
  std::vector<Addend> addends_;
  cdcl::Lists<Occurrence> occurrences_;
  std::deque<uint32_t> queues_[2];  // short rows go first
  std::vector<Addend> candidates_;  // of a reason, with bounds in the place of spans
};

}  // namespace ariane::lcg
