// Compact-table (Demeulenaere and others, 2016): the rows still possible are a bit set, and a value
// stays while its own rows meet that set.
#include <numeric>

#include "fd/propagators/small_table.hpp"

namespace ariane::fd {

struct Table {
  // The rows of each value are whole bit sets where memory allows, and otherwise lists.
  struct Column {
    std::vector<Int> values;
    Intervals domain;
    std::vector<uint64_t> sets;
    std::vector<std::vector<uint32_t>> lists;
  };

  size_t rows, words;
  std::vector<Column> columns;
  std::shared_ptr<const SmallTable> small;  // in place of the columns, if the table is
};

// Leaves the distinct values in order, and returns where each of the given ones now stands.
static std::vector<uint32_t> rank_and_sort(std::vector<Int>& values) {
  const std::vector<Int> given = values;
  std::vector<uint32_t> ranks(given.size());
  if (given.empty()) return ranks;
  const auto [low, high] = std::ranges::minmax(given);
  if (distance(low, high) < 4 * given.size()) {  // the usual case needs no comparisons
    std::vector<uint32_t> places(distance(low, high) + 1);
    for (const Int value : given) places[value - low] = 1;
    values.clear();
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i]) places[i] = uint32_t(values.size()), values.push_back(low + Int(i));
    }
    for (size_t i = 0; i < given.size(); ++i) ranks[i] = places[given[i] - low];
    return ranks;
  }
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  for (size_t i = 0; i < given.size(); ++i) {
    ranks[i] = uint32_t(std::lower_bound(values.begin(), values.end(), given[i]) - values.begin());
  }
  return ranks;
}

std::shared_ptr<const Table> make_table(size_t arity, std::span<const Int> cells) {
  constexpr size_t kMostWordsPerColumn = 1 << 20;
  const size_t rows = cells.size() / arity, words = (rows + 63) / 64;
  auto table = std::make_shared<Table>(Table{rows, words, {}, make_small_table(arity, cells)});
  if (table->small) return table;
  table->columns.resize(arity);
  for (size_t c = 0; c < arity; ++c) {
    auto& [values, domain, sets, lists] = table->columns[c];
    for (size_t row = 0; row < rows; ++row) values.push_back(cells[row * arity + c]);
    const std::vector<uint32_t> ranks = rank_and_sort(values);
    values.shrink_to_fit();
    for (const Int value : values) extend(domain, {value, value});
    const bool dense = values.size() * words <= kMostWordsPerColumn;
    dense ? sets.resize(values.size() * words) : lists.resize(values.size());
    for (size_t row = 0; row < rows; ++row) {
      const size_t v = ranks[row];
      dense ? void(sets[v * words + row / 64] |= uint64_t{1} << row % 64)
            : lists[v].push_back(uint32_t(row));
    }
  }
  return table;
}

namespace {

class CompactTable final : public Propagator {
 public:
  CompactTable(Store& store, const Views& xs, std::shared_ptr<const Table> table)
      : Propagator(Cost::kLinear),
        table_(std::move(table)),
        rows_(table_->words, ~uint64_t{0}),
        gathered_(table_->words),
        words_(table_->words),
        live_words_(Int(table_->words)),
        repeats_(repeats_a_variable(xs)) {
    rows_.back() = bits_up_to((table_->rows - 1) % 64);
    std::iota(words_.begin(), words_.end(), 0);
    for (size_t c = 0; c < xs.size(); ++c) {
      const Table::Column& data = table_->columns[c];
      Column column{xs[c], &data, {}, Int(data.values.size())};
      for (uint32_t v = 0; v < data.values.size(); ++v) column.entries.push_back({v, 0});
      columns_.push_back(std::move(column));
      store.watch(*this, xs[c], kDomain);
    }
  }

  Verdict propagate(Store& store) override {
    int changed = 0;
    const Column* last_changed = nullptr;
    for (Column& column : columns_) {
      if (column.live == 1 || store.size(column.x) == uint64_t(column.live)) continue;
      drop_rows(store, column);
      if (!live_words_) return Verdict::kFailed;
      ++changed, last_changed = &column;
    }
    int open = 0;
    for (Column& column : columns_) {
      // The values of the only column that changed have lost no row.
      const bool safe = changed == 0 || (changed == 1 && &column == last_changed);
      if (!safe && column.live > 1 && !drop_values(store, column)) return Verdict::kFailed;
      open += column.live > 1;
    }
    if (repeats_) return Verdict::kUnsure;
    return open <= 1 ? Verdict::kEntailed : Verdict::kFixpoint;
  }

 private:
  struct Entry {
    uint32_t value;
    uint32_t residue;  // the word where its rows were last met
  };
  struct Column {
    View x;
    const Table::Column* data;
    std::vector<Entry> entries;  // those of the domain first
    Int live;
  };

