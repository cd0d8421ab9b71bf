// Rounds of cuts. A separator that finds nothing is asked less and less often.
#pragma once

#include "lcg/relaxation/linearizer.hpp"
#include "lcg/relaxation/lp.hpp"

namespace ariane::lcg::relaxation {

class Cutting {
 public:
  Cutting(Engine& engine, Program& program, Lp& lp, Separators of_constraints, int level);

  // At the root, rounds go on while they raise the bound, and start again when they are due.
  bool wants_root_round(double bound);
  void resume_root_rounds() { rounds_ = stalls_ = 0; }
  // With an optimal LP. Returns the number of cuts that it has added.
  size_t round();

  uint64_t ticks() const { return ticks_; }
  uint64_t cuts() const { return cuts_; }

 private:
  struct Member {
    std::unique_ptr<Separator> separator;
    bool is_general;  // below the root, such cuts cost more than they gain
    uint32_t misses = 0, wait = 0;
  };

  Engine& e_;
  Program& program_;
  Lp& lp_;
  const int level_;
  std::vector<Member> members_;
  uint32_t rounds_ = 0, stalls_ = 0;
  bool constraints_cut_ = false;  // in the last round
  double first_bound_ = 0, last_bound_ = 0;
  uint64_t ticks_ = 0, cuts_ = 0;
};

}  // namespace ariane::lcg::relaxation
