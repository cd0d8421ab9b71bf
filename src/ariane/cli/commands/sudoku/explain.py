from collections import Counter
from typing import Any

import click

from ariane.base.solutions import charged_to
from ariane.cli.commands.sudoku.grids import Batch, Grids, grid_options
from ariane.cli.exits import Exit
from ariane.cli.options import BATCHES, search_command
from ariane.cli.request import Request
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku.batches import grade_each
from ariane.puzzles.sudoku.human.steps import LEVEL_OF


@search_command("explain")
@grid_options
@click.option("--hint", is_flag=True, help="Give only the next step.")
def explain(request: Request, source: str, box: str | None, hint: bool) -> Exit:
    """Solve as a person does, and say each step.

    r2c7 is the cell in row 2 and column 7, counted from the top left.

    $ ariane sudoku explain 1..4..1..3..4..3 --hint
    """
    grids, batch = Grids(request, source, box), Batch(request, one_line=False)
    if not grids.several:
        grids.only()  # a lone grid with a clash is an error, not a verdict
    with batch.running("explaining", grids.singly()) as chunks:
        for chunk in chunks:
            try:
                _explain(batch, chunk.grid(0), hint)
            except sudoku.Improper as error:
                batch.failed(error.verdict)
    return batch.finish()


def _explain(batch: Batch, puzzle: sudoku.Grid, hint: bool) -> None:
    """Steps are printed as they are found, since those of a large grid take a while."""
    steps: list[sudoku.Step] = []
    grid = puzzle
    explained = sudoku.explain(puzzle, limit=1 if hint else None, **batch.budget.rest())
    for step in charged_to(batch.budget, explained):
        if not (hint or batch.request.json):
            if not steps:
                batch.show(f"{puzzle}\n")
            print(f"{len(steps) + 1:3}. {step}")
        steps.append(step)
        for cell, value in step.placed:
            grid = grid.with_value(cell, value)
    level = max((step.level for step in steps), key=sudoku.LEVELS.index, default="easy")
    if hint or not steps:
        text = str(steps[0]) if steps else "The grid is already solved."
    else:
        used = Counter(step.technique for step in steps)
        tally = ", ".join(f"{name} {used[name]}" for name in LEVEL_OF if name in used)
        text = f"{grid}\nLevel: {level} ({tally})"
    encoded = [_encoded(step, puzzle.size) for step in steps] if batch.request.json else None
    batch.tell("solved", text, solution=encoded, level=level)


def _encoded(step: sudoku.Step, size: int) -> dict[str, Any]:
    return {
        "technique": step.technique,
        "level": step.level,
        "text": str(step),
        "cells": [divmod(cell, size) for cell in step.cells],
        "placed": [(*divmod(cell, size), value) for cell, value in step.placed],
        "removed": [(*divmod(cell, size), value) for cell, value in step.removed],
    }


@search_command("grade", *BATCHES, nodes=False)
@grid_options
def grade(request: Request, source: str, box: str | None) -> Exit:
    """Give each grid's level, from easy to extreme.

    $ ariane sudoku grade grids.txt
    """
    grids, batch = Grids(request, source, box), Batch(request, one_line=True)
    with batch.running("grading", grade_each(grids.chunks(), batch.parallel, batch.budget)) as each:
        for level in each:
            if level in sudoku.LEVELS:
                batch.tell("solved", level, solution=level)
            else:
                batch.failed(level)
    return batch.finish()
