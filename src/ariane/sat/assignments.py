"""The building blocks of the textbook methods."""

from collections.abc import Iterable, Sequence

from ariane.base import InputError
from ariane.sat.formula import Clauses, literals_of


def satisfies(formula: Clauses, assignment: Iterable[int]) -> bool:
    """Whether every clause contains a literal of the assignment, which may be partial.

    A list of nothing but 1 and -1 gives the sign of each variable in turn. In any other, a literal
    beside its negation raises `InputError`.

    >>> satisfies([[1, -3], [2, 3, -1]], [1, 2, -3])
    True
    >>> satisfies([[1, -3], [2, 3, -1]], [-1, -1, -1])
    True
    """
    literals = literals_of(assignment, "the assignment")
    true = set(literals)
    if true <= {1, -1}:
        true = {sign * variable for variable, sign in enumerate(literals, 1)}
    if both := [literal for literal in true if literal > 0 and -literal in true]:
        raise InputError(
            f"the assignment holds {min(both)} and -{min(both)}; "
            "it lists signed variables, such as [1, -2, 3]"
        )
    return not any(map(true.isdisjoint, formula))


def next_assignment(assignment: Sequence[int]) -> list[int] | None:
    """The next line of the truth table, which counts in binary from all false; None after the last.

    >>> next_assignment([-1, -2, 3])
    [-1, 2, -3]
    >>> next_assignment([-1, -1, 1])
    [-1, 1, -1]
    """
    following = list(assignment)
    for position in reversed(range(len(following))):
        following[position] = -following[position]
        if following[position] > 0:
            return following
    return None


def eliminate(formula: Clauses, literal: int) -> list[list[int]]:
    """The formula that remains when `literal` is true. Its variable no longer occurs.

    >>> eliminate([[-1, 2], [1, 2, -3], [-2]], -2)
    [[-1], [1, -3]]
    """
    literals_of([literal], "the literal to make true")
    return eliminated(map(list, formula), literal)


def eliminated(clauses: Iterable[list[int]], literal: int) -> list[list[int]]:
    """`eliminate` without checks or copies: clauses that do not change are shared."""
    false = -literal
    return [
        [other for other in clause if other != false] if false in clause else clause
        for clause in clauses
        if literal not in clause
    ]
