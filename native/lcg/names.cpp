#include "lcg/names.hpp"

#include "lcg/precedences.hpp"

namespace ariane::lcg {

using cdcl::var_of;

Names::Names(const Loader& loader, std::span<const Handle> handles)
    : loader_(loader), e_(loader.engine) {
  for (Handle x : handles) {
    if (const Lit upper = loader.find_literal(x); upper != kNoLit) {
      if (var_of(upper) == var_of(kTrueLit) || !booleans_.emplace(var_of(upper), x).second)
        continue;
      const Bounds now = loader.bounds(x);
      const Int high = now.high + e_.is_false(upper);
      literals_[upper].push_back({x, NamedAtom::kEqual, high});
      literals_[negated(upper)].push_back({x, NamedAtom::kEqual, high - 1});
    } else if (const auto view = loader.find_view(x)) {
      if (!integers_.emplace(view->variable(), Named{x, *view}).second) continue;
      e_.for_each_equality(*view, [&](Int value, Lit lit) {
        name_literal(lit, {x, NamedAtom::kEqual, value}, NamedAtom::kNotEqual);
      });
    }
  }
  e_.precedences_->for_each_arc([&](Side from, Int gap, Side to, Lit condition) {
    const Named *x = find(from), *y = find(to);
    if (!x || !y || x->view.literal != from || y->view.literal != to) return;
    if (var_of(condition) == var_of(kTrueLit) || literals_[condition].size() > 2) return;
    const Int outer = fd::narrow(Wide{gap} - x->view.offset + y->view.offset);
    name_literal(condition, {x->handle, NamedAtom::kBefore, outer, y->handle},
                 NamedAtom::kNotBefore);
  });
}

void Names::name_literal(Lit lit, NamedAtom yes, NamedAtom::Relation no) {
  literals_[lit].push_back(yes);
  yes.relation = no;
  literals_[negated(lit)].push_back(yes);
}

const Names::Named* Names::find(Side side) const {
  const auto named = integers_.find(side >> 1);
  return named == integers_.end() ? nullptr : &named->second;
}

void Names::read_bound(Atom bound, std::vector<NamedAtom>& named_atoms) const {
  const Named* x = find(bound.side);
  if (!x) return;
  if (x->view.literal == bound.side)
    named_atoms.push_back({x->handle, NamedAtom::kAtLeast, x->view.offset + bound.bound});
  else
    named_atoms.push_back({x->handle, NamedAtom::kAtMost, x->view.offset - bound.bound});
}

std::vector<NamedAtom> Names::decision() const {
  std::vector<NamedAtom> all = named_atoms(e_.decision(e_.level()));
  for (NamedAtom& atom : all) {
    if (atom.relation >= NamedAtom::kBefore) continue;
    if (const Intervals left = domain(atom.x); left.size() == 1 && left[0].low == left[0].high)
      atom = {atom.x, NamedAtom::kEqual, left[0].low};
  }
  return all;
}

std::vector<NamedAtom> Names::named_atoms(Atom a) const {
  if (!a.is_literal() && e_.booleans_[a.side >> 1] != kNoLit) {
    if (a.bound != Int(~a.side & 1)) return {};  // the bound is trivially true or false
    a = e_.booleans_[a.side >> 1] ^ (a.side & 1);
  }
  std::vector<NamedAtom> named_atoms;
  if (a.is_literal()) {
    if (const auto known = literals_.find(a.literal()); known != literals_.end())
      named_atoms = known->second;
    a = e_.meaning(a.literal());
  }
  if (!a.is_literal()) read_bound(a, named_atoms);
  return named_atoms;
}

Intervals Names::domain(Handle x) const {
  const auto view = loader_.find_view(x);
  auto [low, high] = loader_.bounds(x);
  if (!view || loader_.find_literal(x) != kNoLit) return {{low, high}};
  for (const Engine::ValueLiteral& entry : e_.integers_[view->variable()].bound_literals) {
    if (e_.value(entry.lit) == cdcl::kUnset) continue;
    const Atom bound = e_.meaning(entry.lit ^ Lit(e_.is_false(entry.lit)));
    if (bound.side == view->literal)
      low = std::max(low, view->offset + bound.bound);
    else
      high = std::min(high, view->offset - bound.bound);
  }
  e_.for_each_equality(*view, [&](Int value, Lit lit) {
    if (e_.is_true(lit)) low = std::max(low, value), high = std::min(high, value);
  });
  const auto is_out = [&](Int value) {
    const Lit lit = e_.find_equals(*view, value);
    return lit != kNoLit && e_.is_false(lit);
  };
  Intervals left;
  for (auto [first, last] : e_.domain(*view)) {
    first = std::max(first, low), last = std::min(last, high);
    while (first <= last && is_out(first)) ++first;
    while (first <= last && is_out(last)) --last;
    if (first <= last) left.push_back({first, last});
  }
  return left;
}

void Names::changed(Moment since, std::vector<Handle>& handles) const {
  e_.for_each_change(
      since,
      [&](Lit lit) {
        if (const auto known = literals_.find(lit); known != literals_.end())
          for (const NamedAtom& atom : known->second)
            if (atom.relation < NamedAtom::kBefore) handles.push_back(atom.x);
      },
      [&](Side side) {
        if (const Named* x = find(side)) handles.push_back(x->handle);
      });
}

Handle Names::representative(Handle x) const {
  if (const Lit upper = loader_.find_literal(x); upper != kNoLit) {
    const auto named = booleans_.find(var_of(upper));
    return named == booleans_.end() ? x : named->second;
  }
  const auto view = loader_.find_view(x);
  const Named* named = view ? find(view->literal) : nullptr;
  return named ? named->handle : x;
}

}  // namespace ariane::lcg
