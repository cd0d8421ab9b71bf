// Compact-table with a word for each domain, and loops whose branches can be predicted.
#include "fd/propagators/small_table.hpp"

#include <array>

namespace ariane::fd {

// A row, as a bit for each of its values.
using PackedRow = std::array<uint64_t, 2>;

struct SmallTable {
  // Values count from `base`.
  struct Column {
    Int base;
    uint64_t values = 0;
    size_t place = 0;            // of its first bit in a packed row; it stays within one word
    std::vector<uint64_t> sets;  // the rows of each value
  };

  size_t rows, words;
  std::vector<Column> columns;
  std::vector<PackedRow> packed_rows;  // none if the columns need more bits
};

std::shared_ptr<const SmallTable> make_small_table(size_t arity, std::span<const Int> cells) {
  constexpr size_t kMostRows = 4096;
  const size_t rows = cells.size() / arity, words = (rows + 63) / 64;
  if (rows == 0 || rows > kMostRows) return nullptr;
  SmallTable table{rows, words, {}, {}};
  size_t place = 0;
  for (size_t c = 0; c < arity; ++c) {
    Int low = kInfinity, high = -kInfinity;
    for (size_t i = c; i < cells.size(); i += arity) {
      low = std::min(low, cells[i]), high = std::max(high, cells[i]);
    }
    if (distance(low, high) >= 64) return nullptr;
    const size_t span = size_t(high - low + 1);
    if (place % 64 + span > 64) place += 64 - place % 64;
    table.columns.push_back({low, 0, place, std::vector<uint64_t>(span * words)});
    place += span;
  }
  if (place <= 128) table.packed_rows.resize(rows);
  for (size_t row = 0; row < rows; ++row) {
    for (size_t c = 0; c < arity; ++c) {
      SmallTable::Column& column = table.columns[c];
      const size_t value = size_t(cells[row * arity + c] - column.base), bit = column.place + value;
      column.values |= uint64_t{1} << value;
      column.sets[value * words + row / 64] |= uint64_t{1} << row % 64;
      if (place <= 128) table.packed_rows[row][bit / 64] |= uint64_t{1} << bit % 64;
    }
  }
  return std::make_shared<SmallTable>(std::move(table));
}

namespace {

bool several(uint64_t bits) { return bits & (bits - 1); }

class TableBase : public Propagator {
 public:
  TableBase(Store& store, const Views& xs, std::shared_ptr<const SmallTable> table, Cost cost)
      : Propagator(cost), table_(std::move(table)), repeats_(repeats_a_variable(xs)) {
    for (size_t c = 0; c < xs.size(); ++c) {
      const SmallTable::Column& data = table_->columns[c];
      columns_.push_back({xs[c], data.base, data.sets.data(), data.place, data.values});
      store.watch(*this, xs[c], kDomain);
    }
  }

 protected:
  struct Column {
    View x;
    Int base;
    const uint64_t* sets;
    size_t place;
    uint64_t values;  // as last seen
    uint64_t reached = ~uint64_t{0};
  };

  Verdict verdict(int open_columns) const {
    if (repeats_) return Verdict::kUnsure;
    return open_columns <= 1 ? Verdict::kEntailed : Verdict::kFixpoint;
  }

  std::shared_ptr<const SmallTable> table_;
  std::vector<Column> columns_;
  bool repeats_;
};

// Rows that fit in one word are quicker worked out afresh than kept up. A column's `reached` holds
// the rows of its `values`, which is true whatever is undone.
class OneWord final : public TableBase {
 public:
  OneWord(Store& store, const Views& xs, std::shared_ptr<const SmallTable> table)
      : TableBase(store, xs, std::move(table), Cost::kConstant) {
    for (Column& column : columns_) column.values = 0;
  }

