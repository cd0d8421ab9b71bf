"""The base class of the puzzles whose answer is an assignment of values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar, Unpack, cast

import ariane as ar
from ariane.base import (
    Count,
    InputError,
    Limits,
    Result,
    Solutions,
    Status,
    Stopped,
    one_of,
    whole_number,
)
from ariane.parallel.job import ListingJournal
from ariane.parallel.options import Options, split_options
from ariane.parallel.progress import Estimate
from ariane.puzzles.common.checking import Checker
from ariane.puzzles.common.model_search import TEXTBOOK_METHODS, by_model
from ariane.puzzles.common.strategy import (
    Query,
    Question,
    Strategy,
    choose,
    count_by,
    find_by,
    list_by,
)
from ariane.view import Figure
from ariane.view.figures import drawn, drawn_dict

S = TypeVar("S")


class Puzzle(Checker, ABC, Generic[S]):
    """A problem stated as a `Model`, with a checker that shares nothing with it, and a drawing.

    A subclass writes `model`, `check_rules` and `draw`, and inherits the questions. They take
    `timeout`, `node_limit`, `cancel` and `trace` as every engine does, and `workers`, `executor`,
    `cluster`, `checkpoint` and `progress` as `Model` does. `method` is one of `methods`; the
    default, "auto", is the first of the `strategies` that suits. `solver="cpsat"` hands the model
    to CP-SAT.
    """

    strategies: ClassVar[Sequence[Strategy]] = by_model()
    """The ways to answer, best first. Put your own before these, which search the model."""
    methods: ClassVar[tuple[str, ...]] = ("auto", "propagate", *TEXTBOOK_METHODS)
    """The names of the strategies that a caller may ask for."""

    obstacle: str | None = None
    """Why there is no solution, if that is known without searching."""
    notation: Any = None
    """Plain data that `decode` or `draw` depends on and the model does not show, such as names."""

    @abstractmethod
    def model(self) -> tuple[ar.Model, Any]:
        """A new model with a solution for each of the puzzle's, and the variables to `decode`."""

    def decode(self, values: Any) -> S:
        """The solution that these values of the model's variables stand for."""
        return cast(S, values)

    @abstractmethod
    def draw(self, solution: S) -> Figure:
        """A figure, which `print` shows in a terminal."""

    def draw_state(self, domains: Any) -> Figure:
        """A node of a trace. `domains` has the shape of the variables, with lists of values."""
        return str(domains)

    def solve(
        self,
        *,
        method: str = "auto",
        solver: str = "ariane",
        seed: int | None = None,
        **options: Unpack[Options],
    ) -> Result[S]:
        """One solution. If there is none, the result's `reason` holds the `obstacle`, if any."""
        query, strategy = self._plan("find", method, solver, seed, **options)
        stats = query.budget.stats
        if self.obstacle:
            return Result(Status.NONE, stats=stats, reason=self.obstacle)
        try:
            with query.budget:
                query.budget.check()
                result = find_by(strategy, self, query)
        except Stopped as stop:
            return Result(Status.STOPPED, stats=stats, reason=stop.reason)
        shown = None if result.solution is None else self._displayed(result.solution)
        return replace(result, solution=shown, stats=stats)

    def solutions(
        self,
        *,
        method: str = "auto",
        solver: str = "ariane",
        seed: int | None = None,
        limit: int | None = None,
        **options: Unpack[Options],
    ) -> Solutions[S]:
        """Every solution once, each found when it is asked for."""
        query, strategy = self._plan("list", method, solver, seed, limit, **options)

        def search() -> Generator[S, None, None]:
            with closing(list_by(strategy, self, query)) as found:  # it may commit a journal
                yield from map(self._displayed, found)

        return Solutions(search(), query.budget, limit)

    def count(
        self,
        *,
        method: str = "auto",
        solver: str = "ariane",
        seed: int | None = None,
        limit: int | None = None,
        **options: Unpack[Options],
    ) -> Count:
        """The number of solutions, at most `limit`. Raises `Stopped` if it is cut short."""
        query, strategy = self._plan("count", method, solver, seed, limit, **options)
        if self.obstacle or query.limit == 0:
            return Count(0, query.budget.stats)
        try:
            with query.budget:
                query.budget.check()
                found = count_by(strategy, self, query)
        except Stopped as stop:
            stop.stats = query.budget.stats
            raise
        return Count(min(found, query.limit or found), query.budget.stats)

    def estimate(self, *, seed: int | None = None, **limits: Unpack[Limits]) -> Estimate:
        """What `count` would find and how long it would take, as `Model.estimate` tells it.

        A count that needs no search is simply made.
        """
        query, strategy = self._plan("estimate", seed=seed, **limits)
        with query.budget:
            if strategy.estimate:
                return strategy.estimate(self, query)
            found = count_by(strategy, self, query)
        return Estimate(found, query.budget.stats.nodes, query.budget.stats.seconds)

    def strategy(self, question: Question, **keywords: Any) -> Strategy:
        """The strategy that would be tried first to "find", "list" or "count" like this."""
        one_of(question, "the question", ("find", "list", "count", "estimate"))
        return self._plan(question, **keywords)[1]

    def _plan(
        self,
        question: Question,
        method: str = "auto",
        solver: str = "ariane",
        seed: int | None = None,
        limit: int | None = None,
        **options: Unpack[Options],
    ) -> tuple[Query, Strategy]:
        method = one_of(method, "method", self.methods)
        if solver != "ariane":
            if method not in ("auto", "propagate"):
                raise InputError(f"the solver {solver!r} takes no method; leave out one of the two")
            method = "propagate"
        seed = None if seed is None else whole_number(seed, "seed")
        limit = None if limit is None else whole_number(limit, "limit")
        parallel, budget = split_options(options)
        if question == "list" and parallel.checkpoint is not None:
            journal = ListingJournal(parallel.checkpoint, self.notation)
            parallel = replace(parallel, checkpoint=journal)
        query = Query(question, budget, method, solver, seed, limit, parallel)
        return query, _OBSTACLE if self.obstacle else choose(self.strategies, self, query)

    def _is_solvable(self, **limits: Unpack[Limits]) -> bool:
        return bool(self.solve(**limits))

    def _displayed(self, solution: S) -> S:
        """The same list or dict, able to show itself in Jupyter."""
        draw: Callable[[Any], Figure] = self.draw
        if isinstance(solution, dict):
            return cast(S, drawn_dict(solution, draw))
        return cast(S, drawn(solution, draw)) if isinstance(solution, list) else solution


# No search is needed, so it accepts every option.
_OBSTACLE = Strategy(
    "the obstacle", list=lambda puzzle, query: (), trace=True, split=True, checkpoint=True
)
