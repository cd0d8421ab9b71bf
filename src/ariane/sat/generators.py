"""Formulas to try solvers on."""

import random

from ariane.base import InputError, whole_number
from ariane.sat.formula import HIGHEST_VARIABLE, Formula

MOST_LITERALS = 500_000_000

# Clauses per variable at which about half of the large random formulas are satisfiable.
_THRESHOLDS = {2: 1.0, 3: 4.26, 4: 9.93, 5: 21.12, 6: 43.37, 7: 87.79}


def random_formula(
    variables: int, clauses: int | None = None, *, k: int = 3, seed: int | None = None
) -> Formula:
    """Uniform random k-SAT: each clause has `k` distinct variables, each negated at random.

    Without `clauses`, their number is at the threshold, where formulas are hardest (for `k` from
    2 to 7). With a `seed` the formula is always the same, and without one always new.

    >>> len(random_formula(50, seed=7))
    213
    """
    k = whole_number(k, "k", 1)
    variables = whole_number(variables, "variables", k, HIGHEST_VARIABLE)
    if clauses is None and k not in _THRESHOLDS:
        raise InputError(f"give the number of clauses: no threshold is known here for k = {k}")
    size = (
        round(_THRESHOLDS[k] * variables) if clauses is None else whole_number(clauses, "clauses")
    )
    _check_size(size * k)
    # Of Python's random methods, only this one promises the same numbers in every version.
    draw = random.Random(None if seed is None else whole_number(seed, "seed")).random

    def clause() -> list[int]:
        literals: dict[int, int] = {}
        while len(literals) < k:
            variable, negated = divmod(int(draw() * 2 * variables) + 2, 2)
            literals[variable] = -variable if negated else variable
        return list(literals.values())

    return Formula((clause() for _ in range(size)), variables=variables)


def pigeonhole(holes: int, pigeons: int | None = None) -> Formula:
    """Put each pigeon in its own hole. By default there is one pigeon too many.

    Variable `p * holes + h + 1` puts pigeon `p` in hole `h`, both counted from 0.

    >>> formula = pigeonhole(6)
    >>> formula.variables, len(formula)
    (42, 133)
    """
    holes = whole_number(holes, "holes", 1)
    pigeons = holes + 1 if pigeons is None else whole_number(pigeons, "pigeons", 1)
    _check_size(holes * pigeons * pigeons)
    places = range(1, pigeons * holes + 1)
    formula = Formula(list(places[p * holes : (p + 1) * holes]) for p in range(pigeons))
    for hole in range(holes):
        formula.at_most_one(places[hole::holes])
    return formula


def _check_size(literals: int) -> None:
    if literals > MOST_LITERALS:
        raise InputError(f"that makes {literals:,} literals; the limit is {MOST_LITERALS:,}")
