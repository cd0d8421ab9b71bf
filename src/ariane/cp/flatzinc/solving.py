"""Searches a FlatZinc problem, and writes what MiniZinc's protocol asks for."""

import warnings
from dataclasses import dataclass
from time import perf_counter
from typing import IO

from ariane.base import Budget, InputWarning, Listener, Stopped
from ariane.base.budget import Flag
from ariane.base.text import Source, TextFile
from ariane.cp import backend, driver
from ariane.cp.flatzinc import output
from ariane.cp.flatzinc.problem import Problem
from ariane.cp.flatzinc.reading import read
from ariane.cp.store.bounding import incompleteness

_WORK = ("propagations", "nodes", "failures", "restarts")


@dataclass(frozen=True, kw_only=True)
class Options:
    """MiniZinc's standard flags: -a, -n, -i, -f, -s, -r and -t (in seconds), and -p as `workers`.

    `method`, `solver` and `trace` are those of `Model.solve`, without the textbook methods.
    """

    all_solutions: bool = False
    limit: int | None = None
    intermediate: bool = False
    free_search: bool = False
    statistics: bool = False
    seed: int | None = None
    timeout: float | None = None
    method: str = "auto"
    solver: str = "ariane"
    workers: int = 1
    trace: Listener | None = None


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
    with Budget(timeout=options.timeout, cancel=cancel, trace=options.trace) as budget:
        _Run(TextFile(source), out, options, budget).run()


class _Run:
    def __init__(self, file: TextFile, out: IO[str], options: Options, budget: Budget) -> None:
        self._file = file
        self._out = out
        self._options = options
        self._budget = budget
        self._began = self._loaded = perf_counter()
        self._problem = Problem("", file.name)
        self._sink = backend.Sink()
        self._found = 0
        self._withheld: list[int] | None = None

    def run(self) -> None:
        try:
            self._problem = read(self._text(), self._file.name, self._budget)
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
        wanted = None
        if not problem.has_objective:
            is_limited = options.limit is not None or options.all_solutions
            wanted = (options.limit or None) if is_limited else 1
        context = backend.Context(
            problem,
            self._search_options(exhaustive=not problem.has_objective and wanted != 1),
            self._budget,
            self._sink,
        )
        for solutions in driver.begin(context).batches(wanted):
            self._record(solutions)
        if self._found == wanted:
            return False
        if cause := incompleteness(problem.model, context):
            warnings.warn(InputWarning(cause, self._file.name), stacklevel=1)
        return not cause

    def _search_options(self, exhaustive: bool) -> backend.Options:
        options, parallel = self._options, None
        if options.workers > 1:
            from ariane.parallel.options import ParallelOptions

            parallel = ParallelOptions(options.workers)
            if options.trace is not None:
                parallel.refuse("a trace of the search tree")
        return backend.Options(
            method=options.method,
            solver=options.solver,
            exhaustive=exhaustive,
            free=options.free_search,
            seed=None if options.seed is None else options.seed % 2**64,
            parallel=parallel,
        )

    def _record(self, solutions: list[list[int]]) -> None:
        self._found += len(solutions)
        options = self._options
        if self._problem.has_objective and not (options.all_solutions or options.intermediate):
            self._withheld = solutions[-1]
            return
        self._out.write("".join(map(self._problem.output.solution, solutions)))
        self._out.flush()

    def _figures(self, complete: bool) -> dict[str, float]:
        problem, sink, stats = self._problem, self._sink, self._budget.stats
        now = perf_counter()
        loaded = self._loaded if self._loaded > self._began else now
        figures: dict[str, float] = {
            "initTime": loaded - self._began,
            "solveTime": now - loaded,
            "solutions": self._found,
            "variables": problem.variables,
            "constraints": problem.constraints,
            **{name: stats.get(name, 0) for name in _WORK},
            "peakDepth": stats.get("depth", 0),
        }
        if sink.cost is not None:
            figures["objective"] = problem.sense * sink.cost
            if (bound := sink.cost if complete else sink.bound) is not None:
                figures["objectiveBound"] = problem.sense * bound
        return figures
