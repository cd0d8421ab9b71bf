// The checker of explanations, for tests and fuzzing. It knows no propagator: it holds solutions
// that were found by other means, and none of them may satisfy a reason yet break its conclusion.
#include <stdexcept>

#include "lcg/solver.hpp"

namespace ariane::lcg {

namespace {

class Witnesses final : public Auditor {
 public:
  struct Witness {
    std::vector<Int> integers;
    std::vector<bool> booleans;

    Int value(View x) const { return x.outer(integers[x.variable()]); }
  };

  Witnesses(const Engine& engine, const Search& search) : e_(engine), search_(search) {}

  void check(Premises reason, Atom fact) override {
    for (const Atom& a : reason)
      if (!e_.is_true(a)) throw std::logic_error("a reason is not true: " + text(a));
    for (const Witness& witness : all) {
      const std::optional<Int> incumbent = search_.incumbent_cost();
      if (incumbent && witness.value(*search_.objective) >= *incumbent) continue;
      const auto holds = [&](Atom a) { return is_known_true(witness, a); };
      if (!std::all_of(reason.begin(), reason.end(), holds) || !holds(~fact)) continue;
      std::string message = "a solution is ruled out by:";
      for (const Atom& a : reason) message.append(" ").append(text(a));
      throw std::logic_error(message + " -> " + text(fact));
    }
  }

  std::vector<Witness> all;

 private:
  Atom plain(Atom a) const { return a.is_literal() ? e_.meaning(a.literal()) : a; }

  // False for a variable made after loading, of which a witness knows nothing.
  bool is_known_true(const Witness& witness, Atom a) const {
    if (a = plain(a); !a.is_literal())
      return a.side / 2 < witness.integers.size() && witness.value({a.side, 0}) >= a.bound;
    const cdcl::Var var = cdcl::var_of(a.literal());
    return var < witness.booleans.size() && witness.booleans[var] == cdcl::is_positive(a.literal());
  }

  std::string text(Atom a) const {
    if (a = plain(a); a.is_literal())
      return std::string(a.literal() & 1 ? "!b" : "b").append(std::to_string(a.literal() / 2));
    const std::string name = std::string("x").append(std::to_string(a.side / 2));
    return a.side & 1 ? name + "<=" + std::to_string(-a.bound)
                      : name + ">=" + std::to_string(a.bound);
  }

  const Engine& e_;
  const Search& search_;
};

}  // namespace

void Solver::add_witness(const Solver& twin) {
  if (!witnesses_) witnesses_ = std::make_unique<Witnesses>(engine, search);
  engine.auditor = witnesses_.get();
  Witnesses::Witness& witness = static_cast<Witnesses&>(*witnesses_).all.emplace_back();
  for (uint32_t x = 0; x < loaded_integers_; ++x)
    witness.integers.push_back(twin.engine.min(View::of(x)));
  for (cdcl::Var var = 0; var < loaded_variables_; ++var)
    witness.booleans.push_back(twin.engine.is_true(cdcl::literal_of(var, true)));
}

}  // namespace ariane::lcg
