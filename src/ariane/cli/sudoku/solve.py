"""ariane sudoku solve"""

import json
import sys
from collections.abc import Iterator
from functools import partial

import click

from ariane.base import InputError
from ariane.cli.answer import Problem, answer
from ariane.cli.exits import Exit
from ariane.cli.options import Request, search_options
from ariane.cli.progress import working_beside_output
from ariane.cli.report import note, print_json
from ariane.cli.sudoku.grids import Batch, Grids, grid_options
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku.batches import VERDICTS, Answers, solve_chunk
from ariane.puzzles.sudoku.solving import count_under
from ariane.puzzles.sudoku.writing import FORMATS


@click.command()
@grid_options
@click.option("--unique", is_flag=True, help="Check that there is no second solution.")
@click.option("--format", "form", type=click.Choice(FORMATS), help="How to write solutions.")
@search_options(methods=sudoku.METHODS)
def solve(request: Request, source: str, box: str | None, unique: bool, form: str | None) -> Exit:
    """Solve a grid, or every grid of a file.

    A file of one-line grids gets one line for each: the solution, `none`, or with --unique also
    `multiple`.

    \b
    Example:
      ariane sudoku solve 1..4..1..3..4..3 --unique
    """
    if unique and (request.count or request.lists or request.compare):
        raise click.UsageError("--unique does not go with --count, --all, --limit or --compare.")
    if request.trace and (request.compare or request.method in (None, "auto", "kernel")):
        note("ariane: the kernel cannot be watched, so --tree uses the method propagate for it")
    grids = Grids(source, box)
    form = form or ("line" if grids.one_line else "grid")
    if request.count and not request.compare and grids.several:
        return _count_each(request, grids)
    if request.count or request.lists or request.compare:
        return _one(request, grids.only("--compare" if request.compare else "Listing"), form)
    if not grids.one_line and not grids.several:
        puzzle = grids.only()
        if not unique:
            return _one(request, puzzle, form)
    return _each(request, grids, unique, form)


def _one(request: Request, puzzle: sudoku.Grid, form: str) -> Exit:
    problem = Problem(
        solve=partial(sudoku.solve, puzzle),
        solutions=partial(sudoku.solutions, puzzle),
        count=partial(sudoku.count, puzzle),
        draw=partial(sudoku.to_text, format=form),
        encode=lambda grid: grid.rows,
    )
    return answer(request, problem)


def _each(request: Request, grids: Grids, unique: bool, form: str) -> Exit:
    batch = Batch(request, one_line=form == "line")
    with batch.running(), working_beside_output("solving") as progress:
        for chunk in grids.chunks():
            if isinstance(chunk, InputError):
                batch.complain(chunk)
                batch.failed("invalid")
                continue
            for answers in solve_chunk(chunk, unique, request.method or "auto", batch.budget):
                _report(batch, answers, form)
                progress.text = f"{batch.verdicts.total():,} grids done"
    return batch.finish()


def _report(batch: Batch, answers: Answers, form: str) -> None:
    if batch.request.json or form == "line":
        print("\n".join(_json_lines(answers) if batch.request.json else answers.lines()))
        batch.verdicts.update({name: answers.counts.count(n) for n, name in enumerate(VERDICTS)})
    else:
        for _, solution, verdict in answers:
            if solution is None:
                batch.failed(verdict)
            else:
                batch.verdicts[verdict] += 1
                batch.show(sudoku.to_text(solution, form))
    for clash in answers.clashes():
        batch.complain(clash)
    sys.stdout.flush()


def _json_lines(answers: Answers) -> Iterator[str]:
    """Encoding a grid takes far longer than solving it, so one is encoded, as a template."""
    area = answers.puzzles.area
    empty = sudoku.Grid.empty(answers.puzzles.box)
    template = json.dumps({"solution": empty.rows}).replace("0", "%d")
    for index, found in enumerate(answers.counts):
        if found == 1:
            yield template % tuple(answers.solutions[index * area : (index + 1) * area])
        else:
            yield json.dumps({"solution": None, "verdict": VERDICTS[found]})


def _count_each(request: Request, grids: Grids) -> Exit:
    batch, total = Batch(request, one_line=True), 0
    with batch.running(), working_beside_output("counting"):
        for puzzle in batch.sound(grids):
            found = int(count_under(puzzle, request.method or "auto", request.limit, batch.budget))
            total += found
            batch.verdicts["counted"] += 1
            if request.json:
                print_json(count=found)
            else:
                print(found)
    return batch.finish(total)
