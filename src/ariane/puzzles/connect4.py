"""Connect four: pieces drop to the lowest free square of a column."""

from collections import Counter
from math import comb

from ariane.base import InputError
from ariane.puzzles.common.in_a_row import InARow, State

__all__ = ["ConnectFour"]


class ConnectFour(InARow[int]):
    """A move is a column, from 0; a person names it from 1.

    >>> from ariane import games
    >>> game = ConnectFour(4, 4)
    >>> games.best_move(game, game.position("..../X.../XO../XOO."), depth=2).move
    0
    """

    instructions = "Give the number of a column."

    def __init__(
        self, rows: int = 6, columns: int = 7, length: int = 4, *, first: str = "X"
    ) -> None:
        super().__init__(rows, columns, length, first)
        across = range(self.columns)
        self._stacks = [sum(self._bits[row, at] for row in range(self.rows)) for at in across]
        self._centre_first = sorted(across, key=lambda at: abs(2 * at - self.columns + 1))

    def moves(self, state: State) -> list[int]:
        taken = state[0] | state[1]
        return [column for column in self._centre_first if not taken >> column & 1]

    def play(self, state: State, move: int) -> State:
        free = self._stacks[move] & ~(state[0] | state[1])
        return self._place(state, 1 << free.bit_length() - 1)

    def positions(self, state: State) -> int:
        shapes = Counter({0: 1})  # the ways to add so many pieces, whatever their colours
        for stack in self._stacks:
            room = (stack & ~(state[0] | state[1])).bit_count()
            before, shapes = shapes, Counter()
            for pieces, ways in before.items():
                shapes.update(dict.fromkeys(range(pieces, pieces + room + 1), ways))
        return sum(ways * comb(pieces, pieces // 2) for pieces, ways in shapes.items())

    def position(self, text: str, turn: str | None = None) -> State:
        state = super().position(text, turn)
        taken = state[0] | state[1]
        if floating := taken << self.columns & self._full & ~taken:
            column = (floating.bit_length() - 1) % self.columns + 1
            raise InputError(f"a piece of column {column} has nothing under it")
        return state

    def diagram(self, state: State) -> str:
        rows = [map(self.name, range(self.columns))]
        rows += [map(str, line.split()) for line in str(self.draw(state)).splitlines()]
        width = len(str(self.columns)) + 1
        return "\n".join("".join(text.rjust(width) for text in row) for row in rows)

    def name(self, move: int) -> str:
        return str(move + 1)

    def parse_move(self, state: State, text: str) -> int:
        number = int(self._matched("-?[0-9]{1,9}", text)[0])
        if not 1 <= number <= self.columns:
            raise InputError(f"there is no column {number}: they go from 1 to {self.columns}")
        if number - 1 not in self.moves(state):
            raise InputError(f"column {number} is full")
        return number - 1
