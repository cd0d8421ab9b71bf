// z = cells[row][column], on the literals of the rows and of the columns: none is made for a cell.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr size_t kMostTableRows = 1 << 12;

class Element2d final : public Propagator {
 public:
  Element2d(Engine& e, Views cells, const std::vector<Equality>& rows,
            const std::vector<Equality>& columns, View z)
      : cells_(std::move(cells)), z_(z) {
    for (const int axis : {0, 1}) {
      for (const Equality line : axis ? columns : rows) {
        lines_[axis].push_back(line.lit);
        e.on_true(negated(line.lit), *this);
      }
      partners_[axis].resize(lines_[axis].size());
    }
    for (int32_t i = 0; i < int32_t(cells_.size()); ++i) {
      if (!e.fixed(cells_[i])) e.on_bounds(cells_[i], *this, i);
    }
    e.on_bounds(z, *this);
  }

  bool notify(Engine& e, int32_t i) override { return is_live(e, uint32_t(i)); }

  bool propagate(Engine& e) override {
    for (const int axis : {0, 1}) {
      live_[axis].clear();
      for (uint32_t i = 0; i < lines_[axis].size(); ++i) {
        if (!e.is_false(lines_[axis][i])) live_[axis].push_back(i);
      }
    }
    e.tick(2 + (lines_[0].size() + lines_[1].size()) / 2);
    // Clauses will find that an index has no value.
    if (live_[0].empty() || live_[1].empty()) return true;
    return raise(e, false) && raise(e, true) && filter(e, 0) && filter(e, 1);
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    const uint32_t what = uint32_t(inference.data), which = uint32_t(inference.data >> 32);
    if (what == kLine) return explain_line(e, which & 1, which >> 1, inference.when, reason);
    const bool flip = which & 1;
    if (what == kResult) {
      return explain_result(e, flip, inference.fact.bound + flipped(z_, flip).offset,
                            inference.when, reason);
    }
    const uint32_t at = which >> 1;
    for (const int axis : {0, 1}) explain_only(e, axis, line_of(at, axis), inference.when, reason);
    reason.push_back(
        at_least(flipped(z_, flip), inference.fact.bound + flipped(cells_[at], flip).offset));
  }

 private:
  enum : uint32_t { kLine, kResult, kCell };

  static uint64_t data(uint32_t what, uint32_t number, bool bit) {
    return (uint64_t{number} * 2 + bit) << 32 | what;
  }
  static View flipped(View x, bool flip) { return flip ? -x : x; }
  uint32_t width() const { return uint32_t(lines_[1].size()); }
  uint32_t place(int axis, uint32_t line, uint32_t across) const {
    return axis ? across * width() + line : line * width() + across;
  }
  uint32_t line_of(uint32_t at, int axis) const { return axis ? at % width() : at / width(); }
  bool is_live(const Engine& e, uint32_t at) const {
    return !e.is_false(lines_[0][line_of(at, 0)]) && !e.is_false(lines_[1][line_of(at, 1)]);
  }

  bool raise(Engine& e, bool flip) {
    const View z = flipped(z_, flip);
    uint32_t& support = supports_[flip];
    const auto low = [&](uint32_t at) { return e.min(flipped(cells_[at], flip)); };
    if (!is_live(e, support) || low(support) > e.min(z)) {
      Int least = fd::kInfinity;
      for (const uint32_t row : live_[0]) {
        for (const uint32_t column : live_[1]) {
          const uint32_t at = place(0, row, column);
          if (low(at) < least) least = low(at), support = at;
        }
        e.tick(1 + live_[1].size() / 4);
        if (least <= e.min(z)) break;
      }
      if (!e.post_lazily(at_least(z, least), *this, data(kResult, 0, flip))) return false;
    }
    return live_[0].size() > 1 || live_[1].size() > 1 ||
           e.post_lazily(at_least(flipped(cells_[support], flip), e.min(z)), *this,
                         data(kCell, support, flip));
  }

  bool filter(Engine& e, int axis) {
    const Int low = e.min(z_), high = e.max(z_);
    for (const uint32_t line : live_[axis]) {
      const auto fits = [&](uint32_t across) {
        const View x = cells_[place(axis, line, across)];
        return e.min(x) <= high && e.max(x) >= low;
      };
      uint32_t& partner = partners_[axis][line];
      if (!e.is_false(lines_[!axis][partner]) && fits(partner)) continue;
      const auto found = std::ranges::find_if(live_[!axis], fits);
      e.tick(1 + size_t(found - live_[!axis].begin()) / 4);
      if (found != live_[!axis].end()) {
        partner = *found;
      } else if (!e.post_lazily(negated(lines_[axis][line]), *this, data(kLine, line, axis))) {
        return false;
      }
    }
    return true;
  }

  // Why no other line of this axis was left.
  void explain_only(const Engine& e, int axis, uint32_t line, Moment when, Atoms& reason) const {
    if (e.was_true(lines_[axis][line], when)) return reason.push_back(lines_[axis][line]);
    for (uint32_t other = 0; other < lines_[axis].size(); ++other) {
      if (other != line) reason.push_back(negated(lines_[axis][other]));
    }
  }

