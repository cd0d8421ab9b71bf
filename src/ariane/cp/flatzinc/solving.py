"""Searches a FlatZinc problem, and writes what MiniZinc's protocol asks for."""

import math
import warnings
from dataclasses import dataclass
from time import perf_counter
from typing import IO, TYPE_CHECKING

from ariane._core import fd
from ariane.base import InputError, InputWarning, Stopped
from ariane.base.budget import Budget, Flag
from ariane.base.text import Source, TextFile
from ariane.cp.flatzinc import output
from ariane.cp.flatzinc.bounding import Bounding, check_horizon
from ariane.cp.flatzinc.problem import Problem
from ariane.cp.flatzinc.reading import read
from ariane.cp.lowering.builder import Builder

if TYPE_CHECKING:
    from ariane.cp.engine import Stage

_MOST_VALUES_AT_ONCE = 50_000


@dataclass(frozen=True, kw_only=True)
class Options:
    """MiniZinc's standard flags: -a, -n, -i, -f, -s, -r and -t, the last in seconds."""

    all_solutions: bool = False
    limit: int | None = None
    intermediate: bool = False
    free_search: bool = False
    statistics: bool = False
    seed: int | None = None
    timeout: float | None = None


def solve(
    source: Source, out: IO[str], options: Options | None = None, cancel: Flag | None = None
) -> None:
    """Solve a FlatZinc file, and write its solutions and its status to `out`.

    The time limit and `cancel` end the search in good order: the best solution so far is written.
    Raises `InputError` for what is not FlatZinc, for floats, sets and unknown constraints.

    >>> import io, sys
    >>> solve(io.StringIO("var 1..3: x :: output_var; solve maximize x;"), sys.stdout)
    x = 3;
    ----------
    ==========
    """
    options = options or Options()
    with Budget(timeout=options.timeout, cancel=cancel) as budget:
        _Run(TextFile(source), out, options, budget).run()


class _Run:
    def __init__(self, file: TextFile, out: IO[str], options: Options, budget: Budget) -> None:
        self._file = file
        self._out = out
        self._options = options
        self._budget = budget
        self._began = self._loaded = perf_counter()
        self._problem = Problem(Builder((), budget))
        self._search: fd.Search | None = None
        self._found = 0
        self._best: int | None = None
        self._withheld: list[int] | None = None

    def run(self) -> None:
        try:
            self._problem = read(self._text(), self._file.name, self._problem.builder)
            self._loaded = perf_counter()
            complete = self._solve()
        except Stopped:
            complete = False
        if self._withheld is not None:
            self._out.write(self._problem.output.solution(self._withheld))
        if complete:
            self._out.write(output.COMPLETE if self._found else output.UNSATISFIABLE)
        elif not self._found:
            self._out.write(output.UNKNOWN)
        if self._options.statistics:
            self._out.write(output.statistics(self._figures(complete)))
        self._out.flush()

    def _text(self) -> str:
        blocks = []
        for _, block in self._file.blocks():
            self._budget.check()
            blocks.append(block)
        return "".join(blocks)

    def _solve(self) -> bool:
        """True if every solution, or the best, is known to have been found."""
        problem, options = self._problem, self._options
        optimising = problem.objective is not None
        wanted: float = 1
        if optimising or options.all_solutions or options.limit is not None:
            wanted = math.inf if optimising else options.limit or math.inf
        listing = not optimising and wanted > 1
        free = not listing and (options.free_search or not problem.strategy.stages)
        if free:
            for tasks in problem.builder.machines:
                for _ in problem.builder.order_tasks(tasks):
                    pass
        try:
            bounding = Bounding(problem)
            check_horizon(problem)
        except InputError as error:
            raise self._file.error(error.cause) from None
        search = self._search = self._start(listing, free)
        batch = 1 + _MOST_VALUES_AT_ONCE // (1 + len(problem.output.handles))
        while self._found < wanted:
            self._budget.check()
            outcome, solutions = search.gather(self._budget, int(min(batch, wanted - self._found)))
            if solutions:
                self._record(solutions)
            if outcome is fd.Outcome.STOPPED:
                break
            if outcome is fd.Outcome.EXHAUSTED:
                if doubt := bounding.doubt(self._best):
                    warnings.warn(InputWarning(doubt, self._file.name), stacklevel=1)
                return not doubt
        return False

    def _record(self, solutions: list[list[int]]) -> None:
        self._found += len(solutions)
        if self._problem.objective is not None:
            self._best = solutions[-1][-1]
            if not (self._options.all_solutions or self._options.intermediate):
                self._withheld = solutions[-1]
                return
        self._out.write("".join(map(self._problem.output.solution, solutions)))
        self._out.flush()

    def _start(self, listing: bool, free: bool) -> fd.Search:
        problem, seed = self._problem, self._options.seed
        store = problem.builder.store
        objective = [] if problem.objective is None else [problem.objective]
        try:
            return fd.Search(
                store,
                [] if store.failed else self._stages(listing, free),
                [*problem.output.handles, *objective],
                objective=problem.objective,
                restarts=free or (problem.strategy.restarts and not listing),
                seed=None if seed is None else seed % 2**64,
                hints=problem.strategy.hints,
            )
        except ValueError:
            raise self._file.error("a value may be too large: integers lie within ±2^62") from None

    def _stages(self, listing: bool, free: bool) -> list["Stage"]:
        """The annotations, then what they leave open. The output tells solutions apart."""
        problem = self._problem
        store, asked = problem.builder.store, problem.strategy.stages
        own = fd.Select.AUTO, fd.Value.AUTO, False
        if listing:
            if not self._options.free_search:
                return [*asked, (problem.output.handles, *own)]
            return [(problem.output.handles, *own)]
        rest = [x for x in problem.decisions if store.degree(x)]
        if free:
            rest += [x for xs, *_ in asked for x in xs]
            rest += problem.builder.orderings
            asked = []
        if problem.objective is None:
            return [*asked, (rest, *own), (problem.output.handles, *own)]
        objective = store.identity(problem.objective)
        rest = [x for x in rest if store.identity(x) != objective]
        last = ([problem.objective], fd.Select.INPUT_ORDER, fd.Value.SPLIT, False)
        return [*asked, (rest, *own), last, (problem.output.handles, *own)]

    def _figures(self, complete: bool) -> dict[str, float]:
        problem, search = self._problem, self._search
        now = perf_counter()
        loaded = self._loaded if self._loaded > self._began else now
        work = search.work if search else (0, 0, 0, 0)
        figures: dict[str, float] = {
            "initTime": loaded - self._began,
            "solveTime": now - loaded,
            "solutions": self._found,
            "variables": problem.variables,
            "constraints": problem.constraints,
            "propagations": problem.builder.store.propagations,
            **dict(zip(("nodes", "failures", "restarts", "peakDepth"), work, strict=True)),
        }
        if search and self._best is not None:
            sign = -1 if problem.maximises else 1
            figures["objective"] = sign * self._best
            figures["objectiveBound"] = sign * (self._best if complete else search.bound)
        return figures
