// Parity constraints, and how a DRAT proof adds them up.
#pragma once

#include <string>

#include "sat/literals.hpp"
#include "sat/names.hpp"

namespace ariane::sat {

// The number of true variables among these, which ascend, is odd or even.
struct Parity {
  std::vector<Var> variables;
  bool odd = false;
};

// A sum of parities has exponentially many clauses, so the proof names each of its prefixes by a
// new variable (after Philipp and Rebola-Pardo, 2016). An addition then takes lines in proportion
// to its length.
class ParityProof {
 public:
  // New variables follow `last_name`, which is kept up to date.
  ParityProof(const Names& names, int32_t& last_name, std::string& text)
      : names_(names), last_name_(last_name), text_(text) {}

  // Adds a parity whose clauses are in the formula. Afterwards, the clauses of the sum follow by
  // unit propagation. Returns false, doing nothing, if the names have run out.
  bool add(const Parity& term);

 private:
  using Literals = std::vector<int32_t>;

  // `prefixes[i]` is the exclusive-or of the variables up to the i-th. A unit fixes the last.
  struct Chain : Parity {
    Literals prefixes;
  };

  void define(Chain& chain);
  void state(const Literals& variables, bool odd, const Literals& cases = {});
  void state_by_cases(Literals& clause, std::span<const int32_t> cases);

  const Names& names_;
  int32_t& last_name_;
  std::string& text_;
  Chain sum_;
};

}  // namespace ariane::sat
