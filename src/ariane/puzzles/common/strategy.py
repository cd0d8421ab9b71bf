"""A puzzle is a table of strategies, and `choose` picks from that table for each query.

The table goes from the most specialised strategy to the most general. The method "auto" takes the
first one that suits. Any other method is the name of a strategy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ariane.base import InputError, Result, Status, Stopped
from ariane.base.budget import Budget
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
    question, is_auto = query.question, query.method == "auto"
    needs_checkpoint = query.parallel.checkpoint is not None
    needs_trace = query.budget.trace is not None
    for strategy in strategies:
        if not (
            strategy.list or getattr(strategy, "count" if question == "estimate" else question)
        ):
            continue
        if not is_auto and strategy.name != query.method:
            continue
        if is_auto and strategy.when and not strategy.when(puzzle, query):
            continue
        if not (is_auto or strategy.split):
            query.parallel.refuse(f"the method {query.method!r}", but="progress")
        essential = (
            strategy.essential(puzzle) if callable(strategy.essential) else strategy.essential
        )
        if needs_checkpoint and essential and not strategy.checkpoint:
            raise InputError(
                f"this is answered by {strategy.name}, which cannot resume; leave out the "
                "checkpoint, or choose the method propagate, which can but is far slower"
            )
        if (strategy.checkpoint or not needs_checkpoint) and (strategy.trace or not needs_trace):
            return strategy
    need = " with a checkpoint" * needs_checkpoint + " with a trace" * needs_trace
    raise InputError(f"the method {query.method!r} cannot {question} solutions{need}")


def find_by(strategy: Strategy, puzzle: Any, query: Query) -> Result[Any]:
    """If the strategy gives up, another is chosen from the rest of the puzzle's table."""
    if strategy.find is None:
        assert strategy.list
        return first_among(strategy.list(puzzle, query))
    if (answer := strategy.find(puzzle, query)) is not None:
        return answer if isinstance(answer, Result) else Result(Status.SOLVED, answer)
    rest = puzzle.strategies[puzzle.strategies.index(strategy) + 1 :]
    return find_by(choose(rest, puzzle, query), puzzle, query)


def first_among(solutions: Iterable[Any]) -> Result[Any]:
    solution = next(iter(solutions), None)
    return Result(Status.NONE if solution is None else Status.SOLVED, solution)


def count_by(strategy: Strategy, puzzle: object, query: Query) -> int:
    if strategy.count:
        return strategy.count(puzzle, query)
    assert strategy.list
    count = 0
    try:
        for count, _ in enumerate(strategy.list(puzzle, query), 1):
            if count == query.limit:
                break
    except Stopped as stop:
        stop.count = count
        raise
    return count
