// A reduced decision diagram, as clauses at domain strength (Abío, Gange, Mayer-Eichberger and
// Stuckey, 2016). Its nodes and arcs get literals, so that nogoods can speak of them.
#pragma once

#include "lcg/loader.hpp"

namespace ariane::lcg {

class Diagram {
 public:
  static constexpr uint32_t kDead = ~uint32_t{0};

  struct Move {
    uint32_t from, to;
    Int value;
    auto operator<=>(const Move&) const = default;
  };

  // Puts a layer in front. Its moves go from states, numbered below `states`, to nodes of the
  // layer that was in front, or at first to node 0. Returns the node of each state, or kDead.
  std::vector<uint32_t> prepend(View x, std::vector<Move> moves, size_t states);
  size_t size() const { return size_; }
  // The variables spell a path from the one node in front.
  void post(Loader& l) const;
  // The same, with a variable for each layer's node and no literals for arcs.
  void post_as_tables(Loader& l) const;

  struct Layer {
    View x;
    std::vector<Move> moves;  // ascending
    uint32_t nodes;
  };

 private:
  std::vector<Layer> layers_;  // the last first
  size_t size_ = 0;
};

}  // namespace ariane::lcg
