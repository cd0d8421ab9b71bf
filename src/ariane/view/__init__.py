"""Pictures of states and of searches. Nothing here knows an engine."""

from ariane.view.figures import Board, Cell, Diagram, Figure, Point

__all__ = ["Board", "Cell", "Diagram", "Figure", "Point"]
