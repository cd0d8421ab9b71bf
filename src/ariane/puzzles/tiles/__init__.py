"""Sliding tiles on any rectangle: the 8-puzzle, the 15-puzzle and their kin."""

from ariane.puzzles.tiles.batches import solve_batch
from ariane.puzzles.tiles.boards import Layout
from ariane.puzzles.tiles.heuristics import HEURISTICS
from ariane.puzzles.tiles.puzzle import Tiles
from ariane.puzzles.tiles.reading import parse_board, read_boards

__all__ = ["HEURISTICS", "Layout", "Tiles", "parse_board", "read_boards", "solve_batch"]
