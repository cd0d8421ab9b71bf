// Time-tabling: no task may run where the compulsory parts of the others leave it no room. A reason
// names the tasks that cover one point in time, or as short a span as will do (Schutt, Feydy,
// Stuckey and Wallace, "Explaining the cumulative propagator", 2011).
#include "lcg/propagators/tasks.hpp"

namespace ariane::lcg {
namespace {

class Timetable final : public Propagator {
 public:
  Timetable(Engine& e, const Uses& uses, View capacity)
      : uses_{uses, mirrored(uses)}, capacity_(capacity), parts_(uses.size()) {
    for (const Use& use : uses) {
      subscribe(e, use, *this);
      if (!e.fixed(use.demand)) e.on_min(use.demand, *this);
    }
    if (!e.fixed(capacity)) e.on_max(capacity, *this);
  }

  bool propagate(Engine& e) override {
    if (e.tick(1 + 2 * parts_.size())) return true;
    limit_ = e.max(capacity_);
    if (!build_profile(e)) return false;
    if (peak_ == 0) return true;
    if (!limit_demands(e) || !push_starts(e, 0)) return false;
    mirror_profile();
    return push_starts(e, 1);
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    const Push& push = pushes_[inference.data];
    const Use& use = uses_[push.side][push.use];
    const Int last = std::max(inference.fact.bound + use.start.offset - 1, push.blocked_from);
    const Int first = std::min(last, push.reach - 1);
    add_presence(use, reason);
    explain_push(e, push.side, push.use, first, last, inference.when, reason);
  }

 private:
  // The load from `time` until the next step.
  struct Step {
    Int time, load;
  };
  // What a task has put in the profile.
  struct Part {
    Int from, to, load;
  };
  struct Push {
    uint32_t use, side;
    Int blocked_from, reach;  // `reach` is the task's earliest end
  };
  static constexpr size_t kNobody = ~size_t{0};

  bool build_profile(Engine& e) {
    rises_.clear(), falls_.clear();
    for (size_t i = 0; i < parts_.size(); ++i) {
      const Use& use = uses_[0][i];
      Part& part = parts_[i] = {e.max(use.start), e.min(use.end), 0};
      if (part.from >= part.to || !e.is_true(use.present) || e.min(use.demand) <= 0) continue;
      part.load = e.min(use.demand);
      rises_.push_back({part.from, part.load}), falls_.push_back({part.to, part.load});
    }
    e.tick(6 * rises_.size());
    std::ranges::sort(rises_, {}, &Step::time), std::ranges::sort(falls_, {}, &Step::time);
    profile_.assign(1, {-fd::kInfinity, 0});
    Int load = 0, peak_time = 0;
    peak_ = 0;
    for (auto rise = rises_.begin(), fall = falls_.begin(); fall != falls_.end();) {
      const Int time = rise == rises_.end() ? fall->time : std::min(rise->time, fall->time);
      for (; fall != falls_.end() && fall->time == time; ++fall) load -= fall->load;
      for (; rise != rises_.end() && rise->time == time; ++rise) {
        if (rise->load > limit_ - load) return overload(e, time, fall->time);
        load += rise->load;
      }
      if (load > peak_) peak_ = load, peak_time = time;
      profile_.push_back({time, load});
    }
    profile_.push_back({fd::kInfinity, 0});
    if (peak_ <= e.min(capacity_)) return true;
    reason_.clear();
    explain_load(e, 0, kNobody, peak_time, peak_time, peak_ - 1, e.now(), reason_);
    return e.post(at_least(capacity_, peak_), reason_);
  }

  // The middle of the span makes a reason that holds more often than either end does.
  bool overload(Engine& e, Int from, Int to) {
    const Int time = to > from ? from + Int(fd::distance(from, to - 1) / 2) : from;
    reason_.clear();
    explain_load(e, 0, kNobody, time, time, limit_, e.now(), reason_);
    add_bound(e, -capacity_, -limit_, reason_);
    return e.fail(reason_);
  }

  void mirror_profile() {
    std::ranges::reverse(profile_);
    for (size_t i = 0; i < profile_.size(); ++i) {
      profile_[i] = {-profile_[i].time, i + 1 < profile_.size() ? profile_[i + 1].load : 0};
    }
    for (Part& part : parts_) part = {-part.to, -part.from, part.load};
  }

  const Step* step_at(Int time) const {
    return &*std::ranges::upper_bound(profile_, time, {}, &Step::time) - 1;
  }

  bool limit_demands(Engine& e) {
    for (size_t i = 0; i < parts_.size(); ++i) {
      const Use& use = uses_[0][i];
      const Part& part = parts_[i];
      if (part.from >= part.to || e.fixed(use.demand) || !e.is_true(use.present)) continue;
      if (e.max(use.demand) <= limit_ - peak_) continue;
      const Step* highest = step_at(part.from);
      for (const Step* step = highest; step->time < part.to; ++step) {
        if (step->load > highest->load) highest = step;
      }
      const Int others = highest->load - part.load, time = std::max(highest->time, part.from);
      if (e.max(use.demand) <= limit_ - others) continue;
      reason_.clear();
      explain_load(e, 0, i, time, time, others - 1, e.now(), reason_);
      explain_cover(e, use, time, time, reason_);
      add_bound(e, -capacity_, -limit_, reason_);
      if (!e.post(at_most(use.demand, limit_ - others), reason_)) return false;
    }
    return true;
  }

