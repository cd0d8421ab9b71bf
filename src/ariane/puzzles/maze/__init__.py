"""Mazes: maps of the Moving AI benchmarks, and drawings with # for a wall."""

from ariane.puzzles.maze.maps import Map, Scenario, parse_map, read_map, read_scenarios
from ariane.puzzles.maze.puzzle import Maze

__all__ = ["Map", "Maze", "Scenario", "parse_map", "read_map", "read_scenarios"]
