"""A knight's way through every square of a board, once each."""

from ariane.puzzles.knight.puzzle import KnightsTour

__all__ = ["KnightsTour"]
