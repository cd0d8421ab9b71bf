"""From a problem and a request to its printed answer: one, all, a count or a comparison."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from ariane.base import Count, Result, Solutions, Stats, Status, Stopped
from ariane.base.errors import printable
from ariane.cli.command import given
from ariane.cli.exits import Exit
from ariane.cli.progress import Bar, working, working_beside_output
from ariane.cli.report import aligned, counted, finish, json_line, note, number, print_json, remark
from ariane.cli.request import Request

S = TypeVar("S")

_SECONDS_A_METHOD = 10.0


@dataclass(frozen=True)
class Problem(Generic[S]):
    """The library's functions for one problem, which are called with `Request.keywords()`.

    `draw` gives what a person sees of a solution, and `encode` its JSON. `cost` names the unit
    of the cost, if it is worth a line. `none` is said when there is no solution. `summary`
    gives more fields for the closing JSON line.
    """

    solve: Callable[..., Result[S]]
    solutions: Callable[..., Solutions[S]] | None = None
    count: Callable[..., Count] | None = None
    draw: Callable[[S], object] = str
    encode: Callable[[S], Any] = lambda solution: solution
    cost: str = ""
    none: str = "No solution."
    summary: Callable[[], dict[str, Any]] = dict
    estimate: Callable[..., Any] | None = None


@dataclass(frozen=True)
class _Ending:
    status: Status
    count: int
    stats: Stats
    cost: float | None = None
    reason: str | None = None


def answer(request: Request, problem: Problem[S]) -> Exit:
    """Search as the request says, print, and return the exit status."""
    if request.compare:
        return _compare(request, problem)
    if request.estimate:
        return _estimate(request, problem)
    ending = _traced(request, problem)
    if not request.json:
        _conclude(request, problem, ending)
    if ending.status is Status.STOPPED:
        remark(str(Stopped(ending.reason or "search", ending.count)))
    return finish(
        request, ending.status, ending.count, ending.stats, ending.cost, **problem.summary()
    )


def _traced(request: Request, problem: Problem[S]) -> _Ending:
    """Search, and add the engine's counters and the name of a compared method to the trace."""
    trace = request.trace
    if trace is None:
        return _search(request, problem)
    earlier = len(trace.searches)
    with trace._named(request.method if request.compare else None):
        ending = _search(request, problem)
    if len(trace.searches) == earlier + 1:
        counters = {name: count for name, count in ending.stats.items() if name != "seconds"}
        trace.searches[-1].stats = counters
    return ending


def _search(request: Request, problem: Problem[S]) -> _Ending:
    keywords = request.keywords()
    in_parts = request.is_parallel and request.solver in (None, "ariane")
    display: AbstractContextManager[Bar]
    if request.output or not request.lists:
        display = working("counting" if request.count else "searching")
    else:
        display = working_beside_output("listing") if in_parts else nullcontext(Bar(""))
    try:
        with display as bar:
            if in_parts or request.has_a_bound:
                keywords["progress"] = bar.report
            if request.many:
                count = _count_or_list(request, problem, {**keywords, "limit": request.limit})
            else:
                result = problem.solve(**keywords)
    except Stopped as stop:
        return _Ending(Status.STOPPED, stop.count, stop.stats, reason=stop.reason)
    if request.many:
        if request.lists and (earlier := count.stats.get("earlier")) and not request.output:
            remark(f"{earlier} of the solutions were listed by earlier runs")
        status = Status.SOLVED if count or request.limit == 0 else Status.NONE
        return _Ending(status, count, count.stats)
    if result.solution is not None and not request.compare:
        print(_text(request, problem, result.solution))
    found = int(result.solution is not None)
    return _Ending(result.status, found, result.stats, result.cost, result.reason)


