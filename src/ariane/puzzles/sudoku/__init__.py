"""Sudoku from 4x4 to 64x64: solve, count, explain, grade, generate and print.

>>> print(solve("1..4..1..3..4..3").solution)
+-----+-----+
| 1 2 | 3 4 |
| 3 4 | 1 2 |
+-----+-----+
| 2 3 | 4 1 |
| 4 1 | 2 3 |
+-----+-----+
"""

from ariane.puzzles.sudoku.batches import BatchAnswer, solve_batch
from ariane.puzzles.sudoku.explaining import Improper, explain, grade, hint
from ariane.puzzles.sudoku.generating import SYMMETRIES, ProperPuzzle, generate, generate_many
from ariane.puzzles.sudoku.geometry import cell_number, conflict_graph, coordinates, zone, zones
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.human.steps import LEVELS, Step
from ariane.puzzles.sudoku.reading import parse, read
from ariane.puzzles.sudoku.sheets import write_sheet
from ariane.puzzles.sudoku.solving import METHODS, count, is_unique, solutions, solve
from ariane.puzzles.sudoku.writing import to_text, write

__all__ = [
    "LEVELS",
    "METHODS",
    "SYMMETRIES",
    "BatchAnswer",
    "Grid",
    "Improper",
    "ProperPuzzle",
    "Step",
    "cell_number",
    "conflict_graph",
    "coordinates",
    "count",
    "explain",
    "generate",
    "generate_many",
    "grade",
    "hint",
    "is_unique",
    "parse",
    "read",
    "solutions",
    "solve",
    "solve_batch",
    "to_text",
    "write",
    "write_sheet",
    "zone",
    "zones",
]
