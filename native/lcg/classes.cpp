// Before any variable is made, equations of two handles merge them into one, and constraints on a
// single handle narrow it.
#include "lcg/loader.hpp"

namespace ariane::lcg {

namespace {

// The view `x`, with its variable replaced by `inner`.
View composed(View x, View inner) { return (x.negated() ? -inner : inner) + x.offset; }

}  // namespace

void Loader::declare(std::span<const Bounds> bounds) {
  classes_.resize(model.size());
  for (Handle x = 0; x < model.size(); ++x) {
    Class& own = classes_[x];
    own.parent = model.views[x];
    if (model.is_view(x)) continue;
    const Intervals& domain = model.domain(x);
    if (domain.empty()) return engine.refute();
    own.low = domain.front().low, own.high = domain.back().high;
    if (domain.size() > 1) own.values = &domain;
    if (!bounds.empty()) narrow(own, bounds[x].low, bounds[x].high);
  }
  engine.tick(model.size());
}

View Loader::find_root(Handle x) const {
  View view = classes_[x].parent;
  while (classes_[view.variable()].parent.variable() != view.variable())
    view = composed(view, classes_[view.variable()].parent);
  return view;
}

// Union-find with path halving.
View Loader::root_of(Handle x) {
  View view = View::of(x);
  for (Handle at = x; classes_[at].parent.variable() != at; at = view.variable()) {
    View& parent = classes_[at].parent;
    parent = composed(parent, classes_[parent.variable()].parent);
    view = composed(view, parent);
  }
  return view;
}

void Loader::narrow(Class& root, Int low, Int high) {
  low = std::max(low, root.low), high = std::min(high, root.high);
  if (root.values && low <= high) {
    const Intervals& set = *root.values;
    const auto first =
        std::partition_point(set.begin(), set.end(), [&](fd::Interval i) { return i.high < low; });
    const auto after =
        std::partition_point(set.begin(), set.end(), [&](fd::Interval i) { return i.low <= high; });
    low = std::max(low, first->low), high = std::min(high, after[-1].high);
    if (after - first == 1) root.values = nullptr;
  }
  if (low > high) return engine.refute();
  root.low = low, root.high = high;
}

Intervals Loader::domain_of(const Class& root) const {
  if (!root.values) return {{root.low, root.high}};
  Intervals set;
  for (const auto [low, high] : *root.values)
    if (high >= root.low && low <= root.high)
      set.push_back({std::max(low, root.low), std::min(high, root.high)});
  return set;
}

void Loader::narrow(View x, const Intervals& set) {
  Class& root = classes_[x.variable()];
  Intervals allowed, common;
  for (const auto [low, high] : set)
    allowed.push_back({x.inner(x.negated() ? high : low), x.inner(x.negated() ? low : high)});
  if (allowed.size() == 1) return narrow(root, allowed[0].low, allowed[0].high);
  if (x.negated()) std::reverse(allowed.begin(), allowed.end());
  const Intervals own = domain_of(root);
  for (size_t i = 0, j = 0; i < own.size() && j < allowed.size();) {
    const Int low = std::max(own[i].low, allowed[j].low);
    const Int high = std::min(own[i].high, allowed[j].high);
    if (low <= high) common.push_back({low, high});
    ++(own[i].high < allowed[j].high ? i : j);
  }
  if (common.empty()) return engine.refute();
  root.low = common.front().low, root.high = common.back().high;
  root.values = common.size() > 1 ? &narrowed_.emplace_back(std::move(common)) : nullptr;
}

// Both views are on roots. Refuses large offsets, since they add up along a chain.
bool Loader::merge(View x, View y) {
  if (x.variable() == y.variable()) return x == y;
  if (std::max(fd::magnitude(x.offset), fd::magnitude(y.offset)) > kSmall) return false;
  if (x.variable() > y.variable()) std::swap(x, y);
  Class& child = classes_[y.variable()];
  const View parent = y.negated() ? -(x + -y.offset) : x + -y.offset;
  narrow(parent, domain_of(child));
  child.parent = parent;
  return true;
}

// Returns whether merging or narrowing classes has made the constraint redundant.
bool Loader::absorb(const flat::Constraint& c) {
  if (c.enforcement != flat::kNoHandle) return false;
  const std::string& kind = c.name();
  if (kind == "equal") return merge(root_of(c.handle(0)), root_of(c.handle(1)));
  if (kind == "member") return narrow(root_of(c.handle(0)), c.domain(1)), true;
  if (kind != "linear" || flat::Relation(c.number(1)) != flat::Relation::kEqual) return false;

  // A longer equation also merges two classes, if all its other terms are fixed.
  const flat::Numbers terms = c.numbers(0);
  Term open[2];
  size_t count = 0;
  Wide rest = c.wide(2);
  for (size_t i = 0; i < terms.size(); i += 2) {
    const View x = root_of(Handle(terms[i + 1]));
    if (const Class& root = classes_[x.variable()]; root.low == root.high)
      rest -= Wide{terms[i]} * x.outer(root.low);
    else if (count == 2)
      return false;
    else
      open[count++] = {terms[i], x};
  }
  const Int factor = count == 2 ? open[0].coefficient : 0;
  if (factor == 0 || fd::magnitude(factor) != fd::magnitude(open[1].coefficient) ||
      fd::magnitude(rest) > kSmall || Int(rest) % factor != 0)
    return false;
  const View other = open[1].coefficient == factor ? -open[1].view : open[1].view;
  return merge(open[0].view, other + Int(rest) / factor);
}

}  // namespace ariane::lcg
