// Compiles clauses when they are first called.
#pragma once

#include "prolog/machine.hpp"

namespace ariane::prolog {

// Gives a static predicate code that picks among its clauses. Returns false if it is better run
// from its clause list: a large table, or one with a clause that is interpreted.
bool compile_predicate(Machine& m, Predicate& predicate);

// The code of one rule, or null if it must be interpreted.
const Instr* compile_clause(Machine& m, Predicate& predicate, Clause& clause);

}  // namespace ariane::prolog
