// A propagator of the learning engine gives a reason for all that it infers: atoms that are true at
// the time, and that imply the inference under its constraint. Weaker atoms give more general
// nogoods.
#pragma once

#include "lcg/atom.hpp"

namespace ariane::lcg {

class Engine;

// A point on the trail.
struct Moment {
  uint32_t literals, events;
};

// What Engine::post_lazily was given, when conflict analysis comes to need its reason.
struct Inference {
  Atom fact;  // a bound may be weaker than the one posted
  uint64_t data;
  Moment when;
};

// Clauses, precedences and sums come before all of these.
enum class Priority : uint8_t { kCheap, kMedium, kCostly, kLast };

class Propagator {
 public:
  virtual ~Propagator() = default;

  // Returns false just when a call of `post` or `fail` did. It must fail if all its variables are
  // fixed and break its constraint. Its own inferences wake it again, so it need not loop. Its
  // arguments may be fixed, or be views of one variable.
  virtual bool propagate(Engine& e) = 0;

  // A subscription with a tag has fired; says whether to be queued. It must not post anything.
  // It is never called during `propagate`.
  virtual bool notify(Engine&, int32_t /*tag*/) { return true; }
  // It was queued or running when the search went back: forget what `notify` has gathered.
  virtual void cancel() {}

  // Appends the reason of a lazy inference, reading the past by Engine::min_at and was_true.
  virtual void explain(const Engine&, const Inference&, Atoms& /*reason*/) {}

 private:
  friend class Engine;
  Priority priority_ = Priority::kCheap;
  bool queued_ = false;
};

}  // namespace ariane::lcg
