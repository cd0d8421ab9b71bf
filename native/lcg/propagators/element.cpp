// z = xs[index]. Constants become clauses. Each variable equals z on condition that it is chosen,
// and z stays within the hull of those that may be. Very long arrays are handled by bounds alone.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr uint64_t kMostIndexLiterals = 1 << 15;
constexpr uint64_t kMostChannelClauses = 1 << 10;

struct Option {
  View x;
  Lit chosen;
};

// z is at least the least of the options that are left.
class LeastOption final : public Propagator {
 public:
  LeastOption(Engine& e, std::vector<Option> options, View z)
      : options_(std::move(options)), z_(z) {
    for (int32_t i = 0; i < int32_t(options_.size()); ++i) {
      if (!e.fixed(options_[i].x)) e.on_min(options_[i].x, *this, i);
      e.on_true(negated(options_[i].chosen), *this, i);
    }
  }

  bool notify(Engine& e, int32_t i) override {
    return i == support_ && (e.min(options_[i].x) > e.min(z_) || e.is_false(options_[i].chosen));
  }

  bool propagate(Engine& e) override {
    Int least = fd::kInfinity, support = support_;
    size_t i = 0;
    for (const Int enough = e.min(z_); i < options_.size() && least > enough; ++i) {
      if (e.is_false(options_[i].chosen) || e.min(options_[i].x) >= least) continue;
      least = e.min(options_[i].x), support = Int(i);
    }
    e.tick(1 + i / 4);
    if (support != support_) e.set(support_, support);
    return e.post_lazily(at_least(z_, least), *this, 0);
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    const Int bound = inference.fact.bound + z_.offset;
    for (const auto [x, chosen] : options_) {
      if (e.root_min(x) >= bound) continue;
      const Atom high = at_least(x, bound), gone = negated(chosen);
      const bool by_bound = !e.was_true(gone, inference.when) ||
                            (e.was_true(high, inference.when) && !e.is_in_nogood(gone));
      reason.push_back(by_bound ? high : gone);
    }
  }

 private:
  std::vector<Option> options_;
  View z_;
  Int support_ = 0;  // an option that is left, and whose minimum is at most z's
};

// The chosen cell is at most z. The index loses only values at its ends.
class LongElement final : public Propagator {
 public:
  LongElement(Engine& e, Views cells, View index, View z)
      : cells_(std::move(cells)), index_(index), z_(z) {
    for (int32_t i = 0; i < int32_t(cells_.size()); ++i) {
      if (!e.fixed(cells_[i])) e.on_min(cells_[i], *this, i);
    }
    e.on_bounds(index, *this), e.on_max(z, *this);
  }

  bool notify(Engine& e, int32_t i) override {
    return i == support_ || i == e.min(index_) || i == e.max(index_);
  }

  bool propagate(Engine& e) override {
    Int low = e.min(index_), high = e.max(index_);
    const Int first = low, last = high, most = e.max(z_);
    while (low < high && e.min(cells_[low]) > most) ++low;
    while (low < high && e.min(cells_[high]) > most) --high;
    e.tick(1 + uint64_t(low - first + last - high) / 4);
    if (low > first) return e.post_lazily(at_least(index_, low), *this, kFirst);
    if (high < last) return e.post_lazily(at_most(index_, high), *this, kLast);
    if (low == high && !e.post_lazily(at_most(cells_[low], most), *this, kCell)) return false;
    if (low <= support_ && support_ <= high && e.min(cells_[support_]) <= e.min(z_)) return true;
    Int support = low;
    for (Int i = low; i <= high; ++i) {
      if (e.min(cells_[i]) < e.min(cells_[support])) support = i;
    }
    e.tick(uint64_t(high - low) / 4);
    e.set(support_, support);
    return e.post_lazily(at_least(z_, e.min(cells_[support])), *this, kResult);
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    Int low = e.min_at(index_, inference.when), high = e.max_at(index_, inference.when);
    const Int bound = inference.fact.bound;
    Int least = bound + z_.offset;
    if (inference.data == kFirst) high = bound + index_.offset - 1;
    if (inference.data == kLast) low = index_.offset - bound + 1;
    if (inference.data != kLast) reason.push_back(at_least(index_, low));
    if (inference.data != kFirst) reason.push_back(at_most(index_, high));
    if (inference.data == kCell) return reason.push_back(at_most(z_, cells_[low].offset - bound));
    if (inference.data != kResult) {
      least = fd::kInfinity;
      for (Int i = low; i <= high; ++i)
        least = std::min(least, e.min_at(cells_[i], inference.when));
      reason.push_back(at_most(z_, least - 1));
    }
    for (Int i = low; i <= high; ++i) {
      if (e.root_min(cells_[i]) < least) reason.push_back(at_least(cells_[i], least));
    }
  }

 private:
  enum : uint64_t { kFirst, kLast, kCell, kResult };

  Views cells_;
  View index_, z_;
  Int support_ = -1;
};

void long_element(Loader& l, Cells cell, Int size, View index, View z) {
  Views cells;
  for (Int i = 0; i < size; ++i) cells.push_back(cell(i));
  l.engine.add<LongElement>(Priority::kMedium, cells, index, z);
  for (View& x : cells) x = -x;
  l.engine.add<LongElement>(Priority::kMedium, std::move(cells), index, -z);
}

// Passes single values between z and the chosen option.
void channel_values(Engine& e, const std::vector<Option>& options, View z) {
  const std::vector<Equality> results = equalities(e, z);
  for (const auto [x, chosen] : options) {
    if (!e.fixed(x) && !is_enumerated(e, x)) continue;
    for (const auto [value, result] : results) {
      const Lit cell = e.equals(x, value);
      e.clause({negated(chosen), negated(result), cell});
      e.clause({negated(chosen), result, negated(cell)});
    }
  }
}

void variable_element(Loader& l, std::vector<Option> options, View z) {
  Engine& e = l.engine;
  for (const auto [x, chosen] : options)
    e.precedence(x, 0, z, chosen), e.precedence(z, 0, x, chosen);
  if (is_enumerated(e, z) && options.size() * e.size(z) <= kMostChannelClauses) {
    channel_values(e, options, z);
  }
  if (e.fixed(z)) return;
  e.add<LeastOption>(Priority::kCheap, options, z);
  for (Option& option : options) option.x = -option.x;
  e.add<LeastOption>(Priority::kCheap, std::move(options), -z);
}

const Encoding element_encoding("element", [](Loader& l, const flat::Constraint& c) {
  const flat::Numbers xs = c.numbers(0);
  const auto cell = [&](Int i) { return l.view(Handle(xs[size_t(i)])); };
  element(l, cell, Int(xs.size()), l.view(c.handle(1)), l.view(c.handle(2)));
});

}  // namespace

void element(Loader& l, Cells cell, Int size, View index, View z) {
  Engine& e = l.engine;
  confine(l, index, 0, size - 1);
  if (e.refuted()) return;
  if (e.size(index) > kMostIndexLiterals) return long_element(l, cell, size, index, z);
  const std::vector<Int> places = values_of(e, index, 0, size - 1);
  if (places.size() == 1) return equate(l, cell(places[0]), z);

  std::vector<Point> points;
  for (const Int i : places) {
    const View x = cell(i);
    if (!e.fixed(x)) break;
    points.push_back({i, e.min(x)});
  }
  if (points.size() == places.size()) {
    return function(l, index, z, std::move(points));
  }
  std::vector<Option> options;
  for (const Int i : places) options.push_back({cell(i), e.equals(index, i)});
  l.defer([=, &l, options = std::move(options)] { variable_element(l, options, z); });
}

}  // namespace ariane::lcg
