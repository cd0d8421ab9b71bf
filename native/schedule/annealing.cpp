// Simulated annealing on the list and the modes from which a schedule is generated. For a makespan,
// each schedule is then packed to the right and back to the left (Valls, Ballestín and Quintanilla,
// "Justification and RCPSP", 2005).
#include <cmath>
#include <numeric>

#include "schedule/list_scheduler.hpp"
#include "schedule/searches.hpp"

namespace ariane::schedule {
namespace {

class Annealing final : public Search {
 public:
  Annealing(const Project& project, uint64_t seed)
      : Search(project, seed),
        image_(mirror_image(project)),
        forwards_(project, *this),
        backwards_(image_, *this),
        marks_(project.size()),
        cycle_(20 * uint64_t{project.size()}) {
    size_t weighted = 0;
    for (Number a = 0; a < project.size(); ++a) {
      const Activity& activity = project.activities[a];
      weighted += activity.weight > 0, penalty_ += activity.weight;
      if (activity.modes.size() > 1) flexible_.push_back(a);
      for (const Mode& mode : activity.modes)
        largest_mode_cost_ = std::max(largest_mode_cost_, std::abs(mode.cost));
    }
    justifies_ = weighted == 1 && !forwards_.has_pinned() &&
                 std::ranges::any_of(project.resources, [](auto& r) { return r.rows == 0; });
    penalty_ += 2 * largest_mode_cost_;
  }

  void adopt(const Plan& plan) override {
    best_ = plan_ = plan;
    order_ = by_key({plan.starts.begin(), plan.starts.end()});
    best_order_ = order_;
  }

 private:
  static constexpr Number kRules = 4;
  static constexpr Int kDurationWeights[] = {0, 2, 8, 50};
  static constexpr size_t kSamples = 64;

  size_t weight_count() const { return flexible_.empty() ? 1 : std::size(kDurationWeights); }

  void step() override {
    if (tried_ < kRules * weight_count()) return try_rule();
    next_order_ = order_, next_.modes = plan_.modes;
    mutate();
    if (!evaluate({})) return;
    const double rise = next_.cost - plan_.cost + penalty_ * (next_.lateness - plan_.lateness);
    if (rise > 0 && rises_.size() < kSamples && next_.lateness <= plan_.lateness) note(rise);
    const double temperature = scale_ * std::pow(0.1, double(age_) / double(cycle_));
    if (rise <= 0 || rise < -temperature * std::log(uniform())) accept();
    if (++age_ < cycle_) return;
    age_ = 0, cycle_ += cycle_ / 2;
    plan_ = best_, order_ = best_order_;
    rises_.clear();
  }

  // Scales the temperature from a low quantile of the cost increases that moves bring.
  void note(double rise) {
    rises_.push_back(rise);
    if (rises_.size() < kSamples) return;
    std::ranges::sort(rises_);
    scale_ = 0.3 * rises_[kSamples / 5];
  }

  void accept() {
    std::swap(plan_, next_), std::swap(order_, next_order_);
    if (plan_.beats(best_)) best_ = plan_, best_order_ = order_;
  }

  bool evaluate(std::optional<Int> duration_weight) {
    if (!forwards_.run(next_order_, next_, duration_weight)) return false;
    score(project_, next_);
    if (!justifies_ || (!duration_weight && next_.starts == plan_.starts)) return true;
    spare_.modes = next_.modes, spare_order_ = next_order_;
    reverse_by_end(image_, next_, spare_order_);
    if (!backwards_.run(spare_order_, spare_)) return false;
    reverse_by_end(project_, spare_, spare_order_);
    if (!forwards_.run(spare_order_, spare_)) return false;
    score(project_, spare_);
    if (!next_.beats(spare_)) std::swap(next_, spare_), std::swap(next_order_, spare_order_);
    return true;
  }

  // Turns the list of a plan into one for its mirror image `other`: what ends last comes first.
  void reverse_by_end(const Project& other, const Plan& plan, Order& order) {
    std::ranges::reverse(order);
    keys_.resize(order.size());
    for (const Number a : order) {
      const auto& uses = other.activities[a].modes[plan.modes[a]].uses;
      keys_[a] = double((uses.empty() ? 0 : uses[0].offset) - plan.starts[a]);
    }
    sort(other, order);
  }

  // By `keys_`, as far as the arcs allow, which the list obeys already.
  void sort(const Project& project, Order& order) {
    sorted_.clear();
    for (const Number a : order) {
      for (const Number arc : project.activities[a].in) {
        keys_[a] = std::max(keys_[a], keys_[project.arcs[arc].from]);
      }
      sorted_.push_back({keys_[a], uint64_t{sorted_.size()} << 32 | a});
    }
    std::ranges::sort(sorted_);
    for (size_t i = 0; i < order.size(); ++i) order[i] = Number(sorted_[i].second);
    tick(4 * order.size());
  }

