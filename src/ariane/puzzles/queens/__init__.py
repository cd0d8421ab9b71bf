"""Place n queens so that none attacks another. A board lists the row of each column's queen."""

from ariane.puzzles.queens.board import attack_graph, can_place, purge
from ariane.puzzles.queens.puzzle import Queens

__all__ = ["Queens", "attack_graph", "can_place", "purge"]
