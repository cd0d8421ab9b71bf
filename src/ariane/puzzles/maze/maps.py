"""Reading mazes: Moving AI maps and scenarios, drawings, and drawings made in a spreadsheet."""

import re
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ariane.base.cells import separator_of, table_of, without_margins
from ariane.base.text import MB, Line, Sizes, Source, TextFile

Spot: TypeAlias = tuple[int, int]

MOST_CELLS = 1 << 26
SIZES = Sizes(megabytes=256, lines=1_000_000, line_bytes=MB)
WALL, LAND, WATER = "#", ".", "~"

_BENCHMARK = dict.fromkeys(".GS", LAND) | dict.fromkeys("@OT#", WALL) | {"W": WATER}
_DRAWING = dict.fromkeys(". SGE", LAND) | dict.fromkeys("#█@T+-|", WALL)
_HEADER = re.compile(r"\s*(type|height|width)\s+(\S+)\s*", re.IGNORECASE)
_LEGEND = "use . or a space, # for a wall, and S and G for the ends"


class Map:
    """A grid read from a file. A cell is (x, y), from (0, 0) at the top left.

    `start` and `goal` are a drawing's marks S and G (or E), if it has them. `moves` is the custom
    of the format: 8 for a Moving AI map, 4 for a drawing.
    """

    width: int
    height: int
    start: Spot | None
    goal: Spot | None
    moves: int

    def __init__(self, source: Source, *, encoding: str | None = None) -> None:
        file = TextFile(source, SIZES, encoding=encoding)
        lines = _without_surroundings(file)
        if _HEADER.fullmatch(lines[0][1]):
            self.moves, terrain, lines = 8, _BENCHMARK, _below_header(file, lines)
        else:
            self.moves, terrain, lines = 4, _DRAWING, _drawn_rows(file, lines)
        self.height, self.width = len(lines), max(len(text) for _, text in lines)
        if self.height * self.width > MOST_CELLS:
            raise file.error(f"a maze may have {MOST_CELLS:,} cells at most")
        _check_symbols(file, lines, "".join(terrain))
        self.start = _mark(file, lines, "S") if terrain is _DRAWING else None
        self.goal = _mark(file, lines, "[GE]") if terrain is _DRAWING else None
        table = str.maketrans(terrain)
        # A last row and column of wall also stand before the first, by negative indexing.
        self._rows = [text.translate(table).ljust(self.width, LAND) + WALL for _, text in lines]
        self._rows.append(WALL * (self.width + 1))

    def is_free(self, x: int, y: int) -> bool:
        """Whether the cell is inside the maze and is no wall."""
        return 0 <= x < self.width and 0 <= y < self.height and self._rows[y][x] != WALL


class Scenario(NamedTuple):
    """A line of a Moving AI .scen file, with its published `length`."""

    start: Spot
    goal: Spot
    length: float


def read_map(source: Source, *, encoding: str | None = None) -> Map:
    """The map in a file. `InputError` names the line of a fault."""
    return Map(source, encoding=encoding)


def parse_map(text: str) -> Map:
    """The map in a string."""
    return Map(TextFile.of(text, "the maze"))


def read_scenarios(source: Source, *, encoding: str | None = None) -> list[Scenario]:
    """The scenarios in a Moving AI .scen file. `InputError` names the line of a fault."""
    file = TextFile(source, SIZES, encoding=encoding)
    scenarios = []
    for line, text in file.filled_lines():
        fields = text.split()
        if not fields or fields[0].lower() == "version":
            continue
        try:
            _, _, x, y, to_x, to_y = map(int, fields[-7:-1])
            scenarios.append(Scenario((x, y), (to_x, to_y), float(fields[-1].replace(",", "."))))
        except ValueError:
            cause = "expected bucket, map, width, height, start x and y, goal x and y, and length"
            raise file.error(cause, line) from None
    if not scenarios:
        raise file.error("there is no scenario in it")
    return scenarios


def _without_surroundings(file: TextFile) -> list[Line]:
    lines = [line for line in file.filled_lines() if not line[1].startswith("```")]
    filled = [at for at, (_, text) in enumerate(lines) if not text.isspace() or "\t\t" in text]
    if not any(text.strip() for _, text in lines):
        raise file.error("there is no maze in it")
    return lines[filled[0] : filled[-1] + 1]


