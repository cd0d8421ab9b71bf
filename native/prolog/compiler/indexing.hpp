// The code that picks a predicate's clauses: a decision tree with choice points at its leaves.
//
// It switches on the first argument, and then on the others that SWI-Prolog would index, and then
// inside compound terms, so that no more choice points are left than there. It also looks ahead at
// the comparison that begins a body, and skips the clauses that would fail it.
#pragma once

#include <optional>

#include "prolog/compiler/analysis.hpp"
#include "prolog/compiler/assembler.hpp"

namespace ariane::prolog {

// An integer, an argument, or a cell of an argument (`cell` counts from 1).
struct Operand {
  Word constant = 0;
  size_t argument = 0, cell = 0;
  // The key that the argument must be known to have for its cell to be read.
  Word key = 0;

  bool operator==(const Operand&) const = default;
};

struct Guard {
  Operand left, right;
  unsigned orders;
};

struct Candidate {
  size_t start;
  Keys keys;
  Arguments head;
  std::optional<Guard> guard;
  // Given its keys and its guard, it reaches a cut without binding anything.
  bool commits;
};

Candidate describe(const Clause& clause, const Analysis& analysis, size_t start);

// Returns the entry. Unless `look_ahead`, a guard removes no choice point that SWI-Prolog leaves.
size_t add_index(Assembler& out, size_t arity, const std::vector<Candidate>& clauses,
                 bool look_ahead);

}  // namespace ariane::prolog
