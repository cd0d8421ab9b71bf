// Sparse vectors and matrices for the simplex method.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace ariane::lp {

using Index = uint32_t;

inline constexpr Index kNone = ~Index{0};
// Anything smaller is rounding noise.
inline constexpr double kTiny = 1e-13;

struct Entry {
  Index index;
  double value;
};

using Entries = std::span<const Entry>;

// All its values, and a list that names each nonzero one once.
class Vector {
 public:
  void resize(size_t size) { values_.assign(size, 0), indices_.resize(size + 1), count_ = 0; }
  void clear() {
    for (Index i : *this) values_[i] = 0;
    count_ = 0;
  }
  double operator[](Index i) const { return values_[i]; }
  const Index* begin() const { return indices_.data(); }
  const Index* end() const { return indices_.data() + count_; }
  size_t count() const { return count_; }

  // A sum that cancels keeps a trace, so that it is not listed again.
  void add(Index i, double amount) {
    const double before = values_[i], after = before + amount;
    indices_[count_] = i, count_ += before == 0;
    values_[i] = after == 0 ? 1e-100 : after;
  }
  // For an index that is not listed yet.
  void put(Index i, double value) { values_[i] = value, indices_[count_++] = i; }

 private:
  friend class Factor;
  std::vector<double> values_;
  std::vector<Index> indices_;
  size_t count_ = 0;
};

// The rows or the columns of a matrix, in one array. A line that outgrows its room moves to the
// end.
template <class Item>
class Lines {
 public:
  void reset(size_t lines) { lines_.assign(lines, {}), used_ = 0; }
  void add_line() { lines_.emplace_back(); }
  size_t size() const { return lines_.size(); }

  std::span<Item> operator[](Index i) { return {items_.data() + lines_[i].start, lines_[i].count}; }
  std::span<const Item> operator[](Index i) const {
    return {items_.data() + lines_[i].start, lines_[i].count};
  }

  // These two may move every line.
  void reserve(Index i, size_t room) {
    Line& line = lines_[i];
    if (room <= line.room) return;
    if (used_ + room > items_.size()) items_.resize((used_ + room) * 3 / 2);
    std::copy_n(items_.data() + line.start, line.count, items_.data() + used_);
    line.start = used_, line.room = Index(room), used_ += Index(room);
  }
  void push(Index i, Item item) {
    Line& line = lines_[i];
    if (line.count == line.room) reserve(i, 2 * size_t{line.room} + 4);
    items_[line.start + line.count++] = item;
  }

  // The last item takes its place.
  void remove(Index i, Item& item) { item = items_[lines_[i].start + --lines_[i].count]; }
  void clear(Index i) { lines_[i].count = 0; }

 private:
  struct Line {
    Index start = 0, count = 0, room = 0;
  };
  std::vector<Line> lines_;
  std::vector<Item> items_;
  Index used_ = 0;
};

using Matrix = Lines<Entry>;

// Takes the entry with this index, which is there, out of a line, and returns its value.
inline double extract(Matrix& matrix, Index line, Index index) {
  Entry* entry = matrix[line].data();
  while (entry->index != index) ++entry;
  const double value = entry->value;
  matrix.remove(line, *entry);
  return value;
}

// Each line gets `spare` places to grow into.
inline void transpose(const Matrix& from, Matrix& to, size_t lines, Index spare,
                      std::vector<Index>& counts) {
  counts.assign(lines, spare);
  for (Index i = 0; i < from.size(); ++i) {
    for (const Entry& entry : from[i]) ++counts[entry.index];
  }
  to.reset(lines);
  for (Index j = 0; j < lines; ++j) to.reserve(j, counts[j]);
  for (Index i = 0; i < from.size(); ++i) {
    for (const Entry& entry : from[i]) to.push(entry.index, {i, entry.value});
  }
}

}  // namespace ariane::lp
