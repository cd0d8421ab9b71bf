// The standard order of terms: variables, numbers, strings, atoms, compound terms.
#pragma once

#include "prolog/atoms.hpp"

namespace ariane::prolog {

// Negative, zero or positive. Cyclic terms are equal if they unfold to the same tree.
int compare_terms(const Atoms& atoms, Word a, Word b);

// As =@=/2.
bool are_variants(Word a, Word b);

}  // namespace ariane::prolog
