"""Pictures of states and of searches. Nothing here knows an engine."""

from typing import TYPE_CHECKING

from ariane.base.lazy import on_first_use

__all__ = [
    "Board",
    "Cell",
    "Diagram",
    "Figure",
    "Point",
    "RouteMap",
    "Steps",
    "Trace",
    "gantt",
    "progress",
    "rectangles",
    "routes",
]

if TYPE_CHECKING:
    from ariane.view.curves import progress
    from ariane.view.figures import Board, Cell, Diagram, Figure, Point
    from ariane.view.maps import RouteMap, routes
    from ariane.view.schedules import gantt, rectangles
    from ariane.view.steps import Steps
    from ariane.view.trace import Trace
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        dict.fromkeys(__all__, "figures")
        | {"Trace": "trace", "Steps": "steps", "RouteMap": "maps", "routes": "maps"}
        | {"gantt": "schedules", "rectangles": "schedules", "progress": "curves"},
    )
