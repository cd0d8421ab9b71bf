"""Solving, counting or grading many grids in order, perhaps on workers and with a journal."""

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias, TypeVar, Unpack, cast

from ariane._core import sudoku as kernel
from ariane.base import Budget, InputError, InputWarning, Solutions, one_of
from ariane.base.cells import Columns
from ariane.base.text import Source, TextFile
from ariane.parallel.batches import Codec, in_order
from ariane.parallel.options import BatchOptions, ParallelOptions, split_batch_options
from ariane.puzzles.common.strategy import Query
from ariane.puzzles.sudoku.explaining import Improper, grade
from ariane.puzzles.sudoku.geometry import BoxLike
from ariane.puzzles.sudoku.grid import SYMBOLS, TO_SYMBOLS, Grid
from ariane.puzzles.sudoku.reading import Chunk, Clash, GridLike, as_grid, read_chunks
from ariane.puzzles.sudoku.solving import (
    KERNEL_METHODS,
    METHODS,
    count_under,
    search_of,
    strategy_for,
)

T = TypeVar("T")

Item: TypeAlias = Chunk | InputError
"""Some grids of a batch, or the error that takes the place of a malformed one."""


VERDICTS = ("none", "solved", "multiple")
"""By the number of solutions found."""

_GRIDS_IN_A_CHUNK = 256
_LARGEST_AREA_IN_BULK = 81


class BatchAnswer(NamedTuple):
    """A batch's grid, its `verdict` ("solved", "none" or "multiple") and, if solved, `solution`."""

    grid: Grid
    solution: Grid | None
    verdict: str


@dataclass(frozen=True)
class Answers:
    """For each grid of a chunk, how many solutions were found; and the first ones, end to end."""

    puzzles: Chunk
    counts: bytes
    solutions: bytes

    def __iter__(self) -> Iterator[BatchAnswer]:
        solved = Chunk(self.puzzles.box, self.solutions)
        for index, found in enumerate(self.counts):
            solution = solved.grid(index) if found == 1 else None
            yield BatchAnswer(self.puzzles.grid(index), solution, VERDICTS[found])

    def clashes(self) -> Iterator[InputError]:
        if 0 in self.counts:
            unsolved = (index for index, found in enumerate(self.counts) if not found)
            yield from filter(None, map(self.puzzles.clash, unsolved))

    def lines(self) -> list[str]:
        """For each grid, its solution on one line, or its verdict."""
        area = self.puzzles.area
        if area >= len(SYMBOLS) ** 2:
            return [solution.line() if solution else verdict for _, solution, verdict in self]
        text = self.solutions.translate(TO_SYMBOLS).decode()
        return [
            text[start : start + area] if found == 1 else VERDICTS[found]
            for start, found in zip(range(0, len(text), area), self.counts, strict=True)
        ]


def solve_batch(
    grids: "Source | Iterable[GridLike]",
    *,
    unique: bool = False,
    box: BoxLike | None = None,
    columns: Columns | None = None,
    encoding: str | None = None,
    method: str = "auto",
    limit: int | None = None,
    **options: Unpack[BatchOptions],
) -> Solutions[BatchAnswer]:
    """An answer for each grid of a file or an iterable: in order, lazily, in constant memory.

    With `unique`, a grid that has several solutions gets the verdict "multiple". One whose clues
    clash gets "none", and an `InputWarning` names the cells. A malformed one raises `InputError`
    when its turn comes. `box`, `columns` and `encoding` are `read`'s. The limits cover the whole
    batch. `workers`, `executor` or `cluster` share out the grids, and change no answer. With a
    `checkpoint`, a second run gives every answer again, and solves only what the first did not.

    >>> [a.verdict for a in solve_batch(["1..4..1..3..4..3", Grid.empty(3)], unique=True)]
    ['solved', 'multiple']
    """
    parallel, budget = split_batch_options(options)
    one_of(method, "method", METHODS)
    if isinstance(grids, str | os.PathLike | TextFile) or hasattr(grids, "read"):
        chunks = read_chunks(
            TextFile(cast(Source, grids), encoding=encoding, budget=budget), box, columns
        )
    else:
        chunks = _gathered(grids, box)

    def answers() -> Generator[BatchAnswer, None, None]:
        with closing(solve_chunks(chunks, unique, method, parallel, budget)) as answered:
            for solved in answered:
                if isinstance(solved, InputError):
                    raise solved
                for clash in solved.clashes():
                    warnings.warn(InputWarning(clash.cause, clash.file, clash.line), stacklevel=3)
                yield from solved

    return Solutions(answers(), budget, limit)


