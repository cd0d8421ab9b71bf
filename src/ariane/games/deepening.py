"""Alpha-beta for play: ever deeper searches, each ordering its moves by what the last one learnt.

A table keeps, for each state, bounds on its value and its best line. Bounds are reused only at
the depth at which they were found, or if no estimate went into them. So a search of depth d has
exactly the value that minimax gives at depth d, even in a game with cycles.
"""

from collections import defaultdict
from contextlib import suppress
from itertools import count
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar, Unpack

from ariane.base import Budget, Limits, Outcome, Status, Stopped, whole_number
from ariane.games.game import (
    START,
    Call,
    Game,
    GameResult,
    Line,
    checked_value,
    concluded,
    evaluator,
    max_moves,
    moves_of,
    stuck,
    trampoline,
    unhashable,
)
from ariane.games.tracing import GameTrace
from ariane.games.trees import as_game

S = TypeVar("S")
M = TypeVar("M")

DEFAULT_SECONDS = 1.0
_MOST_ENTRIES = 500_000


def best_move(
    game: Game[S, M] | list[Any] | str,
    state: S = START,
    depth: int | None = None,
    **limits: Unpack[Limits],
) -> GameResult[M]:
    """The best move that iterative deepening finds within `depth` and the limits.

    With neither a depth nor a limit, it thinks for a second. The result is `OPTIMAL` once the
    value is certain, `SOLVED` at the asked depth, and otherwise `STOPPED`, with the move of the
    deepest finished search (`stats.depth`): there is always a legal one. It prefers the quickest
    win and the slowest loss. An unhashable state raises `InputError`.

    >>> from ariane.puzzles.tictactoe import TicTacToe
    >>> game = TicTacToe()
    >>> result = best_move(game, game.position("XX./OO./..."), timeout=5)
    >>> result.move, result.value
    ((0, 2), 1)
    """
    rules, state = as_game(game, state)
    last = inf if depth is None else whole_number(depth, "depth", least=1)
    if depth is None and not Budget(**limits).limited:
        limits["timeout"] = DEFAULT_SECONDS
    budget = Budget(**limits)
    search = _Search(rules, budget)
    win = getattr(rules, "win", inf)
    status, reason = Status.SOLVED, None
    value, line = None, None
    with budget:
        try:
            for horizon in count(1):
                before = search.estimates
                value, line = trampoline(search.value(None, state, horizon, -win, win, root=True))
                budget.stats.depth = horizon
                if search.trace:
                    search.trace.show_line(moves_of(line))
                if search.estimates == before or (hasattr(rules, "win") and abs(value) >= win):
                    status = Status.OPTIMAL
                if status is Status.OPTIMAL or horizon == last:
                    break
        except Stopped as stop:
            status, reason = Status.STOPPED, stop.reason
            if search.trace:
                search.trace.abandon()
    moves = moves_of(line)
    if not moves and rules.outcome(state) is None:
        moves = list(rules.moves(state))[:1]
    return concluded(status, value, moves, budget.stats, reason)


class _Entry(NamedTuple):
    depth: int | None  # None if the bounds hold at every depth from `searched` on
    searched: int
    lower: Any
    upper: Any
    line: Line


class _Search(Generic[S, M]):
    def __init__(self, game: Game[S, M], budget: Budget) -> None:
        self._game = game
        self._budget = budget
        self._evaluate = evaluator(game)
        self._table: dict[S, _Entry] = {}
        # For each player, how much each move has cut elsewhere: the history heuristic.
        self._history: tuple[dict[M, int], ...] = (defaultdict(int), defaultdict(int))
        self.trace = GameTrace.begin(budget.trace, "best_move", game)
        self.estimates = 0
        stats = budget.stats
        stats.leaves = stats.cutoffs = stats.table_hits = stats.depth = 0

    def value(
        self, move: M | None, state: S, depth: int, alpha: Any, beta: Any, root: bool = False
    ) -> Call[tuple[Any, Line]]:
        game, trace, stats = self._game, self.trace, self._budget.stats
        self._budget.visit()
        if trace:
            trace.enter(move, state, alpha=alpha, beta=beta, **({"depth": depth} if root else {}))
        best = game.outcome(state)
        if best is not None or not depth:
            if best is None:
                self.estimates += 1
                best = self._evaluate(state)
            checked_value(state, best)
            stats.leaves += 1
            if trace:
                trace.leave(best, leaf=True)
            return best, None

        try:
            entry = self._table.get(state)
        except TypeError:
            raise unhashable(state) from None
        if entry and (known := self._probe_table(entry, depth, alpha, beta)) is not None:
            if trace:
                trace.leave(known, Outcome.REPEATED)
            return known, entry.line

        is_max = max_moves(game, state)
        moves = self._ordered(state, is_max, entry)
        estimates, low, high, best_line = self.estimates, alpha, beta, None
        for tried, move in enumerate(moves, 1):
            value, line = yield self.value(move, game.play(state, move), depth - 1, low, high)
            if best is None or (value > best if is_max else value < best):
                best, best_line = value, (move, line)
                low, high = (max(low, value), high) if is_max else (low, min(high, value))
                if low >= high:
                    with suppress(TypeError):
                        self._history[is_max][move] += depth * depth
                    if tried < len(moves):
                        stats.cutoffs += 1
                        if trace:
                            trace.cut(state, moves[tried:], is_max, low, high)
                    break
        if best is None:
            raise stuck(state)

        if entry or len(self._table) < _MOST_ENTRIES:
            self._table[state] = _Entry(
                depth if self.estimates > estimates else None,
                depth,
                best if best > alpha else -inf,
                best if best < beta else inf,
                best_line,
            )
        if trace:
            trace.leave(best)
        return best, best_line

    def _probe_table(self, entry: _Entry, depth: int, alpha: Any, beta: Any) -> Any:
        """The entry's value, if it is exact or outside the window at this depth; else None."""
        if depth != entry.depth and (entry.depth is not None or depth < entry.searched):
            return None
        if entry.lower < beta and entry.upper > alpha and entry.lower != entry.upper:
            return None
        self._budget.stats.table_hits += 1
        self.estimates += entry.depth is not None
        return entry.lower if entry.lower >= beta else entry.upper

    def _ordered(self, state: S, is_max: bool, entry: _Entry | None) -> list[M]:
        """The move that was best here before, then those that have cut the most elsewhere."""
        moves = list(self._game.moves(state))
        with suppress(TypeError):  # moves need not be hashable
            moves = sorted(moves, key=self._history[is_max].__getitem__, reverse=True)
        if entry and entry.line and entry.line[0] in moves:
            moves.insert(0, moves.pop(moves.index(entry.line[0])))
        return moves
