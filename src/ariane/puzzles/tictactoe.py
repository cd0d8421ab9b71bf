"""Tic-tac-toe, on 3x3 or any other board."""

from math import comb

from ariane.base import InputError
from ariane.puzzles.common.board_game import Square, square_name
from ariane.puzzles.common.in_a_row import InARow, State

__all__ = ["TicTacToe"]


class TicTacToe(InARow[Square]):
    """A move is a free (row, column), and `length` in a line wins.

    >>> from ariane import games
    >>> games.alphabeta(TicTacToe()).value
    0
    """

    instructions = "Name a square, such as b2."

    def __init__(
        self, rows: int = 3, columns: int = 3, length: int = 3, *, first: str = "X"
    ) -> None:
        super().__init__(rows, columns, length, first)

    def moves(self, state: State) -> list[Square]:
        taken = state[0] | state[1]
        return [square for square, bit in self._bits.items() if not taken & bit]

    def play(self, state: State, move: Square) -> State:
        return self._place(state, self._bits[move])

    def positions(self, state: State) -> int:
        free = len(self.moves(state))
        return sum(comb(free, n) * comb(n, n // 2) for n in range(free + 1))

    def name(self, move: Square) -> str:
        return square_name(move)

    def parse_move(self, state: State, text: str) -> Square:
        square = self._read_square(text)
        if square not in self.moves(state):
            raise InputError(f"{self.name(square)} is already taken")
        return square
