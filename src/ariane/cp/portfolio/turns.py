"""Whose turn it is. Time goes to whichever strategy has paid lately, and none is starved."""

from dataclasses import dataclass

from ariane.cp.portfolio.board import Board
from ariane.cp.portfolio.strategy import Strategy

_FIRST_SLICE = 200_000
_LONGEST_SLICE = 5_000_000
_SLICES_SO_FAR = 20  # a slice is this share of all the work done, within those two
_GREATEST_FAVOUR = 6.0


@dataclass
class Player:
    """A strategy, with the share of the work that it gets while nobody makes progress."""

    strategy: Strategy
    share: float = 1.0
    favour: float = 1.0
    due: float = 0.0
    work: int = 0


class Turns:
    def __init__(self, board: Board, players: list[Player]) -> None:
        self._board = board
        self.players = players
        self._work = 0
        self._now = 0.0

    def play(self) -> bool:
        """Give one strategy a slice of work. False if none can use it."""
        board = self._board
        self.players = [player for player in self.players if not player.strategy.retired]
        able = [
            p for p in self.players if board.values is not None or not p.strategy.needs_solution
        ]
        if not able:
            return False
        player = min(able, key=lambda p: p.due)
        self._now = player.due = max(player.due, self._now)
        before = board.improvements
        work = player.strategy.run(
            min(max(self._work // _SLICES_SO_FAR, _FIRST_SLICE), _LONGEST_SLICE)
        )
        self._work += work
        player.work += work
        if board.improvements > before:
            player.favour = min(2 * player.favour, _GREATEST_FAVOUR)
        else:
            player.favour = 1 + (player.favour - 1) * 0.7
        player.due += max(work, 1) / (player.share * player.favour * player.strategy.promise)
        return True
