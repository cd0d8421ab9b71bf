"""Reads a FlatZinc file into a flat model: the native parser, then all that it leaves to Python."""

import math
import warnings
from collections.abc import Sequence

from ariane._core import flatzinc
from ariane.base import Budget, InputError, InputWarning
from ariane.cp.backend import INTRODUCED
from ariane.cp.domains import Domain, size_of
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import Objective
from ariane.cp.flatzinc import globals, primitives  # noqa: F401 (they register)
from ariane.cp.flatzinc.problem import Problem
from ariane.cp.flatzinc.registry import PREDICATES, Phase
from ariane.cp.flatzinc.strategy import read_strategy, value_of


def read(text: str, file: str, budget: Budget) -> Problem:
    """Raises `InputError`, with the line of the item at fault, or `Stopped`."""
    problem = Problem(text, file)
    builder = Builder(budget, problem.model)
    parser = flatzinc.Parser(text, problem.model, PREDICATES, budget)
    try:
        _read_goal(problem, parser, builder)
        parser.check_the_end()
        _read_output(problem, parser, builder)
        _post(parser, builder)
    except flatzinc.Mistake as mistake:
        from ariane.cp.flatzinc.mistakes import cause_of

        raise problem.error(parser.origin, cause_of(*mistake.args)) from None
    except InputError as error:
        raise problem.error(builder.origin, error.cause) from None
    except OverflowError as error:
        raise problem.error(builder.origin, str(error)) from None
    for x, name in problem.output.elements() if problem.names else ():
        if problem.names.get(x, "").startswith(INTRODUCED):
            problem.names[x] = name
    problem.variables, problem.constraints = parser.variables, parser.constraints
    return problem


def _read_goal(problem: Problem, parser: flatzinc.Parser, b: Builder) -> None:
    def warn(cause: str) -> None:
        warnings.warn(InputWarning(cause, problem.file, problem.line(b.origin)), stacklevel=1)

    annotations, sense, place = parser.read(None if b.budget.trace is None else problem.names)
    b.origin = parser.origin
    read_strategy(annotations, parser, b.model, warn)
    if sense:
        x = value_of(parser, place, "var bool", "var int")
        problem.sense = sense
        b.model.objectives.append(Objective(b.view(x, sense, 0), [sense, x], 0))


def _read_output(problem: Problem, parser: flatzinc.Parser, b: Builder) -> None:
    for name, xs, boolean, ranges, b.origin in b.budget.paced(parser.shown):  # noqa: B020
        if isinstance(xs, int):
            problem.output.add(name, [xs], boolean)
        else:
            problem.output.add(name, xs, boolean, _shape(name, ranges, len(xs)))
    b.model.outputs = problem.output.handles


def _shape(name: str, ranges: Sequence[Domain] | None, length: int) -> list[str]:
    if ranges is None:
        return [f"1..{length}"]
    if not ranges or math.prod(map(size_of, ranges)) != length or max(map(len, ranges)) > 1:
        raise InputError(f"the ranges of output_array do not fit the {length} cells of {name}")
    return ["{}..{}".format(*pieces[0]) if pieces else "1..0" for pieces in ranges]


def _post(parser: flatzinc.Parser, b: Builder) -> None:
    """Phase by phase, each in the order of the file."""
    constraints = b.model.constraints
    for phase in Phase:
        ready, taken = parser.posted(phase), 0
        for before, post, arguments, b.origin in parser.calls(phase):
            b.tick()
            constraints += ready[taken:before]
            taken = before
            post(b, *arguments)
        constraints += ready[taken:]
