#include "schedule/list_scheduler.hpp"

#include <tuple>
#include <utility>

namespace ariane::schedule {

namespace {

Int length(const Mode& mode) {
  Int end = 0;
  for (const Use& use : mode.uses) end = std::max(end, use.offset + use.duration);
  return end;
}

}  // namespace

ListScheduler::ListScheduler(const Project& project, Search& search)
    : project_(project),
      search_(search),
      profiles_(project.resources.size()),
      queues_(project.resources.size()) {
  for (auto& profile : profiles_) profile = {{-kFar, 0}, {kFar, 0}};
  for (const Activity& activity : project.activities) {
    const Mode& mode = activity.modes[0];
    const auto is_queued = [&](const Use& use) { return project.resources[use.resource].rows > 0; };
    pinned_.push_back(activity.modes.size() == 1 && mode.release == mode.deadline &&
                      !mode.uses.empty() && std::ranges::none_of(mode.uses, is_queued));
    if (!pinned_.back()) continue;
    for (const Use& use : mode.uses) place(use, mode.release + use.offset);
  }
  first_profiles_ = profiles_;
  for (const Resource& resource : project.resources) {
    longest_setups_.push_back(resource.setup.empty() ? 0 : std::ranges::max(resource.setup));
  }
}

bool ListScheduler::run(const Order& order, Plan& plan, std::optional<Int> duration_weight) {
  profiles_ = first_profiles_;
  for (auto& queue : queues_) queue.clear();
  plan.starts.resize(project_.size());
  steps_ = 2 * profiles_.size();
  for (const Number a : order) {
    const Activity& activity = project_.activities[a];
    Int from = -kFar;
    for (const Number number : activity.in) {
      const Arc& arc = project_.arcs[number];
      const Number earlier = std::min(arc.from, arc.to);
      from = std::max(from, plan.starts[arc.from] + arc.lags[plan.modes[earlier]]);
    }
    if (pinned_[a]) {
      plan.starts[a] = std::max(from, activity.modes[0].release);
      continue;
    }
    if (duration_weight) plan.modes[a] = best_mode(activity, from, *duration_weight);
    const Mode& mode = activity.modes[plan.modes[a]];
    plan.starts[a] = earliest(mode, from);
    for (const Use& use : mode.uses) place(use, plan.starts[a] + use.offset);
    steps_ += 4 + 2 * activity.in.size() + 24 * mode.uses.size();
    if (steps_ > 4096 && search_.tick(std::exchange(steps_, 0) / 6)) return false;
  }
  return !search_.tick(1 + steps_ / 6);
}

Number ListScheduler::best_mode(const Activity& activity, Int from, Int duration_weight) {
  std::tuple<Int, double, Int, Number> best{kFar, 0, 0, 0};
  for (Number m = 0; m < activity.modes.size(); ++m) {
    const Mode& mode = activity.modes[m];
    const Int start = earliest(mode, from), late = std::max<Int>(start - mode.deadline, 0);
    best = std::min(best, {late, mode.cost, start + (1 + duration_weight) * length(mode), m});
  }
  return std::get<3>(best);
}

Int ListScheduler::earliest(const Mode& mode, Int from) {
  Int start = std::max(from, mode.release);
  const size_t uses = mode.uses.size();
  for (size_t i = 0, content = 0; content < uses; i = i + 1 == uses ? 0 : i + 1) {
    const Use& use = mode.uses[i];
    const Int possible = earliest(use, start + use.offset) - use.offset;
    content = possible == start ? content + 1 : 1;
    start = possible;
  }
  return start;
}

Int ListScheduler::earliest(const Use& use, Int from) {
  const Resource& resource = project_.resources[use.resource];
  steps_ += 8;
  if (resource.rows > 0) {
    const auto& queue = queues_[use.resource];
    for (auto visit = queue.rbegin(); visit != queue.rend(); ++visit, ++steps_) {
      if (visit->end + longest_setups_[use.resource] <= from) break;
      from = std::max(from, visit->end + resource.gap(visit->row, use.row));
    }
    return from;
  }
  const auto& profile = profiles_[use.resource];
  const Int room = resource.capacity - use.demand;
  const auto first = std::ranges::upper_bound(profile, from, {}, &Step::time) - 1;
  auto step = first;
  for (; step->time < from + use.duration; ++step) {
    if (step->load > room) from = step[1].time;
  }
  steps_ += uint64_t(step - first);
  return from;
}

void ListScheduler::place(const Use& use, Int start) {
  const Int end = start + use.duration;
  if (project_.resources[use.resource].rows > 0) {
    return queues_[use.resource].push_back({end, use.row});
  }
  auto& profile = profiles_[use.resource];
  auto step = std::ranges::lower_bound(profile, start, {}, &Step::time);
  if (step->time > start) step = profile.insert(step, {start, step[-1].load});
  const auto first = step - profile.begin();
  for (; step->time < end; ++step) step->load += use.demand;
  if (step->time > end) {
    profile.insert(step, {end, step[-1].load - use.demand});
  } else if (step->load == step[-1].load) {
    profile.erase(step);
  }
  step = profile.begin() + first;
  if (step->load == step[-1].load) profile.erase(step);
  steps_ += (profile.size() - size_t(first)) / 8;
}

Project mirror_image(const Project& project) {
  Project image = project;
  for (Arc& arc : image.arcs) std::swap(arc.from, arc.to);
  for (Activity& activity : image.activities) {
    std::swap(activity.in, activity.out);
    for (Mode& mode : activity.modes) {
      mode.release = length(mode), mode.deadline = kFar;
      for (Use& use : mode.uses) use.offset = -use.offset - use.duration;
    }
  }
  for (Resource& resource : image.resources) {
    for (size_t i = 0; i < resource.rows && !resource.setup.empty(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        std::swap(resource.setup[i * resource.rows + j], resource.setup[j * resource.rows + i]);
      }
    }
  }
  return image;
}

}  // namespace ariane::schedule
