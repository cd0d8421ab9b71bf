// Vilím's Θ-Λ tree ("Global Constraints in Scheduling", 2007). Its leaves are tasks in order of
// earliest start. The envelope is the earliest time by which all white tasks can be done; the grey
// envelope is the greatest that adding one grey task makes it.
#pragma once

#include <bit>

#include "lcg/atom.hpp"

namespace ariane::lcg {

template <bool kWithGrey>
class ThetaTree {
 public:
  void reset(size_t leaves) {
    first_ = std::bit_ceil(leaves);
    nodes_.assign(2 * first_, Node{});
  }
  // After these two, call `update` for the leaf, or `update_all`.
  void set_white(size_t leaf, Int start, Int size) {
    nodes_[first_ + leaf] = {size, start + size, size, start + size};
  }
  void set_grey(size_t leaf, Int start, Int size) {
    nodes_[first_ + leaf] = {0, kNever, size, start + size};
  }
  void update(size_t leaf) {
    for (size_t at = (first_ + leaf) / 2; at > 0; at /= 2) combine(at);
  }
  void update_all() {
    for (size_t at = first_ - 1; at > 0; --at) combine(at);
  }
  void remove(size_t leaf) { nodes_[first_ + leaf] = {}, update(leaf); }

  bool is_white(size_t leaf) const { return nodes_[first_ + leaf].envelope != kNever; }
  Int envelope() const { return nodes_[1].envelope; }
  Int grey_envelope() const { return nodes_[1].grey_envelope; }

  // The last leaf from which the white tasks reach the envelope.
  size_t critical_leaf(size_t at = 1) const {
    while (at < first_) at = 2 * at + (nodes_[2 * at + 1].envelope == nodes_[at].envelope);
    return at - first_;
  }

  // The same for the grey envelope, and its grey task. It must exceed the envelope.
  std::pair<size_t, size_t> critical_and_grey_leaves() const {
    size_t at = 1;
    while (at < first_) {
      const Node &left = nodes_[2 * at], &right = nodes_[2 * at + 1];
      if (right.grey_envelope == nodes_[at].grey_envelope) {
        at = 2 * at + 1;
      } else if (left.envelope + right.grey_work == nodes_[at].grey_envelope) {
        return {critical_leaf(2 * at), longest_grey_leaf(2 * at + 1)};
      } else {
        at = 2 * at;
      }
    }
    return {at - first_, at - first_};
  }

 private:
  static constexpr Int kNever = -fd::kInfinity;

  struct Node {
    Int work = 0, envelope = kNever, grey_work = 0, grey_envelope = kNever;
  };

  void combine(size_t at) {
    const Node &left = nodes_[2 * at], &right = nodes_[2 * at + 1];
    Node& node = nodes_[at];
    node.work = left.work + right.work;
    node.envelope = std::max(left.envelope + right.work, right.envelope);
    if constexpr (kWithGrey) {
      node.grey_work = std::max(left.grey_work + right.work, left.work + right.grey_work);
      node.grey_envelope = std::max(
          {left.grey_envelope + right.work, left.envelope + right.grey_work, right.grey_envelope});
    }
  }

  size_t longest_grey_leaf(size_t at) const {
    while (at < first_) {
      at = 2 * at + (nodes_[2 * at].work + nodes_[2 * at + 1].grey_work == nodes_[at].grey_work);
    }
    return at - first_;
  }

  size_t first_ = 1;
  std::vector<Node> nodes_;
};

}  // namespace ariane::lcg
