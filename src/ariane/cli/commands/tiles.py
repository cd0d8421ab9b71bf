from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import click

from ariane.base import InputError, Result, Stats, Status, Stopped
from ariane.cli.answer import Ending, Problem, finish, search
from ariane.cli.options import BATCHES, MANY, search_command, table_options
from ariane.cli.parameters import FileOrText, Size, Typed
from ariane.cli.progress import bar, working
from ariane.cli.puzzles import fit_to_method, path_problem, weight_option
from ariane.cli.reading import read_table
from ariane.cli.report import counted, json_line, remark
from ariane.cli.request import Request, refuse
from ariane.puzzles.tiles import HEURISTICS, Layout, Tiles, parse_board, read_boards, solve_batch

_WORST_FIRST = [Status.STOPPED, Status.NONE, Status.SOLVED, Status.OPTIMAL]


def _is_board(text: str) -> bool:
    """One word with letters in it cannot be a board, so it names a file even if that is missing."""
    return len(text.split()) != 1 or sum(map(str.isalpha, text)) <= 1


@search_command("tiles", *MANY, *BATCHES, methods=Tiles.methods)
@click.argument("board", type=FileOrText(_is_board), metavar="BOARD|FILE")
@click.option("--goal", metavar="BOARD", help="Default: 1, 2, ... with the blank last.")
@click.option("--shape", type=Size(), metavar="RxC", help="Rows and columns, if not a square.")
@click.option(
    "--heuristic",
    type=click.Choice(HEURISTICS),
    help="The estimate of the moves that remain. Default: manhattan.",
)
@weight_option
@table_options("TITLE", "The title, or the place from 1, of a table's boards.")
def command(request: Request, board: str, goal: str | None, **rules: Any) -> Problem[Any] | int:
    """Solve sliding tiles in the fewest moves. 0 is the blank.

    A FILE may hold many boards, each with its own --timeout. The first large board builds its
    pattern databases, which takes a few seconds, and keeps them in your cache folder.

    $ ariane tiles "2 8 3 1 6 4 7 0 5" --goal "1 2 3 8 0 4 7 6 5"
    $ ariane tiles "5 1 3 4 9 2 7 8 0 6 10 12 13 14 11 15" --heuristic conflicts
    $ ariane tiles boards.txt --json
    """
    try:
        target = None if goal is None else parse_board(goal)
    except InputError as error:
        raise InputError(error.cause, "--goal") from None
    if isinstance(board, Typed):
        puzzles = [Tiles(board, target, **rules)]
    else:
        puzzles = _read(request, board, target, rules)
        if puzzles[1:] and (request.compare or not request.count):
            refuse("a file of several boards", "--compare", *MANY)
        wants_one_each = not (request.compare or request.many)
        if puzzles[1:] or (wants_one_each and (request.json or request.is_parallel)):
            return _batch(request, puzzles)

    [tiles] = puzzles
    request.for_one("board")
    is_default = not (rules["heuristic"] or request.method)
    if request.trace is not None and len(tiles.start) > 9 and is_default:
        remark("--tree runs the search in Python rather than in the native kernel")
    unsuited = ["auto"] if tiles.suits_patterns else ["auto", "patterns"]
    request.methods = [method for method in Tiles.methods if method not in unsuited]
    return _problem(request, tiles)


def _read(request: Request, file: str, goal: Layout | None, rules: dict[str, Any]) -> list[Tiles]:
    puzzles = []
    # The reading gets a copy of the request, since each board has the whole of --timeout.
    for number, layout in enumerate(read_table(replace(request), read_boards, file), 1):
        try:
            puzzles.append(Tiles(layout, goal, **rules))
        except InputError as error:
            raise InputError(error.cause, f"{file}, board {number}") from None
    return puzzles


def _problem(request: Request, tiles: Tiles) -> Problem[Any]:
    def on_build(done: float, total: float) -> None:
        if done < total:
            bar.show("building pattern databases (first use only)", done, total)
        else:
            bar.show(problem.activity or "searching")

    problem = path_problem(request, tiles, "moves", on_build=on_build)
    problem.encode = lambda path: list(map(tiles.rows, path))
    return problem


def _batch(request: Request, puzzles: list[Tiles]) -> int:
    """One line for each board, in order."""
    fit_to_method(request)
    if request.count:
        request.without_workers("--count")
    stats, statuses, costs, total = Stats(), Counter[Status](), [], 0
    for tiles, (result, count) in zip(puzzles, _endings(request, puzzles), strict=True):
        print(_line(request, tiles, result, count))
        stats.add(result.stats)
        stats.seconds += result.stats.seconds
        statuses[Status.SOLVED if request.count and not result.reason else result.status] += 1
        if result.status is Status.STOPPED:
            stop = Stopped(result.reason or "search")
        else:
            total += count
        if result.cost is not None:
            costs.append(result.cost)
    status = min(statuses, key=_WORST_FIRST.index)
    if status is Status.STOPPED:
        remark(f"{stop} on {statuses[status]} of {len(puzzles)} boards")
    return finish(request, Result(status, cost=sum(costs) if costs else None, stats=stats), total)


def _endings(request: Request, puzzles: list[Tiles]) -> Iterator[Ending]:
    if request.is_parallel:
        keywords = {**request.keywords(), "weight": request.weight, "progress": bar.report}
        with working("solving", prints=True), solve_batch(puzzles, **keywords) as results:
            yield from ((result, int(result.solution is not None)) for result in results)
        return
    for number, tiles in enumerate(puzzles, 1):
        problem = _problem(request, tiles)
        problem.activity = f"board {number} of {len(puzzles)}"
        yield search(request, problem)


def _line(request: Request, tiles: Tiles, result: Result[Any], count: int) -> str:
    path, verdict = result.solution, result.status.value
    if request.count and result.status is not Status.STOPPED:
        return json_line(count=count) if request.json else str(count)
    if path is None:
        return json_line(solution=None, verdict=verdict) if request.json else verdict
    if request.json:
        return json_line(solution=list(map(tiles.rows, path)), cost=result.cost)
    slid = (str(after[before.index(0)]) for before, after in pairwise(path))
    return " ".join([f"{counted(len(path) - 1, 'move')}:", *slid])
