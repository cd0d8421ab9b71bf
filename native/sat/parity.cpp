#include "sat/parity.hpp"

#include <bit>
#include <iterator>
#include <utility>

#include "sat/cnf.hpp"

namespace ariane::sat {

bool ParityProof::add(const Parity& term) {
  if (2 * term.variables.size() + sum_.variables.size() > size_t(INT32_MAX - last_name_))
    return false;
  Chain added{term, {}}, total;
  define(added);
  Literals inputs;
  for (Var var : term.variables) inputs.push_back(names_(literal_of(var, true)));
  state({added.prefixes.back()}, added.odd, inputs);

  total.odd = sum_.odd != added.odd;
  const auto &left = sum_.variables, &right = added.variables;
  std::set_symmetric_difference(left.begin(), left.end(), right.begin(), right.end(),
                                std::back_inserter(total.variables));
  define(total);

  // After each variable, the prefixes reached in the three chains add up to zero.
  std::vector<Var> met;
  std::set_union(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(met));
  std::pair<const Chain*, size_t> places[] = {{&sum_, 0}, {&added, 0}, {&total, 0}};
  for (Var var : met) {
    Literals reached;
    for (auto& [chain, passed] : places) {
      passed += passed < chain->variables.size() && chain->variables[passed] == var;
      if (passed) reached.push_back(chain->prefixes[passed - 1]);
    }
    state(reached, false, {names_(literal_of(var, true))});
  }
  if (!total.prefixes.empty()) state({total.prefixes.back()}, total.odd);
  sum_ = std::move(total);
  return true;
}

// The new variable comes first in its clauses, which DRAT then accepts as a definition.
void ParityProof::define(Chain& chain) {
  for (Var var : chain.variables) {
    Literals definition{++last_name_, names_(literal_of(var, true))};
    if (!chain.prefixes.empty()) definition.push_back(chain.prefixes.back());
    state(definition, false);
    chain.prefixes.push_back(last_name_);
  }
}

// Writes the clauses of a parity. Each must follow by propagation once the `cases` have values.
void ParityProof::state(const Literals& variables, bool odd, const Literals& cases) {
  for (uint32_t negations = 0; negations < 1u << variables.size(); ++negations) {
    if (bool(std::popcount(negations) & 1) == odd) continue;
    Literals clause = variables;
    for (size_t i = 0; i < clause.size(); ++i)
      if (negations >> i & 1) clause[i] = -clause[i];
    state_by_cases(clause, cases);
  }
}

// Once one value of a case is refuted, propagation gives the other; the rest still need both.
void ParityProof::state_by_cases(Literals& clause, std::span<const int32_t> cases) {
  if (!cases.empty()) {
    clause.push_back(cases[0]);
    state_by_cases(clause, cases.subspan(1));
    clause.back() = -cases[0];
    if (cases.size() > 1) state_by_cases(clause, cases.subspan(1));
    clause.pop_back();
  }
  for (int32_t literal : clause) print_literal(text_, literal);
  print_literal(text_, 0);
}

}  // namespace ariane::sat
