"""Pictures of states and of searches. Nothing here knows an engine."""

from ariane.view.figures import Board, Cell, Diagram, Figure, Point
from ariane.view.trace import Trace

__all__ = ["Board", "Cell", "Diagram", "Figure", "Point", "Trace"]
