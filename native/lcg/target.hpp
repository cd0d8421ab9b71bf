// A variable as the search sees it. One with two neighbouring values is known by its literal, so
// that deciding on it needs no integer variable.
#pragma once

#include "lcg/engine.hpp"

namespace ariane::lcg {

struct Target {
  View view;
  Lit upper = kNoLit;  // if there is one, the value is the view's offset plus this

  Int min(const Engine& e) const {
    return upper == kNoLit ? e.min(view) : view.offset + e.is_true(upper);
  }
  Int max(const Engine& e) const {
    return upper == kNoLit ? e.max(view) : view.offset + !e.is_false(upper);
  }
  bool fixed(const Engine& e) const {
    return upper == kNoLit ? e.fixed(view) : e.value(upper) != cdcl::kUnset;
  }
  uint64_t size(const Engine& e) const { return upper == kNoLit ? e.size(view) : 2 - fixed(e); }

  Atom at_least(Int value) const {
    if (upper == kNoLit) return lcg::at_least(view, value);
    return value <= view.offset ? kTrueLit : value == view.offset + 1 ? upper : kFalseLit;
  }
  Atom at_most(Int value) const { return ~at_least(value + 1); }

  // An open atom that brings an open variable nearer to the value.
  Atom toward(const Engine& e, Int value) const {
    if (value <= min(e)) return at_most(min(e));
    if (value >= max(e)) return at_least(max(e));
    const Lit equal = e.find_equals(view, value);
    return equal != kNoLit && e.value(equal) == cdcl::kUnset ? equal : at_least(value);
  }
};

}  // namespace ariane::lcg