def _below_header(file: TextFile, lines: list[Line]) -> list[Line]:
    lines = [(number, text.strip()) for number, text in lines if text.strip()]
    entries = [entry for _, text in lines[:3] if (entry := _HEADER.fullmatch(text))]
    header = {entry[1].lower(): entry[2] for entry in entries}
    lines = lines[len(entries) :]
    if len(lines) < 2 or lines[0][1].lower() != "map":
        raise file.error("expected `map`, then the rows", lines[0][0] if lines else None)
    rows = lines[1:]
    height, width = header.get("height", str(len(rows))), header.get("width", str(len(rows[0][1])))
    if height != str(len(rows)):
        raise file.error(f"the height is given as {height[:40]}, but {len(rows)} rows follow")
    for number, text in rows:
        if width != str(len(text)):
            cause = f"the width is given as {width[:40]}, but this row has {len(text)}"
            raise file.error(cause, number)
    return rows


def _drawn_rows(file: TextFile, lines: list[Line]) -> list[Line]:
    if separator_of([re.sub("[|#]", "@", text) for _, text in lines[:20]]):
        return _even(file, _sheet_rows(file, lines))
    lines = [(number, text.rstrip()) for number, text in lines]
    dotted = any("." in text for _, text in lines)
    margin = min(len(text) - len(text.lstrip(" ")) for _, text in lines if text)
    inner = [(number, text[margin:]) for number, text in lines if text]
    spaced = all(not text[1::2].strip() for _, text in inner)
    if dotted and spaced:
        return _even(file, [(number, text[::2]) for number, text in inner])
    if dotted and not any(" " in text for _, text in inner):
        return _even(file, inner)
    if spaced and any("# #" in text for _, text in inner):
        cause = "every other column is empty; if those spaces only part the cells, write . for a"
        raise file.error(f"{cause} free cell, and if not, write . in their place", lines[0][0])
    for (above, _), (below, _) in pairwise(lines):
        if below > above + 1:
            raise file.error("an empty line in the maze; delete it, or fill it with .", above + 1)
    if margin:
        cause = "the spaces that start each line may be free cells; delete them, or write . for one"
        raise file.error(cause, lines[0][0])
    return lines  # ragged, perhaps: editors drop the spaces at the end of a line


def _sheet_rows(file: TextFile, lines: list[Line]) -> list[Line]:
    """An empty cell is free, so an empty row or column at an edge may open a way round."""
    rows = table_of(file, lines).rows
    for line, cells in rows:
        if len(longest := max(cells, key=len)) > 1:
            raise file.error(f"the cell {longest[:40]!r} is not part of a maze; {_LEGEND}", line)
    if not (inner := without_margins(rows)):
        raise file.error("there is no maze in it")
    edges = [rows[0].cells, rows[-1].cells, *([row.cells[at] for row in rows] for at in (0, -1))]
    dotted = len({len(row.cells) for row in inner}) == 1 and all(all(row.cells) for row in inner)
    if dotted and any(LAND in row.cells for row in inner):
        rows = inner
    elif not all(map(any, edges)):
        cause = "the empty row or column at the edge may be free cells; delete it, or write . in it"
        raise file.error(cause, lines[0][0])
    return [(line, "".join(cell or LAND for cell in cells)) for line, cells in rows]


def _even(file: TextFile, lines: list[Line]) -> list[Line]:
    for number, text in lines:
        if len(text) != len(lines[0][1]):
            _check_symbols(file, lines, "".join(_DRAWING))
            cause = f"this row has {len(text)} cells, but the first has {len(lines[0][1])}"
            raise file.error(cause, number)
    return lines


def _check_symbols(file: TextFile, lines: list[Line], symbols: str) -> None:
    stranger = re.compile(f"[^{re.escape(symbols)}]")
    for number, text in lines:
        if found := stranger.search(text):
            cause = f"{found[0]!r} is not part of a maze; {_LEGEND}"
            raise file.error(cause, number, found.start() + 1)


def _mark(file: TextFile, lines: list[Line], letters: str) -> Spot | None:
    mark = re.compile(letters)
    spot = None
    for y, (number, text) in enumerate(lines):
        for found in mark.finditer(text):
            if spot:
                raise file.error(f"a second mark {found[0]}", number, found.start() + 1)
            spot = found.start(), y
    return spot
