"""Retrograde analysis: list every state, then carry the outcomes backwards from the ends.

Max's best outcome goes first. It spreads to a state where Max moves as soon as one move leads to
it, and to a state where Min moves once all do; then comes Max's next best, and Min's likewise.
What nothing reaches is worth 0: a draw, or play that neither side can afford to end.
"""

from array import array
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar, Unpack

from ariane.base import Budget, InputError, Limits, Outcome, Status, Stopped, whole_number
from ariane.games.game import START, Game, GameResult, checked_value, max_moves, stuck, unhashable
from ariane.games.tracing import GameTrace
from ariane.games.trees import as_game

S = TypeVar("S")
M = TypeVar("M")

STATE_LIMIT = 1_000_000


class Verdict(NamedTuple):
    """A state under perfect play: its `value`, a best `move`, and the `plies` until it is won.

    The winner hurries and the loser delays. `plies` is None in an unfinished draw.
    """

    value: Any
    move: Any
    plies: int | None


@dataclass(frozen=True)
class Analysis(GameResult[M]):
    """A `GameResult`, with the `plies` to the end and a `table` of every state's `Verdict`."""

    plies: int | None = None
    table: Mapping[Any, Verdict] = field(default_factory=dict, repr=False, compare=False)


def solve(
    game: Game[S, M] | list[Any] | str,
    state: S = START,
    *,
    state_limit: int = STATE_LIMIT,
    **limits: Unpack[Limits],
) -> Analysis[M]:
    """The exact value of a state and of all that can follow it. Endless play is worth 0.

    The result is `OPTIMAL`, or `STOPPED` on meeting more than `state_limit` states. A game whose
    `positions(state)` announces more raises `InputError` at once, as does an unhashable state.

    >>> from ariane.puzzles.dodgem import Dodgem
    >>> result = solve(Dodgem())
    >>> result.value, result.plies, len(result.table)
    (90, 19, 1963)
    """
    rules, state = as_game(game, state)
    state_limit = whole_number(state_limit, "state_limit", least=1)
    if hasattr(rules, "positions") and (announced := rules.positions(state)) > state_limit:
        size = f"{announced:,}" if announced < 10**12 else f"10^{len(str(announced))}"
        raise InputError(
            f"this game is too large to solve: it has up to {size} states, and the limit is "
            f"{state_limit:,}; take a smaller board, raise the limit, or search for a best move"
        )
    with Budget(**limits) as budget:
        table = _Table(rules, budget)
        try:
            table.explore(state, state_limit)
            table.propagate_outcomes()
        except Stopped as stop:
            return Analysis(Status.STOPPED, stats=budget.stats, reason=stop.reason)
        value, move, plies = table[state]
        line = table.line(state)
    return Analysis(Status.OPTIMAL, move, value, value, budget.stats, None, line, plies, table)


class _Table(Mapping[S, Verdict], Generic[S, M]):
    """States are numbered, and arcs are linked lists in flat arrays to save memory."""

    def __init__(self, game: Game[S, M], budget: Budget) -> None:
        self._game = game
        self._budget = budget
        self._trace = GameTrace.begin(budget.trace, "solve", game)
        self._shown: list[int | None] = []
        self._numbers: dict[S, int] = {}
        self._is_max = bytearray()
        self._degrees = array("i")
        self._last_arc = array("i")  # into each state, or -1
        self._earlier_arc = array("i")  # into the same state as this arc, or -1
        self._tails = array("i")
        self._ends: dict[Any, list[int]] = defaultdict(list)  # by outcome
        self._values: list[Any] = []
        self._plies: list[int | None] = []
        budget.stats.leaves = 0

    def explore(self, start: S, state_limit: int) -> None:
        game, budget, trace = self._game, self._budget, self._trace
        numbers, last_arc, tails = self._numbers, self._last_arc, self._tails
        try:
            numbers[start] = 0
        except TypeError:
            raise unhashable(start) from None
        last_arc.append(-1)
        states = [start]
        if trace:
            self._shown.append(trace.add(None, None, start))
        for number, state in enumerate(states):
            budget.visit()
            first_arc = len(tails)
            outcome = game.outcome(state)
            self._is_max.append(outcome is None and max_moves(game, state))
            if outcome is not None:
                self._ends[checked_value(state, outcome)].append(number)
                budget.stats.leaves += 1
            for move in game.moves(state) if outcome is None else ():
                budget.check()
                child = game.play(state, move)
                try:
                    head = numbers.setdefault(child, len(states))
                except TypeError:
                    raise unhashable(child) from None
                if trace:
                    self._show(trace, number, move, child, head)
                if head == len(states):
                    if head == state_limit:
                        raise Stopped("state_limit")
                    states.append(child)
                    last_arc.append(-1)
                self._earlier_arc.append(last_arc[head])
                last_arc[head] = len(tails)
                tails.append(number)
            self._degrees.append(len(tails) - first_arc)
            if outcome is None and len(tails) == first_arc:
                raise stuck(state)

    def propagate_outcomes(self) -> None:
        self._values = [0] * len(self)
        self._plies = [None] * len(self)
        for end in self._ends.get(0, ()):
            self._plies[end] = 0
        for for_max in (True, False):
            escapes = array("i", self._degrees)
            wins = (value for value in self._ends if (value > 0 if for_max else value < 0))
            for value in sorted(wins, reverse=for_max):
                self._spread(value, for_max, escapes)
        if self._trace:
            for node, value, plies in zip(self._shown, self._values, self._plies, strict=True):
                self._trace.mark(node, value=value, plies=plies)

    def _spread(self, value: Any, for_max: bool, escapes: "array[int]") -> None:
        """`escapes` counts the loser's moves that are not yet known to lose."""
        values, plies = self._values, self._plies
        queue = deque((end, 0) for end in self._ends[value])
        for end, _ in queue:
            values[end], plies[end] = value, 0
        while queue:
            self._budget.check()
            number, distance = queue.popleft()
            arc = self._last_arc[number]
            while arc >= 0:
                parent, arc = self._tails[arc], self._earlier_arc[arc]
                escapes[parent] -= 1
                forced = self._is_max[parent] == for_max or not escapes[parent]
                if forced and plies[parent] is None:
                    values[parent], plies[parent] = value, distance + 1
                    queue.append((parent, distance + 1))

    def _show(self, trace: GameTrace, parent: int, move: M, child: S, number: int) -> None:
        node = trace.add(self._shown[parent], move, child)
        if number == len(self._shown):
            self._shown.append(node)
        else:
            trace.mark(node, Outcome.REPEATED, same_as=self._shown[number])

    def line(self, state: S) -> list[M]:
        """Perfect play, until the game ends or a state comes back."""
        moves, seen = [], set()
        while state not in seen and (verdict := self[state]).plies != 0:
            seen.add(state)
            moves.append(verdict.move)
            state = self._game.play(state, verdict.move)
        return moves

    def __getitem__(self, state: S) -> Verdict:
        number = self._numbers[state]
        value, plies = self._values[number], self._plies[number]
        if plies == 0:
            return Verdict(value, None, 0)
        for move in self._game.moves(state):
            child = self._numbers[self._game.play(state, move)]
            if self._values[child] == value and (plies is None or self._plies[child] == plies - 1):
                return Verdict(value, move, plies)
        raise InputError("the game's moves have changed since it was solved")

    def __iter__(self) -> Iterator[S]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)
