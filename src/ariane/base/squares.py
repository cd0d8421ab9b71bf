"""Finding square grids in a sheet, among labels and empty margins.

Every way to account for all the filled cells is a reading. `_doubts` ranks the readings, and a tie
is refused.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, product
from typing import NamedTuple

from ariane.base.cells import Row
from ariane.base.grids import EDGE_DOUBT, are_labels, cropped, is_blank, is_rule, starts_around
from ariane.base.numerals import integer_in
from ariane.base.text import TextFile

# How a grid may begin, with a letter for each row: its Size, Labels, a Rule, or a row of the Grid.
_HEADS = ("", "S", "L", "SL", "R", "LR", "GR")


class Reading(NamedTuple):
    """Squares of one size, one below another. `end` is the last line that they account for."""

    squares: list[list[Row]]
    end: int
    head: str
    has_side_labels: bool
    spare_rows: int
    loose_edge: str  # "rows" or "columns", if the squares could lie further down or right

    @property
    def size(self) -> int:
        return len(self.squares[0])

    @property
    def is_labelled(self) -> bool:
        return "L" in self.head or self.has_side_labels


@dataclass(frozen=True)
class Sheet:
    """Rows that hold a square of one of the `sizes`; `faults` counts what its puzzle forbids."""

    file: TextFile
    rows: Sequence[Row]
    sizes: Sequence[int]
    faults: Callable[[list[Row]], int]
    rare_sizes: Collection[int] = ()  # believed only if no smaller size holds the cells
    is_markdown: bool = False
    has_own_edges: bool = False  # a header or an earlier grid shows that nothing was cut off
    holds_sudokus: bool = False  # any number of grids, whose size may be given by its root
    goes_on: bool = False  # whether more rows follow these

    def reading(self) -> Reading | None:
        """None if no reading accounts for the rows. Raises `InputError` if two are as good."""
        if not (readings := list(self._readings())):
            return None
        if readings[1:]:
            readings = self._best(readings)
        if cause := _ambiguity(readings):
            raise self.file.error(cause, self.rows[0].line)
        return readings[0]

    def _best(self, readings: list[Reading]) -> list[Reading]:
        """Those with the fewest doubts, once each."""
        doubts = list(map(self._doubts, readings))
        least = min(doubts)
        best = [reading for reading, its in zip(readings, doubts, strict=True) if its == least]
        return list(
            {
                tuple(tuple(row.cells) for square in one.squares for row in square): one
                for one in best
                if one.size == best[0].size or one.size not in self.rare_sizes or one.is_labelled
            }.values()
        )

    def _doubts(self, reading: Reading) -> tuple[int, ...]:
        """What speaks against a reading, the strongest first."""
        cells = {cell for square in reading.squares for row in square for cell in row.cells}
        # Where blanks are written out, or the last one is, empty fields are margins.
        blanks, last = set(filter(is_blank, cells)), reading.squares[-1][-1].cells[-1]
        return (
            not ("L" in reading.head and reading.has_side_labels),
            reading.spare_rows if self.is_markdown else 0,
            sum(map(self.faults, reading.squares)),
            len(blanks) if "" in blanks and last not in blanks - {""} else 0,
        )

    def _readings(self) -> Iterator[Reading]:
        filled = [at for at, row in enumerate(self.rows) if any(row.cells)]
        if not filled:
            return
        # A rare size is not believed with many empty columns, unless it fills the sheet.
        inner, width = len(cropped(self.rows)[-1].cells), len(self.rows[0].cells)
        sizes = [n for n in self.sizes if n not in self.rare_sizes or n <= inner + 3 or n == width]
        for size, head, side in self._layouts(sizes, {0, filled[0]}):
            self.file.budget.check()
            roles = head + "G" * (size - head.count("G"))
            placed = self._placements(filled, len(roles), side or head[:1] in ("S", "L"))
            found = (self._placed(starts, roles, side) for starts in placed)
            yield from islice(filter(None, found), 8 if self.holds_sudokus else 2)

    def _layouts(self, sizes: list[int], tops: set[int]) -> Iterator[tuple[int, str, bool]]:
        """Each size with each head that can start at one of the `tops`; side labels or none."""
        for size in sizes:
            roles = [role for role in "SLR" if any(self._can_be(role, at, size) for at in tops)]
            heads = [head for head in _HEADS if head[:1] in ("", "G", *roles)]
            yield from product([size], heads, (False, True))

    def _placements(self, filled: list[int], height: int, is_marked: bool) -> Iterator[list[int]]:
        """Where the grids may start: evenly spaced, or each at a filled row that marks it."""
        first, last = filled[0], filled[-1]
        if last - first < height:
            spans = starts_around(slice(first, last + 1), height, len(self.rows))
            yield from ([start] for start in reversed(spans))
        if last - first < height or not self.holds_sudokus:
            return
        tight = [first]
        for at in filled:
            if at >= tight[-1] + height:
                tight.append(at)
        is_certain = {start + height - 1 for start in tight} <= set(filled)
        if is_certain or is_marked:
            yield tight
        if is_certain:  # each grid has a filled first row and a filled last row
            return
        widest = max(below - above for above, below in pairwise(filled))
        for start in range(first, max(first - height, -1), -1):
            for step in range(height, height + widest):
                starts = list(range(start, last + 1, step))
                if (
                    all((at - start) % step < height for at in filled)
                    and len({(at - start) // step for at in filled}) == len(starts)
                    and not (is_marked and starts == tight)
                ):
                    yield starts

    def _placed(self, starts: list[int], roles: str, side: bool) -> Reading | None:
        """The reading in which rows have these roles from each start on, if they can."""
        size, end = roles.count("G"), len(self.rows)
        if starts[-1] + len(roles) > end:
            if not (self.goes_on and starts[1:]):
                return None
            starts = starts[:-1]
        grids, tops = [], []
        for start in starts:
            rows = list(zip(roles, self.rows[start : start + len(roles)], strict=True))
            if not all(self._can_be(role, at, size) for at, role in enumerate(roles, start)):
                return None
            grids.append([row for role, row in rows if role == "G"])
            tops += [row for role, row in rows if role == "L" and any(row.cells)]
        gaps = {tuple(b.line - a.line > 1 for a, b in pairwise(grid)) for grid in grids}
        if len(gaps) > 1 or not (lefts := _lefts(grids, tops, side)):
            return None
        squares = [[Row(n, cells[lefts[0] :][:size]) for n, cells in grid] for grid in grids]
        loose = "columns" if lefts[1:] else ""
        if not (loose or tops or side or self.has_own_edges or self.is_markdown or "S" in roles):
            loose = _cut_edge(grids, squares, grids[-1][-1] is self.rows[-1] and not self.goes_on)
        spare = end - len(starts) * len(roles)
        if self.goes_on and starts[1:]:  # later grids are read again, from one that starts filled
            later = range(len(starts) // 2, len(starts))
            kept = next((at for at in later if any(self.rows[starts[at]].cells)), later[0])
            squares, end = squares[:kept], starts[kept]
        return Reading(squares, self.rows[end - 1].line, roles.rstrip("G"), side, spare, loose)

    def _can_be(self, role: str, at: int, size: int) -> bool:
        if role == "G":
            return True
        row = self.rows[at]
        if role == "R":  # unless the line above it was a rule, and has been left out
            is_first = at == 0 or self.rows[at - 1].line != row.line - 2
            return self.is_markdown and is_first and is_rule(row.cells)
        cells = list(filter(None, row.cells))
        if role == "L":
            return are_labels(cells[-size:]) if cells else self.is_markdown
        number = len(cells) == 1 and integer_in(row.cells[self._left])
        return number == size or (self.holds_sudokus and number == size**0.5)

    @cached_property
    def _left(self) -> int:
        return min(at for row in self.rows for at, cell in enumerate(row.cells) if cell)


def _lefts(grids: list[list[Row]], tops: list[Row], side: bool) -> range:
    """The columns where the squares may start."""
    size, rows = len(grids[0]), [row for grid in grids for row in grid]
    width = min(len(row.cells) for row in rows)
    columns = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    if side:
        left = min(columns, default=width)
        if left >= width or not all(are_labels([row.cells[left] for row in g]) for g in grids):
            return range(0)
        columns = columns - {left} | {left + 1, left + size}
    for _, cells in tops:
        # A table aligned by spaces has no corner, so its labels seem one place too far left.
        places = [at + (side and len(cells) < width) for at, cell in enumerate(cells) if cell]
        if len(places) - size not in (0, side):
            return range(0)
        columns.update(places[-size:])
    return starts_around(slice(min(columns, default=0), max(columns, default=0) + 1), size, width)


def _cut_edge(grids: list[list[Row]], squares: list[list[Row]], ends_sheet: bool) -> str:
    """Squares that start empty and end filled may have a margin, and have lost their empty end."""
    starts_empty = not any(any(square[0].cells) for square in squares[1:] or squares)
    if starts_empty and ends_sheet and any(squares[-1][-1].cells):
        return "rows"
    starts_empty = not any(row.cells[0] for square in squares for row in square)
    ends_filled = any(row.cells[-1] for grid in grids for row in grid)
    return "columns" if starts_empty and ends_filled else ""


def _ambiguity(readings: list[Reading]) -> str:
    """What to tell the user, unless there is just one way to read the rows."""
    first = readings[0]
    advice = "delete it, or write 0 in the last cell of the grid"
    if len({reading.head for reading in readings}) > 1:
        return f"the first row may be a heading or part of the grid; {advice}"
    if len({reading.has_side_labels for reading in readings}) > 1:
        return f"the first column may be labels or part of the grid; {advice}"
    if (size := readings[-1].size) != first.size:
        sizes = f"{first.size}x{first.size} with empty margins, or {size}x{size}"
        return f"the grid may be {sizes}; write 0 in its first and last cells"
    edge = "rows" if readings[1:] else first.loose_edge
    return edge and EDGE_DOUBT.format(edge)
