// Which decision to take next: by activity, by the stages that the user asks for, or by advice.
#pragma once

#include "common/random.hpp"
#include "fd/search/orders.hpp"
#include "lcg/target.hpp"

namespace ariane::lcg {

struct Stage {
  std::vector<Target> targets;
  fd::Select select;
  fd::Value value;
};

// Another source of decisions, such as a linear relaxation.
class Advisor {
 public:
  enum class Review : uint8_t { kQuiet, kAgain, kConflict };

  virtual ~Advisor() = default;
  // At each fixpoint of the search, the root included. It may infer, fail or go back; after kAgain
  // the search propagates, may pause, and asks again. `leads` says that the advisor will make the
  // next decision.
  virtual Review review(Engine& e, bool leads) = 0;
  // The engine holds a solution, or most of one.
  virtual void found(Engine& e) = 0;
  // At a fixpoint: an open atom, or nothing to leave the choice to activity.
  virtual std::optional<Atom> decide(Engine& e) = 0;
};

enum class Choice : uint8_t { kActivity, kStages, kAdvice };
// kGuided follows the best solution, or the hints, or else the longest assignment so far.
enum class Phases : uint8_t { kSaved, kGuided, kRandom };

// How to search from one restart to the next.
struct Style {
  Choice choice = Choice::kActivity;
  Phases phases = Phases::kGuided;
  double luby_unit = 100;  // in conflicts; with 0, restarts go by glue
};

class Brancher {
 public:
  // With a seed other than 0, ties and first values are left to chance.
  Brancher(Engine& engine, uint64_t seed) : e_(engine), random_(seed), shuffled_(seed != 0) {}

  // At the root, once the model is loaded.
  void shuffle();
  void set_stages(std::vector<Stage> stages);
  // The value to try first, until phase saving or a solution replaces it.
  void set_phase(Target x, bool upwards);
  void guide(Target x, Int value);
  // Makes the current assignment the target phases.
  void follow_assignment();

  // Called at a conflict. Until a hint or a solution guides the search, the target phases are the
  // longest conflict-free assignment (Biere and Fleury, 2020). Each restart shortens the length to
  // beat.
  void remember_progress();
  void restarted() { longest_ -= longest_ / 16; }

  // Called at a fixpoint. Returns nothing once all variables are fixed.
  std::optional<Atom> decide(const Style& style);

  Advisor* advisor = nullptr;

 private:
  struct Preference {
    std::optional<Int> guide;
    bool upwards = false;
    uint32_t conflicts = 0;  // when it was last decided on, plus one
  };

  std::optional<Atom> by_activity(Phases phases);
  std::optional<Atom> by_stages(Phases phases);
  const Target& select(std::span<const Target> open, fd::Select how);
  Atom choose(const Target& x, fd::Value how);
  Atom on_boolean(cdcl::Var var, Phases phases);
  Atom on_integer(uint32_t x, Phases phases);
  std::optional<Int> guide_of(const Target& x) const;
  void grow();

  Engine& e_;
  Random random_;
  const bool shuffled_;
  std::vector<Stage> stages_;
  Int stage_ = 0, first_ = 0;  // every variable before this position is fixed
  size_t longest_ = 0;
  bool has_guide_ = false;
  std::vector<Preference> integers_;
  std::vector<cdcl::Value> guides_;  // by Boolean variable
};

}  // namespace ariane::lcg
