"""Answers from the textbook methods, whose partial assignments (cubes) stand for many models."""

from collections.abc import Generator, Iterator
from itertools import product

from ariane.base import Stopped
from ariane.sat.question import Question
from ariane.sat.result import SatResult
from ariane.sat.textbook import Textbook


def solve(question: Question, method: str) -> SatResult:
    for cube in _cubes(question, method, first_only=True):
        true = set(cube)
        return question.solved([x if x in true else -x for x in question.shown])
    return question.refuted(question.assume)


def models(question: Question, method: str) -> Generator[list[int], None, None]:
    # Cubes are disjoint, but their projections on some of the variables are not.
    seen: set[tuple[int, ...]] | None = set() if question.hides_variables() else None
    for cube in _cubes(question, method):
        value = {abs(literal): (literal,) for literal in cube}
        for model in product(*(value.get(x, (-x, x)) for x in question.shown)):
            question.budget.check()
            if seen is not None:
                if model in seen:
                    continue
                seen.add(model)
            yield list(model)


def count(question: Question, method: str) -> int:
    """Count by cubes. The question must not project away any variable."""
    total = 0
    try:
        for cube in _cubes(question, method):
            total += 1 << (len(question.shown) - len(cube))
    except Stopped:
        raise question.budget.stopped(total) from None
    return total


def _cubes(question: Question, method: str, first_only: bool = False) -> Iterator[list[int]]:
    question.assert_assumptions()
    formula, clauses = question.formula, []
    for clause in formula:
        question.budget.check()
        clauses.append(list(dict.fromkeys(clause)))
    tree = question.tree(method)
    search = Textbook(clauses, formula._cnf.occurring(), question.budget, tree, first_only)
    methods = {"exhaustive": search.exhaustive, "backtrack": search.backtrack, "dpll": search.dpll}
    is_refuted = True
    for cube in methods[method]():
        is_refuted = False
        yield cube
    if tree and is_refuted:
        tree.refute()
