// A table, as a set of bits for the rows that are left (Demeulenaere and others, 2016). A reason is
// a subset of the earlier domain changes that rules out all the rows in question.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

class CompactTable final : public Propagator {
 public:
  CompactTable(Engine& e, const Views& xs, std::span<const Int> cells)
      : rows_(cells.size() / xs.size()), live_((rows_ + 63) / 64), chosen_(xs.size()) {
    for (uint32_t w = 0; w < live_.size(); ++w) live_[w] = Int(all_rows(w)), nonzero_.push_back(w);
    for (uint32_t k = 0; k < xs.size() && !e.tick(4 * rows_); ++k) add_column(e, xs, cells, k);
    for (uint32_t v = 0; v < values_.size(); ++v) {
      e.on_true(values_[v].lit, *this, int32_t(2 * v + 1));
      e.on_true(negated(values_[v].lit), *this, int32_t(2 * v));
      open_.push_back(v);
      values_[v].place = v;
    }
    nonzero_size_ = Int(nonzero_.size()), open_size_ = Int(open_.size());
  }

  bool notify(Engine&, int32_t change) override {
    if (values_[change / 2].place >= open_size_) return false;
    return pending_.push_back(uint32_t(change)), true;
  }
  void cancel() override { pending_.clear(); }

  bool propagate(Engine& e) override {
    if (!started_) {
      e.set(started_, true);
      for (uint32_t v = 0; v < values_.size(); ++v) {
        const cdcl::Value truth = e.value(values_[v].lit);
        if (truth != cdcl::kUnset) pending_.push_back(2 * v + (truth == cdcl::kTrue));
      }
    }
    log_.resize(size_t(logged_));
    for (const uint32_t taken : {1, 0}) {
      for (const uint32_t change : pending_) {
        if (change % 2 == taken) apply(e, change);
      }
    }
    pending_.clear();
    if (Int(log_.size()) == logged_) return true;
    e.set(logged_, Int(log_.size()));
    drop_empty_words(e);
    return nonzero_size_ ? filter(e)
                         : e.post_lazily(kFalseLit, *this, uint64_t{log_.size()} << 32 | kAll);
  }

  void explain(const Engine&, const Inference& inference, Atoms& reason) override {
    const uint32_t v = uint32_t(inference.data), column = v == kAll ? kAll : values_[v].column;
    // A value taken rules out the most rows for one literal.
    ask_about(v), blamed_.clear();
    for (const uint32_t taken : {1, 0}) {
      for (size_t at = 0; at < inference.data >> 32 && !left_.empty(); ++at) {
        const uint32_t change = log_[at];
        if (change % 2 != taken || (values_[change / 2].column == column && !taken)) continue;
        if (rule_out(change)) blamed_.push_back(change);
      }
    }
    // A second pass, backwards: the last change is needed, and may make earlier ones redundant.
    ask_about(v);
    for (size_t at = blamed_.size(); at-- && !left_.empty();) {
      if (rule_out(blamed_[at]))
        reason.push_back(values_[blamed_[at] / 2].lit ^ (~blamed_[at] & 1));
    }
  }

 private:
  static constexpr uint32_t kAll = ~uint32_t{0};
  // A column with more values lists only the words that are not empty, so memory stays linear.
  static constexpr size_t kMostDenseValues = 128;

  struct Word {
    uint32_t index;
    uint64_t bits;
  };
  struct Value {
    Lit lit;
    uint32_t column, size = 0, residue = 0, place = 0;
    const uint64_t* bits = nullptr;
    const uint32_t* indices = nullptr;  // of the words, unless it has them all
  };

  uint64_t all_rows(uint32_t w) const {
    return fd::bits_up_to(std::min<size_t>(63, rows_ - 1 - size_t{64} * w));
  }
  static Word entry(const Value& v, uint32_t i) {
    return {v.indices ? v.indices[i] : i, v.bits[i]};
  }
  static uint64_t rows_with(const Value& v, uint32_t w) {
    if (!v.indices) return v.bits[w];
    const uint32_t* found = std::lower_bound(v.indices, v.indices + v.size, w);
    return found != v.indices + v.size && *found == w ? v.bits[found - v.indices] : 0;
  }

  void add_column(Engine& e, const Views& xs, std::span<const Int> cells, uint32_t column) {
    std::vector<std::pair<Int, uint32_t>> sorted;
    for (uint32_t r = 0; r < rows_; ++r) sorted.emplace_back(cells[r * xs.size() + column], r);
    std::ranges::sort(sorted);
    const bool dense = e.size(xs[column]) <= kMostDenseValues;
    std::vector<uint64_t>& bits = bits_.emplace_back();
    std::vector<uint32_t>& indices = indices_.emplace_back();
    const size_t first = values_.size();
    for (size_t i = 0; i < rows_; ++i) {
      const auto [value, row] = sorted[i];
      const bool is_new = i == 0 || value != sorted[i - 1].first;
      if (is_new) values_.push_back({e.equals(xs[column], value), column});
      if (dense && is_new) {
        values_.back().size = uint32_t(live_.size()), bits.resize(bits.size() + live_.size());
      } else if (!dense && (is_new || indices.back() != row / 64)) {
        ++values_.back().size, bits.push_back(0), indices.push_back(row / 64);
      }
      (dense ? bits[bits.size() - live_.size() + row / 64] : bits.back()) |= uint64_t{1}
                                                                             << row % 64;
    }
    for (size_t v = first, at = 0; v < values_.size(); at += values_[v++].size) {
      values_[v].bits = &bits[at], values_[v].indices = dense ? nullptr : &indices[at];
    }
  }

