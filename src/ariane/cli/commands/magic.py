"""Fill a figure so that all its lines have the same sum."""

from typing import Any

import click

from ariane.base import Result, Status
from ariane.base.text import TextFile
from ariane.cli.answer import Problem
from ariane.cli.command import group
from ariane.cli.options import MANY, encoding_option
from ariane.cli.parameters import FileOrText, Typed, Whole, setting
from ariane.cli.puzzles import distinct_option, puzzle_command
from ariane.cli.reading import reading
from ariane.cli.report import number_grid
from ariane.cli.request import Request, overlook, refuse
from ariane.puzzles import magic


def _is_rows(text: str) -> bool:
    return not any(sign.isalpha() and sign not in "xX" for sign in text)


@puzzle_command("square", magic.MagicSquare, text=lambda _, rows: number_grid(rows))
@click.argument("n", type=Whole())
@click.option(
    "--given",
    type=FileOrText(_is_rows),
    metavar="ROWS|FILE",
    help='Cells already filled: "2 . ./. 5 ./. . .".',
)
@click.option("--construct", is_flag=True, help="Write a square down directly (Bachet's, if odd).")
@encoding_option
@distinct_option
def square(request: Request, n: int, given: str | None, construct: bool, distinct: bool) -> Any:
    """Place 1 to N² in N rows and N columns.

    $ ariane magic square 4
    $ ariane magic square 101 --construct
    $ ariane magic square 4 --given "16 . . 13/. . . ./. . . ./. 15 14 ." --all
    """
    if construct:
        searching = (*MANY, "--method", "--compare", "--solver", "--estimate", "--tree", "--steps")
        refuse("--construct", "--given", *searching, because="it writes one fixed square")
        overlook("--construct", "--seed", "--distinct")
        request.without_workers("--construct")
    rows = None
    with reading(request):
        if isinstance(given, Typed):
            rows = magic.read_square(TextFile.of(given, "--given"), order=n)
        elif given is not None:
            rows = magic.read_square(given, order=n, encoding=request.encoding)
    puzzle = magic.MagicSquare(n, given=rows, distinct=distinct)
    if not construct or puzzle.obstacle:
        return puzzle
    built = Result(Status.SOLVED, magic.construct(n))
    return Problem(lambda **_: built, draw=number_grid)


@puzzle_command("star", magic.MagicStar)
@click.argument("n", type=Whole())
@click.option("--ring", is_flag=True, help="The tips must have the lines' sum too.")
@distinct_option
def star(request: Request, **rules: Any) -> magic.MagicStar:
    """Place 1 to 2N on a star with N tips.

    $ ariane magic star 6 --ring --distinct --all
    """
    return magic.MagicStar(**rules)


@puzzle_command("hexagon", magic.MagicHexagon)
@click.argument("n", type=Whole(), default=3)
@distinct_option
def hexagon(request: Request, **rules: Any) -> magic.MagicHexagon:
    """Fill a honeycomb with N cells a side (3 by default).

    $ ariane magic hexagon 3 --count
    """
    return magic.MagicHexagon(**rules)


@puzzle_command("cube", magic.MagicCube)
@click.argument("n", type=Whole(), default=3)
@distinct_option
def cube(request: Request, **rules: Any) -> magic.MagicCube:
    """Place 1 to N³ in a cube of side N (3 by default).

    $ ariane magic cube 3 --distinct --all
    """
    return magic.MagicCube(**rules)


@puzzle_command("upside-down", magic.UpsideDownSquare)
@click.argument("n", type=Whole())
@setting("--digits", 2, "Digits an entry.", metavar="K")
@click.option("--leading-zeros", is_flag=True, help="Let an entry start with 0, either way up.")
@click.option("--repeats", is_flag=True, help="Let an entry be used more than once.")
@distinct_option
def upside_down(request: Request, **rules: Any) -> magic.UpsideDownSquare:
    """Find a square of order N that is magic upside down too.

    $ ariane magic upside-down 4
    """
    return magic.UpsideDownSquare(**rules)


command = group("magic", __doc__, square, star, hexagon, cube, upside_down)
