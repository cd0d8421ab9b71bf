"""The classic puzzles, one module each: a short use of an engine, a checker and a drawing.

Each is a `Puzzle` (a model), a `PathPuzzle` (a sequence of moves) or a `BoardGame`. Sudoku, which
comes in batches, has functions instead.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ariane.puzzles.common.board_game import BoardGame
    from ariane.puzzles.common.path_puzzle import PathPuzzle
    from ariane.puzzles.common.puzzle import Puzzle
    from ariane.puzzles.common.strategy import Query, Strategy

__all__ = ["BoardGame", "PathPuzzle", "Puzzle", "Query", "Strategy"]

_HOMES = {"BoardGame": "board_game", "PathPuzzle": "path_puzzle", "Puzzle": "puzzle"}
_HOMES |= {"Query": "strategy", "Strategy": "strategy"}


def _load(name: str) -> object:
    """Import a base class or a puzzle on first use, so that only its own engine is loaded."""
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.common.{_HOMES[name]}"), name)
    try:
        return import_module(f"{__name__}.{name}")
    except ModuleNotFoundError as error:
        if error.name != f"{__name__}.{name}":
            raise
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if not TYPE_CHECKING:  # hidden from type checkers, which would accept any misspelt name
    __getattr__ = _load
