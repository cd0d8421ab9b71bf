// result = xs[index], and the same with two indices.
#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

Verdict settle(Store& store, Int chosen, View result) {
  return entailed_if(store.assign(result, chosen));
}

Verdict settle(Store& store, View chosen, View result) {
  if (!equalise(store, chosen, result)) return Verdict::kFailed;
  if (!store.fixed(chosen) || !store.fixed(result)) return Verdict::kUnsure;
  return entailed_if(store.value(chosen) == store.value(result));
}

// Collects the result's supports among the reachable cells: its values if it is small, and
// otherwise its bounds.
class Supports {
 public:
  Supports(const Store& store, View result)
      : result_(result), small_(store.small(result)), base_(store.min(result)) {
    if (small_) wanted_ = store.mask(result, base_);
  }

  // False if the cell cannot equal the result.
  bool take(const Store& store, Int cell) {
    if (small_) {
      const uint64_t bit = distance(base_, cell);
      return add(uint64_t{bit < 64} << (bit & 63));
    }
    return store.contains(result_, cell) && add(cell, cell);
  }
  bool take(const Store& store, View cell) {
    if (small_) return add(store.mask(cell, base_));
    return may_be_equal(store, cell, result_) && add(store.min(cell), store.max(cell));
  }

  bool apply(Store& store) const {
    return small_ ? store.keep(result_, base_, offered_) : store.set_bounds(result_, low_, high_);
  }

 private:
  bool add(uint64_t bits) { return offered_ |= bits, bits & wanted_; }
  bool add(Int low, Int high) {
    low_ = std::min(low_, low), high_ = std::max(high_, high);
    return true;
  }

  View result_;
  bool small_;
  Int base_, low_ = kInfinity, high_ = -kInfinity;
  uint64_t wanted_ = 0, offered_ = 0;
};

class Element final : public Propagator {
 public:
  Element(Store& store, Views xs, View index, View result)
      : Propagator(Cost::kLinear), xs_(std::move(xs)), index_(index), result_(result) {
    for (const View x : xs_) store.watch(*this, x, kDomain);
    // A fixed result learns nothing from the index until the index is fixed too.
    store.watch(*this, index, store.fixed(result) ? kFixed : kDomain);
    store.watch(*this, result, kDomain);
  }

  Verdict propagate(Store& store) override {
    if (store.fixed(index_)) return settle(store, xs_[store.value(index_)], result_);
    store.tick(Int(xs_.size()));
    Supports supports(store, result_);
    const auto check = [&](Int i) {
      return supports.take(store, xs_[i]) || store.remove(index_, i);
    };
    return unless_failed(store.each(index_, check) && supports.apply(store));
  }

 private:
  Views xs_;
  View index_, result_;
};

// A few constants, at domain strength. The index and the result are different variables.
class Lookup final : public Propagator {
 public:
  Lookup(Store& store, const Views& xs, View index, View result)
      : Propagator(Cost::kConstant), index_(index), result_(result), known_(store.mask(index, 0)) {
    for (const View x : xs) {
      Cell& cell = cells_.emplace_back(Cell{store.value(x), 0});
      for (size_t i = 0; i < xs.size(); ++i) {
        cell.alike |= uint64_t{store.value(xs[i]) == cell.value} << i;
      }
    }
    store.watch(*this, index, kDomain);
    store.watch(*this, result, kDomain);
  }

  Verdict propagate(Store& store) override {
    if (store.fixed(index_)) return settle(store, cells_[store.value(index_)].value, result_);
    const Int base = store.min(result_);
    uint64_t kept = 0, offered = 0;
    for (uint64_t rest = store.mask(index_, 0); rest; rest &= rest - 1) {
      const int i = std::countr_zero(rest);
      const uint64_t possible = store.contains(result_, cells_[i].value);
      kept |= possible << i;
      offered |= possible << (distance(base, cells_[i].value) & 63);
    }
    if (!store.keep(index_, 0, kept)) return Verdict::kFailed;
    if (store.fixed(index_)) return settle(store, cells_[store.value(index_)].value, result_);
    if (store.small(result_)) {
      store.keep(result_, base, offered);
      return Verdict::kFixpoint;
    }
    for (uint64_t lost = known_ & ~kept; lost; lost &= lost - 1) {
      const Cell& cell = cells_[std::countr_zero(lost)];
      if (!(cell.alike & kept)) store.remove(result_, cell.value);
    }
    if (known_ != kept) store.set(known_, kept);
    return Verdict::kFixpoint;
  }

