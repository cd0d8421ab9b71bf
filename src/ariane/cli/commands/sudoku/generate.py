from collections.abc import Iterator
from typing import Any

import click

from ariane.base import Budget, InputError, Result, Status, Stopped
from ariane.cli.answer import finish
from ariane.cli.command import Command
from ariane.cli.commands.sudoku.grids import Grids, grid_options
from ariane.cli.exits import Exit
from ariane.cli.options import BATCHES, search_command, shared_option
from ariane.cli.parameters import File, OutputFile, Whole, setting, together
from ariane.cli.progress import bar, working
from ariane.cli.reading import reads_keyboard
from ariane.cli.report import counted, note, print_json, remark
from ariane.cli.request import Request, overlook, require
from ariane.cli.tree import lang_option
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku.explaining import only_solution
from ariane.puzzles.sudoku.generating import fresh_seed, levels_in
from ariane.puzzles.sudoku.geometry import box_of, usual_box
from ariane.puzzles.sudoku.sheets.layout import MOST_PER_PAGE, PAPERS
from ariane.puzzles.sudoku.writing import FORMATS


class _Levels(click.Choice[str]):
    """One level, or several between commas."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        one = super().convert
        return ",".join(one(name.strip(), param, ctx) for name in value.split(","))


_page_options = together(
    click.option("--title", default="Sudoku", help="The heading of each page."),
    setting(
        "--paper", "a4", "The size of a page.", type=click.Choice(PAPERS, case_sensitive=False)
    ),
    setting("--per-page", 4, "Grids a page.", type=Whole(1, MOST_PER_PAGE), metavar="N"),
    click.option("--solutions/--no-solutions", default=True, help="Solutions at the back."),
    click.option("--font", type=File(), help="A TrueType font for a PDF's title."),
)


@search_command("generate", "--seed", *BATCHES)
@click.option("-n", type=Whole(1), help="How many puzzles; one of each level if left out.")
@click.option("--box", default="3", metavar="N|HxW", help="3 makes a 9x9, 2x3 a 6x6, 4 a 16x16.")
@click.option(
    "--level",
    type=_Levels(sudoku.LEVELS),
    help="How hard; any if left out. Several, as in easy,hard, take turns.",
)
@click.option(
    "--symmetry", type=click.Choice(sudoku.SYMMETRIES), default="none", help="The clues' symmetry."
)
@click.option("--minimal/--no-minimal", help="Insist that no clue, or mirrored group, can go.")
@click.option("--clues", type=Whole(), default=0, help="Keep at least N clues.")
@click.option("--format", "form", type=click.Choice(FORMATS), help="How to write puzzles.")
@click.option("--sheet", "path", type=OutputFile(), help="Write pages: .pdf, .svg or .html.")
@_page_options
def generate(
    request: Request, n: int | None, form: str | None, path: str | None, **options: Any
) -> Exit:
    """Make puzzles that have exactly one solution.

    One puzzle is drawn; several are written one to a line. A line does not show unusual boxes,
    such as 3x2, so those are written as by --format course.

    $ ariane sudoku generate --seed 1
    $ ariane sudoku generate -n 4 --level easy --symmetry rotate180 --sheet book.pdf
    $ ariane sudoku generate -n 6 --level easy,medium,hard --lang fr --sheet fiche.pdf
    """
    recipe = {name: options.pop(name) for name in ("box", "level", "symmetry", "minimal", "clues")}
    if path is None:
        require("--sheet FILE", *(f"--{name.replace('_', '-')}" for name in options))
    if request.json:
        overlook("--json", "--format")
    levels = [] if recipe["level"] is None else levels_in(recipe["level"])
    wanted = n or len(levels) or 1
    # A seed of our choosing would keep the same command from resuming.
    if request.seed is None and request.checkpoint is None:
        request.seed = fresh_seed()
    seeded = "" if request.seed is None else f", seed {request.seed}"
    puzzles = sudoku.generate_many(wanted, **recipe, **request.keywords())
    height, width = box_of(recipe["box"])
    several = "line" if (height, width) == usual_box(height * width) else "course"
    shown = form or (None if path else "grid" if wanted == 1 else several)
    made, status = 0, Status.SOLVED

    def announced() -> Iterator[sudoku.ProperPuzzle]:
        nonlocal made
        with working("making", prints=bool(shown or request.json)):
            for puzzle in puzzles:
                if request.json:
                    graded = {"level": puzzle.level if levels[1:] else levels[0]} if levels else {}
                    print_json(solution=puzzle.grid.rows, **graded)
                elif shown:
                    gap = "\n" if made and shown != "line" else ""
                    print(gap + sudoku.to_text(puzzle.grid, format=shown))
                made += 1
                bar.show("making", made, wanted)
                yield puzzle

    try:
        if path is None:
            for puzzle in announced():
                if wanted == 1 and not (form or request.json):
                    note(f"{puzzle.level}, {puzzle.grid.clues} clues{seeded}")
        else:
            lang = click.get_current_context().params["lang"]  # it comes with --tree
            sudoku.write_sheet(announced(), path, lang=lang, **options)
            note(f"wrote {path}: {counted(made, 'puzzle')}{seeded}")
    except Stopped as stop:
        unwritten = f"; {path} is not written" if path else ""
        remark(f"{Stopped(stop.reason)} after {made} of {wanted} puzzles{unwritten}")
        status = Status.STOPPED
    return finish(request, Result(status, stats=puzzles.stats), made, seed=request.seed)


@click.command(cls=Command)
@grid_options
@click.argument("path", type=OutputFile(), metavar="SHEET")
@_page_options
@lang_option
@shared_option("--timeout")
def sheet(source: str, box: str | None, path: str, **options: Any) -> None:
    """Print your own grids to a .pdf, .svg or .html file.

    $ ariane sudoku sheet grids.txt book.pdf --title "Sunday puzzles" --per-page 2
    """
    request = Request(**{name: options.pop(name) for name in ("timeout", "titles", "encoding")})
    grids = Grids(request, source, box)
    budget = Budget(timeout=request.timeout)

    def puzzles() -> Iterator[sudoku.ProperPuzzle]:
        for chunk in grids.strictly():
            try:
                yield sudoku.ProperPuzzle(chunk.grid(0), only_solution(chunk.grid(0), budget))
            except sudoku.Improper as error:
                raise InputError(error.cause, chunk.file, chunk.line) from None

    with working("printing", hidden=reads_keyboard()), budget:
        sudoku.write_sheet(puzzles(), path, **options)
