// What the store asks of a constraint.
#pragma once

#include "fd/view.hpp"

namespace ariane::fd {

class Store;
struct Block;

// A place in the store's PropagationQueue.
struct Slot {
  Block* block = nullptr;
  uint64_t bit = 0;
};

enum class Verdict : uint8_t {
  kFailed,
  kUnsure,    // it must run again if it changed anything
  kFixpoint,  // running it again would change nothing
  kEntailed,  // it holds whatever values are chosen, so the store retires it until an undo
};

// For a propagator that makes no claim about its fixpoint.
constexpr Verdict unless_failed(bool consistent) {
  return consistent ? Verdict::kUnsure : Verdict::kFailed;
}

constexpr Verdict entailed_if(bool consistent) {
  return consistent ? Verdict::kEntailed : Verdict::kFailed;
}

// Cheaper propagators reach their common fixpoint before a more expensive one runs.
enum class Cost : uint8_t { kConstant, kLinear, kHeavy };

enum Event : uint8_t { kMin = 1, kMax = 2, kBounds = 3, kDomain = 4, kFixed = 8 };

// x ≤ y + gap.
struct Precedence {
  View x, y;
  Wide gap;
};

// A constructor subscribes, by Store::watch and Store::advise, and changes no domain. Every
// propagator must refuse a full assignment that breaks its constraint.
class Propagator {
 public:
  explicit Propagator(Cost cost) : cost(cost) {}
  virtual ~Propagator() = default;

  // Runs once when posted, then after each watched event.
  virtual Verdict propagate(Store&) { return Verdict::kFixpoint; }

  // Runs, ahead of the queue, for each advised view that becomes fixed. False means failure.
  virtual bool on_fixed(Store&, uint32_t /*tag*/) { return true; }

  // Two variables, one at least of them ours, were unified. This runs outside propagation, so it
  // may post a simpler constraint, and then returns true to be retired.
  virtual bool on_alias(Store&) { return false; }

  // Adds precedences that follow from the constraint, given the present domains, and along which it
  // passes bounds on.
  virtual void precedences(const Store&, std::vector<Precedence>&) const {}

  const Cost cost;
  uint32_t id = 0;
  int32_t origin = -1;  // Store::origin when it was posted

 private:
  friend class Store;
  uint32_t scope_begin_ = 0, scope_end_ = 0;
  bool retired_ = false;
  Slot slot_;
};

}  // namespace ariane::fd
