// The cumulative constraint: time-tabling, time-table edge finding, and order literals for tasks
// too large to overlap.
#include "lcg/propagators/tasks.hpp"

namespace ariane::lcg {
namespace {

constexpr size_t kMostTaskPairs = 3000;

// Replaces the fixed tasks by the steps of their profile, where the others could meet it.
void merge_fixed(Engine& e, Uses& uses, View capacity) {
  std::vector<std::pair<Int, Int>> changes;
  Intervals windows;
  std::erase_if(uses, [&](const Use& use) {
    if (!is_fixed(e, use) || !e.fixed(use.demand)) {
      windows.push_back({e.min(use.start), std::max(e.min(use.start), e.max(use.end))});
      return false;
    }
    changes.push_back({e.min(use.start), e.min(use.demand)});
    changes.push_back({e.min(use.end), -e.min(use.demand)});
    return true;
  });
  if (changes.empty()) return;
  std::ranges::sort(changes);
  windows = fd::united(std::move(windows));
  auto window = windows.begin();
  Wide load = 0, peak = 0;
  for (size_t i = 0; i + 1 < changes.size(); ++i) {
    const Int from = changes[i].first, to = changes[i + 1].first;
    load += changes[i].second;
    if (from == to || load <= 0) continue;
    if (load > e.max(capacity)) return e.refute();
    peak = std::max(peak, load);
    while (window != windows.end() && window->high <= from) ++window;
    if (window == windows.end() || window->low >= to) continue;
    const Task step{e.constant(from), e.constant(to - from), e.constant(to), kTrueLit};
    uses.push_back({step, e.constant(Int(load))});
  }
  e.clause({at_least(capacity, Int(peak))});
}

// The uses are in order of falling demand. Returns whether orders alone keep the capacity.
bool order_large_tasks(Loader& l, Uses uses, View capacity) {
  Engine& e = l.engine;
  const size_t all = uses.size();
  std::erase_if(uses, [&](const Use& use) { return e.min(use.size) <= 0; });
  std::vector<Wide> demands;
  for (const Use& use : uses) demands.push_back(e.min(use.demand));
  const Int limit = e.max(capacity);
  const auto clash = [&](size_t i, size_t j) { return demands[i] + demands[j] > limit; };
  size_t large = 1;  // no two of the first `large` tasks can overlap
  while (large < uses.size() && clash(large - 1, large)) ++large;
  if (large < 2) return false;
  no_overlap(l, Tasks(uses.begin(), uses.begin() + std::ptrdiff_t(large)));
  std::vector<std::pair<size_t, size_t>> pairs;
  for (size_t j = large; j < uses.size(); ++j) {
    for (size_t i = 0; i < j && clash(i, j); ++i) pairs.push_back({i, j});
    if (pairs.size() > kMostTaskPairs) return false;
  }
  for (const auto& [i, j] : pairs) separate(l, uses[i], uses[j]);
  return large == all;
}

const Encoding cumulative_encoding("cumulative", [](Loader& l, const flat::Constraint& c) {
  Uses uses;
  for (size_t i = 0; i < c.numbers(0).size(); ++i) {
    uses.push_back({l.task(c.numbers(0)[i]), l.view(Handle(c.numbers(1)[i]))});
  }
  cumulative(l, std::move(uses), l.view(c.handle(2)));
});

}  // namespace

void cumulative(Loader& l, Uses uses, View capacity, bool redundant) {
  Engine& e = l.engine;
  require_not_negative(e, capacity, kTrueLit);
  for (const Use& use : uses) {
    require_not_negative(e, use.size, use.present);
    require_not_negative(e, use.demand, use.present);
  }
  std::erase_if(uses, [&](const Use& use) {
    return e.is_false(use.present) || e.max(use.size) <= 0 || e.max(use.demand) <= 0;
  });
  merge_fixed(e, uses, capacity);
  Wide total = 0;
  for (const Use& use : uses) total += e.max(use.demand);
  if (e.refuted() || total <= e.min(capacity)) return;
  for (const Use& use : uses) {
    if (e.max(use.demand) <= e.min(capacity)) continue;
    Lit runs = use.present;
    if (e.min(use.size) <= 0) {
      runs = e.boolean();
      e.clause({negated(use.present), at_most(use.size, 0), runs});
    }
    e.precedence(use.demand, 0, capacity, runs);
  }
  std::ranges::stable_sort(uses, std::greater{}, [&](const Use& use) { return e.min(use.demand); });
  if (!redundant && order_large_tasks(l, uses, capacity)) return;
  add_timetable(e, uses, capacity);
  add_timetable_edge_finding(e, uses, capacity);
}

}  // namespace ariane::lcg