def _gathered(grids: Iterable[GridLike], box: BoxLike | None) -> Iterator[Item]:
    """The grids in chunks, up to the first malformed one."""
    errors = []

    def checked() -> Iterator[Grid]:
        for number, grid in enumerate(grids, 1):
            try:
                yield as_grid(grid, box)
            except InputError as error:
                errors.append(InputError(error.cause, f"grid {number}"))
                return

    for shape, run in groupby(checked(), attrgetter("box")):
        while cells := b"".join(grid.cells for grid in islice(run, _GRIDS_IN_A_CHUNK)):
            yield Chunk(shape, cells)
    yield from errors


def solve_chunks(
    chunks: Iterable[Item], unique: bool, method: str, parallel: ParallelOptions, budget: Budget
) -> Generator[Answers | InputError, None, None]:
    """The answers in order, with each error in its place."""
    check = ", with the check for a second solution" if unique else ""
    codec = Codec(
        "sudoku solve",
        bool(unique),
        f"solving Sudoku grids{check}",
        _key,
        pack=lambda answers: [answers.counts[0], answers.solutions.hex()],
        unpack=lambda chunk, packed: Answers(chunk, bytes(packed[:1]), bytes.fromhex(packed[1])),
    )
    native = method in KERNEL_METHODS
    # Grids go one by one to a journal, and to workers if they are large or the method is slow.
    if parallel:
        in_bulk = native and parallel.checkpoint is None
        chunks = _split(chunks, _LARGEST_AREA_IN_BULK if in_bulk else 0)
    solve = partial(_solved, method, 2 if unique else 1)
    return in_order(solve, chunks, parallel, budget, native, codec)


def _solved(
    method: str, wanted: int, chunk: Item, budget: Budget
) -> Iterator[Answers | InputError]:
    """The answers in order: all at once from a kernel, one by one from slower methods."""
    if isinstance(chunk, InputError):
        yield chunk
    elif strategy_for(chunk.grid(0), Query("list", budget, method)).name == "kernel":
        counts, solutions = kernel.solve_each(chunk.box, chunk.cells, wanted, budget)
        if counts:
            yield Answers(chunk, counts, solutions)
        if len(counts) < len(chunk):
            raise budget.stopped()
    else:
        for single in chunk.split():
            found = []
            if not single.clash(0):
                with closing(search_of(single.grid(0), method, budget)) as search:
                    found = list(islice(search, wanted))
            yield Answers(single, bytes([len(found)]), found[0].cells if found else single.cells)


def count_each(
    chunks: Iterable[Item],
    method: str,
    limit: int | None,
    parallel: ParallelOptions,
    budget: Budget,
) -> Generator[int | InputError, None, None]:
    """Each grid's number of solutions, up to `limit`, or its error or `Clash`."""

    def count(puzzle: Grid, budget: Budget) -> int:
        return int(count_under(puzzle, method, limit, budget))

    most = "" if limit is None else f", up to {limit:,}"
    codec = _codec("sudoku count", limit, f"counting Sudoku grids' solutions{most}")
    native = method in KERNEL_METHODS
    return in_order(partial(_answered, count), _split(chunks), parallel, budget, native, codec)


def grade_each(
    chunks: Iterable[Item], parallel: ParallelOptions, budget: Budget
) -> Generator[str | InputError, None, None]:
    """Each grid's level; its verdict if it has no solution or several; or its error or `Clash`."""
    codec = _codec("sudoku grade", None, "grading Sudoku grids")
    return in_order(partial(_answered, _level), _split(chunks), parallel, budget, False, codec)


def _level(puzzle: Grid, budget: Budget) -> str:
    try:
        return grade(puzzle, **budget.rest())
    except Improper as error:
        return error.verdict


def _answered(
    ask: Callable[[Grid, Budget], T], chunk: Item, budget: Budget
) -> list[T | InputError]:
    if isinstance(chunk, InputError):
        return [chunk]
    return [chunk.clash(0) or ask(chunk.grid(0), budget)]


def _codec(kind: str, question: Any, description: str) -> Codec:
    """How a journal stores what `_answered` gives. It stores a clash as None."""
    return Codec(
        kind,
        question,
        description,
        _key,
        pack=lambda answer: None if isinstance(answer, Clash) else answer,
        unpack=lambda chunk, packed: chunk.clash(0) if packed is None else packed,
    )


def _key(chunk: Item) -> list[Any] | None:
    return None if isinstance(chunk, InputError) else [*chunk.box, chunk.cells.hex()]


def _split(chunks: Iterable[Item], largest_whole: int = 0) -> Iterator[Item]:
    """A chunk for each grid, unless the grids have at most `largest_whole` cells."""
    for chunk in chunks:
        if isinstance(chunk, InputError) or chunk.area <= largest_whole:
            yield chunk
        else:
            yield from chunk.split()
