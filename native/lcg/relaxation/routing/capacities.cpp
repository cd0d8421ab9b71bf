// Cuts from what one vehicle cannot do: rounded capacity cuts (Laporte, Nobert and Desrochers,
// 1985), 2-path cuts (Kohl and others, 1999), and tournaments on paths that come too late
// (Ascheuer, Fischetti and Grötschel, 2000).
#include <bit>
#include <unordered_set>
#include <utility>

#include "common/random.hpp"
#include "lcg/relaxation/routing/network.hpp"

namespace ariane::lcg::relaxation {
namespace {

constexpr double kViolation = 0.02;
constexpr size_t kLargestOrdered = 16, kLongestPath = 20;
constexpr int kStepsToOrder = 1500, kStepsFromANode = 300;

// The least value at `to`, or nothing if that is too much.
std::optional<Int> arrive(const Engine& e, const Quantity& q, Node from, Node to, Int value) {
  value += q.rule.amount(from, to);
  if (value > (to ? e.root_max(q.values[to]) : q.rule.limit)) return {};
  return std::max(value, e.root_min(q.values[to]));
}

// Searches for an order in which one vehicle visits a set without a break.
class Ordering {
 public:
  Ordering(const Network& network, const Quantity& quantity, Cuts& cuts, Nodes set)
      : network_(network), quantity_(quantity), e_(cuts.engine), set_(std::move(set)) {
    std::ranges::stable_sort(set_, {},
                             [&](Node node) { return e_.root_max(quantity.values[node]); });
    for (size_t i = 0; i < set_.size() && !may_exist; ++i)
      may_exist = extend(i, 1u << i, e_.root_min(quantity.values[set_[i]]));
    cuts.tick(uint64_t(kStepsToOrder - steps_left_) * 12);
  }

  bool may_exist = false;

 private:
  bool extend(size_t last, uint32_t done, Int value) {
    const size_t most_urgent = std::countr_one(done);
    if (most_urgent == set_.size() || --steps_left_ < 0) return true;
    if (value > e_.root_max(quantity_.values[set_[most_urgent]])) return false;
    for (size_t i = most_urgent; i < set_.size(); ++i) {
      if (done >> i & 1) continue;
      const std::optional<Int> after = arrive(e_, quantity_, set_[last], set_[i], value);
      if (after && network_.arcs.find(set_[last], set_[i]) != kFalseLit &&
          extend(i, done | 1u << i, *after))
        return true;
    }
    return false;
  }

  const Network& network_;
  const Quantity& quantity_;
  const Engine& e_;
  Nodes set_;
  int steps_left_ = kStepsToOrder;
};

// Grows a set from each node, always by the node that adds least to the flow out of it.
class Growth {
 public:
  Growth(const Network& network, Cuts& cuts) : network_(network), cuts_(cuts) {
    Random random;
    for (Node node = 0; node < network.nodes(); ++node) keys_.push_back(random.next());
  }

  // With a `bias`, it favours large demands. Of the sets that need as many vehicles, it cuts one.
  void from(Node seed, double bias) {
    ties_.assign(network_.nodes(), 0), inside_.assign(network_.nodes(), false);
    loads_.assign(network_.quantities.size(), {});
    set_.clear(), optional_.clear(), frontier_.assign(1, seed);
    exits_ = 0, key_ = 0, may_have_order_ = true;
    Cut best;
    while (!frontier_.empty()) {
      add(take_next(bias));
      const Cut cut = deepest();
      if (cut.vehicles() != best.vehicles()) post(std::exchange(best, {}));
      if (cut.violation > best.violation && seen_.insert(key_).second) best = cut;
    }
    post(best);
  }

 private:
  // unit * exits + Σ min(demand, unit) * skipped ≥ needed, over the first `size` nodes of the set.
  struct Cut {
    Int unit = 1;
    Wide needed = 0;
    const Quantity* quantity = nullptr;  // without one, each demand is 1
    double least_visit = -1;             // below which a node's demand is taken as 0
    size_t size = 0;
    double violation = kViolation;

    Wide vehicles() const { return fd::ceil_div(needed, unit); }
  };
  struct Load {
    Wide all = 0, likely = 0;
  };
  static constexpr double kLikely = 0.5;

  Node take_next(double bias) {
    const Quantity& first = network_.quantities[0];
    bias /= double(first.capacity);
    const auto next = std::ranges::max_element(frontier_, {}, [&](Node node) {
      return ties_[node] - network_.visits[node] * (1 - bias * double(first.demands[node]));
    });
    cuts_.tick(frontier_.size() + 3 * optional_.size() + 20);
    const Node node = std::exchange(*next, frontier_.back());
    return frontier_.pop_back(), node;
  }

  void add(Node node) {
    const double visit = network_.visits[node];
    set_.push_back(node), inside_[node] = true, key_ ^= keys_[node];
    exits_ += visit - ties_[node];
    if (visit < 1 - 1e-6) optional_.push_back(node);
    for (size_t q = 0; q < loads_.size(); ++q) {
      const Int demand = network_.quantities[q].demands[node];
      loads_[q].all += demand, loads_[q].likely += visit >= kLikely ? demand : 0;
    }
    for (const auto [other, value] : network_.edges[node]) {
      if (other != 0 && !inside_[other] && ties_[other] == 0) frontier_.push_back(other);
      ties_[other] += value;
    }
  }

