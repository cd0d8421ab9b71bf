"""Solving many boards on several workers. A part is a board's place in the batch."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, Unpack

from ariane.base import Budget, InputError, Result, Solutions, Stats, Status, Stopped, one_of
from ariane.parallel.job import Identity, Job, Part, Report, TimeSlice
from ariane.parallel.options import Options, split_options
from ariane.puzzles.common.path_puzzle import PathQuery
from ariane.puzzles.common.strategy import choose
from ariane.puzzles.tiles.boards import Cells
from ariane.puzzles.tiles.patterns import patterns_for
from ariane.puzzles.tiles.puzzle import Tiles


def solve_batch(
    puzzles: Iterable[Tiles],
    *,
    method: str = "auto",
    weight: Any = 1,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Solutions[Result[list[Cells]]]:
    """What `solve` gives for each puzzle, in order. Each has its own `timeout` and `node_limit`.

    `workers`, `executor` or `cluster` share out the boards. With a `checkpoint`, a second run gives
    every result again, and solves only the boards that the first did not.

    >>> [result.cost for result in solve_batch([Tiles("123/456/_78"), Tiles("12/_3")], workers=2)]
    [2, 1]
    """
    from ariane.parallel.scheduler import Scheduler

    parallel, limits = split_options(options)
    if limits.trace is not None:
        raise InputError("a batch takes no trace; solve its boards one by one")
    one_of(method, "method", Tiles.methods)
    boards = list(puzzles)
    for board in boards:
        if not isinstance(board, Tiles):
            raise InputError(f"a batch holds Tiles, not {board!r}")
    job = _Boards(
        boards, method, weight, options.get("timeout"), limits.node_limit, parallel.is_local
    )
    budget = Budget(cancel=limits.cancel)

    def results() -> Generator[Result[list[Cells]], None, None]:
        ready, given = {}, 0
        with closing(Scheduler(job, parallel, budget).reports()) as reports:
            for report in reports:
                ready[report.result["board"]] = report.result
                while given in ready:
                    yield _decoded(boards[given], ready.pop(given))
                    given += 1

    return Solutions(results(), budget, limit)


@dataclass
class _Boards(Job):
    boards: Sequence[Tiles]
    method: str
    weight: Any
    timeout: float | None
    node_limit: int | None
    is_local: bool

    shuffled = False

    def __post_init__(self) -> None:
        self.native = all(self._is_native(board) for board in self.boards)

    def _is_native(self, board: Tiles) -> bool:
        query = PathQuery("find", Budget(), self.method, weight=self.weight)
        return choose(board.strategies, board, query).name == "patterns" and board.suits_patterns

    def identity(self, budget: Budget) -> Identity:
        timeout = None if self.timeout is None else float(self.timeout)
        question = [self.method, float(self.weight), timeout, self.node_limit]
        boards = [[b.shape, b.start, b.goal, b._heuristic_name] for b in self.boards]
        return Identity.of("tiles", [question, boards], f"solving {len(boards):,} tile boards")

    def split(self, at_least: int, budget: Budget) -> list[Part]:
        if self.is_local:  # build the tables once here, rather than on each worker
            solvable = (b for b in self.boards if self._is_native(b) and not b.obstacle)
            for goal, shape in dict.fromkeys((board.goal, board.shape) for board in solvable):
                with suppress(Stopped), Budget(timeout=self.timeout, cancel=budget.cancel) as own:
                    patterns_for(goal, shape, own)
                budget.check()
        return list(range(len(self.boards)))

    def run(self, part: Part, time_slice: TimeSlice) -> Report:
        result = self.boards[part].solve(
            method=self.method,
            weight=self.weight,
            timeout=self.timeout,
            node_limit=self.node_limit,
            cancel=time_slice.budget.cancel,
        )
        if result.reason == "cancel":
            raise time_slice.budget.stopped()
        time_slice.budget.stats.add(result.stats)
        path = result.solution
        return Report(
            int(path is not None),
            {
                "board": part,
                "status": result.status.value,
                "blanks": None if path is None else [cells.index(0) for cells in path[1:]],
                "bound": result.bound,
                "reason": result.reason,
                "stats": dict(result.stats),
            },
        )


def _decoded(board: Tiles, plain: dict[str, Any]) -> Result[list[Cells]]:
    path = None if plain["blanks"] is None else board._path_of(plain["blanks"])
    status, cost = Status(plain["status"]), len(path) - 1 if path else None
    result = Result(status, path, cost, plain["bound"], Stats(**plain["stats"]), plain["reason"])
    return board._displayed(result)