  std::span<const uint32_t> live_words() const { return {words_.data(), size_t(live_words_)}; }

  // Takes out the rows of the values that have gone, or keeps those of the others if they are
  // fewer.
  void drop_rows(Store& store, Column& column) {
    const Table::Column& data = *column.data;
    Int live = column.live;
    for (Int i = live; i--;) {
      if (store.contains(column.x, data.values[column.entries[i].value])) continue;
      std::swap(column.entries[i], column.entries[--live]);
    }
    const bool by_loss = column.live - live < live;
    const Int first = by_loss ? live : 0, last = by_loss ? column.live : live;
    store.tick((last - first) * live_words_ / 4 + column.live);
    store.set(column.live, live);
    const uint64_t* const chosen =
        rows_of(data, std::span(column.entries).subspan(first, last - first));
    const uint64_t flip = by_loss ? ~uint64_t{0} : 0;
    Int count = live_words_;
    for (Int i = count; i--;) {
      const uint32_t word = words_[i];
      const uint64_t left = rows_[word] & (chosen[word] ^ flip);
      if (left != rows_[word]) store.set(rows_[word], left);
      if (!left) std::swap(words_[i], words_[--count]);
    }
    if (count != live_words_) store.set(live_words_, count);
  }

  // A bit set that is right in the live words.
  const uint64_t* rows_of(const Table::Column& data, std::span<const Entry> entries) {
    if (entries.size() == 1 && !data.sets.empty())
      return &data.sets[entries[0].value * rows_.size()];
    for (const uint32_t word : live_words()) gathered_[word] = 0;
    for (const Entry entry : entries) {
      if (data.sets.empty()) {
        for (const uint32_t row : data.lists[entry.value])
          gathered_[row / 64] |= uint64_t{1} << row % 64;
      } else {
        const uint64_t* set = &data.sets[entry.value * rows_.size()];
        for (const uint32_t word : live_words()) gathered_[word] |= set[word];
      }
    }
    return gathered_.data();
  }

  bool supported(const Table::Column& data, Entry& entry) const {
    if (data.sets.empty()) {
      const auto& list = data.lists[entry.value];
      return std::any_of(list.begin(), list.end(),
                         [&](uint32_t row) { return rows_[row / 64] >> row % 64 & 1; });
    }
    const uint64_t* set = &data.sets[entry.value * rows_.size()];
    if (set[entry.residue] & rows_[entry.residue]) return true;
    for (const uint32_t word : live_words()) {
      if (set[word] & rows_[word]) return entry.residue = word, true;
    }
    return false;
  }

  bool drop_values(Store& store, Column& column) {
    if (store.tick(column.live + Int(table_->words))) return false;
    const bool small = store.small(column.x);
    const Int base = store.min(column.x);
    uint64_t gone = 0;  // a small domain loses its values at once, and wakes its watchers once
    Int live = column.live;
    for (Int i = live; i--;) {
      if (supported(*column.data, column.entries[i])) continue;
      const Int value = column.data->values[column.entries[i].value];
      std::swap(column.entries[i], column.entries[--live]);
      if (distance(base, value) < 64) gone |= uint64_t{1} << (value - base);
    }
    if (live == column.live) return true;
    const std::span<Entry> entries(column.entries.data(), size_t(column.live));
    store.set(column.live, live);
    if (small) return store.keep(column.x, base, ~gone);
    return narrow_wide(store, column, entries.first(live), entries.subspan(live));
  }

  // Many values go in ascending order, which is what the gaps of a domain take well.
  static bool narrow_wide(Store& store, const Column& column, std::span<Entry> kept,
                          std::span<Entry> lost) {
    constexpr size_t kFew = 64;
    const std::vector<Int>& values = column.data->values;
    if (lost.size() > kFew && kept.size() < lost.size()) {
      std::ranges::sort(kept, {}, &Entry::value);
      Intervals domain;
      for (const Entry entry : kept) extend(domain, {values[entry.value], values[entry.value]});
      return store.intersect(column.x, domain);
    }
    if (lost.size() > kFew) std::ranges::sort(lost, {}, &Entry::value);
    return std::ranges::all_of(
        lost, [&](Entry entry) { return store.remove(column.x, values[entry.value]); });
  }

  std::shared_ptr<const Table> table_;
  std::vector<Column> columns_;
  std::vector<uint64_t> rows_, gathered_;
  std::vector<uint32_t> words_;  // those that are not 0 first
  Int live_words_;
  bool repeats_;
};

}  // namespace

void table(Store& store, Views xs, std::shared_ptr<const Table> rows) {
  if (rows->small) return small_table(store, xs, rows->small);
  for (size_t c = 0; c < xs.size(); ++c) {
    if (!store.require(store.intersect(xs[c], rows->columns[c].domain))) return;
  }
  store.post<CompactTable>(xs, std::move(rows));
}

}  // namespace ariane::fd
