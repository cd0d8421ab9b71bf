"""The FILE|GRID argument, and what commands that go through many grids have in common."""

import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

import click

from ariane.base import Budget, InputError, Result, Status, Stopped
from ariane.base.text import TextFile
from ariane.cli.answer import finish
from ariane.cli.exits import Exit
from ariane.cli.options import table_options
from ariane.cli.parameters import FileOrText, Typed, together
from ariane.cli.progress import working
from ariane.cli.reading import reading, reads_keyboard
from ariane.cli.report import counted, print_json, remark
from ariane.cli.request import Request, refuse
from ariane.parallel.options import split_batch_options
from ariane.puzzles.sudoku import Grid
from ariane.puzzles.sudoku.reading import Chunk, Clash, read_chunks

T = TypeVar("T")

_TYPED_GRID = re.compile(r"[\dA-Z._*?-]{16,}|(?:[^\d.]{0,9}[\d.]){12}.*", re.DOTALL)
_FILE_SUFFIX = re.compile(r".*\.[a-z][a-z0-9]{1,3}")
_SENTENCES = {"none": "No solution.", "multiple": "Several solutions.", "invalid": "Not a grid."}


def _is_grid(text: str) -> bool:
    return bool(_TYPED_GRID.fullmatch(text) and not _FILE_SUFFIX.fullmatch(text))


grid_options = together(
    click.argument("source", type=FileOrText(_is_grid), metavar="FILE|GRID"),
    click.option("--box", metavar="HxW", help="The boxes' shape, if it is an unusual one."),
    table_options("TITLE", "The title, or the place from 1, of a table's puzzles."),
)


class Grids:
    """What the argument holds, read as it is needed. A malformed grid comes as its error."""

    def __init__(self, request: Request, source: str, box: str | None) -> None:
        if is_typed := isinstance(source, Typed):
            file = TextFile.of(source, "the grid")
        else:
            file = TextFile(source, encoding=request.encoding)
        if request.timeout:  # this clock is left running, since the file is read between answers
            file.budget = Budget(timeout=request.timeout).__enter__()
        chunks = read_chunks(file, box, request.titles)
        with reading(request):
            first = next(chunks)
        self._head, self._rest = [first], _ending_in_its_error(chunks)
        if isinstance(first, InputError) and not self.several:
            raise first
        self.one_line = not is_typed and (isinstance(first, InputError) or first.one_line)

    @property
    def several(self) -> bool:
        self._head += islice(self._rest, 2 - len(self._head))
        return len(self._head) > 1

    def chunks(self) -> Iterator[Chunk | InputError]:
        return chain(self._head, self._rest)

    def singly(self) -> Generator[Chunk | InputError, None, None]:
        """A chunk for each grid, or else its error or its `Clash`."""
        for chunk in self.chunks():
            if isinstance(chunk, InputError):
                yield chunk
            else:
                yield from (single.clash(0) or single for single in chunk.split())

    def strictly(self) -> Iterator[Chunk]:
        """Like `singly`, but an error is raised."""
        for chunk in self.singly():
            if isinstance(chunk, InputError):
                raise chunk
            yield chunk

    def only(self) -> Grid:
        if self.several:
            refuse("a file of several grids", "--all", "--limit", "--compare")
        return next(self.strictly()).grid(0)


def _ending_in_its_error(chunks: Iterator[Chunk | InputError]) -> Iterator[Chunk | InputError]:
    try:
        yield from chunks
    except InputError as error:
        yield error


class Batch:
    """Prints and counts the verdicts on many grids, under one budget. A bad grid is skipped."""

    def __init__(self, request: Request, *, one_line: bool) -> None:
        self.request = request
        options: Any = {k: v for k, v in request.keywords().items() if k != "method"}
        self.parallel, self.budget = split_batch_options(options)
        self.verdicts: Counter[str] = Counter()
        self._one_line = one_line
        self._exit = Exit.ANSWERED
        self._gap = ""

    @contextmanager
    def running(
        self, activity: str, answers: Generator[T | InputError, None, None]
    ) -> Iterator[Iterator[T]]:
        """Gives the answers, and reports the errors among them. A limit may end the block."""
        progress = working(activity, prints=True, hidden=reads_keyboard())
        try:
            with self.budget, progress, closing(answers):
                yield self._without_errors(answers)
        except Stopped as stop:
            remark(f"{Stopped(stop.reason)} after {counted(self.verdicts.total(), 'grid')}")
            self._exit = Exit.STOPPED

    def _without_errors(self, answers: Iterable[T | InputError]) -> Iterator[T]:
        for answer in answers:
            if isinstance(answer, InputError):
                self.complain(answer)
                self.failed("none" if isinstance(answer, Clash) else "invalid")
            else:
                yield answer

    def complain(self, error: InputError) -> None:
        remark(str(error))
        self._exit = Exit.BAD_INPUT

    def show(self, text: object) -> None:
        print(f"{self._gap}{text}")
        self._gap = "" if self._one_line else "\n"

    def tell(self, verdict: str, text: object, /, **fields: Any) -> None:
        """Count one grid's verdict, and print its `text`, or its `fields` as JSON."""
        self.verdicts[verdict] += 1
        if self.request.json:
            print_json(**fields)
        else:
            self.show(text)

    def failed(self, verdict: str) -> None:
        text = verdict if self._one_line else _SENTENCES[verdict]
        self.tell(verdict, text, solution=None, verdict=verdict)

    def finish(self, count: int | None = None) -> Exit:
        verdicts = +self.verdicts
        status = Status.NONE if verdicts["none"] else Status.SOLVED
        status = Status.STOPPED if self._exit is Exit.STOPPED else status
        count = verdicts["solved"] if count is None else count
        finish(self.request, Result(status, stats=self.budget.stats), count, verdicts=verdicts)
        is_improper = verdicts["none"] or verdicts["multiple"]
        return max(self._exit, Exit.NO_SOLUTION if is_improper else Exit.ANSWERED)
