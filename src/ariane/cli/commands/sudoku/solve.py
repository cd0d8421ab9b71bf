import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import click

from ariane.base import Count
from ariane.cli.answer import Problem, answer
from ariane.cli.commands.sudoku.grids import Batch, Grids, grid_options
from ariane.cli.exits import Exit
from ariane.cli.options import BATCHES, MANY, search_command
from ariane.cli.progress import bar
from ariane.cli.reading import reading
from ariane.cli.report import remark
from ariane.cli.request import Request, given, keep_apart, overlook
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku.batches import VERDICTS, Answers, count_each, solve_chunks
from ariane.puzzles.sudoku.writing import FORMATS


@search_command("solve", *MANY, *BATCHES, methods=sudoku.METHODS)
@grid_options
@click.option("--unique", is_flag=True, help="Check that there is no second solution.")
@click.option("--format", "form", type=click.Choice(FORMATS), help="How to write solutions.")
def solve(request: Request, source: str, box: str | None, unique: bool, form: str | None) -> Exit:
    """Solve a grid, or every grid of a file.

    A file of one-line grids gets one line for each: the solution, `none`, or with --unique also
    `multiple`.

    $ ariane sudoku solve 1..4..1..3..4..3 --unique
    $ ariane sudoku solve grids.txt --workers 2
    """
    if request.limit in (0, 1):
        keep_apart("--unique", "--limit", because="it looks for two solutions")
    for option in given("--json", "--count", "--compare")[:1]:
        overlook(option, "--format")
    if request.trace and (request.compare or request.method in (None, "kernel")):
        remark("the kernel cannot be traced, so --tree uses the method propagate for it")
    grids = Grids(request, source, box)
    form = form or ("line" if grids.one_line else "grid")
    if request.count and not request.compare and grids.several:
        return _count_each(request, grids, unique)
    if request.compare and not request.many and grids.several:
        return _compare_on_all(request, grids, unique)
    if request.many or request.compare:
        return _one(request, grids.only(), unique, form)
    if not grids.one_line and not grids.several:
        puzzle = grids.only()
        if not unique:
            return _one(request, puzzle, unique, form)
    return _each(request, grids, unique, form)


def _one(request: Request, puzzle: sudoku.Grid, unique: bool, form: str) -> Exit:
    """--unique decides the exit status of a list, a count or a comparison."""
    request.for_one("grid")
    if unique and not request.many:
        request.count, request.limit = True, 2
    problem = Problem(
        solve=partial(sudoku.solve, puzzle),
        solutions=partial(sudoku.solutions, puzzle),
        count=partial(sudoku.count, puzzle),
        draw=partial(sudoku.to_text, format=form),
        encode=lambda grid: grid.rows,
    )
    if (ending := answer(request, problem)) is Exit.ANSWERED and unique:
        return ending if sudoku.is_unique(puzzle) else Exit.NO_SOLUTION
    return ending


def _compare_on_all(request: Request, grids: Grids, unique: bool) -> Exit:
    """A method's count is the number of grids that it solved."""
    with reading(request):
        puzzles = [chunk.grid(0) for chunk in grids.strictly()]
    solved: list[int] = []

    def count(**keywords: Any) -> Count:
        with sudoku.solve_batch(puzzles, unique=unique, **keywords) as answers:
            solved.append(sum(each.verdict == "solved" for each in answers))
        return Count(solved[-1], answers.stats)

    ending = answer(replace(request, count=True), Problem(sudoku.solve, sudoku.solutions, count))
    return Exit.NO_SOLUTION if solved and solved[0] < len(puzzles) else ending


def _each(request: Request, grids: Grids, unique: bool, form: str) -> Exit:
    batch = Batch(request, one_line=form == "line")
    method = request.method or "auto"
    solved = solve_chunks(grids.chunks(), unique, method, batch.parallel, batch.budget)
    with batch.running("solving", solved) as chunks:
        for answers in chunks:
            _report(batch, answers, form)
            bar.show(f"{batch.verdicts.total():,} grids done")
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
                batch.tell(verdict, sudoku.to_text(solution, format=form))
    for clash in answers.clashes():
        batch.complain(clash)
    sys.stdout.flush()


def _json_lines(answers: Answers) -> Iterator[str]:
    """Encoding a grid as JSON takes far longer than solving it, so a template is filled in."""
    area = answers.puzzles.area
    empty = sudoku.Grid.empty(answers.puzzles.box)
    template = json.dumps({"solution": empty.rows}).replace("0", "%d")
    for index, found in enumerate(answers.counts):
        if found == 1:
            yield template % tuple(answers.solutions[index * area : (index + 1) * area])
        else:
            yield json.dumps({"solution": None, "verdict": VERDICTS[found]})


def _count_each(request: Request, grids: Grids, unique: bool) -> Exit:
    batch, total = Batch(request, one_line=True), 0
    method = request.method or "auto"
    counts = count_each(grids.chunks(), method, request.limit, batch.parallel, batch.budget)
    with batch.running("counting", counts) as answers:
        for found in answers:
            total += found
            batch.tell(VERDICTS[min(found, 2)] if unique else "counted", found, count=found)
    return batch.finish(total)