def _count_or_list(request: Request, problem: Problem[S], keywords: dict[str, Any]) -> Count:
    assert problem.solutions, "a command with --all and --count must be able to list"
    if request.count and problem.count:
        return problem.count(**keywords)
    if request.output:
        from ariane.parallel.output import write_solutions

        text, format = partial(_text, request, problem), "JSON" if request.json else "text"
        return write_solutions(problem, request.output, text=text, format=format, **keywords)
    listed = 0
    with problem.solutions(**keywords) as solutions:
        for listed, solution in enumerate(solutions, 1):
            if not (request.count or request.compare):
                shown = _text(request, problem, solution)
                print(f"\n{shown}" if listed > 1 and "\n" in shown else shown)
            if request.checkpoint:  # the journal is about to say that this solution was delivered
                sys.stdout.flush()
    return Count(listed + solutions.stats.get("earlier", 0), solutions.stats)


def _text(request: Request, problem: Problem[S], solution: S) -> str:
    if request.json:
        return json_line(solution=problem.encode(solution))
    return printable(str(problem.draw(solution)))


def _conclude(request: Request, problem: Problem[S], ending: _Ending) -> None:
    if problem.cost and ending.cost is not None:
        proved = " (optimal)" if ending.status is Status.OPTIMAL else ""
        print(f"{problem.cost}: {ending.cost:.12g}{proved}")
    if ending.status is Status.STOPPED:
        return
    if request.count:
        print(number(ending.count))
    elif ending.status is Status.NONE:
        print(problem.none)
    elif request.lists:
        note(
            counted(ending.count, "solution") + (f" in {request.output}" if request.output else "")
        )


def _estimate(request: Request, problem: Problem[S]) -> Exit:
    """The other options of a long search may stay on the line, ready for the run itself."""
    from ariane.parallel.options import usable_cores
    from ariane.parallel.progress import duration

    assert problem.estimate
    with working("probing"):
        estimate = problem.estimate(
            seed=request.seed, timeout=request.timeout, node_limit=request.node_limit
        )
    if not request.json:
        print(estimate)
        workers = usable_cores() if request.workers == "auto" else int(request.workers or 1)
        if workers > 1:
            print(f"{duration(estimate.seconds / workers)} on {workers} workers, at best")
    for option in given("--cluster", "--checkpoint", "--output"):
        remark(f"an estimate leaves {option} for the run itself")
    predicted = Stats(estimate.nodes, seconds=estimate.seconds, probes=estimate.probes)
    return finish(request, Status.SOLVED, estimate.solutions, predicted, estimate=asdict(estimate))


def _compare(request: Request, problem: Problem[S]) -> Exit:
    """Run every method on the same question. Each has the whole of `--timeout`."""
    timeout = _SECONDS_A_METHOD if request.timeout is None else request.timeout
    endings = {
        method: _traced(replace(request, method=method, timeout=timeout), problem)
        for method in request.methods
    }
    rows = {
        method: {"status": ending.status.value, "count": int(ending.count), "cost": ending.cost}
        for method, ending in endings.items()
    }
    if request.json:
        for method, row in rows.items():
            print_json(method=method, **row, stats=dict(endings[method].stats))
    else:
        work = {method: {**row, **endings[method].stats} for method, row in rows.items()}
        _print_comparison(work, every_counter=request.stats)
    ranks = [Status.OPTIMAL, Status.SOLVED, Status.NONE, Status.STOPPED]
    best = min(endings.values(), key=lambda ending: ranks.index(ending.status))
    return finish(replace(request, stats=False), best.status, best.count, best.stats, best.cost)


def _print_comparison(rows: dict[str, dict[str, Any]], every_counter: bool) -> None:
    wanted = ["status", "count", "cost", "nodes", "tests", "leaves", "failures", "seconds"]
    if every_counter:
        wanted += sorted({name for row in rows.values() for name in row}.difference(wanted))
    columns = [name for name in wanted if any(row.get(name) is not None for row in rows.values())]
    table = [["method", *columns]]
    for method, row in rows.items():
        cells = ("-" if row.get(name) is None else number(row[name]) for name in columns)
        table.append([method, *cells])
    print(aligned(table))
