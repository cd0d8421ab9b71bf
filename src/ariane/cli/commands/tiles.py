import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import click

from ariane.base import InputError, Result, Stats, Status, Stopped
from ariane.cli.answer import answer
from ariane.cli.command import overlook, refuse
from ariane.cli.options import (
    BATCHES,
    MANY,
    for_one_item,
    search_command,
    table_options,
    without_workers,
)
from ariane.cli.parameters import FileOrText, Size
from ariane.cli.paths import path_problem, weight_option, weight_used
from ariane.cli.progress import Bar, working, working_beside_output
from ariane.cli.reading import reading
from ariane.cli.report import counted, finish, print_json, remark
from ariane.cli.request import Request
from ariane.puzzles.tiles import HEURISTICS, Tiles, parse_board, read_boards, solve_batch
from ariane.puzzles.tiles.boards import Cells, Layout


@search_command("tiles", *MANY, *BATCHES, methods=Tiles.methods)
@click.argument("board", type=FileOrText(), metavar="BOARD|FILE")
@click.option("--goal", metavar="BOARD", help="Default: 1, 2, ... with the blank last.")
@click.option("--shape", type=Size(), metavar="RxC", help="Rows and columns, if not a square.")
@click.option(
    "--heuristic",
    type=click.Choice(HEURISTICS),
    help="The estimate of the moves that remain. Default: manhattan.",
)
@weight_option
@table_options("TITLE", "The title, or the place from 1, of a table's boards.")
def command(
    request: Request,
    board: str,
    goal: str | None,
    shape: tuple[int, int] | None,
    heuristic: str | None,
    weight: float,
) -> int:
    """Solve sliding tiles in the fewest moves. 0 is the blank.

    A FILE may hold many boards, each with its own --timeout. The first large board builds its
    pattern databases, which takes a few seconds, and keeps them in your cache folder.

    \b
    Examples:
      ariane tiles "2 8 3 1 6 4 7 0 5" --goal "1 2 3 8 0 4 7 6 5"
      ariane tiles "5 1 3 4 9 2 7 8 0 6 10 12 13 14 11 15" --heuristic conflicts
      ariane tiles boards.txt --json
    """
    try:
        target = None if goal is None else parse_board(goal)
    except InputError as error:
        raise InputError(error.cause, "--goal") from None
    is_file = _names_a_file(board)
    with reading(replace(request)):  # each board has the whole of --timeout
        layouts: Sequence[Layout] = (
            read_boards(board, columns=request.titles, encoding=request.encoding)
            if is_file
            else [parse_board(board)]
        )
    puzzles = []
    for number, layout in enumerate(layouts, 1):
        try:
            puzzles.append(Tiles(layout, target, shape=shape, heuristic=heuristic))
        except InputError as error:
            raise InputError(error.cause, f"{board}, board {number}" if is_file else None) from None
    wants_one_each = not (request.compare or request.many)
    if len(puzzles) > 1 and request.count and not request.compare:
        return _count_each(request, puzzles)
    if len(puzzles) > 1:
        refuse("a file of several boards", "--compare", *MANY)
    if len(puzzles) > 1 or (is_file and (request.json or request.is_parallel) and wants_one_each):
        return _solve_batch(request, puzzles, weight)

    [tiles] = puzzles
    for_one_item(request, "board")
    if request.trace is not None and len(tiles.start) > 9 and not (heuristic or request.method):
        remark("--tree runs the search in Python rather than in the native kernel")
    with working("searching") as progress:
        report = _reporter(progress)
        problem = path_problem(request, tiles, "moves", tiles.rows, weight, on_build=report)
        if wants_one_each:
            result = problem.solve(**request.keywords())
            problem = replace(problem, solve=lambda **_: result)
    methods = [method for method in request.methods if method != "auto"]
    if not tiles.suits_patterns:
        methods.remove("patterns")
    return answer(replace(request, methods=methods), problem)


def _names_a_file(text: str) -> bool:
    """One word with letters in it cannot be a board, so it names a file even if that is missing."""
    if text == "-" or (len(text) < 4096 and os.path.lexists(text) and text.strip("./")):
        return True
    return len(text.split()) == 1 and sum(map(str.isalpha, text)) > 1


def _reporter(progress: Bar) -> Any:
    def report(done: float, total: float) -> None:
        building = done < total
        progress.text = "building pattern databases (first use only)" if building else "searching"
        progress.update(done, total if building else None)

    return report


def _results(request: Request, puzzles: Sequence[Tiles], weight: float) -> Iterator[Result[Any]]:
    keywords = {**request.keywords(), "weight": weight}
    if request.is_parallel:
        with (
            working_beside_output("solving") as bar,
            solve_batch(puzzles, progress=bar.report, **keywords) as results,
        ):
            yield from results
        return
    for number, tiles in enumerate(puzzles, 1):
        with working(f"board {number} of {len(puzzles)}") as bar:
            result = tiles.solve(on_build=_reporter(bar), **keywords)
        yield result


def _solve_batch(request: Request, puzzles: Sequence[Tiles], weight: float) -> int:
    """One line for each board, in order."""
    weight = weight_used(request, weight)
    stats, statuses, costs = Stats(), Counter[Status](), []
    for tiles, result in zip(puzzles, _results(request, puzzles, weight), strict=True):
        _print_line(request, tiles, result)
        stats.add(result.stats)
        stats.seconds += result.stats.seconds
        statuses[result.status] += 1
        if result.status is Status.STOPPED:
            reason = result.reason or "search"
        if result.cost is not None:
            costs.append(result.cost)
    worst_first = (Status.STOPPED, Status.NONE, Status.SOLVED, Status.OPTIMAL)
    status = next(status for status in worst_first if status in statuses)
    if status is Status.STOPPED:
        remark(f"{Stopped(reason)} on {statuses[status]} of {len(puzzles)} boards")
    return finish(request, status, len(costs), stats, sum(costs) if costs else None)


def _count_each(request: Request, puzzles: Sequence[Tiles]) -> int:
    """The number of shortest solutions of each board, in order."""
    overlook("--count", "--method", "--weight")
    without_workers(request, "--count")
    limits = replace(request, method=None).keywords()
    stats, total, status = Stats(), 0, Status.SOLVED
    for number, tiles in enumerate(puzzles, 1):
        line: dict[str, Any]
        try:
            with working(f"board {number} of {len(puzzles)}"):
                count = tiles.count(limit=request.limit, **limits)
            line, work = {"count": int(count)}, count.stats
            total += count
        except Stopped as stop:
            remark(f"board {number}: {Stopped(stop.reason)}")
            line, work = {"solution": None, "verdict": "stopped"}, stop.stats
            status = Status.STOPPED
        stats.add(work)
        stats.seconds += work.seconds
        if request.json:
            print_json(**line)
        else:
            print(line.get("count", "stopped"))
    return finish(request, status, total, stats)


def _print_line(request: Request, tiles: Tiles, result: Result[list[Cells]]) -> None:
    path = result.solution
    if path is None and request.json:
        print_json(solution=None, verdict=result.status.value)
    elif path is None:
        print(result.status.value)
    elif request.json:
        print_json(solution=[tiles.rows(board) for board in path], cost=result.cost)
    else:
        slid = (after[before.index(0)] for before, after in pairwise(path))
        print(f"{counted(len(path) - 1, 'move')}:", *slid)
