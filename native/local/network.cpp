#include "local/network.hpp"

#include "flat/graph.hpp"

namespace ariane::local {

using flat::charge;

Var Network::add(Variable variable) {
  variables.push_back(variable);
  return Var(variables.size() - 1);
}

void Network::add(Node node, Wiring wiring) {
  if (node.output != kNone) variables[node.output].definer = uint32_t(nodes.size());
  nodes.push_back(node);
  wirings.push_back(std::move(wiring));
}

void Network::finish(std::optional<View> to_minimise, Stop& stop) {
  objective = to_minimise;
  values_.resize(variables.size());
  link(stop);
  for (Var x = 0; x < variables.size(); ++x) links_[x].shallow = is_shallow(x);
}

void Network::link(Stop& stop) {
  const auto each_use = [&](auto visit) {
    for (uint32_t i = uint32_t(nodes.size()); i-- > 0;) {
      const Wiring& wiring = wirings[i];
      charge(stop, 1 + wiring.terms.size() + wiring.inputs.size());
      for (const auto [a, x] : wiring.terms) visit(x, Use{i, 0, a});
      if (nodes[i].guard != kNone) visit(nodes[i].guard, Use{i, 0, 0});
      for (uint32_t at = 0; at < wiring.inputs.size(); ++at) {
        const Var x = wiring.inputs[at].variable();
        if (variables[x].low < variables[x].high)
          visit(x, Use{i, at, wiring.inputs[at].negated() ? -1 : 1});
      }
    }
  };
  // Count, add up, then fill each list from its end.
  links_.resize(variables.size() + 1);
  each_use([&](Var x, Use) { ++links_[x].uses; });
  for (const Variable& v : variables)
    if (v.indicates.x != kNone) ++links_[v.indicates.x].indicators;
  for (size_t x = 1; x < links_.size(); ++x)
    links_[x].uses += links_[x - 1].uses, links_[x].indicators += links_[x - 1].indicators;
  uses_.resize(links_.back().uses), indicators_.resize(links_.back().indicators);
  each_use([&](Var x, Use use) { uses_[--links_[x].uses] = use; });
  for (Var x = 0; x < variables.size(); ++x)
    if (const auto [of, value] = variables[x].indicates; of != kNone)
      indicators_[--links_[of].indicators] = {x, value};
  for (Var x = 0; x < variables.size(); ++x) {
    charge(stop, 1 + indicators(x).size());
    const auto first = indicators_.begin() + ptrdiff_t(links_[x].indicators);
    std::ranges::sort(first, first + std::ssize(indicators(x)), {}, &Move::value);
  }
}

bool Network::is_shallow(Var x) const {
  const auto is_objective = [&](Var y) { return objective && objective->variable() == y; };
  const auto ends_there = [&](const Use& use) {
    const Node& node = nodes[use.node];
    if (node.role == Role::kCheck) return node.guard != x;
    return node.role == Role::kValue && is_objective(node.output) && uses(node.output).empty() &&
           indicators(node.output).empty();
  };
  return !is_objective(x) && indicators(x).empty() && std::ranges::all_of(uses(x), ends_there);
}

void Network::reset(std::span<const Int> values, Stop& stop) {
  const auto put = [&](Var x, Int value) {
    values_[x] = value;
    for (const Move& indicator : indicators(x)) values_[indicator.x] = indicator.value == value;
  };
  for (Var x = 0; x < values.size(); ++x)
    if (variables[x].is_decision()) put(x, values[x]);
  changes_.clear(), judgements_.clear(), violated_[0].clear(), violated_[1].clear(), penalty_ = 0;
  places_.assign(nodes.size(), kNone);
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    const uint64_t before = steps;
    Wiring& wiring = wirings[i];
    nodes[i].sum = wiring.constant;
    for (const auto [a, x] : wiring.terms) nodes[i].sum += a * values_[x];
    if (wiring.function) {
      wiring.function->inputs.clear();
      for (View x : wiring.inputs) wiring.function->inputs.push_back(value(x));
      wiring.function->reset();
    }
    const Reading reading = evaluate(i);
    if (nodes[i].output != kNone) put(nodes[i].output, reading.value);
    nodes[i].violation = reading.violation, file(i);
    steps += 4 + wiring.terms.size() + wiring.inputs.size();
    charge(stop, steps - before);
  }
}

