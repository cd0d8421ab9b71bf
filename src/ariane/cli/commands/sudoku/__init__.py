"""Solve, explain, make and print Sudokus."""

from ariane.cli.command import group
from ariane.cli.commands.sudoku.explain import explain, grade
from ariane.cli.commands.sudoku.generate import generate, sheet
from ariane.cli.commands.sudoku.solve import solve

command = group("sudoku", __doc__, solve, explain, grade, generate, sheet)
