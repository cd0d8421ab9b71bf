"""Whose turn it is. Time goes to whichever strategy has paid lately, and none is starved."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.strategy import Strategy

_FIRST_SLICE = 200_000
_LONGEST_SLICE = 5_000_000
_SLICES_SO_FAR = 25  # a slice is this share of all the work done, within those two
_MEMORY = 0.25  # the weight of a strategy's last turn in its merit
# The shares that are added for finding better solutions at the usual pace, for raising the bound
# fast enough to close the gap, and for holding a bound that nearly has.
_FOR_SOLUTIONS, _FOR_BOUNDS, _FOR_A_TIGHT_BOUND = 8.0, 4.0, 6.0
_PATIENCE = 10_000_000  # the work in vain that halves the share of a strategy that fades
_LEAST_FADE = 0.25  # the least part of its share that such a strategy keeps


@dataclass
class Player:
    """A strategy, with its share of the work while nobody makes progress."""

    strategy: Strategy
    share: float = 1.0
    first_share: float | None = None
    """Its share until there is a solution, if that differs."""
    merit: float = 0.0
    """What its recent gains add to its share."""
    stagnation: int = 0
    """Its work since it last gained anything."""
    due: float = 0.0
    """Grows by its work divided by its share. The player with the least goes next."""
    is_busy: bool = False


class Turn(NamedTuple):
    player: Player
    work: int


class Turns:
    """Several turns may be under way. The thread that takes one plays it and ends it."""

    def __init__(self, board: Board, players: list[Player]) -> None:
        self._board = board
        self.players = players
        self._work = 0
        self._now = 0.0
        self._usual_pace = 0.0  # the gain for each tick, in turns that gain
        self._first_bound: int | None = None
        self._holder: Player | None = None  # of the best bound

    def play(self) -> bool:
        """Give one strategy a slice of work. False if none can use it."""
        if turn := self.take():
            self.end(turn, turn.player.strategy.run(turn.work))
        return turn is not None

    def take(self) -> Turn | None:
        board = self._board
        self.players = [player for player in self.players if not player.strategy.retired]
        able = [
            p for p in self.players if board.values is not None or not p.strategy.needs_solution
        ]
        player = min((p for p in able if not p.is_busy), key=lambda p: p.due, default=None)
        if player is None:
            return None
        player.is_busy = True
        self._now = player.due = max(player.due, self._now)
        board.own_gains()
        allowed = min(max(self._work // _SLICES_SO_FAR, _FIRST_SLICE), _LONGEST_SLICE)
        return Turn(player, allowed)

    def end(self, turn: Turn, work: int) -> None:
        player, work = turn.player, max(1, work)
        player.is_busy = False
        if player.strategy.retired and not self._work:
            return
        if not self._work:
            # The others will take about as long to load, and should not before that is affordable.
            for other in self.players:
                other.due = 0.0 if other is player else work / 2 / self._share(other)
        self._work += work
        self._reward(player, work)
        player.due += work / self._share(player)

    def _reward(self, player: Player, work: int) -> None:
        cost, bound = self._board.cost, self._board.bound
        fall, rise = self._board.own_gains()  # what other threads did meanwhile earns it nothing
        player.stagnation = 0 if fall or rise else player.stagnation + work
        reward = 0.0
        if fall:
            pace = fall / work
            self._usual_pace = sqrt(pace * self._usual_pace) if self._usual_pace else pace
            reward += _FOR_SOLUTIONS * min(2.0, pace / self._usual_pace)
        if rise:
            self._holder = player
            if cost is not None and bound is not None:
                closed = rise / max(rise, cost - bound + rise)
                reward += _FOR_BOUNDS * min(1.0, closed * self._work / work / 2)
        if self._first_bound is None:
            self._first_bound = bound
        player.merit += (reward - player.merit) * _MEMORY

    def _share(self, player: Player) -> float:
        cost, bound, first = self._board.cost, self._board.bound, self._first_bound
        share = player.share
        if self._board.values is None and player.first_share is not None:
            share = player.first_share
        if player.strategy.fades and player is not self._holder:
            share *= max(_LEAST_FADE, _PATIENCE / (_PATIENCE + player.stagnation))
        share = share * player.strategy.promise + player.merit
        if player is self._holder and cost is not None and bound is not None and first is not None:
            share += _FOR_A_TIGHT_BOUND * min(1.0, (bound - first) / max(1, cost - first)) ** 4
        return share
