// Slack induction by string removals (Christiaens and Vanden Berghe, 2020), under simulated
// annealing. Each round cools for twice as long as the last, so no time limit need be known.
#pragma once

#include <optional>

#include "common/stop.hpp"
#include "routing/plan.hpp"

namespace ariane::routing {

class Search {
 public:
  // The problem has a place beside the depot, and a vehicle.
  Search(Problem problem, uint64_t seed);
  Search(const Search&) = delete;

  // `work` is in units of Stop::tick. Returns whether it has improved `best`.
  bool run(Stop& stop, uint64_t work);
  // Goes on from these routes, which are valid, and looks only for better ones.
  void adopt(const Tours& tours);
  const Tours& best() const { return best_; }

 private:
  void price_forbidden_arcs();
  void find_neighbours();
  void measure_scale();

  void step();
  void start_round();
  double penalised_cost() const;
  bool is_valid() const;
  void adapt_penalties();

  // ruin.cpp
  void ruin();
  void remove_strings(Place seed, uint64_t strings, uint64_t longest);
  void mark_string(Place place, uint64_t longest);
  bool is_near_a_mark(Place place) const;
  void mark(Place place);
  void remove_marked();
  Place reconnect(Place place);
  void trade_vehicles(uint32_t one, uint32_t other);

  // recreate.cpp
  void recreate();
  void choose_candidates();
  void order_candidates();
  void drop_unprofitable();

  double uniform() { return double(random_.next() >> 11) * 0x1p-53; }

  Problem problem_;
  Random random_;
  std::vector<uint8_t> required_;
  std::vector<std::vector<Place>> neighbours_;  // nearest first, from the place itself on
  double forbidden_cost_ = 0;                   // the cost of a forbidden arc
  double scale_ = 1;                            // the typical extra cost of a poor choice of arc
  std::optional<Plan> plan_;

  std::vector<double> absence_penalties_;
  uint64_t step_ = 0, round_length_ = 0;
  double temperature_ = 0, cooling_ = 1;
  Tours best_;
  double best_cost_ = kInfinite;

  Place seed_ = 0;
  size_t left_out_before_ = 0;
  std::vector<uint8_t> marked_;
  std::vector<Place> marks_, candidates_, places_, others_;
  std::vector<uint32_t> ruined_;
  std::vector<std::pair<double, Place>> keyed_;
};

}  // namespace ariane::routing
