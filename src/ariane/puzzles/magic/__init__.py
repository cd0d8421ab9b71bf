"""Figures whose lines all have the same sum: squares, stars, the hexagon and the cube."""

from ariane.puzzles.magic.constructions import bachet, construct
from ariane.puzzles.magic.cube import MagicCube
from ariane.puzzles.magic.figure import MagicFigure
from ariane.puzzles.magic.hexagon import MagicHexagon
from ariane.puzzles.magic.reading import read_square
from ariane.puzzles.magic.square import MagicSquare, diagonal_sums, symmetries
from ariane.puzzles.magic.star import MagicStar
from ariane.puzzles.magic.upside_down import UpsideDownSquare

__all__ = [
    "MagicCube",
    "MagicFigure",
    "MagicHexagon",
    "MagicSquare",
    "MagicStar",
    "UpsideDownSquare",
    "bachet",
    "construct",
    "diagonal_sums",
    "read_square",
    "symmetries",
]
