"""A puzzle is a table of strategies, and `choose` picks from that table for each query.

The table goes from the most specialised strategy to the most general. The method "auto" takes the
first one that suits. Any other method is the name of a strategy.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ariane.base import Budget, InputError, Result, Solutions, Status, Stopped
from ariane.base.solutions import first_of
from ariane.parallel.options import ParallelOptions

if TYPE_CHECKING:
    from ariane.parallel.progress import Estimate

Question = Literal["find", "list", "count", "estimate"]

_PLAIN = ParallelOptions()


@dataclass
class Query:
    """What a caller asks of a puzzle. The `budget` has the time limit, the trace and the stats."""

    question: Question
    budget: Budget
    method: str = "auto"
    solver: str = "ariane"
    seed: int | None = None
    limit: int | None = None
    parallel: ParallelOptions = _PLAIN


@dataclass(frozen=True, eq=False)
class Strategy:
    """One way to answer some queries. Each of its functions is given the puzzle and the `Query`.

    - `when` says whether "auto" may use it. If it is left out, "auto" always may.
    - `find` returns a solution or a `Result`. By returning None it gives up, and the next is tried.
    - `list` yields every solution. It also serves to find and to count, if those are left out.
    - `count` returns the number of solutions, and may stop at the query's `limit`.
    - `estimate` predicts that count. If it is left out, the count is simply made.
    - `trace`: it reports its search to a listener.
    - `split`: it can run in parts, on several workers.
    - `checkpoint`: it keeps a journal, and resumes from it.
    - `essential`: a search would take far longer, so a checkpoint is refused rather than passed on.
      Where that depends on the size, it is a function of the puzzle alone.
    """

    name: str
    when: Callable[[Any, Query], object] | None = None
    find: Callable[[Any, Query], Any] | None = None
    list: Callable[[Any, Query], Iterable[Any]] | None = None
    count: Callable[[Any, Query], int] | None = None
    estimate: Callable[[Any, Query], Estimate] | None = None
    trace: bool = False
    split: bool = False
    checkpoint: bool = False
    essential: bool | Callable[[Any], bool] = False


def choose(strategies: Sequence[Strategy], puzzle: object, query: Query) -> Strategy:
    """The first strategy that can answer the query. Raises `InputError` if none can.

    A trace or a checkpoint rules out a strategy that cannot give it. Workers only save time, so
    "auto" still prefers a better strategy on one core.
    """
    lacking = ""
    for strategy in strategies:
        if not _applies(strategy, puzzle, query):
            continue
        if query.method != "auto" and not strategy.split:
            query.parallel.refuse(f"the method {query.method!r}", but="progress")
        if query.budget.trace is not None and not strategy.trace:
            lacking = " with a trace"
        elif query.parallel.checkpoint is not None and not strategy.checkpoint:
            lacking = " with a checkpoint"
            if strategy.essential(puzzle) if callable(strategy.essential) else strategy.essential:
                raise InputError(
                    f"this is answered by {strategy.name}, which cannot resume; leave out the "
                    "checkpoint, or choose the method propagate, which can but is far slower"
                )
        else:
            return strategy
    raise InputError(f"the method {query.method!r} cannot {query.question} solutions{lacking}")


def _applies(strategy: Strategy, puzzle: object, query: Query) -> bool:
    answer = getattr(strategy, "count" if query.question == "estimate" else query.question)
    if not (answer or strategy.list):
        return False
    if query.method != "auto":
        return strategy.name == query.method
    return strategy.when is None or bool(strategy.when(puzzle, query))


def list_by(strategy: Strategy, puzzle: object, query: Query) -> Generator[Any, None, None]:
    assert strategy.list
    yield from strategy.list(puzzle, query)


def find_by(strategy: Strategy, puzzle: Any, query: Query) -> Result[Any]:
    """If the strategy gives up, another is chosen from the rest of the puzzle's table."""
    if strategy.find is None:
        return first_of(Solutions(list_by(strategy, puzzle, query), query.budget))
    if (answer := strategy.find(puzzle, query)) is not None:
        return answer if isinstance(answer, Result) else Result(Status.SOLVED, answer)
    rest = puzzle.strategies[puzzle.strategies.index(strategy) + 1 :]
    return find_by(choose(rest, puzzle, query), puzzle, query)


def count_by(strategy: Strategy, puzzle: object, query: Query) -> int:
    if strategy.count:
        return strategy.count(puzzle, query)
    count = 0
    try:
        for count, _ in enumerate(list_by(strategy, puzzle, query), 1):
            if count == query.limit:
                break
    except Stopped as stop:
        stop.count = count
        raise
    return count
