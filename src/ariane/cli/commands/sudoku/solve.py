"""ariane sudoku solve"""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

import click

from ariane.base import Count, InputError
from ariane.cli.answer import Problem, answer
from ariane.cli.command import given, keep_apart, overlook
from ariane.cli.commands.sudoku.grids import Batch, Grids, grid_options
from ariane.cli.exits import Exit
from ariane.cli.options import BATCHES, MANY, for_one_item, search_command
from ariane.cli.progress import working_beside_output
from ariane.cli.reading import reading
from ariane.cli.report import remark
from ariane.cli.request import Request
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

    \b
    Examples:
      ariane sudoku solve 1..4..1..3..4..3 --unique
      ariane sudoku solve grids.txt --workers 2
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
        return (_one_if_unique if unique else _one)(request, grids.only(), form)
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
    for_one_item(request, "grid")
    return answer(request, problem)


def _one_if_unique(request: Request, puzzle: sudoku.Grid, form: str) -> Exit:
    """--unique decides the exit status of a list, a count or a comparison."""
    if not request.many:
        request = replace(request, count=True, limit=2)
    ending = _one(request, puzzle, form)
    return Exit.NO_SOLUTION if ending is Exit.ANSWERED and not sudoku.is_unique(puzzle) else ending


def _compare_on_all(request: Request, grids: Grids, unique: bool) -> Exit:
    """A method's count is the number of grids that it solved."""
    with reading(request):
        puzzles = list(grids.strictly())
    solved: list[int] = []

    def count(**keywords: Any) -> Count:
        with sudoku.solve_batch(puzzles, unique=unique, **keywords) as answers:
            solved.append(sum(each.verdict == "solved" for each in answers))
        return Count(solved[-1], answers.stats)

    ending = answer(replace(request, count=True), Problem(sudoku.solve, sudoku.solutions, count))
    return Exit.NO_SOLUTION if solved and solved[0] < len(puzzles) else ending


def _each(request: Request, grids: Grids, unique: bool, form: str) -> Exit:
    batch = Batch(request, one_line=form == "line")
    solved = solve_chunks(
        grids.chunks(), unique, request.method or "auto", batch.parallel, batch.budget
    )
    with batch.running(), working_beside_output("solving") as progress, closing(solved):
        for answers in solved:
            if isinstance(answers, InputError):
                batch.complain(answers)
                batch.failed("invalid")
            else:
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
                batch.show(sudoku.to_text(solution, format=form))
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

    def tell(found: int) -> None:
        nonlocal total
        total += found
        batch.succeeded(VERDICTS[min(found, 2)] if unique else "counted", count=found)

    batch.tell_each(counts, tell, "counting")
    return batch.finish(total)
