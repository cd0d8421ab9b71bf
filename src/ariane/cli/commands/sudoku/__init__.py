import click

from ariane.cli.command import Group
from ariane.cli.commands.sudoku.explain import explain, grade
from ariane.cli.commands.sudoku.generate import generate, sheet
from ariane.cli.commands.sudoku.solve import solve


@click.group("sudoku", cls=Group, commands=[solve, explain, grade, generate, sheet])
def command() -> None:
    """Solve, explain, make and print Sudokus.

    \b
    Examples:
      ariane sudoku solve grids.txt --unique
      ariane sudoku generate -n 4 --level medium --sheet book.pdf
    """
