"""One way to ask any puzzle for a solution, for all of them and for their number."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, Unpack, cast

import ariane as ar
from ariane.base import Count, InputError, Result, Solutions, Status, Stopped
from ariane.base.arguments import one_of, whole_number
from ariane.base.budget import Budget, Limits
from ariane.base.events import Relay
from ariane.base.solutions import charged_to
from ariane.parallel.options import Options, split_options
from ariane.puzzles.common.run import MODEL_METHODS, Run, count_listed, found
from ariane.view import Figure
from ariane.view.figures import drawn, drawn_dict

if TYPE_CHECKING:
    from ariane.parallel import Estimate

S = TypeVar("S")


class Puzzle(ABC, Generic[S]):
    """A problem stated as a `Model`, with a checker that shares nothing with it, and a drawing.

    A subclass writes `model`, `is_solution` and `draw`, and inherits the three questions. They
    take `timeout`, `node_limit`, `cancel` and `trace` as every engine does. `method` is one of
    `methods`; the default, "auto", is the fastest way that the puzzle knows. `solver="cpsat"` hands
    the model to CP-SAT. `workers`, `executor`, `cluster`, `checkpoint` and `progress` are as for
    `Model`; formulas and constructions do without them.
    """

    methods: ClassVar[tuple[str, ...]] = ("auto", *MODEL_METHODS)

    obstacle: str | None = None
    """Why there is no solution, if that is known without searching."""

    @abstractmethod
    def model(self) -> tuple[ar.Model, Any]:
        """A new model with a solution for each of the puzzle's, and the variables to `decode`."""

    def decode(self, values: Any) -> S:
        """The solution that these values of the model's variables stand for."""
        solution: S = values
        return solution

    @abstractmethod
    def is_solution(self, candidate: S) -> bool:
        """Whether `candidate` obeys the rules. `distinct` plays no part here."""

    @abstractmethod
    def draw(self, solution: S) -> Figure:
        """A figure, which `print` shows in a terminal."""

    def solve(
        self,
        *,
        method: str = "auto",
        solver: str = "ariane",
        seed: int | None = None,
        **options: Unpack[Options],
    ) -> Result[S]:
        """One solution. If there is none, the result's `reason` holds the `obstacle`, if any."""
        run = self._start(method, solver, seed, options)
        stats = run.budget.stats
        if self.obstacle:
            return Result(Status.NONE, stats=stats, reason=self.obstacle)
        try:
            with run.budget:
                run.budget.check()
                result = self._first(run)
        except Stopped as stop:
            return Result(Status.STOPPED, stats=stats, reason=stop.reason)
        run.warn_if_unjournalled()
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
        run = self._start(method, solver, seed, options)

        def search() -> Generator[S, None, None]:
            if not self.obstacle:
                yield from map(self._displayed, self._all(run))
                run.warn_if_unjournalled()

        return Solutions(search(), run.budget, limit)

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
        run = self._start(method, solver, seed, options)
        if limit is not None:
            limit = whole_number(limit, "limit")
        if self.obstacle or limit == 0:
            return Count(0, run.budget.stats)
        try:
            with run.budget:
                run.budget.check()
                found = self._count(run, limit)
        except Stopped as stop:
            stop.stats = run.budget.stats
            raise
        run.warn_if_unjournalled()
        return Count(found if limit is None else min(found, limit), run.budget.stats)

    def estimate(self, *, seed: int | None = None, **limits: Unpack[Limits]) -> Estimate:
        """What `count` would find and how long it would take, as `Model.estimate` tells it.

        A count that needs no search is simply made.
        """
        from ariane.parallel.estimates import Estimate, combined

        estimates: list[Estimate] = []
        run = replace(
            self._start("auto", "ariane", seed, cast(Options, limits)), estimates=estimates
        )
        with run.budget:
            found = 0 if self.obstacle else self._count(run, None)
        stats = run.budget.stats
        return combined(estimates or [Estimate(found, stats.nodes, stats.seconds)], found)

    def _start(self, method: str, solver: str, seed: int | None, options: Options) -> Run:
        method = one_of(method, "method", self.methods)
        if solver != "ariane":
            if method not in ("auto", "propagate"):
                raise InputError(f"the solver {solver!r} takes no method; leave out one of the two")
            method = "propagate"
        seed = None if seed is None else whole_number(seed, "seed")
        parallel, budget = split_options(options)
        run = Run(method, seed, budget, solver, parallel)
        if not run.uses_model:
            parallel.refuse(f"the method {method!r}")
        return run

    # A puzzle that knows a better way than its model overrides `_first`, `_all` or `_count`.

    def _first(self, run: Run) -> Result[S]:
        if not run.uses_model:
            return found(next(iter(self._all(run)), None))
        return self._solved(*self._model_to_list(run), run)

    def _solved(self, model: ar.Model, variables: Any, run: Run, **more: Any) -> Result[S]:
        result = model.solve(**self._keywords(run, variables) | more)
        run.add(result.stats)
        solution = None if result.solution is None else self.decode(result.solution[variables])
        return Result(result.status, solution, result.cost, result.bound, reason=result.reason)

    def _attempt(self, model: ar.Model, variables: Any, run: Run, nodes: int) -> S | None:
        """A solution of a narrower model, if `nodes` are enough. None proves nothing."""
        left = run.budget.nodes_left()
        effort = nodes if left is None else min(left, nodes)
        alone = Run(run.method, run.seed, run.budget)
        return self._solved(model, variables, alone, node_limit=effort).solution

    def _all(self, run: Run) -> Iterable[S]:
        model, variables = self._model_to_list(run)
        for solution in charged_to(run.budget, model.solutions(**self._keywords(run, variables))):
            yield self.decode(solution[variables])

    def _count(self, run: Run, limit: int | None) -> int:
        if not run.uses_model:
            return count_listed(self._all(run), limit)
        return self._counted(*self._model_within(run.budget), run, limit)

    def _counted(self, model: ar.Model, variables: Any, run: Run, limit: int | None) -> int:
        if run.estimates is not None:
            return run.estimated(model._estimate(run.seed, Budget(**run.budget.rest()), run.share))
        try:
            count = model.count(limit=limit, **self._keywords(run, variables))
        except Stopped as stop:
            run.add(stop.stats)
            raise
        run.add(count.stats)
        return count

    def _model_to_list(self, run: Run) -> tuple[ar.Model, Any]:
        """The model to use when the order of the solutions shows."""
        return self._model_within(run.budget)

    def _model_within(self, budget: Budget) -> tuple[ar.Model, Any]:
        """For a model that can take so long to state that limits must act meanwhile."""
        return self.model()

    def _draw_domains(self, domains: Any) -> Figure:
        """A node of a search: `domains` has the shape of the variables, with lists of values."""
        return str(domains)

    def _displayed(self, solution: S) -> S:
        """The same list or dict, able to show itself in Jupyter."""
        draw: Callable[[Any], Figure] = self.draw
        if isinstance(solution, dict):
            return cast(S, drawn_dict(solution, draw))
        return cast(S, drawn(solution, draw)) if isinstance(solution, list) else solution

    def _keywords(self, run: Run, variables: Any) -> dict[str, Any]:
        run.budget.check()
        keywords: dict[str, Any] = {**run.budget.rest(), "seed": run.seed, "solver": run.solver}
        keywords |= run.parallel.keywords()
        keywords["method"] = run.method
        if run.budget.trace is not None:
            keywords["trace"] = Relay(run.budget.trace, self._draw_domains, lambda s: s[variables])
        return keywords
