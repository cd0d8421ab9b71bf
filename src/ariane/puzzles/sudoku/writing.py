"""Writing grids in forms that `read` takes back."""

from collections.abc import Callable, Iterable

from ariane.base import one_of
from ariane.base.files import Target, writing
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.reading import GridLike, as_grid


def _course(grid: Grid) -> str:
    height, width = grid.box
    header = str(height) if height == width else f"{height}x{width}"
    return "\n".join([header, *(" ".join(map(str, row)) for row in grid)])


_WRITERS: dict[str, Callable[[Grid], str]] = {"course": _course, "line": Grid.line, "grid": str}
FORMATS = tuple(_WRITERS)


def to_text(grid: GridLike, *, format: str = "course") -> str:
    """The grid as "course" (its order, then its rows), "line" or "grid" (drawn).

    >>> print(to_text("1..4..1..3..4..3"))
    2
    1 0 0 4
    0 0 1 0
    0 3 0 0
    4 0 0 3
    """
    return _WRITERS[one_of(format, "format", FORMATS)](as_grid(grid))


def write(grids: Grid | Iterable[GridLike], target: Target, *, format: str = "course") -> None:
    """Write one grid or many, as `to_text` does. A file is replaced only by a complete one."""
    one_of(format, "format", FORMATS)
    with writing(target) as put:
        for index, grid in enumerate([grids] if isinstance(grids, Grid | str) else grids):
            gap = "\n" if index and format != "line" else ""
            put(f"{gap}{to_text(grid, format=format)}\n".encode())
