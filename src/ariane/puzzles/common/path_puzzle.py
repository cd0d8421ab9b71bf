"""The base class of the puzzles whose answer is a sequence of moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any, ClassVar, Generic, TypeVar, Unpack

from ariane import search
from ariane.base import (
    Budget,
    Count,
    InputError,
    Limits,
    Result,
    Solutions,
    Status,
    Stopped,
    one_of,
)
from ariane.puzzles.common.checking import Checker, frozen, items_in, shown
from ariane.puzzles.common.strategy import Query, Strategy, choose, find_by
from ariane.search.methods import METHODS, find_path, priced, without_costs
from ariane.search.problem import Goal, Heuristic, Successors
from ariane.view import Figure
from ariane.view.figures import drawn
from ariane.view.reporting import narrated

S = TypeVar("S")


@dataclass
class PathQuery(Query):
    """It adds the weight of A*, and the callback of a strategy that builds tables first."""

    weight: Any = 1
    on_build: Callable[[float, float], object] | None = None


def search_by(method: str, puzzle: "PathPuzzle[S]", query: Any) -> Result[list[S]]:
    return find_path(
        method,
        puzzle.start,
        puzzle._open_successors,
        puzzle.is_goal,
        puzzle.heuristic,
        weight=query.weight,
        admissible=puzzle.admissible,
        equal_costs=puzzle.equal_costs,
        **puzzle._narrated(query.budget.rest()),
    )


def _is_default(method: str, puzzle: "PathPuzzle[Any]", query: Any) -> bool:
    first = next(name for name in puzzle.methods if name in METHODS)
    return method == (first if query.weight == 1 else "astar")


class PathPuzzle(Checker, ABC, Generic[S]):
    """A start, moves and a goal. A solution is the list of the states in order.

    A subclass gives the rules and the drawing, and inherits the questions. They take `timeout`,
    `node_limit`, `cancel` and `trace` as every engine does.
    """

    strategies: ClassVar[Sequence[Strategy]] = tuple(
        Strategy(name, partial(_is_default, name), find=partial(search_by, name), trace=True)
        for name in METHODS
    )
    """The ways to `solve`, as those of a `Puzzle`."""
    methods: ClassVar[tuple[str, ...]] = METHODS
    """What `method=` accepts besides "auto", which is the first of them."""

    start: S
    admissible = True
    """Whether `heuristic` never exceeds the cost that remains."""
    equal_costs = False
    """Whether all moves cost the same."""
    obstacle: str | None = None
    """Why there is no solution, if that is known without searching."""
    # The name of a limit that made `successors` leave out a state. Once it is set, a search that
    # finds nothing is stopped by that limit, and has not proved that there is no solution.
    _cutoff: str | None = None

    @abstractmethod
    def successors(self, state: S) -> Iterable[tuple[S, Any]]:
        """Each state one move away, with the cost of the move."""

    @abstractmethod
    def is_goal(self, state: S) -> bool:
        """Whether the puzzle is solved in this state."""

    def heuristic(self, state: S) -> Any:
        """An estimate of the cost that remains; 0 unless a subclass knows better."""
        return 0

    @abstractmethod
    def draw_state(self, state: S) -> Figure:
        """A figure of one state, for traces and for `draw`."""

    @abstractmethod
    def describe(self, before: S, after: S) -> str:
        """A move, in a few words."""

    def solve(
        self, *, method: str = "auto", weight: Any = 1, **limits: Unpack[Limits]
    ) -> Result[list[S]]:
        """A solution by one of `methods`, `OPTIMAL` where that method guarantees it.

        `weight` multiplies the estimate of "astar".
        """
        return self._solve(PathQuery("find", Budget(**limits), method, weight=weight))

    def solve_within(self, depth: int, **limits: Unpack[Limits]) -> Result[list[S]]:
        """Any solution of at most `depth` moves, depth first; `STOPPED` if the limit hides one."""

        def best_first(state: S) -> list[S]:
            steps = sorted(self._open_successors(state), key=lambda step: self._priority(*step))
            return [child for child, _ in steps]

        limits = self._narrated(limits)
        result = search.depth_limited(self.start, best_first, self.is_goal, depth, **limits)
        return self._displayed(priced(result, self.successors))

    def solutions(
        self, *, limit: int | None = None, **limits: Unpack[Limits]
    ) -> Solutions[list[S]]:
        """Every solution of least cost."""
        paths = search.all_shortest_paths(*self._problem(), **self._narrated(limits))

        def displayed() -> Generator[list[S], None, None]:
            path = None
            with paths:
                for path in paths:
                    yield drawn(path, self.draw)
            if path is None and self._cutoff:
                raise Stopped(self._cutoff)

        return Solutions(displayed(), paths._budget, limit)

    def count(self, *, limit: int | None = None, **limits: Unpack[Limits]) -> Count:
        """The number of solutions of least cost."""
        count = search.count_shortest_paths(*self._problem(), limit=limit, **self._narrated(limits))
        if not count and self._cutoff and limit != 0:
            raise Stopped(self._cutoff, 0, count.stats)
        return count

    def layers(self, **limits: Unpack[Limits]) -> Solutions[list[S]]:
        """The states 0, 1, 2... moves from the start, a list for each number. Goals end nothing."""
        return search.layers(self.start, without_costs(self.successors), **self._narrated(limits))

    def read_state(self, written: Any) -> Any:
        """The state that an answer means, where there are several ways to write one."""
        return written

    def check_rules(self, candidate: Any) -> None:
        """Legal moves must lead through these states from the start to a goal, at any cost."""
        if not (states := items_in(candidate, "the path")):
            raise InputError(f"the path is empty; it must begin with {shown(self.start)}")
        here, written = self.start, map(self.read_state, map(frozen, states))
        if (first := next(written)) != frozen(here):
            raise InputError(f"the path must begin with {shown(here)}, not {shown(first)}")
        for step, state in enumerate(written, 1):
            reached = [child for child, _ in self.successors(here) if frozen(child) == state]
            if not reached:
                cause = f"no move leads from {shown(here)} to {shown(state)}"
                raise InputError(f"step {step} is illegal: {cause}")
            here = reached[0]
        if not self.is_goal(here):
            raise InputError(f"the path ends with {shown(here)}, which is not a goal")

    def draw(self, solution: Sequence[S]) -> Figure:
        """A solution, step by step."""
        drawings = [str(self.draw_state(state)).split("\n") for state in solution]
        moves = ["", *(self.describe(before, after) for before, after in pairwise(solution))]
        width = max(len(line) for drawing in drawings for line in drawing)
        digits, lines = len(str(len(solution) - 1)), []
        for number, ((first, *rest), move) in enumerate(zip(drawings, moves, strict=True)):
            lines.append(f"{number:>{digits}}  {first:<{width}}   {move}")
            lines += (f"{'':>{digits}}  {line}" for line in rest)
        return "\n".join(map(str.rstrip, lines))

    def _solve(self, query: PathQuery) -> Result[list[S]]:
        one_of(query.method, "method", dict.fromkeys(("auto", *self.methods)))
        with query.budget:
            return self._displayed(find_by(choose(self.strategies, self, query), self, query))

    def _is_solvable(self, **limits: Unpack[Limits]) -> bool:
        return bool(self.solve(**limits))

    def _open_successors(self, state: S) -> Iterable[tuple[S, Any]]:
        """There are none past an obstacle, so any search ends at once, with its stats and trace."""
        return () if self.obstacle else self.successors(state)

    def _problem(self) -> tuple[S, Successors[S], Goal[S], Heuristic[S] | None]:
        """The arguments of a search for all the cheapest paths, which must not overestimate."""
        heuristic = self.heuristic if self.admissible else None
        return self.start, self._open_successors, self.is_goal, heuristic

    def _priority(self, child: S, cost: Any) -> Any:
        """`solve_within` tries first the child for which this is least."""
        return cost + self.heuristic(child)

    def _narrated(self, limits: Limits) -> Limits:
        return narrated(limits, self.draw_state, self.describe)

    def _displayed(self, result: Result[list[S]]) -> Result[list[S]]:
        if result.status is Status.NONE and self._cutoff:
            return replace(result, status=Status.STOPPED, reason=self._cutoff)
        if result.status is Status.NONE:
            return replace(result, reason=self.obstacle)
        if result.solution is None:
            return result
        return replace(result, solution=drawn(result.solution, self.draw))
