"""Games won by a line of one's own pieces. Each side's pieces are the bits of an integer."""

from typing import TypeAlias, TypeVar

from ariane.base import InputError, whole_number
from ariane.games import MAX, MIN, Player
from ariane.puzzles.common.board_game import BoardGame

M = TypeVar("M")

# The pieces of X, those of O, who moves, and the outcome, which only a move can change.
State: TypeAlias = tuple[int, int, Player, int | None]

_HALF_WAY = 50  # the score that is estimated at half a win


class InARow(BoardGame[State, M]):
    """X is Max. A win is worth 1, and estimates lie strictly between -1 and 1."""

    sides = ("X", "O")
    win = 1

    def __init__(self, rows: int, columns: int, length: int, first: str) -> None:
        super().__init__(rows, columns, 1)
        length = whole_number(length, "the length of a line", 1, max(self.rows, self.columns))
        self.start = (0, 0, self.player(first), None)
        self._bits = {
            (row, column): 1 << row * self.columns + column
            for row in range(self.rows)
            for column in range(self.columns)
        }
        self._full = sum(self._bits.values())
        runs = (
            [(row + step * down, column + step * across) for step in range(length)]
            for row, column in self._bits
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        )
        self._lines = [
            sum(map(self._bits.__getitem__, run)) for run in runs if run[-1] in self._bits
        ]
        self._lines_through = {
            bit: [line for line in self._lines if line & bit] for bit in self._bits.values()
        }

    def to_move(self, state: State) -> Player:
        return state[2]

    def outcome(self, state: State) -> int | None:
        return state[3]

    def evaluate(self, state: State) -> float:
        """A line that only one side has entered is worth the square of its pieces to that side."""
        x, o, _, _ = state
        score = 0
        for line in self._lines:
            if not o & line:
                score += (x & line).bit_count() ** 2
            elif not x & line:
                score -= (o & line).bit_count() ** 2
        return score / (abs(score) + _HALF_WAY)

    def position(self, text: str, turn: str | None = None) -> State:
        """Without `turn`, the side with fewer pieces moves, or else the one that starts."""
        pieces = self._read_pieces(text)
        x, o = (sum(1 << at for at, p in enumerate(pieces) if p == side) for side in self.sides)
        lead = x.bit_count() - o.bit_count()
        due = MIN if lead > 0 else MAX if lead < 0 else self.start[2]
        if abs(lead) > 1 or (lead and turn and self.player(turn) is not due):
            counts = f"X has {x.bit_count()} pieces and O has {o.bit_count()}"
            raise InputError(f"{counts}, but they must take turns")
        x_won, o_won = (any(side & line == line for line in self._lines) for side in (x, o))
        if x_won and o_won:
            raise InputError("both sides have a line, but the game ends at the first")
        outcome = 1 if x_won else -1 if o_won else 0 if x | o == self._full else None
        return x, o, self.player(turn) if turn else due, outcome

    def pieces(self, state: State) -> str:
        x, o, _, _ = state
        return "".join("X" if x & bit else "O" if o & bit else "." for bit in self._bits.values())

    def _place(self, state: State, bit: int) -> State:
        x, o, player, _ = state
        if player is MAX:
            mine = x = x | bit
            following, win = MIN, 1
        else:
            mine = o = o | bit
            following, win = MAX, -1
        for line in self._lines_through[bit]:
            if mine & line == line:
                return x, o, following, win
        return x, o, following, 0 if x | o == self._full else None
