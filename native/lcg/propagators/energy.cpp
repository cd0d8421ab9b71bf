// Time-table edge finding: a window must hold the tasks that lie inside it, and the compulsory
// parts of the rest (Vilím, 2011; Schutt, Feydy and Stuckey, 2013). It takes quadratic time.
#include "lcg/propagators/tasks.hpp"

namespace ariane::lcg {
namespace {

class TimetableEdgeFinding final : public Propagator {
 public:
  TimetableEdgeFinding(Engine& e, const Uses& uses, View capacity)
      : uses_{uses, mirrored(uses)}, capacity_(capacity) {
    for (const Use& use : uses) {
      subscribe(e, use, *this);
      if (!e.fixed(use.demand)) e.on_min(use.demand, *this);
    }
    if (!e.fixed(capacity)) e.on_max(capacity, *this);
  }

  bool propagate(Engine& e) override {
    if (!backoff_.is_due(e)) return true;
    limit_ = e.max(capacity_);
    const bool consistent = run(e, uses_[0]) && run(e, uses_[1]);
    backoff_.record(!consistent);
    return consistent;
  }

 private:
  // A present task as it stood when the run began, at its smallest.
  struct Slot {
    Int earliest, latest, size, demand;  // earliest and latest are starts
    Int compulsory_before;               // the energy of all compulsory parts before `earliest`
    const Use* use;

    Int earliest_end() const { return earliest + size; }
    Int compulsory_until(Int time) const {
      return std::max<Int>(0, std::min(earliest_end(), time) - latest);
    }
    Int overlap(Int from, Int to) const {
      return std::max<Int>(0, std::min({size, to - from, earliest_end() - from, to - latest}));
    }
  };

  Int compulsory_energy_until(Int time) const {
    Int energy = 0;
    for (const Slot& slot : compulsory_) energy += slot.demand * slot.compulsory_until(time);
    return energy;
  }

  bool run(Engine& e, const Uses& uses) {
    slots_.clear(), compulsory_.clear(), deadlines_.clear();
    for (const Use& use : uses) {
      const Slot slot{
          e.min(use.start), e.max(use.start), e.min(use.size), e.min(use.demand), 0, &use};
      if (slot.size <= 0 || slot.demand <= 0 || !e.is_true(use.present)) continue;
      if (slot.latest < slot.earliest_end()) compulsory_.push_back(slot);
      if (slot.latest == slot.earliest) continue;
      slots_.push_back(slot), deadlines_.push_back(slot.latest + slot.size);
    }
    std::ranges::stable_sort(slots_, std::greater{}, &Slot::earliest);
    std::ranges::sort(deadlines_);
    deadlines_.erase(std::unique(deadlines_.begin(), deadlines_.end()), deadlines_.end());
    if (e.tick(2 * uses.size() + slots_.size() * (8 + compulsory_.size() / 4))) return true;
    for (Slot& slot : slots_) slot.compulsory_before = compulsory_energy_until(slot.earliest);
    for (const Int to : deadlines_) {
      if (e.tick(slots_.size() / 2)) return true;
      if (!check_windows(e, to)) return false;
    }
    return true;
  }

  bool check_windows(Engine& e, Int to) {
    Int energy = compulsory_energy_until(to), most_extra = 0;
    const Slot* greediest = nullptr;  // the task that adds most energy if it starts at its earliest
    for (const Slot& slot : slots_) {
      if (slot.earliest >= to) continue;
      const Int from = slot.earliest, least = std::clamp<Int>(to - slot.latest, 0, slot.size);
      energy += slot.demand * (least - slot.compulsory_until(to));
      const Int extra = slot.demand * (std::min(slot.size, to - from) - least);
      if (extra > most_extra) most_extra = extra, greediest = &slot;
      const Int spare = limit_ * (to - from) - (energy - slot.compulsory_before);
      if (spare < 0) {
        explain_energy(e, from, to, nullptr, limit_ * (to - from) + 1);
        return e.fail(reason_);
      }
      if (most_extra <= spare) continue;
      const Int fits = greediest->overlap(from, to) + spare / greediest->demand;
      if (!delay(e, *greediest, from, to, fits)) return false;
    }
    return true;
  }

  // No more than `fits` of the task can lie in the window.
  bool delay(Engine& e, const Slot& slot, Int from, Int to, Int fits) {
    const Use& use = *slot.use;
    if (e.min(use.start) >= to - fits) return true;
    explain_energy(e, from, to, &use, limit_ * (to - from) + 1 - (fits + 1) * slot.demand);
    explain_overlap(e, slot, from, fits + 1);
    return e.post(at_least(use.start, to - fits), reason_);
  }

  void explain_overlap(const Engine& e, const Slot& slot, Int from, Int overlap) {
    add_presence(*slot.use, reason_);
    add_bound(e, slot.use->start, from + overlap - slot.size, reason_);
    add_bound(e, slot.use->size, slot.size, reason_);
    add_bound(e, slot.use->demand, slot.demand, reason_);
  }

  // Explains why the window holds the `needed` energy. Any surplus weakens the reason.
  void explain_energy(Engine& e, Int from, Int to, const Use* except, Int needed) {
    inside_.clear();
    Int slack = -needed;
    const auto gather = [&](const Slot& slot) {
      if (slot.use == except || slot.overlap(from, to) == 0) return;
      inside_.push_back(&slot), slack += slot.demand * slot.overlap(from, to);
    };
    for (const Slot& slot : slots_) gather(slot);
    for (const Slot& slot : compulsory_) {
      if (slot.earliest == slot.latest) gather(slot);
    }
    e.tick(2 * (slots_.size() + compulsory_.size()));
    reason_.clear();
    add_bound(e, -capacity_, -limit_, reason_);
    std::erase_if(inside_, [&](const Slot* slot) {
      const Int energy = slot->demand * slot->overlap(from, to);
      return energy <= slack && (slack -= energy, true);
    });
    for (const Slot* slot : inside_) {
      const Int overlap = slot->overlap(from, to) - slack / slot->demand;
      slack %= slot->demand;
      explain_overlap(e, *slot, from, overlap);
      add_bound(e, -slot->use->start, overlap - to, reason_);
    }
  }

  const Uses uses_[2];
  const View capacity_;
  Int limit_ = 0;
  std::vector<Slot> slots_, compulsory_;  // the first leaves out fixed tasks
  std::vector<Int> deadlines_;
  std::vector<const Slot*> inside_;
  Atoms reason_;
  Backoff backoff_;
};

}  // namespace

void add_timetable_edge_finding(Engine& e, const Uses& uses, View capacity) {
  constexpr size_t kMostTasks = 300;
  Wide first = fd::kInfinity, last = -fd::kInfinity, height = e.max(capacity);
  for (const Use& use : uses) {
    first = std::min<Wide>(first, e.min(use.start));
    last = std::max(last, Wide{e.max(use.start)} + std::max<Int>(e.max(use.size), 0));
    height += std::max<Int>(e.max(use.demand), 0);
  }
  if (uses.size() > kMostTasks || fd::times(last - first + 1, height + 1) > kMostWork) return;
  e.add<TimetableEdgeFinding>(Priority::kCostly, uses, capacity);
}

}  // namespace ariane::lcg
