"""ariane sudoku"""

import click

from ariane.cli.sudoku.explain import explain, grade
from ariane.cli.sudoku.generate import generate, sheet
from ariane.cli.sudoku.solve import solve


@click.group("sudoku", commands=[solve, explain, grade, generate, sheet])
def command() -> None:
    """Solve, explain, make and print Sudokus.

    \b
    Examples:
      ariane sudoku solve grids.txt --unique
      ariane sudoku generate -n 12 --level hard --sheet book.pdf
    """