  Verdict propagate(Store& store) override {
    store.tick(Int(columns_.size()));
    uint64_t possible = ~uint64_t{0};
    for (Column& column : columns_) {
      if (const uint64_t values = store.mask(column.x, column.base); values != column.values) {
        column.values = values, column.reached = 0;
        for (uint64_t rest = values; rest; rest &= rest - 1) {
          column.reached |= column.sets[std::countr_zero(rest)];
        }
      }
      possible &= column.reached;
    }
    if (!possible) return Verdict::kFailed;
    int open = 0;
    for (Column& column : columns_) {
      if (column.reached != possible && several(column.values)) {
        uint64_t kept = 0, reached = 0;
        for (uint64_t rest = column.values; rest; rest &= rest - 1) {
          const int v = std::countr_zero(rest);
          const uint64_t stays = (column.sets[v] & possible) != 0;
          kept |= stays << v;
          reached |= column.sets[v] & (0 - stays);
        }
        if (!store.keep(column.x, column.base, kept)) return Verdict::kFailed;
        column.values = kept, column.reached = reached;
      }
      open += several(column.values);
    }
    return verdict(open);
  }
};

// The rows that are left are a list of words of bits and, once they are few, a list of packed rows.
// Each change writes a new list after the last, so that an undo only has to go back to that one.
class ManyWords final : public TableBase {
 public:
  ManyWords(Store& store, const Views& xs, std::shared_ptr<const SmallTable> table)
      : TableBase(store, xs, std::move(table), Cost::kLinear), live_words_{0, table_->words} {
    for (size_t i = 0; i < table_->words; ++i) words_.push_back({~uint64_t{0}, i});
    words_.back().rows = bits_up_to((table_->rows - 1) % 64);
  }

  Verdict propagate(Store& store) override {
    const size_t packed_rows = live_packed_.size();
    if (!packed_rows) return sift_words(store);
    make_room(packed_, live_packed_.end + packed_rows);
    return filter_packed(store, {&packed_[live_packed_.begin], packed_rows});
  }

 private:
  static constexpr size_t kMostPacked = 128;

  struct Word {
    uint64_t rows;
    size_t index;
  };
  struct List {
    uint64_t begin = 0, end = 0;

    size_t size() const { return size_t(end - begin); }
    void advance(Store& store, size_t size) { store.set(begin, end), store.set(end, end + size); }
  };

  static void make_room(auto& items, size_t size) {
    if (items.size() < size) items.resize(size);
  }

  Verdict filter_packed(Store& store, std::span<const PackedRow> packed_rows) {
    store.tick(Int(packed_rows.size()) / 8);
    PackedRow allowed{}, seen{};
    for (const Column& column : columns_) {
      allowed[column.place / 64] |= store.mask(column.x, column.base) << column.place % 64;
    }
    PackedRow* const kept = &packed_[live_packed_.end];
    size_t count = 0;
    for (const PackedRow packed : packed_rows) {
      kept[count] = packed;
      count += !((packed[0] & ~allowed[0]) | (packed[1] & ~allowed[1]));
    }
    if (!count) return Verdict::kFailed;
    live_packed_.advance(store, count);
    for (size_t i = 0; i < count; ++i) seen[0] |= kept[i][0], seen[1] |= kept[i][1];
    if (seen == allowed) return Verdict::kFixpoint;
    int open = 0;
    for (const Column& column : columns_) {
      if (!store.keep(column.x, column.base, seen[column.place / 64] >> column.place % 64)) {
        return Verdict::kFailed;
      }
      open += !store.fixed(column.x);
    }
    return verdict(open);
  }

