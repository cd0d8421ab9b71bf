// Tabu search for the makespan of a shop. A move takes an operation of a critical path to the edge
// of its block or from there into it (Zhang, Li, Guan and Rao, 2007), or to another machine
// (Mastrolilli and Gambardella, 2000). Moves are judged by estimates from heads and tails.
#include <bit>
#include <numeric>
#include <tuple>

#include "schedule/searches.hpp"

namespace ariane::schedule {
namespace {

class TabuSearch final : public Search {
 public:
  TabuSearch(const Project& project, uint64_t seed)
      : Search(project, seed),
        nodes_(project.size()),
        machines_(project.resources.size()),
        order_(project.size()),
        tabu_(kTableSize) {}

  void adopt(const Plan& plan) override {
    best_ = plan;
    load(plan);
    elite_ = plan, record_ = makespan();
  }

 private:
  static constexpr size_t kTableSize = 1 << 16;

  struct Node {
    Int head, tail;          // the longest paths to its start, and from there to the last activity
    Int job_head, job_tail;  // the same, leaving out its machine
    Int duration;
    Int least_lag;  // of any arc from it, its machine's too
    Number machine, row, mode, place, rank;
    Number before, after;  // on its machine
    Number waiting;
  };
  struct Move {
    Int estimate = kFar, growth = 0;
    Number node = kNone, mode = 0, place = 0;  // the place it has once it has moved
  };

  Int makespan() const { return nodes_.back().head; }
  Int lag(const Arc& arc) const { return arc.lags[nodes_[arc.from].mode]; }
  // From the start of one to that of the next on their machine.
  Int delay(const Node& a, const Node& b) const {
    return a.duration + project_.resources[a.machine].gap(a.row, b.row);
  }

  void set_mode(Number a, Number mode) {
    Node& node = nodes_[a];
    const auto& uses = project_.activities[a].modes[mode].uses;
    node.mode = mode, node.before = node.after = kNone;
    node.machine = uses.empty() ? kNone : uses[0].resource;
    node.row = uses.empty() ? 0 : uses[0].row;
    node.least_lag = node.duration = uses.empty() ? 0 : uses[0].duration;
    for (const Number arc : project_.activities[a].out) {
      node.least_lag = std::min(node.least_lag, lag(project_.arcs[arc]));
    }
  }

  void link(Number machine) {
    const Order& queue = machines_[machine];
    for (Number i = 0; i < queue.size(); ++i) {
      Node& node = nodes_[queue[i]];
      node.place = i;
      node.before = i > 0 ? queue[i - 1] : kNone;
      node.after = i + 1 < queue.size() ? queue[i + 1] : kNone;
    }
  }

