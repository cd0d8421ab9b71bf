"""Gives a front end's problem to the back end that the options name."""

from importlib import import_module
from typing import Any, NamedTuple

from ariane.base import InputError, one_of
from ariane.cp.backend import Backend, Context


class Method(NamedTuple):
    """Back ends are given by dotted name, so that each is imported only when it is used."""

    backend: str
    in_parts: str | None = None
    """The back end that takes its place when there are parallel options."""
    parallel: tuple[str, ...] = ()
    """The parallel options that it takes itself, unless it is counting or listing."""
    needs_objective: bool = False
    as_written: bool = False
    """It is given the statement, in place of a flat model."""


_PROPAGATE = Method(
    "ariane.cp.store.search.StoreSearch", in_parts="ariane.cp.parallel.questions.SearchInParts"
)
_TEXTBOOK = Method("ariane.cp.textbook.TextbookSearch", as_written=True)
_CPSAT = Method("ariane.cp.cpsat.search.CpSatSearch", parallel=("workers",))

BACKENDS = {
    "auto": _PROPAGATE._replace(
        backend="ariane.cp.automatic.automatic",
        parallel=("workers", "executor", "cluster", "checkpoint", "progress"),
    ),
    "propagate": _PROPAGATE,
    "learn": Method("ariane.cp.portfolio.search.LearningSearch", parallel=("workers",)),
    "forward": _TEXTBOOK,
    "backtrack": _TEXTBOOK,
    "exhaustive": _TEXTBOOK,
    "lns": Method(
        "ariane.cp.portfolio.improving.ImprovingSearch", parallel=("workers",), needs_objective=True
    ),
}

METHODS = ("propagate", "learn", "forward", "backtrack", "exhaustive")
"""What `method=` takes on every question, besides "auto"; with an objective, so does "lns"."""
SOLVERS = ("ariane", "cpsat")
"""What `solver=` takes."""


def choose(context: Context) -> tuple[Method, Any]:
    """The method that the options ask for, and its class. Raises if they do not go together.

    An import may be slow, so call this before the search's clock starts.
    """
    options = context.options
    method = BACKENDS[one_of(options.method, "method", tuple(BACKENDS))]
    who = f"the method {options.method!r}"
    if method.needs_objective and not context.source.has_objective:
        raise InputError(
            f"method={options.method!r} improves on a solution: it needs "
            + ("solve() and an objective" if context.source.is_written else "an objective")
        )
    if method.as_written and not context.source.is_written:
        raise InputError(f"{who} tests the constraints of a Model as written; choose another")
    if one_of(options.solver, "solver", SOLVERS) == "cpsat":
        _check_for_cpsat(context)
        method, who = _CPSAT, "the solver 'cpsat'"
    elif options.parameters:
        raise InputError("parameters are those of an outside solver; add solver='cpsat'")
    if method.parallel and not options.exhaustive:
        method = method._replace(in_parts=None)
    name = method.backend
    if options.parallel and method.in_parts:
        name = method.in_parts
    elif options.parallel:
        if options.exhaustive and method.parallel:
            options.parallel.refuse(f"counting or listing by {who}")
        for keyword in options.parallel.asked:
            if keyword not in method.parallel:
                raise InputError(f"{keyword} does not go with {who}; leave out one of the two")
    module, _, attribute = name.rpartition(".")
    return method, getattr(import_module(module), attribute)


def _check_for_cpsat(context: Context) -> None:
    from ariane.cp.cpsat import require_ortools

    method, budget = context.options.method, context.budget
    unsupported = {
        f"method={method!r}": method not in ("auto", "propagate"),
        "trace": budget.trace is not None,
        "node_limit": budget.node_limit is not None,
    }
    for name, asked in unsupported.items():
        if asked:
            raise InputError(f"the solver 'cpsat' takes no {name}; leave out one of the two")
    require_ortools()


def begin(context: Context) -> Backend:
    """The search, ready to run. The budget's clock must be running."""
    method, backend = choose(context)
    context.budget.check()
    source = context.source
    problem = source.statement() if method.as_written else source.flatten(context.budget)
    search: Backend = backend(problem, context)
    return search