  Verdict sift_words(Store& store) {
    make_room(words_, live_words_.end + live_words_.size());
    std::span<Word> words(&words_[live_words_.end], live_words_.size());
    std::copy_n(&words_[live_words_.begin], words.size(), words.begin());
    store.tick(Int(columns_.size() * words.size()));

    int changed = 0;
    const Column* last_changed = nullptr;
    for (Column& column : columns_) {
      const uint64_t values = store.mask(column.x, column.base);
      if (values == column.values) continue;
      drop_rows(words, column, values);
      store.set(column.values, values);
      ++changed, last_changed = &column;
    }
    size_t kept = 0, rows = 0;
    for (const Word word : words) {
      words[kept] = word;
      kept += word.rows != 0;
      rows += count_bits(word.rows);
    }
    if (!kept) return Verdict::kFailed;
    words = words.first(kept);
    if (rows <= kMostPacked && !table_->packed_rows.empty())
      return filter_packed(store, pack(words, rows));
    if (!changed) return Verdict::kFixpoint;
    live_words_.advance(store, kept);
    // The values of the only column that changed have lost no row.
    return drop_values(store, words, changed == 1 ? last_changed : nullptr);
  }

  std::span<const PackedRow> pack(std::span<const Word> words, size_t count) {
    make_room(packed_, count);
    PackedRow* next = packed_.data();
    for (auto [rows, index] : words) {
      for (; rows; rows &= rows - 1)
        *next++ = table_->packed_rows[64 * index + std::countr_zero(rows)];
    }
    return {packed_.data(), count};
  }

  const uint64_t* first_set(const Column& column, uint64_t values) const {
    return column.sets + std::countr_zero(values) * table_->words;
  }

  void drop_rows(std::span<Word> words, const Column& column, uint64_t values) const {
    if (!several(values)) {
      const uint64_t* const set = first_set(column, values);
      for (Word& word : words) word.rows &= set[word.index];
      return;
    }
    const uint64_t lost = column.values ^ values;
    const bool by_loss = count_bits(lost) <= count_bits(values);
    const uint64_t flip = by_loss ? ~uint64_t{0} : 0;
    for (Word& word : words) {
      uint64_t rows = 0;
      for (uint64_t rest = by_loss ? lost : values; rest; rest &= rest - 1) {
        rows |= first_set(column, rest)[word.index];
      }
      word.rows &= rows ^ flip;
    }
  }

  Verdict drop_values(Store& store, std::span<const Word> words, const Column* safe) {
    int open = 0;
    for (Column& column : columns_) {
      const bool doubtful = &column != safe && several(column.values);
      if (const uint64_t kept = doubtful ? supported(words, column) : column.values;
          kept != column.values) {
        store.set(column.values, kept);
        if (!store.keep(column.x, column.base, kept)) return Verdict::kFailed;
      }
      open += several(column.values);
    }
    return verdict(open);
  }

  // Each pass looks in a few more words for the values that are still in doubt.
  uint64_t supported(std::span<const Word> words, const Column& column) const {
    uint64_t doubtful = column.values;
    const size_t step = (words.size() + 3) / 4, last = words.size() - 1;
    for (size_t i = 0; i < step && doubtful; ++i) {
      const Word a = words[i], b = words[std::min(i + step, last)];
      const Word c = words[std::min(i + 2 * step, last)], d = words[std::min(i + 3 * step, last)];
      for (uint64_t rest = doubtful; rest; rest &= rest - 1) {
        const uint64_t* const set = first_set(column, rest);
        const uint64_t met = (set[a.index] & a.rows) | (set[b.index] & b.rows) |
                             (set[c.index] & c.rows) | (set[d.index] & d.rows);
        doubtful ^= uint64_t{met != 0} << std::countr_zero(rest);
      }
    }
    return column.values ^ doubtful;
  }

  std::vector<Word> words_;
  std::vector<PackedRow> packed_;
  List live_words_, live_packed_;
};

}  // namespace

void small_table(Store& store, const Views& xs, std::shared_ptr<const SmallTable> rows) {
  for (size_t c = 0; c < xs.size(); ++c) {
    if (!store.require(store.keep(xs[c], rows->columns[c].base, rows->columns[c].values))) return;
  }
  if (rows->words == 1) return void(store.post<OneWord>(xs, std::move(rows)));
  store.post<ManyWords>(xs, std::move(rows));
}

}  // namespace ariane::fd
