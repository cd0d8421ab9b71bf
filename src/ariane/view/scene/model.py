"""A picture as data. Lengths are pixels, and y grows downwards.

A colour is a name from `style`, or "#rrggbb"; "" is none.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

POINTS_PER_PIXEL = 0.75


class Path(NamedTuple):
    """`outline` is in SVG's syntax, with quarter circles as its only arcs; so are `dashes`."""

    outline: str
    fill: str = ""
    stroke: str = ""
    weight: float = 1.3
    dashes: str = ""
    cap: str = "round"
    opacity: float = 1


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    stroke: str = ""


class Text(NamedTuple):
    """One line, on the baseline `y`. `anchor` is "start", "middle" or "end"."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    bold: bool = False
    anchor: str = "middle"


class Image(NamedTuple):
    """A user's own SVG document, in a square at the origin. Only SVG can show it."""

    svg: str
    side: int


class Group(NamedTuple):
    """Shapes, scaled and then moved. A `halo` lets their texts be read across a line."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    scale: float = 1
    font: str = ""
    halo: bool = False
    tooltip: str = ""
    classes: str = ""


Shape: TypeAlias = Path | Circle | Text | Image | Group


class Scene(NamedTuple):
    """Its size includes the `margin`. Its font is "sans", and "mono" where a group says so.

    On a Sudoku sheet there is also "title", which the user may choose for a PDF.
    """

    width: int
    height: int
    shapes: Sequence[Shape] = ()
    margin: int = 0
    background: str = "card"
    title: str = ""


def line(x: float, y: float, to_x: float, to_y: float, colour: str, weight: float = 1) -> Path:
    return Path(f"M{x:.1f} {y:.1f} {to_x:.1f} {to_y:.1f}", "", colour, weight, cap="butt")


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


def rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    across, down = width - 2 * radius, height - 2 * radius
    arc = f"a{radius} {radius} 0 0 1"
    return (
        f"M{x + radius} {y}h{across}{arc} {radius} {radius}v{down}{arc} {-radius} {radius}"
        f"h{-across}{arc} {-radius} {-radius}v{-down}{arc} {radius} {-radius}z"
    )


def centred(
    text: str, x: float, y: float, size: float, colour: str, anchor: str = "middle"
) -> Text:
    """Text whose middle, not its baseline, is at height `y`."""
    return Text(text, x, y + 0.35 * size, size, colour, anchor=anchor)
