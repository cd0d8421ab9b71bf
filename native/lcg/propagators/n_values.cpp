// How many different values there are. Where the values can be listed, each has a literal that says
// it is used. Otherwise a propagator reasons on bounds (Beldiceanu, 2001).
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr uint64_t kMostValueLiterals = 1 << 17;

class NValues final : public Propagator {
 public:
  NValues(Engine& e, Views xs, View total) : xs_(std::move(xs)), total_(total) {
    for (const View x : xs_) e.on_bounds(x, *this);
    e.on_bounds(total, *this);
  }

  // Each inference remembers the moment at which the bounds were read.
  bool propagate(Engine& e) override {
    e.tick(8 * xs_.size());
    const uint64_t moment = uint64_t{e.now().events} << 32;
    read_bounds(e, e.now());
    const Int least = Int(disjoint_.size()), most = Int(xs_.size() - repeats_.size());
    const bool no_spare = e.max(total_) == least, no_repeat = e.min(total_) == most;
    facts_ = {{at_least(total_, least), kLeast}, {at_most(total_, most), kMost}};
    for (uint64_t side = 0; side < 2 * xs_.size() && (no_spare || no_repeat); ++side) {
      const View x = view_of(side);
      if (e.fixed(x)) continue;
      const Int low = e.min(x);
      if (no_spare)
        facts_.emplace_back(at_least(x, gap_around(side, low).high + 1), side << 2 | kGap);
      if (no_repeat && owner_of(side, low))
        facts_.emplace_back(at_least(x, low + 1), side << 2 | kTaken);
    }
    std::erase_if(facts_, [&](const auto& fact) { return e.is_true(fact.first); });
    for (const auto& [fact, data] : facts_) {
      if (!e.post_lazily(fact, *this, moment | data)) return false;
    }
    return true;
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    const Moment when{0, uint32_t(inference.data >> 32)};
    const uint32_t what = inference.data & 3, side = uint32_t(inference.data) >> 2;
    read_bounds(e, when);
    const auto add = [&](Span span) {
      reason.push_back(at_least(xs_[span.index], span.low));
      reason.push_back(at_most(xs_[span.index], span.high));
    };
    if (what == kLeast || what == kGap) {
      for (const Span span : disjoint_) add(span);
    } else {
      for (const Span span : repeats_) add(span), add(*owner_of(0, span.low));
    }
    if (what == kLeast || what == kMost) return;
    const View x = view_of(side);
    const Int low = e.min_at(x, when);
    if (what == kGap) {
      reason.push_back(at_most(total_, Int(disjoint_.size())));
      reason.push_back(at_least(x, gap_around(side, low).low));
    } else {
      add(*owner_of(side, low));
      reason.push_back(at_least(total_, Int(xs_.size() - repeats_.size())));
      reason.push_back(at_least(x, low));
    }
  }

 private:
  enum : uint32_t { kLeast, kMost, kGap, kTaken };

  struct Span {
    Int high, low;
    uint32_t index;
    auto operator<=>(const Span&) const = default;
  };

  View view_of(uint64_t side) const { return side & 1 ? -xs_[side / 2] : xs_[side / 2]; }

  void read_bounds(const Engine& e, Moment when) {
    spans_.clear(), disjoint_.clear(), owners_.clear(), repeats_.clear();
    for (uint32_t i = 0; i < xs_.size(); ++i) {
      spans_.push_back({e.max_at(xs_[i], when), e.min_at(xs_[i], when), i});
    }
    std::ranges::sort(spans_);
    for (const Span span : spans_) {
      if (disjoint_.empty() || span.low > disjoint_.back().high) {
        disjoint_.push_back(span);
      } else if (span.high == disjoint_.back().high) {
        disjoint_.back() = span;  // which is narrower
      }
      if (span.low < span.high) continue;
      (!owners_.empty() && owners_.back().low == span.low ? repeats_ : owners_).push_back(span);
    }
  }

  const Span* owner_of(uint64_t side, Int value) const {
    if (side & 1) value = -value;
    const auto found = std::ranges::lower_bound(owners_, value, {}, &Span::low);
    return found != owners_.end() && found->low == value ? &*found : nullptr;
  }

  // The values around this one that no span of `disjoint_` has, as that side sees them. If one has
  // it, the gap is empty and ends just before.
  fd::Interval gap_around(uint64_t side, Int value) const {
    const Int own = side & 1 ? -value : value;
    const auto next = std::ranges::lower_bound(disjoint_, own, {}, &Span::high);
    if (next != disjoint_.end() && next->low <= own) return {value, value - 1};
    const Int low = next == disjoint_.begin() ? -fd::kLargest : next[-1].high + 1;
    const Int high = next == disjoint_.end() ? fd::kLargest : next->low - 1;
    return side & 1 ? fd::Interval{-high, -low} : fd::Interval{low, high};
  }

  Views xs_;
  View total_;
  // Beside all the spans: a largest set of disjoint ones, the first fixed variable with each value,
  // and the other fixed variables.
  std::vector<Span> spans_, disjoint_, owners_, repeats_;
  std::vector<std::pair<Atom, uint64_t>> facts_;
};

void n_values(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const Views xs = l.views(c.numbers(0));
  const View total = l.view(c.handle(1));
  const Int size = Int(xs.size());
  confine(l, total, size > 0, size);
  if (e.refuted()) return;
  if (total_size(e, xs) > std::min(kMostValueLiterals, uint64_t{xs.size()} * (256 + xs.size()))) {
    return void(e.add<NValues>(Priority::kCostly, xs, total));
  }
  std::vector<ValueLiterals> groups = literals_by_value(e, xs, complement({}));
  if (e.must_stop()) return;
  // With many values, it is the variables that run short: each repeat takes one from the total.
  const bool counts_repeats = 2 * groups.size() > xs.size();
  std::vector<Term> repeats{{1, total}};
  std::vector<Lit> used;
  for (auto& [value, lits] : groups) {
    const Lit any = used.emplace_back(lits.size() == 1 ? lits[0] : e.boolean());
    for (const Lit lit : lits) e.clause({negated(lit), any});
    lits.push_back(negated(any));
    e.clause(lits);
    if (!counts_repeats || lits.size() == 2) continue;
    repeats.push_back({1, e.integer({{0, Int(lits.size()) - 2}})});
    count_true(l, lits, repeats.back().view + 1);
  }
  count_true(l, used, total);
  if (counts_repeats) l.linear(std::move(repeats), flat::Relation::kEqual, size);
}

const Encoding n_values_encoding("n_values", n_values);

}  // namespace
}  // namespace ariane::lcg