 private:
  struct Cell {
    Int value;
    uint64_t alike;  // the cells that have it
  };

  std::vector<Cell> cells_;
  View index_, result_;
  uint64_t known_;  // the cells whose values a wide result may still have
};

// Looks at every cell that the two indices can still reach. `Cell` is a View, or Int if constant.
template <class Cell>
class Element2d final : public Propagator {
 public:
  Element2d(Store& store, std::vector<Cell> cells, Int width, View row, View column, View result)
      : Propagator(Cost::kLinear),
        cells_(std::move(cells)),
        width_(width),
        row_(row),
        column_(column),
        result_(result),
        distinct_(row.variable() != column.variable() && row.variable() != result.variable() &&
                  column.variable() != result.variable()) {
    for (const View x : {row, column, result}) store.watch(*this, x, kDomain);
    if constexpr (!kConstant) {
      for (const View x : cells_) store.watch(*this, x, kDomain);
    }
  }

  Verdict propagate(Store& store) override {
    if (store.fixed(row_) && store.fixed(column_)) {
      return settle(store, cells_[store.value(row_) * width_ + store.value(column_)], result_);
    }
    columns_.clear();
    store.each(column_, [&](Int j) { return columns_.push_back({j, false}), true; });
    Supports supports(store, result_);
    const bool consistent = store.each(row_, [&](Int i) {
      if (store.tick(Int(columns_.size()) / 2)) return false;
      bool supported = false;
      for (auto& [j, used] : columns_) {
        if (supports.take(store, cells_[i * width_ + j])) supported = used = true;
      }
      return supported || store.remove(row_, i);
    });
    if (!consistent) return Verdict::kFailed;
    for (const auto& [j, used] : columns_) {
      if (!used && !store.remove(column_, j)) return Verdict::kFailed;
    }
    if (!supports.apply(store)) return Verdict::kFailed;
    return kConstant && distinct_ ? Verdict::kFixpoint : Verdict::kUnsure;
  }

 private:
  static constexpr bool kConstant = std::is_same_v<Cell, Int>;

  std::vector<Cell> cells_;
  Int width_;
  View row_, column_, result_;
  bool distinct_;
  std::vector<std::pair<Int, bool>> columns_;
};

bool all_fixed(const Store& store, const Views& xs) {
  return std::all_of(xs.begin(), xs.end(), [&](View x) { return store.fixed(x); });
}

}  // namespace

void element(Store& store, Views xs, View index, View result) {
  if (!store.require(store.set_bounds(index, 0, Int(xs.size()) - 1))) return;
  if (store.fixed(index)) return keep_equal(store, xs[store.value(index)], result);
  if (!all_fixed(store, xs)) {
    return void(store.post<Element>(std::move(xs), index, result));
  }
  if (xs.size() <= 64 && index.variable() != result.variable()) {
    Intervals values;
    store.each(index,
               [&](Int i) { return values.push_back({store.min(xs[i]), store.max(xs[i])}), true; });
    if (store.require(store.intersect(result, united(std::move(values))))) {
      store.post<Lookup>(xs, index, result);
    }
    return;
  }
  std::vector<Int> pairs;
  store.each(index,
             [&](Int i) { return pairs.insert(pairs.end(), {i, store.value(xs[i])}), true; });
  table(store, {index, result}, make_table(2, pairs));
}

void element_2d(Store& store, Views cells, Int width, View row, View column, View result) {
  constexpr size_t kMostCellsToScan = 1024;
  if (!store.require(store.set_bounds(row, 0, Int(cells.size()) / width - 1) &&
                     store.set_bounds(column, 0, width - 1))) {
    return;
  }
  if (!all_fixed(store, cells)) {
    return void(store.post<Element2d<View>>(std::move(cells), width, row, column, result));
  }
  std::vector<Int> values;
  if (cells.size() <= kMostCellsToScan) {
    for (const View cell : cells) values.push_back(store.value(cell));
    return void(store.post<Element2d<Int>>(std::move(values), width, row, column, result));
  }
  for (Int i = 0; i < Int(cells.size()); ++i) {
    values.insert(values.end(), {i / width, i % width, store.value(cells[i])});
  }
  table(store, {row, column, result}, make_table(3, values));
}

}  // namespace ariane::fd