inline Reading Network::evaluate(uint32_t i) {
  const Node& node = nodes[i];
  if (node.role == Role::kCheck) return {0, is_guarded_off(node) ? 0 : node.distance(node.sum)};
  if (node.role == Role::kFunction) {
    const Wiring& wiring = wirings[i];
    const Reading reading = wiring.function->read();
    steps += 2 + std::exchange(wiring.function->steps, 0);
    if (node.output == kNone) return reading;
    const Variable& output = variables[node.output];
    const Int exact = wiring.result.inner(reading.value);
    const Int kept = std::clamp(exact, output.low, output.high);
    return {kept, reading.violation ? reading.violation : fd::magnitude(exact - kept)};
  }
  const Variable& output = variables[node.output];
  if (node.role == Role::kValue)
    return {std::clamp(node.sum, output.low, output.high), node.distance(node.sum)};
  return {(node.distance(node.sum) == 0) != node.inverted ? output.high : output.low};
}

inline void Network::judge(uint32_t i, Int violation) {
  Node& node = nodes[i];
  if (violation == node.violation) return;
  judgements_.push_back({i, node.violation});
  penalty_ += node.weight * double(violation - node.violation);
  node.violation = violation;
}

void Network::file(uint32_t i) {
  std::vector<uint32_t>& list = violated_[nodes[i].soft];
  if (nodes[i].violation > 0 && places_[i] == kNone) {
    places_[i] = uint32_t(list.size());
    list.push_back(i);
  } else if (nodes[i].violation == 0 && places_[i] != kNone) {
    places_[list.back()] = places_[i];
    list[places_[i]] = list.back();
    list.pop_back(), places_[i] = kNone;
  }
}

inline void Network::pass(const Use& use, Int change) {
  if (Node& node = nodes[use.node]; node.role != Role::kFunction) {
    node.sum += use.coefficient * change;
  } else {
    Function& function = *wirings[use.node].function;
    function.set(use.position, function.inputs[use.position] + use.coefficient * change);
    steps += 2;
  }
}

void Network::assign(Var x, Int value) {
  const Int before = values_[x];
  if (value == before) return;
  changes_.push_back({x, before});
  values_[x] = value;
  steps += 3 + 2 * uses(x).size();
  for (const Use& use : uses(x)) {
    pass(use, value - before);
    if (Node& node = nodes[use.node]; node.role == Role::kCheck) {
      judge(use.node, is_guarded_off(node) ? 0 : node.distance(node.sum));
    } else if (!std::exchange(node.queued, true)) {
      queue_.push(use.node);
    }
  }
  // An indicator has no indicators of its own, so this goes one level down.
  const std::span<const Move> all = indicators(x);
  if (all.empty()) return;
  for (const Int each : {before, value}) {
    const auto found = std::ranges::lower_bound(all, each, {}, &Move::value);
    if (found != all.end() && found->value == each) assign(found->x, each == value);
  }
}

void Network::apply(Move move) {
  assign(move.x, move.value);
  while (!queue_.empty()) {
    const uint32_t i = queue_.top();
    queue_.pop();
    nodes[i].queued = false, steps += 5;
    const Reading reading = evaluate(i);
    judge(i, reading.violation);
    if (nodes[i].output != kNone) assign(nodes[i].output, reading.value);
  }
}

void Network::undo(const Mark& mark) {
  for (; changes_.size() > mark.changes; changes_.pop_back()) {
    const auto [x, before] = changes_.back();
    for (const Use& use : uses(x)) pass(use, before - values_[x]);
    values_[x] = before;
  }
  for (; judgements_.size() > mark.judgements; judgements_.pop_back())
    nodes[judgements_.back().node].violation = judgements_.back().before;
  penalty_ = mark.penalty;
}

double Network::growth(Move move) {
  if (!links_[move.x].shallow) {
    const Mark start = mark();
    apply(move);
    const double total = growth(start);
    undo(start);
    return total;
  }
  const Int change = move.value - values_[move.x];
  double total = 0;
  steps += 3 + uses(move.x).size();
  for (const Use& use : uses(move.x)) {
    const Node& node = nodes[use.node];
    if (is_guarded_off(node)) continue;
    const Int sum = node.sum + use.coefficient * change;
    total += node.weight * double(node.distance(sum) - node.violation);
    if (node.output == kNone) continue;
    const Variable& output = variables[node.output];
    const Int cost_then = objective->outer(std::clamp(sum, output.low, output.high));
    total += cost_weight * double(cost_then - cost());
  }
  return total;
}

}  // namespace ariane::local
