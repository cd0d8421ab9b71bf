#include "local/network.hpp"

#include "flat/graph.hpp"

namespace ariane::local {

using flat::charge;

Var Network::add(Variable variable) {
  variables.push_back(variable);
  return Var(variables.size() - 1);
}

void Network::add(Node node, NodeData data) {
  if (node.output != kNone) variables[node.output].definer = uint32_t(nodes.size());
  nodes.push_back(node);
  node_data.push_back(std::move(data));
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
      const NodeData& data = node_data[i];
      charge(stop, 1 + data.terms.size() + data.inputs.size());
      for (const auto [a, x] : data.terms) visit(x, Use{i, 0, a});
      if (nodes[i].guard != kNone) visit(nodes[i].guard, Use{i, 0, 0});
      for (uint32_t at = 0; at < data.inputs.size(); ++at) {
        const Var x = data.inputs[at].variable();
        if (variables[x].low < variables[x].high)
          visit(x, Use{i, at, data.inputs[at].negated() ? -1 : 1});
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
  changes_.clear(), violation_changes_.clear(), violated_[0].clear(), violated_[1].clear(),
      penalty_ = 0;
  places_.assign(nodes.size(), kNone);
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    const uint64_t before = steps;
    NodeData& data = node_data[i];
    nodes[i].sum = data.constant;
    for (const auto [a, x] : data.terms) nodes[i].sum += a * values_[x];
    if (data.function) {
      data.function->inputs.clear();
      for (View x : data.inputs) data.function->inputs.push_back(value(x));
      data.function->reset();
    }
    const Evaluation evaluation = evaluate(i);
    if (nodes[i].output != kNone) put(nodes[i].output, evaluation.value);
    nodes[i].violation = evaluation.violation, update_violated_list(i);
    steps += 4 + data.terms.size() + data.inputs.size();
    charge(stop, steps - before);
  }
}

inline Evaluation Network::evaluate(uint32_t i) {
  const Node& node = nodes[i];
  if (node.role == Role::kCheck) return {0, is_guarded_off(node) ? 0 : node.distance(node.sum)};
  if (node.role == Role::kFunction) {
    const NodeData& data = node_data[i];
    const Evaluation evaluation = data.function->read();
    steps += 2 + std::exchange(data.function->steps, 0);
    if (node.output == kNone) return evaluation;
    const Variable& output = variables[node.output];
    const Int exact = data.result.inner(evaluation.value);
    const Int kept = std::clamp(exact, output.low, output.high);
    return {kept, evaluation.violation ? evaluation.violation : fd::magnitude(exact - kept)};
  }
  const Variable& output = variables[node.output];
  if (node.role == Role::kValue)
    return {std::clamp(node.sum, output.low, output.high), node.distance(node.sum)};
  return {(node.distance(node.sum) == 0) != node.inverted ? output.high : output.low};
}

inline void Network::set_violation(uint32_t i, Int violation) {
  Node& node = nodes[i];
  if (violation == node.violation) return;
  violation_changes_.push_back({i, node.violation});
  penalty_ += node.weight * double(violation - node.violation);
  node.violation = violation;
}

void Network::update_violated_list(uint32_t i) {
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
    Function& function = *node_data[use.node].function;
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
      set_violation(use.node, is_guarded_off(node) ? 0 : node.distance(node.sum));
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
    const Evaluation evaluation = evaluate(i);
    set_violation(i, evaluation.violation);
    if (nodes[i].output != kNone) assign(nodes[i].output, evaluation.value);
  }
}

void Network::undo(const Mark& mark) {
  for (; changes_.size() > mark.changes; changes_.pop_back()) {
    const auto [x, before] = changes_.back();
    for (const Use& use : uses(x)) pass(use, before - values_[x]);
    values_[x] = before;
  }
  for (; violation_changes_.size() > mark.violation_changes; violation_changes_.pop_back())
    nodes[violation_changes_.back().node].violation = violation_changes_.back().before;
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
