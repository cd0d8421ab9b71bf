"""The back end of `method="lns"`: the portfolio's neighbourhood searches, with little else."""

from collections.abc import Generator, Mapping, Sequence

from ariane.base import Listener, Outcome, Phrase
from ariane.cp.backend import Context, Source
from ariane.cp.flat.model import FlatModel
from ariane.cp.portfolio.learning import Learning
from ariane.cp.portfolio.lns import NeighbourhoodSearch
from ariane.cp.portfolio.local import LocalSearch
from ariane.cp.portfolio.relaxed import Relaxed
from ariane.cp.portfolio.routing.strategy import Routing
from ariane.cp.portfolio.scheduling.strategy import Scheduling
from ariane.cp.portfolio.search import StrategySearch
from ariane.cp.portfolio.time_sharing import Subsolver
from ariane.cp.tracing import Reporter

# These strategies find the first solution, and the complete ones may prove the last optimal.
_SUPPORTING = [(Scheduling, 2), (Learning, 1), (Routing, 2), (LocalSearch, 0.7), (Relaxed, 0.3)]
_SHARE = 6


class ImprovingSearch(StrategySearch):
    def __init__(self, model: FlatModel, context: Context) -> None:
        super().__init__(model, context)
        listener, objective = context.budget.trace, self.shared.objective
        assert objective is not None
        self._tracer = None if listener is None else _Tracer(listener, context.source, objective)

    def subsolvers(self) -> list[Subsolver]:
        given = self.shared, self.context.budget, self.seed
        rounds = NeighbourhoodSearch(*given)
        rounds.watcher = self._tracer.round if self._tracer else None
        return [
            *(Subsolver(kind(*given), share) for kind, share in _SUPPORTING),
            Subsolver(rounds, _SHARE),
        ]

    def solutions(self) -> Generator[list[int], None, None]:
        for outputs in super().solutions():
            if self._tracer and self.shared.values:
                self._tracer.solution(self.shared.values)
            yield outputs


class _Tracer:
    """Reports each round as a small tree: the values that it fixes, then the solution found."""

    def __init__(self, listener: Listener, source: Source, objective: int) -> None:
        self._reporter = Reporter(listener, source.statement(), "lns")
        self._handles = list(source.variable_names())
        self._objective = objective
        self._rounds = 0
        self._least: int | None = None

    def round(self, held: Mapping[int, int], found: Sequence[int] | None, finished: bool) -> None:
        self._rounds += 1
        node = self._node(None, Phrase("round {}", self._rounds), held)
        if found:
            self._solution(node, found)
        elif finished:
            self._reporter.failure(node, Phrase("nothing better keeps these values"))
        else:
            self._reporter.mark(node, Outcome.UNFINISHED)

    def solution(self, values: Sequence[int]) -> None:
        """Report a solution that beats all those reported, whichever search found it."""
        if self._least is None or values[self._objective] < self._least:
            self._solution(None, values)

    def _solution(self, parent: int | None, values: Sequence[int]) -> None:
        cost = values[self._objective]
        self._least = cost if self._least is None else min(cost, self._least)
        node = self._node(parent, Phrase("solution"), {x: values[x] for x in self._handles})
        self._reporter.solution(node, cost)

    def _node(self, parent: int | None, label: str, values: Mapping[int, int]) -> int | None:
        handles = self._handles
        fixed = (index for index, x in enumerate(handles) if x in values)
        return self._reporter.node(
            parent, label, fixed, lambda index: ((values[handles[index]],) * 2,)
        )
