"""From a problem and a request to its printed answer: one, all, a count or a comparison."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from ariane.base import Count, Result, Solutions, Stats, Status, Stopped
from ariane.base.errors import printable
from ariane.base.solutions import count_of
from ariane.cli.exits import Exit
from ariane.cli.report import aligned, counted, finish, note, number, print_json, remark
from ariane.cli.request import Request
from ariane.cli.spreading import watching

S = TypeVar("S")

_SECONDS_A_METHOD = 10.0


@dataclass(frozen=True)
class Problem(Generic[S]):
    """The library's functions for one problem, waiting only for `Request.keywords()`.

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
    shown = 0

    def show(solution: S) -> None:
        nonlocal shown
        if request.json:
            print_json(solution=problem.encode(solution))
        else:
            drawing = printable(str(problem.draw(solution)))
            print(f"\n{drawing}" if shown and "\n" in drawing else drawing)
        shown += 1
        if request.checkpoint:  # the journal is about to say that this solution was delivered
            sys.stdout.flush()

    ending = _traced(request, problem, show)
    if not request.json:
        _conclude(request, problem, ending)
    if ending.status is Status.STOPPED:
        remark(str(Stopped(ending.reason or "search", ending.count)))
    elif request.has_workers and _took_one_core(request, ending.stats):
        remark("this answer needed no search in parts, so it took one core")
    return finish(
        request, ending.status, ending.count, ending.stats, ending.cost, **problem.summary()
    )


def _traced(request: Request, problem: Problem[S], show: Callable[[S], None]) -> _Ending:
    """Search; a trace also learns the name of a compared method, and the engine's counters."""
    trace = request.trace
    if trace is None:
        return _search(request, problem, show)
    earlier = len(trace.searches)
    with trace._named(request.method if request.compare else None):
        ending = _search(request, problem, show)
    if len(trace.searches) == earlier + 1:
        counters = {name: count for name, count in ending.stats.items() if name != "seconds"}
        trace.searches[-1].stats = counters
    return ending


def _search(request: Request, problem: Problem[S], show: Callable[[S], None]) -> _Ending:
    keywords = request.keywords()
    if not request.many:
        with watching(request, "searching") as progress:
            result = problem.solve(**keywords, **progress)
        found = result.solution is not None
        if result.solution is not None:
            show(result.solution)
        return _Ending(result.status, int(found), result.stats, result.cost, result.reason)

    assert problem.solutions, "a command with --all and --count must be able to list"
    keywords["limit"] = request.limit
    try:
        if request.count:
            with watching(request, "counting") as progress:
                count = (
                    problem.count(**keywords, **progress)
                    if problem.count
                    else count_of(problem.solutions(**keywords))
                )
        else:
            with (
                watching(request, "listing") as progress,
                problem.solutions(**keywords, **progress) as solutions,
            ):
                listed = sum(1 for _ in map(show, solutions))
            if earlier := solutions.stats.get("earlier", 0):
                remark(f"{earlier} of the solutions were listed by earlier runs")
            count = Count(listed + earlier, solutions.stats)
    except Stopped as stop:
        return _Ending(Status.STOPPED, stop.count, stop.stats, reason=stop.reason)
    return _Ending(
        Status.SOLVED if count or request.limit == 0 else Status.NONE, count, count.stats
    )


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
        note(counted(ending.count, "solution"))


def _took_one_core(request: Request, stats: Stats) -> bool:
    return request.solver in (None, "ariane") and not {"parts", "earlier", "workers"} & stats.keys()


def _compare(request: Request, problem: Problem[S]) -> Exit:
    """Run every method on the same question. Each has the whole of `--timeout`."""
    timeout = _SECONDS_A_METHOD if request.timeout is None else request.timeout
    endings = {
        method: _traced(replace(request, method=method, timeout=timeout), problem, lambda _: None)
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