  void load(const Plan& plan) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](Number a) { return plan.starts[a]; });
    for (Order& queue : machines_) queue.clear();
    for (Number rank = 0; rank < order_.size(); ++rank) {
      const Number a = order_[rank];
      set_mode(a, plan.modes[a]);
      nodes_[a].rank = rank;
      if (nodes_[a].machine != kNone) machines_[nodes_[a].machine].push_back(a);
    }
    for (Number machine = 0; machine < machines_.size(); ++machine) link(machine);
    update(0, project_.size() - 1);
    iteration_ += 1000, idle_ = 0;
    // Where the machines are nearly always busy, a slower mode costs more than its estimate shows.
    double work = 0;
    for (const Node& node : nodes_) work += double(node.duration);
    const bool is_busy = work > kBusy * double(machines_.size()) * double(makespan());
    duration_weight_ = is_busy && loads_++ % 3 < 2 ? 2 : 0;
  }

  // Sorts the ranks from `first` to `last` again, and then finds the heads and tails that may
  // differ.
  void update(Number first, Number last) {
    sort_ranks(first, last);
    for (Number rank = first; rank < order_.size(); ++rank) {
      Node& node = nodes_[order_[rank]];
      const Activity& activity = project_.activities[order_[rank]];
      node.job_head = activity.modes[node.mode].release;
      for (const Number number : activity.in) {
        const Arc& arc = project_.arcs[number];
        node.job_head = std::max(node.job_head, nodes_[arc.from].head + lag(arc));
      }
      node.head = head_after(node.before, node, node.job_head);
    }
    for (Number rank = last + 1; rank--;) {
      Node& node = nodes_[order_[rank]];
      node.job_tail = job_tail(order_[rank], node.mode);
      node.tail = tail_before(node, node.after, node.job_tail);
    }
    tick(order_.size() + 2 * (last - first) + project_.arcs.size() / 2);
  }

  void sort_ranks(Number first, Number last) {
    const auto each_successor = [&](Number a, auto visit) {
      for (const Number arc : project_.activities[a].out) {
        if (nodes_[project_.arcs[arc].to].rank <= last) visit(project_.arcs[arc].to);
      }
      const Number next = nodes_[a].after;
      if (next != kNone && nodes_[next].rank <= last) visit(next);
    };
    for (Number rank = first; rank <= last; ++rank) nodes_[order_[rank]].waiting = 0;
    for (Number rank = first; rank <= last; ++rank) {
      each_successor(order_[rank], [&](Number b) { ++nodes_[b].waiting; });
    }
    // A topological sort that keeps the old order where it can, so that ranks stay close to time.
    ready_.clear();
    for (Number rank = first, done = 0; rank <= last; ++rank) {
      if (nodes_[order_[rank]].waiting == 0) ready_.push_back(order_[rank]);
      for (; done < ready_.size(); ++done) {
        each_successor(ready_[done], [&](Number b) {
          if (--nodes_[b].waiting == 0 && nodes_[b].rank < rank) ready_.push_back(b);
        });
      }
    }
    for (Number rank = first; const Number a : ready_) nodes_[order_[rank] = a].rank = rank, ++rank;
  }

  Int job_tail(Number a, Number mode) const {
    Int tail = a + 1 == project_.size() ? 0 : -kFar;
    for (const Number number : project_.activities[a].out) {
      const Arc& arc = project_.arcs[number];
      tail = std::max(tail, arc.lags[mode] + nodes_[arc.to].tail);
    }
    return tail;
  }
  Int head_after(Number before, const Node& node, Int head) const {
    return before == kNone ? head
                           : std::max(head, nodes_[before].head + delay(nodes_[before], node));
  }
  Int tail_before(const Node& node, Number after, Int tail) const {
    return after == kNone ? tail : std::max(tail, delay(node, nodes_[after]) + nodes_[after].tail);
  }

  bool may_lead_to(Number from, Number to) const {
    const Node &a = nodes_[from], &b = nodes_[to];
    return from == to || (a.rank < b.rank && a.head + a.least_lag <= b.head &&
                          (b.tail < 0 || a.tail >= b.tail + a.least_lag));
  }
  // These two are conservative: true only where the move cannot close a cycle.
  bool may_follow(Number a, Number other) const {
    return std::ranges::none_of(project_.activities[a].out, [&](Number arc) {
      return may_lead_to(project_.arcs[arc].to, other);
    });
  }
  bool may_precede(Number a, Number other) const {
    return std::ranges::none_of(project_.activities[a].in, [&](Number arc) {
      return may_lead_to(other, project_.arcs[arc].from);
    });
  }

  // Until which iteration `a` may not be put before `b`, or in mode b - size.
  uint64_t& tabu_until(Number a, Number b) {
    return tabu_[(uint64_t{a} << 32 | b) * 0x9e3779b97f4a7c15 >>
                 (64 - std::countr_zero(kTableSize))];
  }

  void find_critical_path() {
    path_.clear();
    for (Number a = project_.size() - 1; a != kNone;) {
      const Node& node = nodes_[a];
      if (node.machine != kNone) path_.push_back(a);
      Number next = kNone, ties = 0;
      if (head_after(node.before, node, -kFar) == node.head) next = node.before, ties = 1;
      for (const Number number : project_.activities[a].in) {
        const Arc& arc = project_.arcs[number];
        if (nodes_[arc.from].head + lag(arc) == node.head && (++ties == 1 || below(ties) == 0))
          next = arc.from;
      }
      a = next;
    }
    std::ranges::reverse(path_);
  }

  void consider(const Move& move, bool is_tabu) {
    if (below(++seen_) == 0) any_ = move;
    if (is_tabu && move.estimate >= record_) return;
    const auto key = std::pair(move.estimate + duration_weight_ * move.growth, move.growth),
               least =
                   std::pair(chosen_.estimate + duration_weight_ * chosen_.growth, chosen_.growth);
    if (key < least) ties_ = 0;
    if (key <= least && below(++ties_) == 0) chosen_ = move;
  }

  void consider_shift(const Order& queue, Number from, Number to) {
    const Number a = queue[from], first = std::min(from, to), last = std::max(from, to);
    if (!(from < to ? may_follow(a, queue[to]) : may_precede(a, queue[to]))) return;
    shifted_.assign(queue.begin() + first, queue.begin() + last + 1);
    std::ranges::rotate(shifted_, from < to ? shifted_.begin() + 1 : shifted_.end() - 1);
    // The longest path through these enters at one of them, and leaves at that or a later one.
    Int head = 0, estimate = -kFar;
    const Node* previous = nullptr;
    bool is_tabu = false;
    for (const Number b : shifted_) {
      const Node& node = nodes_[b];
      head = previous ? std::max(node.job_head, head + delay(*previous, node))
                      : head_after(nodes_[queue[first]].before, node, node.job_head);
      estimate = std::max(estimate, head + node.job_tail);
      is_tabu |= b != a && (from < to ? tabu_until(b, a) : tabu_until(a, b)) > iteration_;
      previous = &node;
    }
    estimate = std::max(estimate, head + tail_before(*previous, nodes_[queue[last]].after, -kFar));
    consider({estimate, 0, a, nodes_[a].mode, to}, is_tabu);
    evaluated_ += 4 + shifted_.size();
  }

  void consider_block(const Order& queue, Number first, Number last) {
    const bool has_setups = !project_.resources[nodes_[queue[first]].machine].setup.empty();
    // In a long block, the inner operations take turns.
    const Number stride = 1 + (last - first) / 24;
    for (Number i = first + below(stride); i <= last; i += stride) {
      if (i < last) consider_shift(queue, i, last);
      if (i > first && last > first + 1) consider_shift(queue, i, first);
      if (i > first + 1 && i < last) consider_shift(queue, first, i);
      if (i > first && i + 1 < last) consider_shift(queue, last, i);
      for (Number j = std::max(i, first + 4) - 3;
           has_setups && i > first && i < last && j < std::min(last, i + 4); ++j) {
        if (j != i && j + 1 != i) consider_shift(queue, i, j);
      }
    }
  }

  void consider_mode(Number a, Number number) {
    const Activity& activity = project_.activities[a];
    const Mode& mode = activity.modes[number];
    if (mode.uses[0].resource == nodes_[a].machine) return consider_speed(a, number);
    Node node{};
    node.machine = mode.uses[0].resource, node.row = mode.uses[0].row;
    node.duration = mode.uses[0].duration;
    const Int head = std::max(nodes_[a].job_head, mode.release), tail = job_tail(a, number);
    const Order& queue = machines_[node.machine];
    // Operations that end before this one's head may as well stay before it.
    const auto is_early = [&](Number b) {
      return nodes_[b].head + nodes_[b].duration <= head && nodes_[b].tail > tail;
    };
    Move best{kFar, node.duration - nodes_[a].duration, a, number, 0};
    for (Number at = Number(std::ranges::partition_point(queue, is_early) - queue.begin());
         at <= queue.size(); ++at) {
      const Number before = at > 0 ? queue[at - 1] : kNone,
                   after = at < queue.size() ? queue[at] : kNone;
      const Int start = head_after(before, node, head);
      if (start + tail >= best.estimate) break;
      const Int estimate = start + tail_before(node, after, tail);
      evaluated_ += 2;
      if (estimate >= best.estimate) continue;
      if (before != kNone && !may_follow(a, before)) break;
      if (after == kNone || may_precede(a, after)) best.estimate = estimate, best.place = at;
    }
    evaluated_ += 6;
    if (best.estimate < kFar) consider(best, tabu_until(a, project_.size() + number) > iteration_);
  }

  // Another mode on the same machine keeps the place.
  void consider_speed(Number a, Number number) {
    Node node = nodes_[a];
    const Use& use = project_.activities[a].modes[number].uses[0];
    node.row = use.row, node.duration = use.duration;
    const Int estimate = head_after(node.before, node, node.job_head) +
                         tail_before(node, node.after, job_tail(a, number));
    consider({estimate, node.duration - nodes_[a].duration, a, number, node.place},
             tabu_until(a, project_.size() + number) > iteration_);
  }

  void gather_moves() {
    find_critical_path();
    chosen_ = any_ = {}, seen_ = ties_ = 0, evaluated_ = 4 * path_.size();
    for (size_t first = 0, last = 0; first < path_.size(); first = ++last) {
      while (last + 1 < path_.size() && nodes_[path_[last]].after == path_[last + 1]) ++last;
      const Node &a = nodes_[path_[first]], &b = nodes_[path_[last]];
      if (last > first) consider_block(machines_[a.machine], a.place, b.place);
    }
    for (const Number a : path_) {
      for (Number mode = 0; mode < project_.activities[a].modes.size(); ++mode) {
        if (mode != nodes_[a].mode) consider_mode(a, mode);
      }
    }
    tick(1 + evaluated_);
  }

  void apply(const Move& move) {
    Node& node = nodes_[move.node];
    const Number machine = node.machine, from = node.place;
    const uint64_t shortest = kTenure + path_.size() / kShare,
                   until = iteration_ + shortest + below(shortest);
    Order& queue = machines_[machine];
    Number first = node.rank, last = node.rank;
    if (move.mode != node.mode) {
      tabu_until(move.node, project_.size() + node.mode) = until;
    } else {
      for (Number i = from; i < move.place; ++i) tabu_until(move.node, queue[i + 1]) = until;
      for (Number i = move.place; i < from; ++i) tabu_until(queue[i], move.node) = until;
    }
    queue.erase(queue.begin() + from);
    set_mode(move.node, move.mode);
    machines_[node.machine].insert(machines_[node.machine].begin() + move.place, move.node);
    link(machine);
    if (node.machine != machine) link(node.machine);
    if (node.before != kNone) last = std::max(last, nodes_[node.before].rank);
    if (node.after != kNone) first = std::min(first, nodes_[node.after].rank);
    update(first, last);
  }

  void step() override {
    ++iteration_;
    gather_moves();
    if (any_.node == kNone) return load(elite_), void(random_moves_left_ = 0);
    const bool is_perturbing = random_moves_left_ > 0;
    apply(is_perturbing || chosen_.node == kNone ? any_ : chosen_);
    if (is_perturbing) {
      record_ = makespan(), --random_moves_left_;
    } else if (makespan() < record_) {
      record_ = makespan(), idle_ = 0;
      keep();
    } else if (++idle_ > kPatience) {
      load(elite_);
      random_moves_left_ = 4 + below(kMostRandomMoves);
    }
  }

  // A plan as good as the best takes its place as the one to go back to, so the search drifts.
  void keep() {
    if (makespan() > elite_.starts.back()) return;
    for (Number a = 0; a < project_.size(); ++a) {
      elite_.starts[a] = nodes_[a].head, elite_.modes[a] = nodes_[a].mode;
    }
    score(project_, elite_);
    if (elite_.beats(best_)) best_ = elite_;
  }

  static constexpr uint64_t kTenure = 3, kShare = 16, kPatience = 15000, kMostRandomMoves = 30;

  static constexpr double kBusy = 0.85;

  std::vector<Node> nodes_;
  std::vector<Order> machines_;
  Order order_, ready_, path_, shifted_;
  std::vector<uint64_t> tabu_;
  Plan elite_;
  Move chosen_, any_;
  Int record_ = kFar;        // since the last return to the elite
  Int duration_weight_ = 0;  // what a move is charged for each unit that it adds to a duration
  uint64_t loads_ = 0, iteration_ = 0, idle_ = 0, evaluated_ = 0;
  Number seen_ = 0, ties_ = 0, random_moves_left_ = 0;
};

}  // namespace

std::unique_ptr<Search> tabu_search(const Project& project, uint64_t seed) {
  return std::make_unique<TabuSearch>(project, seed);
}

}  // namespace ariane::schedule
