// subcircuit, routes, and the quantities that grow along routes.
#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

// No chain of fixed arcs closes while a node outside it must be visited. A depot is such a node.
class Loops final : public Propagator {
 public:
  Loops(Store& store, Views successors, bool has_depot)
      : Propagator(Cost::kLinear), successors_(std::move(successors)), has_depot_(has_depot) {
    for (const View x : successors_) store.watch(*this, x, has_depot ? kFixed : kDomain);
  }

  Verdict propagate(Store& store) override {
    const Int size = Int(successors_.size());
    nodes_.assign(size, {});
    Int required = 0;
    for (Int i = 0; i < size; ++i) {
      required += nodes_[i].required = (has_depot_ && i == 0) || !store.contains(successors_[i], i);
      const Int to = store.min(successors_[i]);
      if (!store.fixed(successors_[i]) || to == i || (has_depot_ && !(i && to))) continue;
      nodes_[i].next = to, nodes_[to].entered = true;
    }
    store.tick(size);
    for (Int head = 0; head < size; ++head) {
      if (nodes_[head].entered || nodes_[head].next < 0) continue;
      const auto [tail, inside] = walk(head);
      if (inside < required && !store.remove(successors_[tail], head)) return Verdict::kFailed;
    }
    for (Int start = 0; start < size; ++start) {
      if (nodes_[start].next < 0 || nodes_[start].chain >= 0) continue;
      if (walk(start).second < required) return Verdict::kFailed;
      for (Int i = 0; i < size; ++i) {
        if (nodes_[i].chain != start && !store.assign(successors_[i], i)) return Verdict::kFailed;
      }
      break;
    }
    return Verdict::kUnsure;
  }

 private:
  struct Node {
    Int next = -1, chain = -1;
    bool entered = false, required = false;
  };

  // The last node from `head` on, and how many on the way are required.
  std::pair<Int, Int> walk(Int head) {
    Int tail = head, required = 0;
    for (Int at = head; at >= 0 && nodes_[at].chain < 0; at = nodes_[at].next)
      nodes_[tail = at].chain = head, required += nodes_[at].required;
    return {tail, required};
  }

  Views successors_;
  bool has_depot_;
  std::vector<Node> nodes_;
};

class Accumulate final : public Propagator {
 public:
  Accumulate(Store& store, Views successors, Views firsts, Views values, Accumulation rule)
      : Propagator(Cost::kHeavy),
        successors_(std::move(successors)),
        firsts_(std::move(firsts)),
        values_(std::move(values)),
        amounts_(rule.amounts.begin(), rule.amounts.end()),
        opens_(rule.opens.begin(), rule.opens.end()),
        rule_{amounts_, opens_, rule.limit, rule.waiting} {
    for (size_t i = 1; i < values_.size(); ++i) {
      store.watch(*this, successors_[i], kFixed);
      store.watch(*this, firsts_[i], kFixed);
      store.watch(*this, values_[i], kBounds);
    }
  }

  Verdict propagate(Store& store) override {
    for (Int i = 1; i < Int(values_.size()); ++i) {
      if (store.tick(Int(store.size(successors_[i])))) break;
      const auto keep_if_possible = [&](Int to) {
        return is_possible(store, i, to) || store.remove(successors_[i], to);
      };
      if (!is_possible(store, 0, i) && !store.assign(firsts_[i], 0)) return Verdict::kFailed;
      if (!store.each(successors_[i], keep_if_possible)) return Verdict::kFailed;
      if (store.min(firsts_[i]) == 1 && !follow(store, 0, i)) return Verdict::kFailed;
      if (store.fixed(successors_[i]) && !follow(store, i, store.value(successors_[i])))
        return Verdict::kFailed;
    }
    return Verdict::kUnsure;
  }

 private:
  struct Range {
    Wide low, high;
  };

  // What the arc leaves to the value at its head, or at its tail if the head has none of its own.
  Range allowed(const Store& store, Int from, Int to) const {
    if (from == to) return {opens_[to], opens_[to]};
    const Int amount = rule_.amount(from, to);
    if (to == 0) return {-kWideInfinity, rule_.limit - amount};
    const Wide low = widen(store.min(values_[from])) + amount;
    const Wide high = widen(store.max(values_[from])) + amount;
    if (rule_.waiting == Waiting::kFreely) return {low, kWideInfinity};
    return {low, rule_.waiting == Waiting::kNever ? high : std::max<Wide>(high, opens_[to])};
  }

  bool is_possible(const Store& store, Int from, Int to) const {
    const auto [low, high] = allowed(store, from, to);
    const View x = values_[to ? to : from];
    return low <= widen(store.max(x)) && high >= widen(store.min(x));
  }

  bool follow(Store& store, Int from, Int to) const {
    const auto [low, high] = allowed(store, from, to);
    const View y = values_[to ? to : from];
    if (!store.set_bounds(y, low, high)) return false;
    if (to == 0 || to == from) return true;
    const Int amount = rule_.amount(from, to);
    const bool is_exact = rule_.waiting == Waiting::kNever ||
                          (rule_.waiting == Waiting::kUntilOpen && store.min(y) > opens_[to]);
    return store.set_bounds(values_[from], is_exact ? widen(store.min(y)) - amount : -kWideInfinity,
                            widen(store.max(y)) - amount);
  }

  Views successors_, firsts_, values_;
  std::vector<Int> amounts_, opens_;
  Accumulation rule_;
};

bool keep_to_places(Store& store, const Views& successors, size_t first) {
  return std::all_of(successors.begin() + first, successors.end(), [&](View x) {
    return store.require(store.set_bounds(x, 0, Int(successors.size()) - 1));
  });
}

}  // namespace

void subcircuit(Store& store, Views successors) {
  if (!keep_to_places(store, successors, 0) || successors.size() < 2) return;
  all_different(store, successors, Strength::kAdaptive);
  store.post<Loops>(std::move(successors), false);
}

// A place is entered once, from the depot or else from a place; the depot once for each route.
void routes(Store& store, Views successors, Views firsts, Int vehicles) {
  if (!keep_to_places(store, successors, 1)) return;
  const View used = store.variable(0, std::min(vehicles, Int(successors.size())));
  std::vector<Int> places{0};
  Views entries{used};
  std::vector<Term> departures{{-1, used}};
  for (size_t i = 1; i < successors.size(); ++i)
    places.push_back(Int(i)), entries.push_back(!firsts[i]), departures.push_back({1, firsts[i]});
  if (!store.failed()) linear(store, std::move(departures), Relation::kEqual, 0);
  if (store.failed() || successors.size() < 2) return;
  cardinality(store, {successors.begin() + 1, successors.end()}, places, entries);
  if (!store.failed()) store.post<Loops>(std::move(successors), true);
}

void accumulate(Store& store, Views successors, Views firsts, Views values, Accumulation rule) {
  if (!keep_to_places(store, successors, 1)) return;
  if (!store.require(store.assign(values[0], rule.opens[0]))) return;
  for (size_t i = 1; i < values.size() && rule.waiting != Waiting::kNever; ++i) {
    if (!store.require(store.set_min(values[i], rule.opens[i]))) return;
  }
  store.post<Accumulate>(std::move(successors), std::move(firsts), std::move(values), rule);
}

}  // namespace ariane::fd
