"""One way to ask any puzzle for a solution, for all of them and for their number."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, Unpack, cast

import ariane as ar
from ariane.base import Count, InputError, InputWarning, Result, Solutions, Stats, Status, Stopped
from ariane.base.arguments import one_of, whole_number
from ariane.base.budget import Budget, Limits
from ariane.base.events import Relay
from ariane.parallel.crew import Crew, Options, organise
from ariane.view import Figure
from ariane.view.figures import Drawn, drawn

if TYPE_CHECKING:
    from ariane.parallel import Estimate, Progress

S = TypeVar("S")

MODEL_METHODS = ("propagate", "forward", "backtrack", "exhaustive")


@dataclass(frozen=True)
class Run:
    """One question put to a puzzle. The budget's clock is running.

    With a list of `estimates`, counts are only estimated, and each search adds its own to it.
    """

    method: str
    seed: int | None
    budget: Budget
    solver: str = "ariane"
    crew: Crew = field(default_factory=Crew)
    estimates: list[Estimate] | None = None

    def weighted(self, weight: int) -> Run:
        """For a search in which each solution stands for `weight`."""
        if (tell := self.crew.progress) is None:
            return self

        def weigh(progress: Progress) -> object:
            return tell(replace(progress, solutions=weight * progress.solutions))

        return replace(self, crew=replace(self.crew, progress=weigh))

    def estimated(self, estimate: Estimate) -> int:
        assert self.estimates is not None
        self.estimates.append(estimate)
        return estimate.solutions

    def warn_if_unjournalled(self) -> None:
        stats = self.budget.stats
        if self.crew.checkpoint is not None and not {"parts", "earlier"} & stats.keys():
            cause = "this was answered by a shortcut that has no parts, so no journal is kept"
            warnings.warn(InputWarning(cause, str(self.crew.checkpoint)), stacklevel=3)

    def takes_shortcut(self) -> bool:
        """Ask once a kernel, a formula or a construction applies. A trace rules it out."""
        trace = self.budget.trace
        if self.method == "auto" and trace is not None and isinstance(trace, ar.Trace):
            trace._replaced_shortcut = True
        return self.method == "auto" and trace is None

    @property
    def uses_model(self) -> bool:
        return self.method == "auto" or self.method in MODEL_METHODS

    def add(self, work: Stats) -> None:
        """Take in the work of a finished search. Its greatest depth is not a count."""
        stats = self.budget.stats
        stats.add({**work, "depth": max(0, work.get("depth", 0) - stats.get("depth", 0))})

    def follow(self, solutions: Solutions[S]) -> Iterator[S]:
        """The solutions of another search, whose work is taken in as it goes."""
        stats, work = self.budget.stats, solutions.stats
        earlier = dict(stats)

        def catch_up() -> None:
            stats.add({k: earlier.get(k, 0) + n - stats.get(k, 0) for k, n in work.items()})

        with solutions:
            try:
                for solution in solutions:
                    catch_up()
                    yield solution
                    self.budget.check()
            finally:
                catch_up()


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
        crew, budget = organise(options)
        run = Run(method, seed, budget, solver, crew)
        if not run.uses_model:
            crew.refuse(f"the method {method!r}")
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

    def _all(self, run: Run) -> Iterable[S]:
        model, variables = self._model_to_list(run)
        for solution in run.follow(model.solutions(**self._keywords(run, variables))):
            yield self.decode(solution[variables])

    def _count(self, run: Run, limit: int | None) -> int:
        if not run.uses_model:
            return count_listed(self._all(run), limit)
        return self._counted(*self._model_within(run.budget), run, limit)

    def _counted(self, model: ar.Model, variables: Any, run: Run, limit: int | None) -> int:
        if run.estimates is not None:
            return run.estimated(model.estimate(seed=run.seed, **run.budget.rest()))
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
            return cast(S, _DrawnDict(solution, draw))
        return cast(S, drawn(solution, draw)) if isinstance(solution, list) else solution

    def _keywords(self, run: Run, variables: Any) -> dict[str, Any]:
        run.budget.check()
        keywords: dict[str, Any] = {**run.budget.rest(), "seed": run.seed, "solver": run.solver}
        keywords |= run.crew.keywords()
        keywords["method"] = run.method
        if run.budget.trace is not None:
            keywords["trace"] = Relay(run.budget.trace, self._draw_domains, lambda s: s[variables])
        return keywords


class _DrawnDict(dict[Any, Any], Drawn):
    def __init__(self, items: dict[Any, Any], draw: Callable[[Any], Figure]) -> None:
        super().__init__(items)
        self._draw = draw

    def figure(self) -> Figure:
        return self._draw(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def found(solution: S | None) -> Result[S]:
    """The result of a complete search."""
    return Result(Status.NONE if solution is None else Status.SOLVED, solution)


def count_weighted(count: Callable[[int | None], int], weight: int, limit: int | None) -> int:
    """Count one solution for every `weight`; `count` takes its own limit."""
    try:
        return weight * count(None if limit is None else (limit - 1) // weight + 1)
    except Stopped as stop:
        stop.count *= weight
        raise


def count_listed(solutions: Iterable[object], limit: int | None) -> int:
    count = 0
    try:
        for _ in solutions:
            count += 1
            if count == limit:
                break
    except Stopped as stop:
        stop.count = count
        raise
    return count
