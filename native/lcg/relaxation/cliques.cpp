// Rows that allow one literal at most are merged into larger ones, which are fewer and tighter.
#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

namespace {

constexpr uint64_t kStepsForAnEntry = 100, kMostSteps = 20'000'000;

// Twice a column on 0 and 1, plus one if it is negated.
using Node = uint32_t;

class Graph {
 public:
  explicit Graph(size_t columns)
      : holders_(2 * columns), counts_(2 * columns), seen_(2 * columns) {}

  void add(std::vector<Node> clique) {
    for (Node node : clique) holders_[node].push_back(uint32_t(cliques.size()));
    cliques.push_back(std::move(clique));
  }

  // Adds nodes that exclude all its members, for as long as there are any.
  void extend(std::vector<Node>& clique) {
    candidates_.clear();
    for_each_neighbour(clique[0], [&](Node node) { candidates_.push_back(node); });
    for (size_t i = 1; !candidates_.empty(); ++i) {
      if (i == clique.size()) clique.push_back(candidates_.front());
      for_each_neighbour(clique[i], [](Node) {});
      std::erase_if(candidates_,
                    [&](Node node) { return seen_[node] != stamp_ || node == clique[i]; });
    }
  }

  // Visits the given cliques that lie within this one.
  template <class Visit>
  void for_each_part(const std::vector<Node>& clique, Visit visit) {
    counts_.resize(std::max(counts_.size(), cliques.size()));
    for (Node node : clique) {
      for (uint32_t other : holders_[node]) {
        if (++counts_[other] == cliques[other].size()) visit(other);
      }
      steps += 2 * holders_[node].size();
    }
    for (Node node : clique) {
      for (uint32_t other : holders_[node]) counts_[other] = 0;
    }
  }

  std::vector<std::vector<Node>> cliques;
  uint64_t steps = 0;

 private:
  template <class Visit>
  void for_each_neighbour(Node of, Visit visit) {
    seen_[of] = ++stamp_;
    for (uint32_t clique : holders_[of]) {
      for (Node node : cliques[clique]) {
        if (std::exchange(seen_[node], stamp_) != stamp_) visit(node);
      }
      steps += 4 + cliques[clique].size();
    }
  }

  std::vector<std::vector<uint32_t>> holders_;  // by node
  std::vector<uint32_t> counts_, seen_;
  uint32_t stamp_ = 0;
  std::vector<Node> candidates_;
};

// The row's literals, if its upper side says that at most one of them is true; otherwise empty.
std::vector<Node> clique_of(const Row& row, const Program& program) {
  std::vector<Node> clique;
  if (row.largest != 1) return {};
  Int limit = row.high;
  for (const auto [column, coefficient] : row.entries) {
    if (program.roots[column] != Range{0, 1}) return {};
    limit += coefficient < 0;
  }
  if (limit != 1) return {};
  for (const auto [column, coefficient] : row.entries)
    clique.push_back(2 * column + (coefficient < 0));
  return clique;
}

}  // namespace

void Linearizer::merge_cliques() {
  std::vector<Row>& rows = program_.rows;
  Graph graph(program_.columns());
  std::vector<size_t> origins;
  for (size_t i = 0; i < rows.size(); ++i) {
    std::vector<Node> clique = clique_of(rows[i], program_);
    if (clique.size() > 1) graph.add(std::move(clique)), origins.push_back(i);
  }
  const uint64_t most_steps = std::min(kStepsForAnEntry * entries_, kMostSteps);
  std::vector<bool> is_within(rows.size());
  for (size_t k = 0; k < origins.size() && graph.steps < most_steps; ++k) {
    if (is_within[origins[k]] || rows[origins[k]].binds_low) continue;
    const uint64_t before = graph.steps;
    std::vector<Node> clique = graph.cliques[k];
    graph.extend(clique);
    if (clique.size() > graph.cliques[k].size()) {
      graph.for_each_part(clique, [&](uint32_t part) {
        is_within[origins[part]] = !rows[origins[part]].binds_low;
      });
      Sum sum;
      for (Node node : clique)
        sum.add(1, node & 1 ? !Operand{node / 2, 1, 0} : Operand{node / 2, 1, 0});
      at_most(sum, 1);
    }
    if (engine.tick(4 + (graph.steps - before) / 4)) break;
  }
  is_within.resize(rows.size());
  std::erase_if(rows, [&](const Row& row) { return is_within[size_t(&row - rows.data())]; });
}

}  // namespace ariane::lcg::relaxation
