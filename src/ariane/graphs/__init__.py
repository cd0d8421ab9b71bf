"""Algorithms on explicit graphs: dicts, edge lists, networkx graphs and files."""

from ariane.graphs.graph import Graph
from ariane.graphs.reading import read

__all__ = ["Graph", "read"]
