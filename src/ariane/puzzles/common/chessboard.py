"""What queens and rooks share: a board lists the row of each column's piece, or -1 if empty.

`by_row` exchanges the two words. The same lists are solutions, so no search needs to know.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any, ClassVar

import ariane as ar
from ariane.base import Budget, InputError, Phrase, whole_number
from ariane.graphs.matching import smallest_hall_violator
from ariane.puzzles.common.checking import first_repeat, numbers_in
from ariane.puzzles.common.puzzle import Puzzle
from ariane.view import Board, Cell, Figure
from ariane.view.figures import shared_cell

EMPTY = -1
LARGEST_DRAWN = 64
_FREE, _RULED_OUT = Cell(), Cell(role="excluded")


class ChessPuzzle(Puzzle[list[int]]):
    """n pieces, of which none may attack another."""

    _piece: ClassVar[str]
    _slopes: ClassVar[tuple[int, ...]]  # of the lines along which it attacks, besides its column
    _largest: ClassVar[int]

    def __init__(
        self,
        n: int,
        *,
        given: Iterable[int] | None = None,
        distinct: bool = False,
        by_row: bool = False,
    ) -> None:
        self.n = whole_number(n, f"the number of {self._piece}s", 1, self._largest)
        self.distinct = distinct
        self.by_row = by_row
        self.notation = bool(by_row)
        self._index, self._value = ("row", "column") if by_row else ("column", "row")
        self.given = [EMPTY] * self.n if given is None else self._checked(given)

    def model(self) -> tuple[ar.Model, Any]:
        m = ar.Model()
        x = m.ints(self.n, range(self.n), name=self._piece[0])
        m.add(ar.all_different(x), name=Phrase("columns") if self.by_row else Phrase("rows"))
        self._add_diagonals(m, x)
        for column, row in placed(self.given):
            m.add(x[column] == row, name=Phrase("given"))
        if self.distinct:
            _keep_least_image(m, x, self.given)
        return m, x

    def _add_diagonals(self, m: ar.Model, x: Any) -> None:
        """Rooks have none."""

    def check_rules(self, candidate: Any) -> None:
        board = numbers_in(candidate, self.given)
        for index, (value, given) in enumerate(zip(board, self.given, strict=True)):
            if value == EMPTY:
                raise InputError(f"{self._index} {index} has no {self._piece}")
            if not 0 <= value < self.n:
                raise InputError(f"{self._square(index, value)} is off the board")
            if given not in (EMPTY, value):
                raise InputError(
                    f"the {self._piece} given in {self._square(index, given)} has moved"
                )
        self._check_attacks(board, f"{self._piece}s")

    def _check_attacks(self, board: list[int], pieces: str) -> None:
        squares = placed(board)
        for slope in self._slopes:
            if repeat := first_repeat(row + slope * column for column, row in squares):
                one, other = (self._square(*squares[place]) for place in repeat)
                line = (self._value, "rising diagonal", "diagonal")[slope]
                raise InputError(
                    f"the {pieces} in {one} and in {other} attack each other along a {line}"
                )

    def _square(self, index: int, value: int) -> str:
        return f"{self._index} {index}, {self._value} {value}"

    def _checked(self, given: Iterable[int]) -> list[int]:
        index, value = self._index, self._value
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise InputError(
                f"given must be a list of {value}s such as [2, 0, -1, -1], not {given!r}"
            )
        board = [
            whole_number(entry, f"the {value} given for {index} {at}", EMPTY, self.n - 1)
            for at, entry in enumerate(given)
        ]
        if len(board) != self.n:
            cause = f"the board has {self.n} {index}s but {len(board)} are given"
            raise InputError(f"{cause}; write -1 for an empty {index}")
        self._check_attacks(board, f"given {self._piece}s")
        return board

    def draw(self, solution: Sequence[int | Sequence[int]]) -> Figure:
        """The board; past 64 columns, just its list. An entry may be -1, or candidates."""
        return self._drawing(
            [x[0] if isinstance(x, Sized) and len(x) == 1 else x for x in solution]
        )

    def draw_state(self, domains: Any) -> Figure:
        return self.draw(domains)

    def _drawing(self, solution: Sequence[int | Sequence[int]]) -> Figure:
        """Here a last candidate stays a candidate, since its piece has not been placed yet."""
        n, letter = len(solution), self._piece[0].upper()
        if n > LARGEST_DRAWN:
            return " ".join(str(EMPTY if isinstance(rows, Sized) else rows) for rows in solution)
        lines = []
        for index, rows in enumerate(solution):
            cells = [_RULED_OUT if isinstance(rows, Sized) else _FREE] * n
            if isinstance(rows, Sized):
                for row in rows:
                    cells[row] = _FREE
            elif 0 <= rows < n:
                is_given = index < self.n and self.given[index] == rows
                cells[rows] = shared_cell(letter, "given" if is_given else "")
            lines.append(cells)
        if not self.by_row:
            lines = list(map(list, zip(*lines, strict=True)))
        return Board(lines, chequered=True, clashes=self._clashes)

    def _clashes(self, board: Board) -> list[tuple[int, int]]:
        """At a failed node: a column without a safe square, or the squares that are too crowded."""
        columns = board.rows if self.by_row else list(zip(*board.rows, strict=True))
        pieces = {x: y for x, cells in enumerate(columns) for y, c in enumerate(cells) if c.text}
        options = {
            x: [pieces[x]] if x in pieces else [y for y, cell in enumerate(cells) if not cell.role]
            for x, cells in enumerate(columns)
        }
        attacked = {(slope, y + slope * x) for x, y in pieces.items() for slope in self._slopes}

        def is_safe(x: int, y: int) -> bool:
            return x in pieces or attacked.isdisjoint((s, y + s * x) for s in self._slopes)

        def square(x: int, y: int) -> tuple[int, int]:
            return (x, y) if self.by_row else (y, x)

        # A search that keeps no candidates has ruled nothing out.
        is_plain = not any(_RULED_OUT in cells for cells in columns)
        for x, rows in options.items():
            if not rows or (is_plain and not any(is_safe(x, y) for y in rows)):
                return [square(x, y) for y in range(len(columns))]
        crowd = smallest_hall_violator(
            {x: [y + slope * x for y in rows] for x, rows in options.items()}
            for slope in self._slopes
        )
        return [square(x, y) for x in crowd for y in options[x]]


def placed(board: Sequence[int]) -> list[tuple[int, int]]:
    """The (column, row) of each piece."""
    return [(column, row) for column, row in enumerate(board) if row != EMPTY]


def _images(rows: list[Any], columns: list[Any]) -> Iterator[list[Any]]:
    """A full board under the square's 8 symmetries, itself first. `columns` is its transpose."""
    last = len(rows) - 1
    for board in (rows, columns):
        flipped = [last - row for row in board]
        yield from (board, board[::-1], flipped, flipped[::-1])


def least_image(board: list[int], given: Sequence[int], budget: Budget) -> list[int]:
    """Of a full board's images, the first that keeps the given pieces."""
    columns = [EMPTY] * len(board)
    for column, row in budget.paced(enumerate(board)):
        columns[row] = column
    least, pieces = board, placed(given)
    for image in _images(board, columns):
        budget.check()
        if image < least and all(image[column] == row for column, row in pieces):
            least = image
    return least


def _keep_least_image(m: ar.Model, rows: Any, given: Sequence[int]) -> None:
    """Allow only the boards that are their own `least_image`."""
    columns = m.ints(len(rows), range(len(rows)), name="column")
    m.add(ar.inverse(rows, columns))
    _, *others = _images(list(rows), list(columns))
    for image in others:
        least = ar.lex_less(rows, image, strict=False)
        if keeps_given := [image[column] == row for column, row in placed(given)]:
            least = ar.implies(ar.all_of(keeps_given), least)
        m.add(least, name=Phrase("symmetry"))
