"""Tables of whole numbers with given row and column sums."""

from ariane.puzzles.tables.puzzle import Table

__all__ = ["Table"]
