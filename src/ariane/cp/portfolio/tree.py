"""From the learning engine's decisions, conflicts and nogoods to the events of a search tree."""

from collections.abc import Mapping, Sequence

from ariane._core import lcg
from ariane.base import Listener, Phrase
from ariane.base.phrases import START, joined
from ariane.cp.backend import Source
from ariane.cp.domains import Domain, intersection
from ariane.cp.flat.model import FlatModel
from ariane.cp.portfolio.wording import Fact, Wording
from ariane.cp.tracing import Reporter

_MOST_NAMED = 2
_AND = Phrase(" and ")

Domains = Mapping[int, Domain]
"""The domains of the user's variables that may have changed, by variable number."""


class TreeReporter:
    """Keeps the path from the root, one node for each decision level.

    What a nogood forces hangs under the node that the search jumps back to, and takes its level.
    """

    def __init__(self, listener: Listener, source: Source, model: FlatModel) -> None:
        self._statement = source.statement()
        self._reporter = Reporter(listener, self._statement, "learn")
        self._wording = Wording(source, model, self._reporter)
        self._shown = list(source.variable_names())
        self._path: list[int | None] = []
        self._root: dict[int, Domain] = {}
        self._next_start: str = START
        self._dead_end: str = Phrase("the constraints contradict each other")
        self._forced = ""

    def watch(self, solver: lcg.Solver) -> None:
        solver.watch(self, self._shown, self._wording.handles)

    @property
    def full(self) -> bool:
        return self._reporter.full

    def start(self, domains: Domains) -> None:
        self._path, self._root = [], {}
        self._add(0, self._next_start, domains)
        self._next_start = Phrase("restart")

    def decide(self, level: int, decision: Fact, domains: Domains) -> None:
        self._add(level, self._wording.text(decision), domains)

    def force(self, level: int, domains: Domains) -> None:
        self._add(level, self._forced, domains, forced=True)

    def _add(self, level: int, label: str, domains: Domains, **facts: bool) -> None:
        variables, root = self._statement.variables, self._root
        changes = {}
        for index, domain in domains.items():
            before = root.get(index) or variables[index]._domain
            if (after := intersection(before, domain)) != before:
                changes[index] = after
        if level == 0:
            root.update(changes)
        parent = self._path[-1] if self._path else None
        node = self._reporter.node(parent, label, changes, changes.__getitem__, **facts)
        self._path[level:] = [node]

    def fail(self, conflict: Sequence[Fact]) -> None:
        facts = self._wording.texts(conflict)
        together = joined(_AND, facts)
        if len(facts) > 2:
            cause: str = Phrase("{} cannot all hold", together)
        elif len(facts) == 2:
            cause = Phrase("{} cannot both hold", together)
        else:
            cause = Phrase("{} cannot hold", together) if facts else self._dead_end
        self._reporter.failure(self._path[-1], cause)

    def learn(self, premises: Sequence[Fact], conclusion: Fact, level: int) -> None:
        self._forced = self._wording.text(conclusion)
        conditions = joined(_AND, self._wording.texts(premises))
        nogood = Phrase("always {}", self._forced)
        if premises:
            nogood = Phrase("if {} then {}", conditions, self._forced)
        failed = self._path[-1]
        del self._path[level + 1 :]
        self._reporter.mark(failed, None, learnt=nogood, backjump=level, backjump_to=self._path[-1])

    def succeed(self, objective: int | None) -> None:
        self._reporter.solution(self._path[-1], objective)
        if objective is None:
            names = [x.name for x in self._statement.variables[: _MOST_NAMED + 1]]
            names[_MOST_NAMED:] = ["…"] * (len(names) > _MOST_NAMED)
            self._next_start = Phrase("look for another")
            self._dead_end = Phrase("no other values are left for {}", ", ".join(names))
        else:
            self._next_start = self._wording.better_than(objective)
            self._dead_end = Phrase("no better than the best solution so far")
