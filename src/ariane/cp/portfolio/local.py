"""Violation-based local search as a strategy: it finds solutions fast, and proves nothing.

It runs in episodes. Each has one style, and lasts for as long as it makes progress.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ariane._core import graph, local
from ariane.base import Budget
from ariane.cp.flat.definitions import find_definitions
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy

_TICKS_TO_LOAD = 40  # for each handle and each constraint
_LEAST_PATIENCE = 3_000_000
_PATIENCE_IN_LOADS = 5
_PATIENCE_GROWTH = 1.4  # after an episode that gave nothing
# Local search is often far ahead where it suits a model, though its gains may come far apart.
_PRIORITY_AFTER_A_GAIN, _PRIORITY_AFTER_NOTHING = 1.4, 0.75
_LEAST_PRIORITY, _FIRST_PRIORITY, _GREATEST_PRIORITY = 0.5, 3.0, 8.0
# By episode, in rotation: the share of the incumbent's values that are randomised.
_NOISE = (0.0, 1.0, 0.02, 0.0, 0.1)


class Style(NamedTuple):
    focus: int
    """The violated constraints that one step looks at."""
    chain: int
    """The most moves in a compound move."""
    starts: int
    """How many first moves a step tries to extend into a compound move."""
    tenure: int
    """The tabu tenure: for about how many moves a changed variable may not change again."""
    walks: bool
    """Whether a local minimum is left by its least bad move, rather than by weights alone."""


STYLES = (
    Style(focus=1, chain=3, starts=3, tenure=1, walks=True),
    Style(focus=1, chain=8, starts=8, tenure=0, walks=False),
    Style(focus=3, chain=1, starts=1, tenure=3, walks=True),
)


def definitions_of(shared: SharedState, budget: Budget) -> graph.Definitions:
    return shared.once(
        find_definitions, lambda: find_definitions(shared.model, shared.native, budget)
    )


class LocalSearch(Strategy):
    name = "local"

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self.priority = _FIRST_PRIORITY
        self._rng = Random(seed)
        self._search: local.Search | None = None
        self._loading = _TICKS_TO_LOAD * (len(shared.model.domains) + len(shared.model.constraints))
        self._patience = float(max(_LEAST_PATIENCE, _PATIENCE_IN_LOADS * self._loading))
        self._episodes = 0
        self._has_improved = False
        self._ends_at = 0.0
        self._fewest_violated = 0
        self._improvements = 0

    def run(self, work: int) -> int:
        shared = self.shared
        if self._search is None:
            self._search = local.load(definitions_of(shared, self.budget), self.seed, self.budget)
            if self._search is None:
                self.retired = True
                return self._loading
            self._begin_episode(self._search)
            return self._loading + self._advance(self._search, work)
        search, began = self._search, self._search.ticks
        if search.ticks >= self._ends_at:
            self._begin_episode(search)
        elif self._improvements != shared.improvements and not self._has_improved:
            self._move_to_best(search, 0.0)
        self._advance(search, work)
        return search.ticks - began

    def _begin_episode(self, search: local.Search) -> None:
        if self._episodes and not self._has_improved:
            self._patience *= _PATIENCE_GROWTH
            self.priority = max(self.priority * _PRIORITY_AFTER_NOTHING, _LEAST_PRIORITY)
        search.adopt(*STYLES[self._episodes % len(STYLES)])
        if self.shared.values is not None:
            self._move_to_best(search, _NOISE[self._episodes % len(_NOISE)])
        elif self._episodes < len(STYLES) or self._rng.random() < 0.5:
            # Different seeds should give different solutions, as they do in the other methods.
            noise = float(bool(self.seed) and self.shared.objective is None and not self._hints())
            search.move_to(self.budget, self._hints(), noise)
        else:
            search.move_to(self.budget, [], 1.0)
        self._episodes += 1
        self._has_improved = False
        self._fewest_violated = search.violated
        self._ends_at = search.ticks + self._patience

    def _hints(self) -> Sequence[int]:
        model = self.shared.model
        values = [0] * len(model.domains) if model.hints else []
        for x, value in model.hints.items():
            sign, base, offset = model.view(x)
            low, high = model.domains[base][0][0], model.domains[base][-1][1]
            values[base] = min(max(sign * (value - offset), low), high)
        return values

    def _move_to_best(self, search: local.Search, noise: float) -> None:
        self._improvements = self.shared.improvements
        search.move_to(self.budget, self.shared.values or (), noise)

    def _advance(self, search: local.Search, work: int) -> int:
        shared = self.shared
        values = search.run(self.budget, work, shared.cost)
        if values is not None and shared.offer(values):
            self._improvements = shared.improvements
            self._has_improved = True
            self._note_progress(search)
        elif shared.values is None and search.violated < self._fewest_violated:
            self._fewest_violated = search.violated
            self._note_progress(search)
        self.budget.check()
        return search.ticks

    def _note_progress(self, search: local.Search) -> None:
        self._ends_at = search.ticks + self._patience
        # Every episode repairs many violations at first, so only the first is rewarded for it.
        if self._has_improved or self._episodes == 1:
            self.priority = min(max(self.priority, 1) * _PRIORITY_AFTER_A_GAIN, _GREATEST_PRIORITY)
