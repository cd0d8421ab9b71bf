#include "fd/propagators/matching.hpp"

#include <utility>

namespace ariane::fd {

void Matching::clear() {
  first_option_.clear();
  options_.clear();
  held_.clear();
}

void Matching::add_variable() {
  first_option_.push_back(int(options_.size()));
  held_.push_back(kNone);
}

void Matching::add_option(int value, bool previous) {
  options_.push_back(value);
  if (previous) held_.back() = value;
}

void Matching::give(int variable, int value) {
  if (const int old = held_[variable]; old != kNone) {
    int* link = &first_holder_[old];
    while (*link != variable) link = &next_holder_[*link];
    *link = next_holder_[variable];
    --load_[old];
  }
  held_[variable] = value;
  next_holder_[variable] = std::exchange(first_holder_[value], variable);
  ++load_[value];
}

void Matching::reach(int value, int variable) {
  if (reached_[value]) return;
  reached_[value] = true;
  reached_by_[value] = variable;
  frontier_.push_back(value);
}

// Searches outwards from the frontier for a goal value, and moves each variable on the way one
// step.
template <class Goal>
bool Matching::shift_until(Store& store, Goal goal) {
  int found = kNone;
  for (size_t tested = 0, expanded = 0; found == kNone && expanded < frontier_.size();) {
    if (tested < frontier_.size()) {
      if (goal(frontier_[tested++])) found = frontier_[tested - 1];
      continue;
    }
    for (int x = first_holder_[frontier_[expanded++]]; x != kNone; x = next_holder_[x]) {
      for (const int value : options(x)) reach(value, x);
      store.tick(Int(options(x).size()) / 4);
    }
    if (store.tick(0)) break;
  }
  for (int value = found; value != kNone && reached_by_[value] != kNone;) {
    const int variable = reached_by_[value], old = held_[variable];
    give(variable, value);
    value = old;
  }
  for (const int value : frontier_) reached_[value] = false;
  frontier_.clear();
  return found != kNone && !store.tick(1);
}

bool Matching::solve(Store& store, std::span<const Quota> quotas) {
  const int variables = int(held_.size()), values = int(quotas.size());
  first_option_.push_back(int(options_.size()));
  next_holder_.resize(variables);
  load_.assign(values, 0);
  first_holder_.assign(values, kNone);
  reached_.assign(values, false);
  reached_by_.resize(values);
  const auto has_room = [&](int value) { return load_[value] < quotas[value].most; };
  const auto lacks = [&](int value) { return load_[value] < quotas[value].least; };

  for (int x = 0; x < variables; ++x) {
    const int previous = std::exchange(held_[x], kNone);
    if (previous != kNone && has_room(previous)) give(x, previous);
  }
  for (int x = 0; x < variables; ++x) {
    if (held_[x] != kNone) continue;
    for (const int value : options(x)) reach(value, x);
    if (!shift_until(store, has_room)) return false;
  }
  for (int value = 0; value < values; ++value) {
    while (lacks(value)) {
      for (int donor = 0; donor < values; ++donor) {
        if (load_[donor] > quotas[donor].least) reach(donor, kNone);
      }
      if (!shift_until(store, lacks)) return false;
    }
  }
  find_components(quotas);
  store.tick(graph_.arcs());
  return true;
}

// An arc lets a holder move from one value to another. The last node takes up the slack.
void Matching::find_components(std::span<const Quota> quotas) {
  const int values = int(quotas.size());
  graph_.clear();
  for (int value = 0; value < values; ++value) {
    graph_.add_node();
    for (int x = first_holder_[value]; x != kNone; x = next_holder_[x]) {
      for (const int option : options(x)) graph_.add_arc(option);
    }
    if (load_[value] < quotas[value].most) graph_.add_arc(values);
  }
  graph_.add_node();
  for (int value = 0; value < values; ++value) {
    if (load_[value] > quotas[value].least) graph_.add_arc(value);
  }
  graph_.find();
}

}  // namespace ariane::fd
