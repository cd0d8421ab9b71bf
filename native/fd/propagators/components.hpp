// Strongly connected components (Tarjan), without recursion, reusing its memory from run to run.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ariane::fd {

class Components {
 public:
  // Give the nodes in order, each followed by its arcs; then call `find`.
  void clear() { first_arc_.clear(), targets_.clear(); }
  void add_node() { first_arc_.push_back(int(targets_.size())); }
  void add_arc(int target) { targets_.push_back(target); }
  int64_t arcs() const { return int64_t(targets_.size()); }

  // Returns how many there are.
  int find() {
    const int nodes = int(first_arc_.size());
    add_node();
    cursor_ = first_arc_;
    order_.assign(nodes, -1);
    component_.assign(nodes, -1);
    lowest_.resize(nodes);
    int visited = 0, found = 0;
    const auto enter = [&](int node) {
      order_[node] = lowest_[node] = visited++;
      path_.push_back(node);
      waiting_.push_back(node);
    };
    for (int root = 0; root < nodes; ++root) {
      if (order_[root] < 0) enter(root);
      while (!path_.empty()) {
        const int node = path_.back();
        if (cursor_[node] < first_arc_[node + 1]) {
          const int target = targets_[cursor_[node]++];
          if (order_[target] < 0) {
            enter(target);
          } else if (component_[target] < 0) {
            lowest_[node] = std::min(lowest_[node], order_[target]);
          }
          continue;
        }
        path_.pop_back();
        if (lowest_[node] < order_[node]) {
          lowest_[path_.back()] = std::min(lowest_[path_.back()], lowest_[node]);
          continue;
        }
        for (; component_[node] < 0; waiting_.pop_back()) component_[waiting_.back()] = found;
        ++found;
      }
    }
    return found;
  }

  bool together(int a, int b) const { return component_[a] == component_[b]; }

 private:
  std::vector<int> first_arc_, targets_, cursor_, order_, lowest_, component_, path_, waiting_;
};

}  // namespace ariane::fd
