// Turns a loaded model into the rows of a relaxation. A kind of constraint that has something
// linear to say registers it:
//
//   const Linearization inverse("inverse", [](Linearizer& r, const flat::Constraint& c) { ... });
#pragma once

#include "lcg/loader.hpp"
#include "lcg/relaxation/separator.hpp"

namespace ariane::lcg::relaxation {

class Linearizer;

struct Linearization {
  using Relax = void (*)(Linearizer&, const flat::Constraint&);

  Linearization(const char* kind, Relax relax) { all().emplace(kind, relax); }
  static std::multimap<std::string, Relax>& all();
};

using Operands = std::vector<Operand>;
using Separators = std::vector<std::unique_ptr<Separator>>;

// It works at the root, and what the root has fixed becomes a constant. As with encodings, a
// constraint that is already decided should cost little.
class Linearizer {
 public:
  struct Choice {
    Int value;
    Operand taken;
  };

  Linearizer(Loader& loader, int level, Program& program, Separators& separators)
      : loader(loader),
        engine(loader.engine),
        level(level),
        program_(program),
        separators_(separators) {}

  void run(const flat::Constraints* extra);

  Operand handle(Handle x);
  Operands handles(flat::Numbers xs);
  Operand of(View x);
  Operand of(Lit lit);
  // [x = value]. The rows that tie such literals to each other and to x are added at the end.
  Operand equals(View x, Int value) { return of(engine.equals(x, value)); }
  // Whether to speak of each value of x: its domain is small, and at level 1 has literals already.
  bool can_list(View x) const;
  std::vector<Choice> choices(View x);
  // The integer variable of which the loader made this an equality literal, or else 0.
  uint32_t owner_of(Lit lit) const {
    return cdcl::var_of(lit) < owners_.size() ? owners_[cdcl::var_of(lit)] : 0;
  }
  // A column on 0 and 1 that the engine does not know. Each solution must leave it an integer
  // value.
  Operand auxiliary();
  // Whether a formulation of this many entries is worth its size. If so, they count as spent.
  bool affords(uint64_t entries);

  Int min(Operand x) const;
  Int max(Operand x) const { return -min(-x); }

  void at_most(const Sum& sum, Wide limit) { between(sum, -Program::kNoLimit, limit); }
  void at_least(const Sum& sum, Wide limit) { between(sum, limit, Program::kNoLimit); }
  void equal(const Sum& sum, Wide value) { between(sum, value, value); }
  void between(const Sum& sum, Wide low, Wide high);
  // The sum is at most the limit if the condition, on 0 and 1, is 1.
  void at_most_if(Operand condition, Sum sum, Wide limit);

  void add_separator(std::unique_ptr<Separator> separator) {
    separators_.push_back(std::move(separator));
  }

  Loader& loader;
  Engine& engine;
  const int level;  // 1: only what is cheap and tight; 2: all

 private:
  // objective.cpp
  void set_objective();
  void drop_definition(Column total);

  // cliques.cpp
  void merge_cliques();

  // links.cpp
  void link(View x, std::vector<Choice> thresholds);
  void link_literals();

  Program& program_;
  Separators& separators_;
  std::vector<uint32_t> owners_;
  uint64_t afforded_ = 0, entries_ = 0;
};

}  // namespace ariane::lcg::relaxation
