// Rectangles that do not overlap. Each pair that could meet gets a literal for each way to lie
// apart, and each axis a redundant cumulative: no line crosses more than the room along it.
#include <array>

#include "lcg/propagators/tasks.hpp"

namespace ariane::lcg {
namespace {

constexpr size_t kMostBoxPairs = 20'000;

// Its extents along the two axes, which have one presence.
using Rectangle = std::array<Task, 2>;
using Rectangles = std::vector<Rectangle>;

struct Separation {
  View end, start;  // end ≤ start
};

std::array<Separation, 4> separations_of(const Rectangle& a, const Rectangle& b) {
  return {{{a[0].end, b[0].start},
           {b[0].end, a[0].start},
           {a[1].end, b[1].start},
           {b[1].end, a[1].start}}};
}

bool may_meet(const Engine& e, const Rectangle& a, const Rectangle& b) {
  return std::ranges::none_of(separations_of(a, b),
                              [&](Separation w) { return e.max(w.end) <= e.min(w.start); });
}

void keep_apart(Engine& e, const Rectangle& a, const Rectangle& b) {
  const auto separations = separations_of(a, b);
  std::array<Lit, 6> clause{
      kFalseLit, kFalseLit, kFalseLit, kFalseLit, negated(a[0].present), negated(b[0].present)};
  for (size_t k = 0; k < 4; ++k) {
    if (e.min(separations[k].end) > e.max(separations[k].start)) continue;
    clause[k] = e.boolean();
    e.precedence(separations[k].end, 0, separations[k].start, clause[k]);
  }
  e.clause(Lits(clause));
  e.clause({negated(clause[0]), negated(clause[1])});
  e.clause({negated(clause[2]), negated(clause[3])});
}

// The same reasoning with no literals, for when the pairs are too many.
class Pairs final : public Propagator {
 public:
  Pairs(Engine& e, Rectangles rectangles)
      : rectangles_(std::move(rectangles)), is_moved_(rectangles_.size()) {
    for (size_t i = 0; i < rectangles_.size(); ++i) {
      for (const Task& extent : rectangles_[i]) subscribe(e, extent, *this, int32_t(i));
      notify(e, int32_t(i));
    }
  }

  bool notify(Engine&, int32_t i) override {
    if (!is_moved_[size_t(i)]) is_moved_[size_t(i)] = true, moved_.push_back(size_t(i));
    return true;
  }

  bool propagate(Engine& e) override {
    for (; !moved_.empty(); moved_.pop_back()) {
      if (e.tick(4 * rectangles_.size())) return true;
      const Rectangle& a = rectangles_[moved_.back()];
      for (const Rectangle& b : rectangles_) {
        if (&a != &b && !check(e, a, b)) return false;
      }
      is_moved_[moved_.back()] = false;
    }
    return true;
  }

 private:
  bool check(Engine& e, const Rectangle& a, const Rectangle& b) {
    const auto separations = separations_of(a, b);
    const Separation* open = nullptr;
    for (const Separation& separation : separations) {
      if (e.min(separation.end) > e.max(separation.start)) continue;
      if (open) return true;
      open = &separation;
    }
    if (!e.is_true(a[0].present) || !e.is_true(b[0].present)) return true;
    if (open && e.min(open->end) <= e.min(open->start) && e.max(open->end) <= e.max(open->start)) {
      return true;
    }
    reason_ = {a[0].present, b[0].present};
    for (const Separation& separation : separations) {
      if (&separation == open) continue;
      reason_.push_back(e.max_atom(separation.start));
      reason_.push_back(at_least(separation.end, e.max(separation.start) + 1));
    }
    if (!open) return e.fail(reason_);
    reason_.push_back(e.min_atom(open->end));
    if (!e.post(at_least(open->start, e.min(open->end)), reason_)) return false;
    reason_.back() = e.max_atom(open->start);
    return e.post(at_most(open->end, e.max(open->start)), reason_);
  }