  void close(uint32_t v, Int& size) {
    const uint32_t last = open_[size_t(--size)];
    std::swap(open_[values_[v].place], open_[values_[last].place]);
    std::swap(values_[v].place, values_[last].place);
  }

  // A change is twice a value's number, plus one if it was taken rather than lost.
  void apply(Engine& e, uint32_t change) {
    const Value& value = values_[change / 2];
    const bool taken = change % 2;
    if (!taken && chosen_[value.column]) return;
    if (taken) e.set(chosen_[value.column], true);
    bool changed = false;
    const auto clear = [&](uint32_t w, uint64_t rows) {
      if (uint64_t(live_[w]) & rows)
        e.set(live_[w], Int(uint64_t(live_[w]) & ~rows)), changed = true;
    };
    if (value.indices && !taken) {
      for (uint32_t i = 0; i < value.size; ++i) clear(value.indices[i], value.bits[i]);
      e.tick(1 + value.size / 4);
    } else {
      const uint64_t flip = taken ? ~uint64_t{0} : 0;
      for (const uint32_t w : nonzero()) clear(w, rows_with(value, w) ^ flip);
      e.tick(1 + nonzero().size() / 4);
    }
    if (changed) log_.push_back(change);
  }

  std::span<const uint32_t> nonzero() const { return {nonzero_.data(), size_t(nonzero_size_)}; }

  void drop_empty_words(Engine& e) {
    Int size = nonzero_size_;
    for (Int i = size; i--;) {
      if (!live_[nonzero_[i]]) std::swap(nonzero_[i], nonzero_[--size]);
    }
    if (size != nonzero_size_) e.set(nonzero_size_, size);
  }

  bool is_supported(Value& v, uint64_t& steps) const {
    const auto meets = [&](uint32_t i) {
      const Word word = entry(v, i);
      if (!(uint64_t(live_[word.index]) & word.bits)) return ++steps, false;
      return v.residue = i, true;
    };
    if (meets(v.residue)) return true;
    if (!v.indices) return std::ranges::any_of(nonzero(), meets);
    for (uint32_t i = 0; i < v.size; ++i) {
      if (meets(i)) return true;
    }
    return false;
  }

  bool filter(Engine& e) {
    Int size = open_size_;
    uint64_t steps = uint64_t(size);
    for (Int i = size; i--;) {
      const uint32_t v = open_[i];
      if (!e.is_false(values_[v].lit) && is_supported(values_[v], steps)) continue;
      if (!e.post_lazily(negated(values_[v].lit), *this, uint64_t{log_.size()} << 32 | v))
        return false;
      close(v, size);
    }
    if (size != open_size_) e.set(open_size_, size);
    e.tick(steps / 4);
    return true;
  }

  void ask_about(uint32_t v) {
    left_.clear();
    for (uint32_t i = 0; i < (v == kAll ? live_.size() : values_[v].size); ++i) {
      const Word word = v == kAll ? Word{i, all_rows(i)} : entry(values_[v], i);
      if (word.bits) left_.push_back(word);
    }
  }

  // Says whether the change rules out any of the rows that are left to explain.
  bool rule_out(uint32_t change) {
    const Value& value = values_[change / 2];
    const uint64_t flip = change % 2 ? ~uint64_t{0} : 0;
    uint64_t any = 0;
    size_t kept = 0;
    for (Word word : left_) {
      const uint64_t out = word.bits & (rows_with(value, word.index) ^ flip);
      any |= out, word.bits ^= out;
      left_[kept] = word, kept += word.bits != 0;
    }
    left_.resize(kept);
    return any;
  }

  size_t rows_;
  std::vector<Int> live_, chosen_;  // by word, and by column
  std::vector<Value> values_;
  std::vector<std::vector<uint64_t>> bits_;  // by column
  std::vector<std::vector<uint32_t>> indices_;
  std::vector<uint32_t> nonzero_, open_, log_;  // each counts only up to its size below
  Int nonzero_size_, open_size_, logged_ = 0, started_ = false;
  std::vector<uint32_t> pending_, blamed_;
  std::vector<Word> left_;
};

}  // namespace

void compact_table(Loader& l, const Views& xs, std::span<const Int> cells) {
  if (!l.engine.refuted()) l.engine.add<CompactTable>(Priority::kMedium, xs, cells);
}

}  // namespace ariane::lcg