  bool push_starts(Engine& e, uint32_t side) {
    const Int first_time = profile_[1].time, last_time = profile_.end()[-2].time;
    for (uint32_t i = 0; i < parts_.size(); ++i) {
      const Use& use = uses_[side][i];
      const Int room = limit_ - std::max<Int>(e.min(use.demand), 0), size = e.min(use.size);
      if (room >= peak_ || room < 0 || size <= 0) continue;
      const Part& part = parts_[i];
      const Int earliest = e.min(use.start);
      if (part.load > 0 && earliest >= part.from) continue;
      if (earliest >= last_time || e.min(use.end) <= first_time) continue;
      if (e.is_false(use.present)) continue;
      const bool present = e.is_true(use.present);
      // From its own part on, a task is in the profile already.
      const Int stop = part.load > 0 ? part.from : fd::kInfinity;
      Int reach = e.min(use.end);
      const Step* first = step_at(present ? earliest : part.from);
      const Step* step = first;
      for (; step->time < std::min(reach, stop); ++step) {
        if (step->load <= room) continue;
        if (!present) {
          if (!exclude(e, side, i, *step)) return false;
          break;
        }
        const Atom delayed = at_least(use.start, step[1].time);
        if (e.is_true(delayed)) continue;
        pushes_.resize(size_t(pushed_));
        pushes_.push_back({i, side, step->time, reach});
        e.set(pushed_, pushed_ + 1);
        if (!e.post_lazily(delayed, *this, pushes_.size() - 1)) return false;
        reach = e.min(use.end);
      }
      if (e.tick(3 + uint64_t(step - first) / 2)) return true;
    }
    return true;
  }

  // The task would meet this step wherever it started.
  bool exclude(Engine& e, uint32_t side, size_t i, Step step) {
    const Use& use = uses_[side][i];
    const Int last = std::max(parts_[i].from, step.time);
    reason_.clear();
    add_bound(e, -use.start, -last, reason_);
    explain_push(e, side, i, std::min(last, e.min(use.end) - 1), last, e.now(), reason_);
    return e.post(negated(use.present), reason_);
  }

  // Why the task, if present, starts after `last`.
  void explain_push(const Engine& e, uint32_t side, size_t i, Int first, Int last, Moment when,
                    Atoms& reason) {
    const Use& use = uses_[side][i];
    const Int demand = e.min_at(use.demand, when), limit = e.max_at(capacity_, when);
    const Wide load = explain_load(e, side, i, first, last, limit - demand, when, reason);
    add_bound(e, use.end, first + 1, reason);
    if (first < last) add_bound(e, use.size, 1, reason);
    add_bound(e, use.demand, demand, reason);
    add_bound(e, -capacity_, -fd::narrow(load + demand - 1), reason);
  }

  static void explain_cover(const Engine& e, const Use& use, Int first, Int last, Atoms& reason) {
    add_presence(use, reason);
    add_bound(e, -use.start, -first, reason);
    add_bound(e, use.end, last + 1, reason);
  }

  // Cites tasks that cover the span with more than `room`, and returns their load. They are in
  // order of falling demand, so few are taken; those that cover it at the root come first.
  Wide explain_load(const Engine& e, uint32_t side, size_t except, Int first, Int last, Int room,
                    Moment when, Atoms& reason) {
    Wide load = 0;
    const auto take = [&](const Use& use) {
      const Int demand = e.min_at(use.demand, when);
      if (load > room || demand <= 0) return;
      load += demand;
      explain_cover(e, use, first, last, reason);
      add_bound(e, use.demand, demand, reason);
    };
    covering_.clear();
    for (size_t i = 0; i < parts_.size(); ++i) {
      const Use& use = uses_[side][i];
      if (e.max(use.start) > first || e.min(use.end) <= last || i == except) continue;
      const Atom begun = at_most(use.start, first), unfinished = at_least(use.end, last + 1);
      if (!e.was_true(begun, when) || !e.was_true(unfinished, when)) continue;
      if (!e.was_true(use.present, when)) continue;
      const bool is_free = e.root_max(use.start) <= first && e.root_min(use.end) > last;
      if (is_free) {
        take(use);
      } else {
        covering_.push_back(&use);
      }
    }
    for (const Use* use : covering_) take(*use);
    return load;
  }

  const Uses uses_[2];
  const View capacity_;
  Int limit_ = 0, peak_ = 0;
  std::vector<Part> parts_;
  std::vector<Step> rises_, falls_, profile_;
  std::vector<Push> pushes_;
  Int pushed_ = 0;  // how many of `pushes_` are on the trail
  std::vector<const Use*> covering_;
  Atoms reason_;
};

}  // namespace

void add_timetable(Engine& e, const Uses& uses, View capacity) {
  e.add<Timetable>(Priority::kCheap, uses, capacity);
}

}  // namespace ariane::lcg
