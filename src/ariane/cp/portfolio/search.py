"""The back ends that are made of strategies."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace

from ariane._core import lcg
from ariane.base import Stopped
from ariane.cp.backend import Backend, Context
from ariane.cp.flat.decomposition import Unsupported, decomposed, with_distant_ends
from ariane.cp.flat.model import FlatModel
from ariane.cp.flat.objective import expanded
from ariane.cp.portfolio.completion import solver_with
from ariane.cp.portfolio.defaults import default_subsolvers
from ariane.cp.portfolio.learning import Learning, StatsCollector, stages_for
from ariane.cp.portfolio.scheduling.problem import Problem
from ariane.cp.portfolio.scheduling.redundancy import Strengthened, strengthened
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.threads import PortfolioThreads
from ariane.cp.portfolio.time_sharing import Subsolver, TimeSharing
from ariane.cp.presolve.passes import Presolved, presolve
from ariane.cp.store.bounding import finite
from ariane.cp.store.search import StoreSearch

_KINDS = frozenset(lcg.kinds())
_ENDLESS = 2**63


class StrategySearch(Backend):
    """Runs its subsolvers in turns, and passes on what they put in the shared state."""

    def __init__(self, model: FlatModel, context: Context) -> None:
        super().__init__(model, context)
        try:
            prepared = finite(model, context)
            prepared = decomposed(prepared, _KINDS, context.budget, with_distant_ends(prepared))
        except Unsupported as error:
            raise context.source.refusal(error.origin, f"cannot be used: {error.cause}") from None
        presolved = self._presolve(finite(prepared, context))
        prepared = presolved.model
        if prepared.objectives:
            prepared = replace(prepared, objectives=[expanded(prepared, context.budget)])
        is_listing = context.options.exhaustive
        strong = Strengthened(prepared) if is_listing else strengthened(prepared, context.budget)
        self.shared = SharedState(strong.model, context.options, context.budget)
        self.shared.once(Problem, lambda: strong.problem)
        if not strong.merged:  # otherwise each might drop the solutions that the other keeps
            self.shared.symmetry_breaking = presolved.symmetry_breaking
        self._presolved, self._strong = presolved, strong
        self.import_from_sink()
        self._reported: list[int] | None = None
        self.seed = 0 if context.options.seed is None else context.options.seed % _ENDLESS + 1

    def _presolve(self, model: FlatModel) -> Presolved:
        """Keep every solution if all are asked for, or if hints, a seed or stages pick one."""
        options = self.context.options
        is_steered = model.hints or options.seed is not None or (model.stages and not options.free)
        keeps_all = options.exhaustive or bool(is_steered and not model.objectives)
        return presolve(model, self.context.budget, keeps_all)

    def import_from_sink(self) -> None:
        """Start from the sink's solution and bound, if they beat the shared state's."""
        shared, sink = self.shared, self.context.sink
        is_better = sink.cost is not None and (shared.cost is None or sink.cost < shared.cost)
        if is_better and (assignment := sink.assignment or self._completed(sink.values or ())):
            self._import_solution(
                self._presolved.mapped_solution(self._strong.solution(assignment))
            )
        if sink.bound is not None:
            shared.prove(sink.bound)

    def _completed(self, outputs: Sequence[int]) -> Sequence[int] | None:
        """The values of all handles, from those of a solution's outputs."""
        model = self.model.copy()
        for x, value in zip(model.outputs, outputs, strict=True):
            sign, base, offset = model.view(x)
            model.domains[base] = ((sign * (value - offset),) * 2,)
        context = Context(self.context.source, budget=self.context.budget)
        for _ in StoreSearch(model, context).solutions():
            pass
        return context.sink.assignment

    def _import_solution(self, values: dict[int, int]) -> None:
        """Put in the shared state the solution that these values of some handles determine."""
        shared, budget = self.shared, self.context.budget
        solver = solver_with(values.items(), shared, budget)
        outcome = solver.solve(budget, _ENDLESS)
        if outcome is lcg.Outcome.STOPPED:
            raise budget.stopped()
        if outcome is lcg.Outcome.SOLUTION:
            shared.offer(solver.values())

    def subsolvers(self) -> list[Subsolver]:
        raise NotImplementedError

    def solutions(self) -> Generator[list[int], None, None]:
        workers = self.context.options.workers
        return self._on_one_thread() if workers == 1 else self._on_threads(workers)

    def _on_one_thread(self) -> Generator[list[int], None, None]:
        turns = TimeSharing(self.shared, self.subsolvers())
        while not self.shared.closed:
            try:
                self.context.budget.check()
                turns.run_next()
            except Stopped:
                yield from self._new_solutions()
                if not self.shared.closed:
                    raise
            yield from self._new_solutions()

    def _on_threads(self, workers: int) -> Generator[list[int], None, None]:
        threads = PortfolioThreads(
            self.shared, self.subsolvers(), self.context.budget, workers, self.seed
        )
        stop = None
        try:
            with closing(threads):
                while not self.shared.closed:
                    threads.work()
                    for outputs in self._new_solutions():
                        threads.pause()
                        yield outputs
        except Stopped as error:
            stop = error
        yield from self._new_solutions()
        if stop and not self.shared.closed:
            raise stop

    def _new_solutions(self) -> Generator[list[int], None, None]:
        shared, sink = self.shared, self.context.sink
        bound = shared.bound  # read first, since it may rely on the solution's cost
        values, outputs = shared.values, None
        if values is not None and values is not self._reported:
            self._reported = values
            outputs = [values[x] for x in self.model.outputs]
            cost = None if shared.objective is None else values[shared.objective]
            outputs = outputs if sink.offer(outputs, cost, values) else None
        if bound is not None:
            sink.prove(bound)
        if outputs is not None:
            yield outputs


class PortfolioSearch(StrategySearch):
    def subsolvers(self) -> list[Subsolver]:
        return default_subsolvers(self.shared, self.context.budget, self.seed)


class LearningSearch(StrategySearch):
    """The learning engine alone. It lists solutions by forbidding each one that it has found."""

    def _presolve(self, model: FlatModel) -> Presolved:
        """No presolve, so that the trace shows the model as it was written."""
        return Presolved(model)

    def subsolvers(self) -> list[Subsolver]:
        learning = Learning(self.shared, self.context.budget, self.seed)
        learning.watch = self._watch
        return [Subsolver(learning)]

    def _watch(self, solver: lcg.Solver) -> None:
        if (trace := self.context.budget.trace) is not None:
            from ariane.cp.portfolio.tree import TreeReporter

            TreeReporter(trace, self.context.source, self.shared.model).watch(solver)

    def solutions(self) -> Generator[list[int], None, None]:
        if not self.context.options.exhaustive:
            yield from super().solutions()
            return
        model, budget = self.model, self.context.budget
        solver = lcg.Solver(self.shared.native, budget, seed=self.seed, optimises=False)
        solver.set_stages(stages_for(self.shared.model))
        self._watch(solver)
        collector = StatsCollector(solver, budget)
        while True:
            outcome = solver.solve(budget, _ENDLESS)
            collector.update()
            if outcome is lcg.Outcome.STOPPED:
                raise budget.stopped()
            if outcome is lcg.Outcome.REFUTED:
                return
            values = solver.values()
            solver.exclude(model.outputs if model.over is None else model.over)
            yield [values[x] for x in model.outputs]
