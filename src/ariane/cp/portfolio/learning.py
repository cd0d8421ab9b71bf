"""The learning engine as a strategy: a complete search, which finds solutions and proves bounds."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from ariane._core import fd, lcg
from ariane._core.lcg import Choice, Phases
from ariane.base import Budget
from ariane.cp.counters import NO_WORK, record_work
from ariane.cp.flat.model import FlatConstraint, FlatModel
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy
from ariane.cp.store.loading import stages_of

Style: TypeAlias = tuple[Choice, Phases, float]
Stages: TypeAlias = list[tuple[Sequence[int], fd.Select, fd.Value]]

_FIRST_PROBE = 1_000_000  # ticks
_GAP_BETWEEN_PROBES = 10  # the next pass waits until the work done has grown by this factor
_SHARE_OF_PROBING = 0.15


def stages_for(model: FlatModel) -> Stages:
    """The user's stages; then tasks, earliest first; then the declared variables."""
    stages: Stages = [(handles, select, value) for handles, select, value, _ in stages_of(model)]
    starts = [*model.starts, *(task.start for task in model.intervals)]
    stages.append((list(dict.fromkeys(starts)), fd.Select.SMALLEST, fd.Value.MIN))
    declared = model.outputs if model.decisions is None else model.decisions
    goals = {objective.handle for objective in model.objectives}
    stages.append(([x for x in declared if x not in goals], fd.Select.AUTO, fd.Value.AUTO))
    return stages


class StatsCollector:
    """Adds to a budget's statistics what a solver has done since it was last asked."""

    def __init__(self, solver: lcg.Solver, budget: Budget) -> None:
        self._solver, self._stats = solver, budget.stats
        self._recorded: Sequence[int] = NO_WORK

    def update(self) -> None:
        *totals, depth = self._solver.work
        record_work(self._stats, totals, self._recorded, depth)
        self._recorded = totals


class Learning(Strategy):
    name = "learn"
    relaxation = 0
    probes = True
    styles: Sequence[Style] = (
        (Choice.STAGES, Phases.SAVED, 50),
        (Choice.ACTIVITY, Phases.GUIDED, 150),
        (Choice.ACTIVITY, Phases.SAVED, 75),
    )

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self._solver: lcg.Solver | None = None
        self._extra: list[FlatConstraint] = []
        self.watch: Callable[[lcg.Solver], None] | None = None
        self._improvements = 0
        self._probe_at = _FIRST_PROBE
        self._bound: int | None = None

    def run(self, work: int) -> int:
        began = self._solver.ticks if self._solver else 0
        solver = self._solver or self._load()
        end = solver.ticks + work
        try:
            self._synchronise(solver)
            if self.probes and began >= self._probe_at:
                self._probe(solver, began, work)
            while not self.shared.closed and self._advance(solver, max(0, end - solver.ticks)):
                pass
        finally:
            self._stats_collector.update()
            self._report_bound(solver)
        return solver.ticks - began

    def _load(self) -> lcg.Solver:
        shared, model = self.shared, self.shared.model
        solver = self._solver = lcg.Solver(
            shared.native,
            self.budget,
            seed=self.seed,
            extra=self._extra or None,
            relaxation=self.relaxation,
            exchange=None if self._extra else shared.exchange,
        )
        self._stats_collector = StatsCollector(solver, self.budget)
        solver.set_stages(shared.once(stages_for, lambda: stages_for(model)))
        if self.watch:
            self.watch(solver)
        styles = self.styles
        if model.hints and shared.values is None:
            solver.follow(self.budget, list(model.hints), list(model.hints.values()))
            styles = [(Choice.STAGES, Phases.GUIDED, 50), *styles]
        solver.set_styles(styles)
        return solver

    def _synchronise(self, solver: lcg.Solver) -> None:
        """Import the incumbent and the bound that other strategies have found."""
        shared = self.shared
        if self._bound is None:  # the root's bound may end the search before a solution is imported
            self._report_bound(solver)
        if shared.objective is None or shared.closed:
            return
        if self._improvements != (improvements := shared.improvements) and (
            values := shared.values
        ):
            self._improvements = improvements
            solver.follow(self.budget, range(len(values)), values)
            solver.beat(values[shared.objective])
        if (bound := shared.bound) is not None and (self._bound is None or bound > self._bound):
            self._bound = bound
            solver.restrict(shared.objective, bound, fd.LARGEST)

    def _probe(self, solver: lcg.Solver, spent: int, work: int) -> None:
        """Probe for a part of each turn until all literals have been tried; then wait long."""
        if solver.probe(self.budget, int(work * _SHARE_OF_PROBING)):
            self._probe_at = spent * _GAP_BETWEEN_PROBES

    def _advance(self, solver: lcg.Solver, work: int) -> bool:
        """Search for one solution. Returns whether the time slice goes on."""
        return self._solve(solver, work) is lcg.Outcome.SOLUTION and work > 0

    def _solve(
        self, solver: lcg.Solver, work: int, assumptions: Sequence[tuple[int, int, int]] = ()
    ) -> lcg.Outcome:
        outcome = solver.solve(self.budget, work, assumptions)
        if self.budget.node_limit is not None:
            self._stats_collector.update()
        if outcome is lcg.Outcome.STOPPED:
            raise self.budget.stopped()
        if outcome is lcg.Outcome.REFUTED:
            self.shared.close()
        if outcome is lcg.Outcome.SOLUTION:
            self._improvements += self.shared.offer(solver.values())
        return outcome

    def _report_bound(self, solver: lcg.Solver) -> None:
        if self.shared.objective is not None and not solver.refuted:
            self._bound = solver.bounds(self.shared.objective)[0]
            self.shared.prove(self._bound)


class FixedSearch(Learning):
    """Branches only as the user's stages say."""

    styles = ((Choice.STAGES, Phases.SAVED, 1000),)
    probes = False
