// One task at a time. Each pair that could meet gets a literal for its order, since nogoods on
// orders hold wherever the tasks lie. Where the pairs are too many, only the sets are reasoned on.
#include "lcg/propagators/tasks.hpp"

namespace ariane::lcg {
namespace {

constexpr size_t kMostOrderedPairs = 6000;

bool must_precede(const Engine& e, const Task& a, Int gap, const Task& b) {
  return Wide{e.max(a.end)} + gap <= e.min(b.start);
}

bool may_precede(const Engine& e, const Task& a, Int gap, const Task& b) {
  return Wide{e.min(a.end)} + gap <= e.max(b.start);
}

// Stops if `visit` returns false.
template <class Visit>
bool each_pair_that_may_meet(Engine& e, const Tasks& tasks, Visit visit) {
  std::vector<std::pair<Int, size_t>> starts;  // as they are now, since `visit` may move them
  for (size_t i = 0; i < tasks.size(); ++i) starts.push_back({e.min(tasks[i].start), i});
  std::ranges::sort(starts);
  for (auto a = starts.begin(); a != starts.end(); ++a) {
    const Task& task = tasks[a->second];
    for (auto b = a + 1; b != starts.end() && b->first < e.max(task.end); ++b) {
      if (e.tick(2) || !visit(task, tasks[b->second])) return false;
    }
  }
  return true;
}

void reason_on_sets(Engine& e, const Tasks& tasks, bool has_orders) {
  const auto free = std::ranges::count_if(tasks, [&](auto& task) { return !is_fixed(e, task); });
  if (has_orders && free < 3) return;
  if (!has_orders) add_detectable_precedences(e, tasks);
  add_edge_finding(e, tasks);
}

void post_group(Loader& l, const Tasks& tasks) {
  Engine& e = l.engine;
  const Int longest = kMostWork / Int(tasks.size());
  size_t pairs = 0;
  const bool has_orders =
      std::ranges::any_of(tasks, [&](const Task& task) { return e.max(task.size) > longest; }) ||
      each_pair_that_may_meet(e, tasks, [&](auto&, auto&) { return ++pairs <= kMostOrderedPairs; });
  reason_on_sets(e, tasks, has_orders);
  if (!has_orders) return;
  each_pair_that_may_meet(e, tasks, [&](auto& a, auto& b) { return separate(l, a, b), true; });
}

void no_overlap_with_setup(Loader& l, const Tasks& tasks, flat::Numbers setup) {
  Engine& e = l.engine;
  const size_t n = tasks.size();
  std::vector<size_t> possible;
  for (size_t i = 0; i < n; ++i) {
    if (!e.is_false(tasks[i].present)) possible.push_back(i);
  }
  Tasks lengthened;  // by the least setup that can follow
  for (const size_t i : possible) {
    if (e.tick(4 * possible.size())) return;
    require_not_negative(e, tasks[i].size, tasks[i].present);
    Int least = fd::kLargestOffset;
    for (const size_t j : possible) {
      if (j != i) least = std::min(least, setup[i * n + j]);
      if (j > i) separate(l, tasks[i], tasks[j], setup[i * n + j], setup[j * n + i]);
    }
    Task& task = lengthened.emplace_back(tasks[i]);
    if (e.min(task.size) >= 0 && task.size.can_shift(least) && task.end.can_shift(least)) {
      task.size = task.size + least, task.end = task.end + least;
    }
  }
  reason_on_sets(e, lengthened, true);
}

const Encoding no_overlap_encoding("no_overlap", [](Loader& l, const flat::Constraint& c) {
  if (c.numbers(1).empty()) return no_overlap(l, l.tasks(c.numbers(0)));
  no_overlap_with_setup(l, l.tasks(c.numbers(0)), c.numbers(1));
});

}  // namespace

void separate(Loader& l, const Task& a, const Task& b, Int gap_after_a, Int gap_after_b) {
  Engine& e = l.engine;
  if (must_precede(e, a, gap_after_a, b) || must_precede(e, b, gap_after_b, a)) return;
  const bool a_may_lead = may_precede(e, a, gap_after_a, b);
  const bool b_may_lead = may_precede(e, b, gap_after_b, a);
  if (!a_may_lead && !b_may_lead) return e.clause({negated(a.present), negated(b.present)});
  Lit a_leads = a_may_lead ? kTrueLit : kFalseLit, b_leads = b_may_lead ? kTrueLit : kFalseLit;
  if (!e.is_true(a.present) || !e.is_true(b.present)) {
    for (Lit* leads : {&a_leads, &b_leads}) {
      if (*leads == kFalseLit) continue;
      *leads = e.boolean();
      e.clause({negated(*leads), a.present});
      e.clause({negated(*leads), b.present});
    }
    e.clause({negated(a.present), negated(b.present), a_leads, b_leads});
    e.clause({negated(a_leads), negated(b_leads)});
  } else if (a_may_lead && b_may_lead) {
    const bool has_gaps = gap_after_a != 0 || gap_after_b != 0;
    if (!has_gaps &&
        !l.separated.insert(std::minmax({std::pair(a.start, a.end), std::pair(b.start, b.end)}))
             .second)
      return;
    a_leads = e.boolean(), b_leads = negated(a_leads);
  }
  if (a_may_lead) e.precedence(a.end, gap_after_a, b.start, a_leads);
  if (b_may_lead) e.precedence(b.end, gap_after_b, a.start, b_leads);
}

void no_overlap(Loader& l, Tasks tasks) {
  Engine& e = l.engine;
  std::erase_if(tasks, [&](const Task& task) { return e.is_false(task.present); });
  for (const Task& task : tasks) require_not_negative(e, task.size, task.present);
  std::ranges::stable_sort(tasks, {}, [&](const Task& task) { return e.min(task.start); });
  // A time that no task's window covers splits the tasks into independent groups. Posting moves
  // bounds, so the groups are all found first.
  std::vector<Tasks> groups;
  for (auto first = tasks.begin(), last = first; first != tasks.end(); first = last) {
    Int end = e.max(last++->end);
    while (last != tasks.end() && e.min(last->start) < end) end = std::max(end, e.max(last++->end));
    if (last - first > 1) groups.emplace_back(first, last);
  }
  for (const Tasks& group : groups) post_group(l, group);
}

}  // namespace ariane::lcg
