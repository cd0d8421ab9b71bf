"""One model, every model, or their number, by any method and solver."""

from collections.abc import Generator, Iterable
from typing import Unpack

from ariane._core.sat import Engine
from ariane.base import Budget, Count, InputError, Limits, Solutions, Stopped, one_of, whole_number
from ariane.base.files import Target, writing
from ariane.base.solutions import count_of
from ariane.sat import cdcl, cubes
from ariane.sat.formula import Clauses
from ariane.sat.question import Question, stopped
from ariane.sat.result import SatResult

METHODS = ("exhaustive", "backtrack", "dpll", "cdcl")
"""What `method=` takes besides "auto", which is "cdcl"."""
SOLVERS = ("ariane", "cadical")
"""What `solver=` takes."""

_MOST_COUNTED_BY_LISTING = 100_000


def solve(
    formula: Clauses,
    *,
    variables: int | None = None,
    assume: Iterable[int] = (),
    method: str = "auto",
    solver: str = "ariane",
    proof: Target | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> SatResult:
    """A model in which the literals of `assume` hold, or the proof that there is none.

    The model lists variables 1 to `variables`, by default the highest that occurs, in order.
    `proof` is a path or an open file that receives a DRAT proof, complete if there is no model.
    Raises `InputError` for a bad literal, or for what the method or the solver cannot do.

    >>> solve([[1, 2], [-1, 2], [-2, -3]], assume=[1]).solution
    [1, 2, -3]
    >>> solve([[1, 2], [-1, 2], [-2, -3]], assume=[3, 4]).failed
    [3]
    """
    method, budget = _checked(method, solver, limits)
    try:
        with budget:
            question = Question.of(formula, variables, assume, seed, budget)
            if proof is not None:
                _check_provable(question, method, solver)
                with writing(proof) as write_proof:
                    return cdcl.solve(question, Engine(question.seed), write_proof)
            if solver == "cadical":
                from ariane.sat import cadical

                return cadical.solve(question)
            if method == "cdcl":
                return cdcl.solve(question, Engine(question.seed))
            return cubes.solve(question, method)
    except Stopped as stop:
        return stopped(stop, budget)


def solutions(
    formula: Clauses,
    *,
    variables: int | None = None,
    over: Iterable[int] | None = None,
    assume: Iterable[int] = (),
    limit: int | None = None,
    method: str = "auto",
    solver: str = "ariane",
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Solutions[list[int]]:
    """Every model once, lazily. With `over`, every assignment to those variables that has one.

    By default `over` is the formula's, from the `c p show` lines of its file.
    Cut short by anything but `limit`, iteration raises `Stopped`.

    >>> sorted(solutions([[1, -3], [2, 3, -1]], over=[1, 3]))
    [[-1, -3], [1, -3], [1, 3]]
    """
    method, budget = _checked(method, solver, limits)
    try:
        with budget:
            question = Question.of(formula, variables, assume, seed, budget).for_enumeration(over)
    except Stopped as stop:
        return Solutions(_raising(stop), budget, limit)
    return Solutions(_models(question, method, solver), budget, limit)


def count(
    formula: Clauses,
    *,
    variables: int | None = None,
    over: Iterable[int] | None = None,
    assume: Iterable[int] = (),
    limit: int | None = None,
    method: str = "auto",
    solver: str = "ariane",
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Count:
    """The exact number of `solutions`, or `limit` if that is less.

    The default method splits the formula into independent parts, and need not visit each model.
    Any other limit raises `Stopped`, whose `count` is a proved lower bound.

    >>> count([[x, x + 1] for x in range(1, 200, 2)]) == 3**100
    True
    """
    method, budget = _checked(method, solver, limits)
    most = None if limit is None else whole_number(limit, "limit")
    with budget:
        question = Question.of(formula, variables, assume, seed, budget).for_enumeration(over)
        if (
            solver == "cadical"
            or (most is not None and most <= _MOST_COUNTED_BY_LISTING)
            or (method != "cdcl" and question.hides_variables())
        ):
            return count_of(Solutions(_models(question, method, solver), budget, most))
        try:
            total = cdcl.count(question) if method == "cdcl" else cubes.count(question, method)
        except Stopped as stop:
            if most is None or stop.count < most:
                raise
            total = most
    return Count(total if most is None else min(total, most), budget.stats)


def _checked(method: str, solver: str, limits: Limits) -> tuple[str, Budget]:
    if one_of(method, "method", ("auto", *METHODS)) == "auto":
        method = "cdcl"
    if one_of(solver, "solver", SOLVERS) == "cadical":
        if method != "cdcl":
            raise InputError(
                f"the solver 'cadical' has no method {method!r}; use the solver 'ariane'"
            )
        if limits.get("trace") is not None:
            raise InputError("the solver 'cadical' cannot record a trace; use the solver 'ariane'")
        from ariane.sat import cadical

        cadical.require()
    return method, Budget(**limits)


def _check_provable(question: Question, method: str, solver: str) -> None:
    if solver != "ariane":
        raise InputError(f"the solver {solver!r} cannot write a proof; use the solver 'ariane'")
    if method != "cdcl":
        raise InputError(f"the method {method!r} cannot write a proof; use the method 'cdcl'")
    if question.assume:
        raise InputError("a proof refutes the formula alone; add the assumptions to it as clauses")


def _models(question: Question, method: str, solver: str) -> Generator[list[int], None, None]:
    if solver == "cadical":
        from ariane.sat import cadical

        return cadical.models(question)
    return cdcl.models(question) if method == "cdcl" else cubes.models(question, method)


def _raising(stop: Stopped) -> Generator[list[int], None, None]:
    yield from ()
    raise stop
