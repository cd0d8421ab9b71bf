"""Place n queens so that none attacks another. A board lists the row of each column's queen."""

from ariane.puzzles.queens.board import attack_graph, can_place, purge
from ariane.puzzles.queens.counting import Part, count_parts
from ariane.puzzles.queens.puzzle import Queens

__all__ = ["Part", "Queens", "attack_graph", "can_place", "count_parts", "purge"]
