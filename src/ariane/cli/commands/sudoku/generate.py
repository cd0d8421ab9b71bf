"""ariane sudoku generate, and ariane sudoku sheet"""

from collections.abc import Iterator
from typing import Any

import click

from ariane.base import InputError, Status, Stopped
from ariane.base.budget import Budget
from ariane.cli.command import Command, overlook, require
from ariane.cli.commands.sudoku.grids import Grids, grid_options
from ariane.cli.exits import Exit
from ariane.cli.options import BATCHES, search_command, shared_option
from ariane.cli.parameters import File, OutputFile, Whole, setting, together
from ariane.cli.progress import working, working_beside_output
from ariane.cli.report import counted, finish, note, print_json, remark
from ariane.cli.request import Request
from ariane.cli.tree import lang_option
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku.explaining import only_solution
from ariane.puzzles.sudoku.generating import fresh_seed, levels_in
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
    request: Request,
    n: int | None,
    box: str,
    level: str | None,
    symmetry: str,
    minimal: bool,
    clues: int,
    form: str | None,
    path: str | None,
    **page: Any,
) -> Exit:
    """Make puzzles that have exactly one solution.

    One puzzle is drawn; several are written one to a line.

    \b
    Examples:
      ariane sudoku generate --seed 1
      ariane sudoku generate -n 4 --level easy --symmetry rotate180 --sheet book.pdf
      ariane sudoku generate -n 6 --level easy,medium,hard --lang fr --sheet fiche.pdf
    """
    if path is None:
        require("--sheet FILE", *(f"--{name.replace('_', '-')}" for name in page))
    if request.json:
        overlook("--json", "--format")
    levels = [] if level is None else levels_in(level)
    wanted = n or len(levels) or 1
    # A seed of our choosing would keep the same command from resuming.
    seed = fresh_seed() if request.seed is None and request.checkpoint is None else request.seed
    seeded = "" if seed is None else f", seed {seed}"
    keywords = {**request.keywords(), "seed": seed}
    puzzles = sudoku.generate_many(
        wanted, box, level=level, symmetry=symmetry, minimal=minimal, clues=clues, **keywords
    )
    shown = form or (None if path else "grid" if wanted == 1 else "line")
    made, status = 0, Status.SOLVED

    def announced() -> Iterator[sudoku.ProperPuzzle]:
        nonlocal made
        with (working_beside_output if shown or request.json else working)("making") as progress:
            for puzzle in puzzles:
                if request.json:
                    graded = {"level": puzzle.level if len(levels) > 1 else level} if level else {}
                    print_json(solution=puzzle.grid.rows, **graded)
                elif shown:
                    gap = "\n" if made and shown != "line" else ""
                    print(gap + sudoku.to_text(puzzle.grid, format=shown))
                made += 1
                progress.update(made, wanted)
                yield puzzle

    try:
        if path is None:
            for puzzle in announced():
                if wanted == 1 and not (form or request.json):
                    note(f"{puzzle.level}, {puzzle.grid.clues} clues{seeded}")
        else:
            lang = click.get_current_context().params["lang"]  # it comes with --tree
            sudoku.write_sheet(announced(), path, lang=lang, **page)
            note(f"wrote {path}: {counted(made, 'puzzle')}{seeded}")
    except Stopped as stop:
        unwritten = f"; {path} is not written" if path else ""
        remark(f"{Stopped(stop.reason)} after {made} of {wanted} puzzles{unwritten}")
        status = Status.STOPPED
    return finish(request, status, made, puzzles.stats, seed=seed)


@click.command(cls=Command)
@grid_options
@click.argument("path", type=OutputFile(), metavar="SHEET")
@_page_options
@lang_option
@shared_option("--timeout")
def sheet(
    source: str,
    box: str | None,
    path: str,
    timeout: float | None,
    titles: str | None,
    encoding: str | None,
    **page: Any,
) -> Exit:
    """Print your own grids to a .pdf, .svg or .html file.

    \b
    Example:
      ariane sudoku sheet grids.txt book.pdf --title "Sunday puzzles" --per-page 2
    """
    request = Request(timeout=timeout, titles=titles, encoding=encoding)
    grids = Grids(request, source, box)
    budget = Budget(timeout=request.timeout)

    def puzzles() -> Iterator[sudoku.ProperPuzzle]:
        for chunk in grids:
            if isinstance(chunk, InputError):
                raise chunk
            if clash := chunk.clash(0):
                raise clash
            try:
                yield sudoku.ProperPuzzle(chunk.grid(0), only_solution(chunk.grid(0), budget))
            except sudoku.Improper as error:
                raise InputError(error.cause, chunk.file, chunk.line) from None

    with working("printing"), budget:
        sudoku.write_sheet(puzzles(), path, **page)
    return Exit.ANSWERED