  // The range of lines that a reason must cover: the chosen line if there is one, or else all.
  std::pair<uint32_t, uint32_t> relevant(const Engine& e, int axis, Moment when, Atoms& reason) {
    const std::vector<Lit>& lines = lines_[axis];
    for (uint32_t i = 0; i < lines.size(); ++i) {
      if (e.was_true(lines[i], when)) return reason.push_back(lines[i]), std::pair(i, i + 1);
    }
    return {0, uint32_t(lines.size())};
  }

  void explain_line(const Engine& e, int axis, uint32_t line, Moment when, Atoms& reason) {
    const Int low = e.min_at(z_, when), high = e.max_at(z_, when);
    Int above = fd::kInfinity, below = -fd::kInfinity;
    const auto [first, last] = relevant(e, !axis, when, reason);
    for (uint32_t across = first; across < last; ++across) {
      const View x = cells_[place(axis, line, across)];
      const Lit gone = negated(lines_[!axis][across]);
      if (e.root_min(x) > high) {
        above = std::min(above, e.root_min(x));
      } else if (e.root_max(x) < low) {
        below = std::max(below, e.root_max(x));
      } else if (e.was_true(gone, when)) {
        reason.push_back(gone);
      } else if (e.min_at(x, when) > high) {
        above = high + 1, reason.push_back(at_least(x, above));
      } else {
        below = low - 1, reason.push_back(at_most(x, below));
      }
    }
    if (above < fd::kInfinity) reason.push_back(at_most(z_, above - 1));
    if (below > -fd::kInfinity) reason.push_back(at_least(z_, below + 1));
  }

  // Rows that were left choose the columns to blame; the others are blamed only if need be.
  void explain_result(const Engine& e, bool flip, Int bound, Moment when, Atoms& reason) {
    const auto [top, bottom] = relevant(e, 0, when, reason);
    const auto [left, right] = relevant(e, 1, when, reason);
    blamed_.assign(width(), false);
    for (const bool gone : {false, true}) {
      for (uint32_t row = top; row < bottom; ++row) {
        if (e.was_true(negated(lines_[0][row]), when) != gone) continue;
        for (uint32_t column = left; column < right; ++column) {
          const View x = flipped(cells_[place(0, row, column)], flip);
          if (blamed_[column] || e.root_min(x) >= bound) continue;
          if (gone) {
            reason.push_back(negated(lines_[0][row]));
            break;
          }
          blamed_[column] = e.was_true(negated(lines_[1][column]), when);
          reason.push_back(blamed_[column] ? negated(lines_[1][column]) : at_least(x, bound));
        }
      }
    }
  }

  Views cells_;
  View z_;
  std::vector<Lit> lines_[2];
  // A line's partner is its last support on the other axis.
  std::vector<uint32_t> live_[2], partners_[2];
  uint32_t supports_[2] = {};
  std::vector<uint8_t> blamed_;
};

const Encoding element_2d_encoding("element_2d", [](Loader& l, const flat::Constraint& c) {
  const flat::Numbers handles = c.numbers(0);
  const Int width = c.number(1), height = width > 0 ? Int(handles.size()) / width : 0;
  element_2d(
      l, [&](Int at) { return l.view(Handle(handles[size_t(at)])); }, height, width,
      l.view(c.handle(2)), l.view(c.handle(3)), l.view(c.handle(4)));
});

}  // namespace

void element_2d(Loader& l, Cells cell_at, Int height, Int width, View row, View column, View z) {
  Engine& e = l.engine;
  confine(l, row, 0, height - 1), confine(l, column, 0, width - 1);
  if (e.refuted()) return;
  const auto cell = [&](Int i, Int j) { return cell_at(i * width + j); };
  if (e.fixed(row)) return element(l, [&](Int j) { return cell(e.min(row), j); }, width, column, z);
  if (e.fixed(column)) {
    return element(l, [&](Int i) { return cell(i, e.min(column)); }, height, row, z);
  }
  const std::vector<Equality> rows = equalities(e, row), columns = equalities(e, column);
  Views cells;
  for (const Equality i : rows) {
    for (const Equality j : columns) cells.push_back(cell(i.value, j.value));
  }
  e.tick(cells.size());
  l.defer([=, &l, &e, cells = std::move(cells)] {
    if (!is_enumerated(e, z) || cells.size() > kMostTableRows ||
        !std::ranges::all_of(cells, [&](View x) { return e.fixed(x); })) {
      return void(e.add<Element2d>(Priority::kMedium, cells, rows, columns, z));
    }
    std::vector<Int> triples;
    auto next = cells.begin();
    for (const Equality i : rows) {
      for (const Equality j : columns)
        triples.insert(triples.end(), {i.value, j.value, e.min(*next++)});
    }
    table(l, {row, column, z}, triples);
  });
}

}  // namespace ariane::lcg
