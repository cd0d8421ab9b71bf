"""Colour a graph's vertices so that the two ends of every edge differ."""

from ariane.puzzles.colouring.puzzle import Colouring

__all__ = ["Colouring"]
