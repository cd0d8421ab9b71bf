// The code that picks a predicate's clauses: a decision tree with choice points at its leaves.
//
// It switches on the first argument, and then on the others that SWI-Prolog would index, and then
// inside compound terms, so that no more choice points are left than there. It also looks ahead at
// the test that begins a body, and skips the clauses that would fail it. A clause that is sure to
// reach its cut is entered without a choice point.
#pragma once

#include "prolog/compiler/assembler.hpp"
#include "prolog/compiler/candidate.hpp"

namespace ariane::prolog {

// Returns the entry. Unless `look_ahead`, a guard removes no choice point that SWI-Prolog leaves.
size_t add_index(Assembler& out, size_t arity, const std::vector<Candidate>& clauses,
                 bool look_ahead);

}  // namespace ariane::prolog
