#include "lcg/loader.hpp"

#include <stdexcept>

namespace ariane::lcg {

std::map<std::string, Encoding>& Encoding::all() {
  static std::map<std::string, Encoding> encodings;
  return encodings;
}

bool Loader::load(std::span<const Bounds> bounds, const flat::Constraints* extra) {
  struct Job {
    const flat::Constraint* constraint;
    const Encoding* encoding;
  };
  std::vector<Job> jobs;
  for (const flat::Constraints* constraints : {&model.constraints, extra}) {
    if (!constraints) continue;
    std::vector<const Encoding*> encodings;
    for (const std::string& kind : constraints->kinds) {
      const auto known = Encoding::all().find(kind);
      if (known == Encoding::all().end()) throw std::invalid_argument("no encoding for " + kind);
      encodings.push_back(&known->second);
    }
    for (const flat::Constraint& c : *constraints) jobs.push_back({&c, encodings[c.kind]});
  }
  // Drops the jobs that `finish` is done with.
  const auto pass = [&](auto finish) {
    std::erase_if(jobs, [&](const Job& job) {
      return engine.refuted() || engine.tick(4) || finish(*job.constraint, *job.encoding);
    });
  };
  declare(bounds);
  pass([&](const flat::Constraint& c, const Encoding&) { return absorb(c); });
  pass([&](const flat::Constraint& c, const Encoding&) { return bind(c); });
  for (Phase phase : {Phase::kPlain, Phase::kGlobal}) {
    pass([&](const flat::Constraint& c, const Encoding& encoding) {
      if (encoding.phase == phase) encoding.post(*this, c);
      return encoding.phase == phase;
    });
    while (!deferred_.empty() && !engine.refuted() && !engine.must_stop()) {
      const std::function<void()> job = std::move(deferred_.back());
      deferred_.pop_back();
      job();
    }
    if (engine.must_stop() || engine.propagate() == Engine::Outcome::kStopped) return false;
  }
  return true;
}

View Loader::view(Handle x) {
  const View place = root_of(x);
  Class& root = classes_[place.variable()];
  if (root.low == root.high) return engine.constant(place.outer(root.low));
  if (root.view.literal == kNoSide) {
    if (root.is_binary() && root.upper == kNoLit) root.upper = engine.boolean();
    root.view =
        root.is_binary() ? engine.as_view(root.upper) + root.low : engine.integer(domain_of(root));
  }
  return (place.negated() ? -root.view : root.view) + place.offset;
}

std::optional<View> Loader::find_view(Handle x) const {
  const View place = find_root(x), view = classes_[place.variable()].view;
  if (view.literal == kNoSide) return std::nullopt;
  return (place.negated() ? -view : view) + place.offset;
}

Lit Loader::literal(Handle x) {
  const View place = root_of(x);
  Class& root = classes_[place.variable()];
  if (root.low == root.high) return place.outer(root.low) > 0 ? kTrueLit : kFalseLit;
  if (!root.is_binary()) return engine.literal(at_least(view(x), 1));
  if (root.upper == kNoLit) root.upper = engine.boolean();
  return root.upper ^ Lit(place.negated());
}

Target Loader::target(Handle x) {
  const View place = root_of(x);
  const Class& root = classes_[place.variable()];
  if (!root.is_binary()) return {view(x)};
  return {{0, std::min(place.outer(root.low), place.outer(root.high))}, literal(x)};
}

Lit Loader::find_literal(Handle x) const {
  const View place = find_root(x);
  const Lit upper = classes_[place.variable()].upper;
  return upper == kNoLit ? kNoLit : upper ^ Lit(place.negated());
}

// The handle becomes another name for the literal, unless it has a literal already.
void Loader::bind(Handle x, Lit lit) {
  const View place = root_of(x);
  Class& root = classes_[place.variable()];
  if (root.is_binary() && root.upper == kNoLit)
    root.upper = lit ^ Lit(place.negated());
  else
    equivalent(literal(x), lit);
}

Bounds Loader::bounds(Handle x) const {
  const View place = find_root(x);
  const Class& root = classes_[place.variable()];
  Int low = root.low, high = root.high;
  if (root.upper != kNoLit)
    low += engine.is_true(root.upper), high -= engine.is_false(root.upper);
  else if (root.view.literal != kNoSide)
    low = engine.min(root.view), high = engine.max(root.view);
  if (place.negated()) std::swap(low, high);
  return {place.outer(low), place.outer(high)};
}

Views Loader::views(flat::Numbers xs) {
  Views result;
  result.reserve(xs.size());
  for (Int x : xs) result.push_back(view(Handle(x)));
  engine.tick(xs.size());
  return result;
}

std::vector<Lit> Loader::literals(flat::Numbers xs) {
  std::vector<Lit> result;
  result.reserve(xs.size() + 1);
  for (Int x : xs) result.push_back(literal(Handle(x)));
  return result;
}

std::vector<Term> Loader::terms(flat::Numbers pairs) {
  std::vector<Term> result;
  result.reserve(pairs.size() / 2);
  for (size_t i = 0; i < pairs.size(); i += 2)
    result.push_back({pairs[i], view(Handle(pairs[i + 1]))});
  return result;
}

Task Loader::task(Int interval) {
  const flat::Interval& given = model.intervals.at(size_t(interval));
  Task task{view(given.start), view(given.size), {}, literal(given.presence)};
  if (given.end != flat::kNoHandle) {
    task.end = view(given.end);
  } else if (engine.fixed(task.size) && task.start.can_shift(engine.min(task.size))) {
    task.end = task.start + engine.min(task.size);
  } else if (const auto known = ends_.find(interval); known != ends_.end()) {
    task.end = known->second;
  } else {
    const Wide low = Wide{engine.min(task.start)} + engine.min(task.size);
    const Wide high = Wide{engine.max(task.start)} + engine.max(task.size);
    if (low < -fd::kLargest || high > fd::kLargest)
      throw std::overflow_error("a task ends too late");
    ends_[interval] = task.end = engine.integer({{Int(low), Int(high)}});
    linear({{1, task.start}, {1, task.size}, {-1, task.end}}, flat::Relation::kEqual, 0);
  }
  return task;
}

std::vector<Task> Loader::tasks(flat::Numbers intervals) {
  std::vector<Task> result;
  for (Int interval : intervals) result.push_back(task(interval));
  return result;
}

}  // namespace ariane::lcg
