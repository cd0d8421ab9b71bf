"""Drawings as data. `str(figure)` draws one for a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Cell:
    """A square of a board.

    `role` is "" or one of "given", "focus" (just changed), "blocked" (a wall) and "excluded"
    (ruled out). `notes` are the candidates of an empty cell.
    """

    text: str = ""
    role: str = ""
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Board:
    """Rows of cells. `box` is the (height, width) of ruled zones; `path` joins (row, column)s."""

    rows: Sequence[Sequence[Cell]]
    box: tuple[int, int] | None = None
    chequered: bool = False
    path: Sequence[tuple[int, int]] = ()
    caption: str = ""

    def __str__(self) -> str:
        texts = [
            [cell.text or ("#" if cell.role == "blocked" else ".") for cell in row]
            for row in self.rows
        ]
        width = max((len(text) for row in texts for text in row), default=1)
        texts = [[text.rjust(width) for text in row] for row in texts]
        lines = _ruled(texts, *self.box) if self.box else [" ".join(row) for row in texts]
        return _captioned(lines, self.caption)


@dataclass(frozen=True)
class Point:
    """A labelled spot; y grows downwards, and neighbours are about 1 apart.

    Points of one `group` (from 0) share a colour.
    """

    x: float
    y: float
    text: str = ""
    group: int | None = None


@dataclass(frozen=True)
class Diagram:
    """Points placed freely, and `lines` between them as pairs of indices."""

    points: Sequence[Point]
    lines: Sequence[tuple[int, int]] = ()
    caption: str = ""

    def __str__(self) -> str:
        left = min((point.x for point in self.points), default=0)
        top = min((point.y for point in self.points), default=0)
        width = max((len(point.text) for point in self.points), default=1)
        lines: dict[int, str] = {}
        for point in sorted(self.points, key=lambda point: point.x):
            row = round(point.y - top)
            start = round((point.x - left) * 2 * ((width + 3) // 2))
            before = f"{lines[row]} " if row in lines else ""
            lines[row] = before.ljust(start) + point.text.rjust(width)
        height = max(lines, default=-1) + 1
        return _captioned([lines.get(row, "") for row in range(height)], self.caption)


Figure: TypeAlias = Board | Diagram | str


def _ruled(texts: list[list[str]], height: int, width: int) -> list[str]:
    rows = [[" ".join(row[i : i + width]) for i in range(0, len(row), width)] for row in texts]
    rule = "+" + "".join("-" * (len(zone) + 2) + "+" for zone in rows[0])
    lines = [rule]
    for number, zones in enumerate(rows, 1):
        lines.append(f"| {' | '.join(zones)} |")
        if number % height == 0:
            lines.append(rule)
    return lines


def _captioned(lines: list[str], caption: str) -> str:
    return "\n".join([*lines, caption] if caption else lines)
