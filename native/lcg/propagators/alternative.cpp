// A task that runs as exactly one of its options, and so lies within the bounds of those left.
#include "lcg/propagators/tasks.hpp"

namespace ariane::lcg {
namespace {

struct Alternative {
  View value;
  Lit chosen;
};

// If the task is present, x is no less than the least of the options that may still be chosen.
class LeastAlternative final : public Propagator {
 public:
  LeastAlternative(Engine& e, View x, Lit present, std::vector<Alternative> options)
      : x_(x), present_(present), options_(std::move(options)) {
    if (!e.is_true(present)) e.on_true(present, *this);
    for (const auto& [value, chosen] : options_) {
      if (!e.fixed(value)) e.on_min(value, *this);
      e.on_true(negated(chosen), *this);
    }
  }

  bool propagate(Engine& e) override {
    if (!e.is_true(present_)) return true;
    e.tick(options_.size());
    Int least = fd::kInfinity;
    for (const auto& [value, chosen] : options_) {
      if (!e.is_false(chosen)) least = std::min(least, e.min(value));
    }
    return least == fd::kInfinity || e.post_lazily(at_least(x_, least), *this, 0);
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    const Int least = inference.fact.bound + x_.offset;
    reason.push_back(present_);
    for (const auto& [value, chosen] : options_) {
      if (e.root_min(value) >= least) continue;
      const bool is_out = e.was_true(negated(chosen), inference.when);
      reason.push_back(is_out ? negated(chosen) : at_least(value, least));
    }
  }

 private:
  const View x_;
  const Lit present_;
  const std::vector<Alternative> options_;
};

void keep_with_options(Engine& e, const Task& task, const Tasks& options, View Task::* part) {
  const View x = task.*part;
  for (const Task& option : options) {
    if (option.*part == x) continue;
    e.precedence(x, 0, option.*part, option.present);
    e.precedence(option.*part, 0, x, option.present);
  }
  // An option that shares the task's start has no bounds of its own, other than its size.
  const auto is_shared = [&](const Task& option) { return option.start == task.start; };
  if (options.size() < 2 || e.fixed(x)) return;
  if (part != &Task::size && std::ranges::any_of(options, is_shared)) return;
  std::vector<Alternative> lower, upper;
  for (const Task& option : options) {
    lower.push_back({option.*part, option.present});
    upper.push_back({-(option.*part), option.present});
  }
  e.add<LeastAlternative>(Priority::kCheap, x, task.present, std::move(lower));
  e.add<LeastAlternative>(Priority::kCheap, -x, task.present, std::move(upper));
}

const Encoding alternative_encoding(
    "alternative",
    [](Loader& l, const flat::Constraint& c) {
      Engine& e = l.engine;
      const Task task = l.task(c.number(0));
      Tasks options = l.tasks(c.numbers(1));
      std::erase_if(options, [&](const Task& option) { return e.is_false(option.present); });
      std::vector<Lit> choices{negated(task.present)};
      for (const Task& option : options) choices.push_back(option.present);
      l.exactly_one(choices);
      for (const auto part : {&Task::start, &Task::size, &Task::end})
        keep_with_options(e, task, options, part);
    },
    Phase::kPlain);

}  // namespace
}  // namespace ariane::lcg