  Order by_key(std::vector<double> keys) {
    Order order(project_.size());
    std::iota(order.begin(), order.end(), 0);
    keys_ = std::move(keys);
    sort(project_, order);
    return order;
  }

  // Initial lists, by priority rule: longest path to a weighted activity, latest start, duration
  // over the weight of the successors, and release date.
  void try_rule() {
    const Number n = project_.size();
    const size_t rule = tried_ / weight_count();
    std::vector<double> keys(n, double(kFar)), waiting(n);
    for (Number a = n; a--;) {
      const Activity& activity = project_.activities[a];
      const Mode& mode = activity.modes.back();
      if (rule == 0 && activity.weight > 0) keys[a] = double(mode.release);
      if (rule == 1) keys[a] = double(mode.deadline);
      waiting[a] = activity.weight + std::abs(mode.cost - activity.modes[0].cost);
      for (const Number number : activity.out) {
        const Arc& arc = project_.arcs[number];
        keys[a] = std::min(keys[a], keys[arc.to] - double(arc.lags.back()));
        waiting[a] += waiting[arc.to] / double(project_.activities[arc.to].in.size());
      }
      if (rule == 2)
        keys[a] = mode.uses.empty() ? 0 : double(mode.uses[0].duration) / (waiting[a] + 1e-9);
      if (rule == 3) keys[a] = double(mode.release);
    }
    next_order_ = by_key(std::move(keys));
    next_.modes.assign(n, 0);
    if (!evaluate(kDurationWeights[tried_ % weight_count()])) return;
    if (next_.beats(best_)) accept();
    ++tried_;
  }

  void mutate() {
    const Number n = project_.size();
    if (!flexible_.empty() && below(3) == 0) {
      for (Number changes = 1 + (below(3) == 0); changes--;) {
        const Number a = flexible_[below(flexible_.size())];
        const size_t modes = project_.activities[a].modes.size();
        next_.modes[a] = Number((next_.modes[a] + 1 + below(modes - 1)) % modes);
      }
      if (below(2) == 0) return;
    }
    if (n < 2) return;
    const Number distance = 1 + below(below(2) ? n - 1 : std::min<Number>(n - 1, 12));
    const Number first = below(n - distance), last = first + distance;
    const Number kind = below(5),
                 block = kind < 4 && below(4) == 0 ? 1 + below(std::min<Number>(distance, 8)) : 1;
    if (kind < 2) return advance(first, last, block);
    if (kind < 4) return defer(first, last, block);
    const Number leader = next_order_[first];
    advance(first, last, 1);
    const auto place = std::find(next_order_.begin() + first, next_order_.end(), leader);
    defer(Number(place - next_order_.begin()), last, 1);
  }

  // Moves the block that ends at `last` to `first`, with what must precede it.
  void advance(Number first, Number last, Number block) {
    const auto end = next_order_.rend();
    move_with_successors(end - last - 1, end - first, block, image_);
  }
  void defer(Number first, Number last, Number block) {
    const auto begin = next_order_.begin();
    move_with_successors(begin + first, begin + last + 1, block, project_);
  }

  // Moves the first items of a range to its end, with all that their arcs lead to.
  template <class Iterator>
  void move_with_successors(Iterator begin, Iterator end, Number block, const Project& project) {
    ++stamp_, moved_.clear();
    Iterator kept = begin;
    for (Iterator at = begin; at != end; ++at) {
      if (Number(at - begin) >= block && marks_[*at] != stamp_) {
        *kept++ = *at;
        continue;
      }
      moved_.push_back(*at);
      for (const Number arc : project.activities[*at].out) marks_[project.arcs[arc].to] = stamp_;
    }
    std::ranges::copy(moved_, kept);
  }

  const Project image_;
  ListScheduler forwards_, backwards_;
  Plan plan_, next_, spare_;
  Order order_, next_order_, spare_order_, best_order_, flexible_, moved_;
  std::vector<double> keys_, rises_;
  std::vector<std::pair<double, uint64_t>> sorted_;
  std::vector<uint64_t> marks_;
  uint64_t stamp_ = 0, age_ = 0, cycle_;
  size_t tried_ = 0;
  double penalty_ = 1, largest_mode_cost_ = 0,
         scale_ = 0;  // the first is the price of a unit of lateness
  bool justifies_ = false;
};

}  // namespace

std::unique_ptr<Search> annealing(const Project& project, uint64_t seed) {
  return std::make_unique<Annealing>(project, seed);
}

}  // namespace ariane::schedule