  const Rectangles rectangles_;
  std::vector<bool> is_moved_;
  std::vector<size_t> moved_;
  Atoms reason_;
};

// top ≤ the greatest of the ends.
class AtMostMaximum final : public Propagator {
 public:
  AtMostMaximum(Engine& e, Views ends, View top) : ends_(std::move(ends)), top_(top) {
    for (const View end : ends_) e.on_max(end, *this);
  }

  bool propagate(Engine& e) override {
    if (e.max(ends_[highest_]) >= e.max(top_)) return true;
    e.tick(ends_.size());
    for (size_t i = 0; i < ends_.size(); ++i) {
      if (e.max(ends_[i]) > e.max(ends_[highest_])) highest_ = i;
    }
    return e.post_lazily(at_most(top_, e.max(ends_[highest_])), *this, 0);
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    for (const View end : ends_) add_bound(e, -end, inference.fact.bound - top_.offset, reason);
  }

 private:
  const Views ends_;
  const View top_;
  size_t highest_ = 0;
};

void project(Loader& l, const Rectangles& rectangles, size_t axis) {
  Engine& e = l.engine;
  Uses uses;
  Views ends;
  Int bottom = fd::kInfinity, least_top = -fd::kInfinity, top = -fd::kInfinity;
  for (const Rectangle& rectangle : rectangles) {
    const Task& across = rectangle[1 - axis];
    uses.push_back({rectangle[axis], across.size}), ends.push_back(across.end);
    bottom = std::min({bottom, e.min(across.start), e.min(across.end)});
    least_top = std::max(least_top, e.min(across.end)), top = std::max(top, e.max(across.end));
  }
  if (std::max(-bottom, top) > fd::kLargestOffset) return;
  const View capacity = e.integer({{least_top - bottom, top - bottom}});
  if (least_top < top) e.add<AtMostMaximum>(Priority::kCheap, std::move(ends), capacity + bottom);
  cumulative(l, std::move(uses), capacity, true);
}

Lit both(Engine& e, Lit a, Lit b) {
  if (a == b || e.is_true(b)) return a;
  if (e.is_true(a)) return b;
  const Lit lit = e.boolean();
  e.clause({negated(lit), a}), e.clause({negated(lit), b}), e.clause({negated(a), negated(b), lit});
  return lit;
}

const Encoding no_overlap_2d_encoding("no_overlap_2d", [](Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  Rectangles rectangles;
  for (size_t i = 0; i < c.numbers(0).size(); ++i) {
    Rectangle r{l.task(c.numbers(0)[i]), l.task(c.numbers(1)[i])};
    if (e.is_false(r[0].present) || e.is_false(r[1].present)) continue;
    r[0].present = r[1].present = both(e, r[0].present, r[1].present);
    for (const Task& extent : r) require_not_negative(e, extent.size, extent.present);
    rectangles.push_back(r);
  }
  std::ranges::stable_sort(rectangles, {}, [&](const Rectangle& r) { return e.min(r[0].start); });
  std::vector<std::pair<size_t, size_t>> pairs;
  for (size_t i = 0; i < rectangles.size() && pairs.size() <= kMostBoxPairs; ++i) {
    const Int end = e.max(rectangles[i][0].end);
    for (size_t j = i + 1; j < rectangles.size() && e.min(rectangles[j][0].start) < end; ++j) {
      if (e.tick(4)) return;
      if (may_meet(e, rectangles[i], rectangles[j])) pairs.push_back({i, j});
    }
  }
  if (pairs.empty()) return;
  if (pairs.size() > kMostBoxPairs) {
    e.add<Pairs>(Priority::kCheap, rectangles);
  } else {
    for (const auto& [i, j] : pairs) keep_apart(e, rectangles[i], rectangles[j]);
  }
  project(l, rectangles, 0), project(l, rectangles, 1);
});

}  // namespace
}  // namespace ariane::lcg
