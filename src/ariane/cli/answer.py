"""From a problem and a request to its printed answer: one, all, a count or a comparison."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from ariane.base import Count, Result, Solutions, Stats, Status, Stopped
from ariane.base.errors import printable
from ariane.cli.exits import Exit
from ariane.cli.progress import bar, working
from ariane.cli.report import aligned, counted, json_line, note, number, print_json, remark
from ariane.cli.request import Request, given

S = TypeVar("S")
Ending = tuple[Result[Any], int]
"""How a search ended, and the number of solutions that it found."""

_SECONDS_A_METHOD = 10.0
_COLUMNS = ["method", "status", "count", "cost", "nodes", "tests", "leaves", "failures", "seconds"]


@dataclass
class Problem(Generic[S]):
    """The library's functions for one problem, which are called with `Request.keywords()`.

    `draw` gives what a person sees of a solution, and `encode` its JSON. `gap` goes between listed
    solutions of several lines. `cost` names the unit of the cost, if it is worth a line. `none` is
    said when there is no solution. From the result of `solve`, `details` gives more lines to follow
    the solution, and `summary` more fields for the closing JSON line.
    """

    solve: Callable[..., Result[S]]
    solutions: Callable[..., Solutions[S]] | None = None
    count: Callable[..., Count] | None = None
    draw: Callable[[S], object] = str
    encode: Callable[[S], Any] = lambda solution: solution
    gap: str = "\n"
    cost: str = ""
    none: str = "No solution."
    details: Callable[[Any], Iterable[str]] = lambda result: ()
    summary: Callable[[Any], dict[str, Any]] = lambda result: {}
    estimate: Callable[..., Any] | None = None
    activity: str = ""  # for the progress bar, if "searching" would say too little
    prints: bool = False  # whether `solve` itself prints, so that a bar would be in the way

    def text(self, request: Request, solution: S) -> str:
        if request.json:
            return json_line(solution=self.encode(solution))
        return printable(str(self.draw(solution)))


def answer(request: Request, problem: Problem[S]) -> Exit:
    """Search as the request says, print, and return the exit status."""
    if request.compare:
        return finish(request, *compare(request, problem))
    if request.estimate:
        return _estimate(request, problem)
    result, count = search(request, problem)
    if result.solution is not None:
        print(problem.text(request, result.solution))
    if not request.json:
        _conclude(request, problem, result, count)
    if result.status is Status.STOPPED:
        remark(str(Stopped(result.reason or "search", count)))
    return finish(request, result, count, **({} if request.many else problem.summary(result)))


def finish(request: Request, result: Result[Any], count: int, **more: Any) -> Exit:
    """Print the closing JSON line or the statistics, and return the exit status."""
    status, stats = result.status, result.stats
    if request.json:
        print_json(status=status.value, count=count, cost=result.cost, stats=dict(stats), **more)
    if request.stats and not request.compare:
        note(", ".join(f"{name} {number(value)}" for name, value in stats.items()))
    if status is Status.NONE and not request.count:
        return Exit.NO_SOLUTION
    return Exit.STOPPED if status is Status.STOPPED else Exit.ANSWERED


def search(request: Request, problem: Problem[S]) -> Ending:
    """A listing is printed as it goes; a single solution is left in the result."""
    if (trace := request.trace) is None:
        return _search(request, problem)
    earlier = len(trace.searches)
    with trace._named(request.method if request.compare else None):
        result, count = _search(request, problem)
    if len(trace.searches) == earlier + 1:
        trace.searches[-1].stats = {k: n for k, n in result.stats.items() if k != "seconds"}
    return result, count


def stopped(stop: Stopped) -> Ending:
    return Result(Status.STOPPED, stats=stop.stats, reason=stop.reason), stop.count


def _search(request: Request, problem: Problem[S]) -> Ending:
    keywords = request.keywords()
    if request.has_a_bound or (request.is_parallel and request.solver in (None, "ariane")):
        keywords["progress"] = bar.report
    prints_each = request.lists and not (request.output or request.compare)
    activity = "counting" if request.count else "listing" if request.lists else "searching"
    try:
        with working(problem.activity or activity, prints=prints_each or problem.prints):
            if not request.many:
                result = problem.solve(**keywords)
                return result, int(result.solution is not None)
            count = _count_or_list(request, problem, {**keywords, "limit": request.limit})
    except Stopped as stop:
        return stopped(stop)
    if prints_each and (earlier := count.stats.get("earlier")):
        remark(f"{earlier} of the solutions were listed by earlier runs")
    status = Status.SOLVED if count or request.limit == 0 else Status.NONE
    return Result(status, stats=count.stats), int(count)


def _count_or_list(request: Request, problem: Problem[S], keywords: dict[str, Any]) -> Count:
    assert problem.solutions, "a command with --all and --count must be able to list"
    if request.count and problem.count:
        return problem.count(**keywords)
    if request.output:
        from ariane.parallel import write_solutions

        text, format = partial(problem.text, request), "JSON" if request.json else "text"
        return write_solutions(problem, request.output, text=text, format=format, **keywords)
    listed = 0
    with problem.solutions(**keywords) as solutions:
        for listed, solution in enumerate(solutions, 1):
            if not (request.count or request.compare):
                shown = problem.text(request, solution)
                print(problem.gap + shown if listed > 1 and "\n" in shown else shown)
            if request.checkpoint:  # the journal is about to say that this solution was delivered
                sys.stdout.flush()
    return Count(listed + solutions.stats.get("earlier", 0), solutions.stats)


def _conclude(request: Request, problem: Problem[S], result: Result[S], count: int) -> None:
    for line in () if result.solution is None else problem.details(result):
        print(printable(line))
    if problem.cost and result.cost is not None:
        proved = " (optimal)" if result.status is Status.OPTIMAL else ""
        print(f"{problem.cost}: {result.cost:.12g}{proved}")
    if result.status is Status.STOPPED:
        return
    if request.count:
        print(number(count))
    elif result.status is Status.NONE:
        print(problem.none)
    elif request.lists:
        note(counted(count, "solution") + (f" in {request.output}" if request.output else ""))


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
    result = Result[S](Status.SOLVED, stats=predicted)
    return finish(request, result, estimate.solutions, estimate=asdict(estimate))


def compare(request: Request, problem: Problem[S]) -> Ending:
    """Print the work of every method, and return the best ending. Each has the whole --timeout."""
    timeout = _SECONDS_A_METHOD if request.timeout is None else request.timeout
    endings, rows = [], []
    for method in request.methods:
        result, count = search(replace(request, method=method, timeout=timeout), problem)
        endings.append((result, count))
        row = {"method": method, "status": result.status.value, "count": count, "cost": result.cost}
        rows.append(row | ({"stats": dict(result.stats)} if request.json else dict(result.stats)))
    if request.json:
        for row in rows:
            print_json(**row)
    else:
        _print_table(rows, every_counter=request.stats)
    ranks = [Status.OPTIMAL, Status.SOLVED, Status.NONE, Status.STOPPED]
    return min(endings, key=lambda ending: ranks.index(ending[0].status))


def _print_table(rows: list[dict[str, Any]], every_counter: bool) -> None:
    others = sorted({name for row in rows for name in row}.difference(_COLUMNS))
    wanted = _COLUMNS + others if every_counter else _COLUMNS
    columns = [name for name in wanted if any(row.get(name) is not None for row in rows)]
    print(aligned([columns, *([number(row.get(name)) for name in columns] for row in rows)]))
