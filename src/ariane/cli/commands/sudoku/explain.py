"""ariane sudoku explain, and ariane sudoku grade"""

from collections import Counter
from typing import Any

import click

from ariane.base.solutions import charged_to
from ariane.cli.commands.sudoku.grids import Batch, Grids, grid_options
from ariane.cli.exits import Exit
from ariane.cli.options import BATCHES, search_command
from ariane.cli.report import print_json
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

    \b
    Example:
      ariane sudoku explain 1..4..1..3..4..3 --hint
    """
    grids, batch = Grids(request, source, box), Batch(request, one_line=False)
    with batch.running():
        for puzzle in batch.sound(grids) if grids.several else [grids.only()]:
            try:
                _tell(batch, puzzle, hint)
                batch.verdicts["solved"] += 1
            except sudoku.Improper as error:
                batch.failed(error.verdict)
    return batch.finish()


def _tell(batch: Batch, puzzle: sudoku.Grid, hint: bool) -> None:
    json, steps, grid = batch.request.json, [], puzzle
    for step in charged_to(batch.budget, sudoku.explain(puzzle, **batch.budget.rest())):
        steps.append(step)
        if hint:
            break
        if not json:
            if len(steps) == 1:
                batch.show(f"{puzzle}\n")
            print(f"{len(steps):3}. {step}")
        for cell, value in step.placed:
            grid = grid.with_value(cell, value)
    level = max((step.level for step in steps), key=sudoku.LEVELS.index, default="easy")
    if json:
        print_json(solution=[_encoded(step, puzzle.size) for step in steps], level=level)
    elif hint or not steps:
        batch.show(str(steps[0]) if steps else "The grid is already solved.")
    else:
        used = Counter(step.technique for step in steps)
        tally = ", ".join(f"{name} {used[name]}" for name in LEVEL_OF if name in used)
        print(f"\n{grid}\nLevel: {level} ({tally})")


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

    \b
    Example:
      ariane sudoku grade grids.txt
    """
    grids, batch = Grids(request, source, box), Batch(request, one_line=True)

    def tell(level: str) -> None:
        if level in sudoku.LEVELS:
            batch.succeeded("solved", solution=level)
        else:
            batch.failed(level)

    batch.tell_each(grade_each(grids.chunks(), batch.parallel, batch.budget), tell, "grading")
    return batch.finish()
