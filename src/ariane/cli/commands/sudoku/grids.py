"""The FILE|GRID argument, and what commands that go through many grids have in common."""

import os
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

import click

from ariane.base import InputError, Status, Stopped
from ariane.base.budget import Budget
from ariane.base.text import TextFile
from ariane.cli.command import refuse
from ariane.cli.exits import Exit
from ariane.cli.options import table_options
from ariane.cli.parameters import FileOrText, together
from ariane.cli.progress import working_beside_output
from ariane.cli.reading import reading
from ariane.cli.report import counted, finish, json_line, print_json, remark
from ariane.cli.request import Request
from ariane.parallel.options import split_batch_options
from ariane.puzzles.sudoku import Grid
from ariane.puzzles.sudoku.batches import Answered
from ariane.puzzles.sudoku.reading import Chunk, read_chunks

T = TypeVar("T")

_TYPED_GRID = re.compile(r"[\dA-Z._*?-]{16,}|(?:[^\d.]{0,9}[\d.]){12}.*", re.DOTALL)
_FILE_SUFFIX = re.compile(r".*\.[a-z][a-z0-9]{1,3}")
_EXITS = {"none": Exit.NO_SOLUTION, "multiple": Exit.NO_SOLUTION}
SENTENCES = {"none": "No solution.", "multiple": "Several solutions.", "invalid": "Not a grid."}


grid_options = together(
    click.argument("source", type=FileOrText(), metavar="FILE|GRID"),
    click.option("--box", metavar="HxW", help="The boxes' shape, if it is an unusual one."),
    table_options("TITLE", "The title, or the place from 1, of a table's puzzles."),
)


class Grids:
    """What the argument holds, read as it is needed."""

    def __init__(self, request: Request, source: str, box: str | None) -> None:
        self.typed = (
            not os.path.lexists(source)
            and not _FILE_SUFFIX.fullmatch(source)
            and bool(_TYPED_GRID.fullmatch(source))
        )
        file = (
            TextFile.of(source, "the grid")
            if self.typed
            else TextFile(source, encoding=request.encoding)
        )
        if request.timeout:  # this clock is left running, since the file is read between answers
            file.budget = Budget(timeout=request.timeout).__enter__()
        chunks = read_chunks(file, box, request.titles)
        with reading(request):
            self._head = [next(chunks)]
        self._rest = _ending_in_its_error(chunks)
        first = self._head[0]
        if isinstance(first, InputError) and not self.several:
            raise first
        self.one_line = not self.typed and (isinstance(first, InputError) or first.one_line)

    @property
    def several(self) -> bool:
        self._head += islice(self._rest, 2 - len(self._head))
        return len(self._head) > 1

    def only(self) -> Grid:
        if self.several:
            refuse("a file of several grids", "--all", "--limit", "--compare")
        return next(self.strictly())

    def strictly(self) -> Iterator[Grid]:
        """Each grid, until one that is malformed or has a clash raises."""
        for chunk in self:
            if isinstance(chunk, InputError):
                raise chunk
            if clash := chunk.clash(0):
                raise clash
            yield chunk.grid(0)

    def chunks(self) -> Iterator[Chunk | InputError]:
        return chain(self._head, self._rest)

    def __iter__(self) -> Iterator[Chunk | InputError]:
        """One grid at a time."""
        for chunk in self.chunks():
            yield from [chunk] if isinstance(chunk, InputError) else chunk.split()


def _ending_in_its_error(chunks: Iterator[Chunk | InputError]) -> Iterator[Chunk | InputError]:
    try:
        yield from chunks
    except InputError as error:
        yield error


class Batch:
    """Prints and counts the verdicts on many grids, under one budget. A bad grid is skipped."""

    def __init__(self, request: Request, *, one_line: bool) -> None:
        self.request = request
        self.one_line = one_line
        options: Any = {k: v for k, v in request.keywords().items() if k not in ("method", "seed")}
        self.parallel, self.budget = split_batch_options(options)
        self.verdicts: Counter[str] = Counter()
        self._exit = Exit.ANSWERED
        self._started = False

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            with self.budget:
                yield
        except Stopped as stop:
            remark(f"{Stopped(stop.reason)} after {counted(self.verdicts.total(), 'grid')}")
            self._exit = Exit.STOPPED

    def show(self, text: str) -> None:
        print(f"\n{text}" if self._started and not self.one_line else text)
        self._started = True

    def complain(self, error: InputError) -> None:
        remark(str(error))
        self._exit = Exit.BAD_INPUT

    def failed(self, verdict: str) -> None:
        self.verdicts[verdict] += 1
        if self.request.json:
            print_json(solution=None, verdict=verdict)
        else:
            self.show(verdict if self.one_line else SENTENCES[verdict])

    def is_sound(self, chunk: Chunk | InputError) -> bool:
        """Whether a grid is well formed and free of clashes; any other is answered here."""
        if error := chunk if isinstance(chunk, InputError) else chunk.clash(0):
            self.complain(error)
            self.failed("invalid" if error is chunk else "none")
        return not error

    def tell_each(
        self, results: Generator[Answered[T], None, None], tell: Callable[[T], None], activity: str
    ) -> None:
        """`tell` the result for each sound grid, in order."""
        with self.running(), working_beside_output(activity), closing(results):
            for each in results:
                chunk, result = (each, None) if isinstance(each, InputError) else each
                if self.is_sound(chunk) and result is not None:
                    tell(result)

    def succeeded(self, verdict: str, **field: Any) -> None:
        self.verdicts[verdict] += 1
        print(json_line(**field) if self.request.json else field.popitem()[1])

    def sound(self, grids: Grids) -> Iterator[Grid]:
        for chunk in grids:
            if self.is_sound(chunk) and isinstance(chunk, Chunk):
                yield chunk.grid(0)

    def finish(self, count: int | None = None) -> Exit:
        verdicts = +self.verdicts
        count = verdicts["solved"] if count is None else count
        status = Status.NONE if verdicts["none"] else Status.SOLVED
        status = Status.STOPPED if self._exit is Exit.STOPPED else status
        finish(self.request, status, count, self.budget.stats, verdicts=verdicts)
        return max([self._exit, *(_EXITS.get(verdict, Exit.ANSWERED) for verdict in verdicts)])