  Int weight(const Cut& cut, Node node) const {
    if (network_.visits[node] < cut.least_visit) return 0;
    return cut.quantity ? std::min(cut.quantity->demands[node], cut.unit) : 1;
  }

  Cut measured(Cut cut) const {
    double lacking = double(cut.needed);
    for (const Node node : optional_)
      lacking -= double(weight(cut, node)) * (1 - network_.visits[node]);
    cut.size = set_.size(), cut.violation = lacking / double(cut.unit) - exits_;
    return cut;
  }

  // Vehicles carry the demands of the places visited. Mixed-integer rounding strengthens that row.
  Cut deepest() {
    Cut best = measured({1, 1});
    const bool is_connected = best.violation <= kViolation;
    for (size_t q = 0; q < loads_.size(); ++q) {
      const Quantity& quantity = network_.quantities[q];
      const Wide vehicles = fd::ceil_div(loads_[q].likely, quantity.capacity);
      const Int rest = Int(loads_[q].likely - (vehicles - 1) * quantity.capacity);
      for (const Cut& cut : {measured({rest, rest * vehicles, &quantity, kLikely}),
                             measured({quantity.capacity, loads_[q].all, &quantity})}) {
        if (cut.violation > best.violation + 1e-6) best = cut;
      }
    }
    const Cut two = measured({1, 2});
    if (!is_connected || best.violation > kViolation || two.violation <= kViolation) return best;
    return may_have_order_ && !(may_have_order_ = has_order()) ? two : best;
  }

  bool has_order() {
    if (set_.size() < 2 || set_.size() > kLargestOrdered || !ordered_.insert(key_).second)
      return true;
    return std::ranges::all_of(network_.quantities, [&](const Quantity& q) {
      return q.rule.by_place() || Ordering(network_, q, cuts_, set_).may_exist;
    });
  }

  void post(const Cut& cut) {
    if (cut.size == 0) return;
    const Nodes set(set_.begin(), set_.begin() + cut.size);
    Sum sum = network_.exits(set, cut.unit);
    for (const Node node : set) sum.add(weight(cut, node), !network_.visited[node]);
    cuts_.tick(network_.nodes() * std::min(set.size(), network_.nodes() - set.size()) / 2);
    cuts_.at_least(sum, cut.needed);
  }

  const Network& network_;
  Cuts& cuts_;
  std::vector<uint64_t> keys_;
  std::unordered_set<uint64_t> seen_, ordered_;
  Nodes set_, optional_, frontier_;  // `optional_`: the set's nodes that are partly skipped
  std::vector<double> ties_;
  std::vector<uint8_t> inside_;
  std::vector<Load> loads_;
  double exits_ = 0;
  uint64_t key_ = 0;
  bool may_have_order_ = true;
};

// Only the path itself has as many forward arcs among its nodes as it has steps.
class LatePaths {
 public:
  LatePaths(const Network& network, const Quantity& quantity, Cuts& cuts, Node start)
      : network_(network), quantity_(quantity), cuts_(cuts), path_{start} {
    extend(cuts.engine.root_min(quantity.values[start]), 0);
    cuts.tick(uint64_t(kStepsFromANode - steps_left_) * 20);
  }

 private:
  void extend(Int value, double slack) {
    const Node last = path_.back();
    for (const Network::Flow flow : network_.flows[last]) {
      const Node next = flow.to;
      if (next == 0 || --steps_left_ < 0 || std::ranges::count(path_, next)) continue;
      double longer = slack + 1;
      for (const Node node : path_) {
        for (const auto [to, amount] : network_.flows[node]) longer -= to == next ? amount : 0;
      }
      if (longer > 1 - kViolation) continue;
      path_.push_back(next);
      const std::optional<Int> after = arrive(cuts_.engine, quantity_, last, next, value);
      if (!after) post();
      if (after && path_.size() < kLongestPath) extend(*after, longer);
      path_.pop_back();
    }
  }

  void post() {
    Sum sum;
    for (size_t j = 1; j < path_.size(); ++j) {
      for (size_t i = 0; i < j; ++i) sum.add(1, network_.operand(path_[i], path_[j]));
    }
    cuts_.at_most(sum, Int(path_.size()) - 2);
  }

  const Network& network_;
  const Quantity& quantity_;
  Cuts& cuts_;
  Nodes path_;
  int steps_left_ = kStepsFromANode;
};

}  // namespace

void separate_capacities(const Network& network, Cuts& cuts) {
  Growth growth(network, cuts);
  const size_t before = cuts.size();
  for (const double bias : {0.01, 1.0}) {
    for (Node seed = 1; seed < network.nodes() && !cuts.tick(network.nodes()); ++seed)
      growth.from(seed, bias);
    if (cuts.size() >= before + 10) break;
  }
}

void separate_late_paths(const Network& network, Cuts& cuts) {
  for (const Quantity& quantity : network.quantities) {
    if (quantity.rule.by_place()) continue;
    for (Node start = 1; start < network.nodes() && !cuts.tick(1); ++start)
      LatePaths(network, quantity, cuts, start);
  }
}

}  // namespace ariane::lcg::relaxation
