"""The base class of the board games. To the `Game` protocol it adds notation and a drawing."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from ariane.base import InputError, brief, whole_number
from ariane.games import MAX, MIN, Player
from ariane.view import Board
from ariane.view.figures import shared_cell

S = TypeVar("S")
M = TypeVar("M")

Square: TypeAlias = tuple[int, int]

LONGEST_SIDE = 12


class BoardGame(ABC, Generic[S, M]):
    """A `Game` that a person can play. Squares are (row, column), written a1 at the top left."""

    sides: ClassVar[tuple[str, str]]
    """The names of Max and Min; a piece is shown by its side's initial."""
    instructions: ClassVar[str]

    start: S
    win: int

    def __init__(self, rows: int, columns: int, shortest_side: int) -> None:
        self.rows = whole_number(rows, "the number of rows", shortest_side, LONGEST_SIDE)
        self.columns = whole_number(columns, "the number of columns", shortest_side, LONGEST_SIDE)

    @abstractmethod
    def moves(self, state: S) -> Sequence[M]: ...

    @abstractmethod
    def play(self, state: S, move: M) -> S: ...

    @abstractmethod
    def to_move(self, state: S) -> Player: ...

    @abstractmethod
    def outcome(self, state: S) -> int | None: ...

    @abstractmethod
    def evaluate(self, state: S) -> Any:
        """An estimate of an unfinished state, for Max."""

    @abstractmethod
    def positions(self, state: S) -> int:
        """An upper bound on the number of states that can follow."""

    @abstractmethod
    def position(self, text: str, turn: str | None = None) -> S:
        """The state written as rows with / between them and . for an empty square."""

    @abstractmethod
    def pieces(self, state: S) -> str:
        """The squares in row order, each an initial or a dot."""

    @abstractmethod
    def name(self, move: M) -> str:
        """A move, as a person writes it."""

    @abstractmethod
    def parse_move(self, state: S, text: str) -> M:
        """The move that a person means. `InputError` says why it is not legal."""

    def side(self, player: Player) -> str:
        """The name of a player's side."""
        return self.sides[player is MIN]

    def player(self, side: str) -> Player:
        """The player of this name: "max", "min", one of `sides`, or its initial."""
        for player, name in zip((MAX, MIN), self.sides, strict=True):
            if str(side).lower() in (player, name.lower(), name[0].lower()):
                return player
        raise InputError(f"the sides are {' and '.join(self.sides)}, not {brief(repr(side))}")

    def draw(self, state: S) -> Board:
        """The board."""
        cells = [shared_cell(piece.strip(".")) for piece in self.pieces(state)]
        return Board([cells[at : at + self.columns] for at in range(0, len(cells), self.columns)])

    def diagram(self, state: S) -> str:
        """The drawing, with the coordinates that moves use."""
        rows = enumerate(str(self.draw(state)).splitlines(), 1)
        letters = " ".join(ascii_lowercase[: self.columns])
        return "\n".join([f"    {letters}", *(f"{number:>2}  {row}" for number, row in rows)])

    def _matched(self, pattern: str, text: str) -> re.Match[str]:
        """The parts of a move, which a person may write in capitals."""
        if not (match := re.fullmatch(pattern, text.strip().lower())):
            raise InputError(f"{brief(text)!r} is not a move. {self.instructions}")
        return match

    def _read_square(self, text: str) -> Square:
        match = self._matched(r"([a-z])\s*([0-9]{1,4})", text)
        row, column = int(match[2]) - 1, ascii_lowercase.index(match[1])
        if not (0 <= row < self.rows and column < self.columns):
            last = square_name((self.rows - 1, self.columns - 1))
            raise InputError(f"{match[0]} is off the board, which goes from a1 to {last}")
        return row, column

    def _read_pieces(self, text: str) -> str:
        rows = re.split(r"[/\s]+", text.strip().upper().replace("_", ".").replace("-", "."))
        if len(rows) != self.rows or any(len(row) != self.columns for row in rows):
            raise InputError(f"a position is {self.rows} rows of {self.columns}, with / between")
        initials = [side[0] for side in self.sides]
        if odd := set("".join(rows)) - {".", *initials}:
            raise InputError(f"a square holds {', '.join(initials)} or a dot, not {min(odd)!r}")
        return "".join(rows)


def square_name(square: Square) -> str:
    return f"{ascii_lowercase[square[1]]}{square[0] + 1}"
