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


@dataclass
class Player:
    """A strategy, with its share of the work while nobody makes progress."""

    strategy: Strategy
    share: float = 1.0
    first_share: float | None = None
    """Its share until there is a solution, if that is another."""
    merit: float = 0.0
    due: float = 0.0
    is_busy: bool = False


class Standing(NamedTuple):
    cost: int | None
    bound: int | None


class Turn(NamedTuple):
    player: Player
    work: int
    before: Standing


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
        return Turn(player, allowed, Standing(board.cost, board.bound))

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
        self._reward(player, turn.before, work)
        player.due += work / self._share(player)

    def _reward(self, player: Player, before: Standing, work: int) -> None:
        cost, bound = self._board.cost, self._board.bound
        fall, rise = self._board.own_gains()  # what other threads did meanwhile earns it nothing
        before = Standing(
            None if before.cost is None or cost is None else cost + fall,
            None if before.bound is None or bound is None else bound - rise,
        )
        reward = 0.0
        if cost is not None and before.cost is not None and cost < before.cost:
            pace = (before.cost - cost) / work
            self._usual_pace = sqrt(pace * self._usual_pace) if self._usual_pace else pace
            reward += _FOR_SOLUTIONS * min(2.0, pace / self._usual_pace)
        if bound is not None and before.bound is not None and bound > before.bound:
            if cost is not None and cost > before.bound:
                closed = (bound - before.bound) / (cost - before.bound)
                reward += _FOR_BOUNDS * min(1.0, closed * self._work / work / 2)
            self._holder = player
        if self._first_bound is None:
            self._first_bound = bound
        player.merit += (reward - player.merit) * _MEMORY

    def _share(self, player: Player) -> float:
        cost, bound, first = self._board.cost, self._board.bound, self._first_bound
        share = player.share
        if self._board.values is None and player.first_share is not None:
            share = player.first_share
        share = share * player.strategy.promise + player.merit
        if player is self._holder and cost is not None and bound is not None and first is not None:
            share += _FOR_A_TIGHT_BOUND * min(1.0, (bound - first) / max(1, cost - first)) ** 4
        return share
