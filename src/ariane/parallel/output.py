"""Writes a listing to a file, which gets each solution once however often the run is killed.

The journal serves as a write-ahead log. It commits the text of finished parts together with those
parts, and only then is the text appended to the file. So a killed run leaves the file short of, at
most, the text of its last commit, and the next run adds that. Nothing is ever cut from the file.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ariane.base import Count, InputError, Stopped, whole_number
from ariane.parallel.errors import JournalError


def write_solutions(
    problem: Any,
    path: str | os.PathLike[str],
    *,
    text: Callable[[Any], str] = str,
    format: str = "text",
    limit: int | None = None,
    **options: Any,
) -> Count:
    """Write the solutions of a model or a puzzle to a file, and return how many it holds.

    Each solution is written as `text(solution)` and a line end, in UTF-8. The `options` are those
    of `problem.solutions`. With a `checkpoint`, the same call resumes the file, and no solution is
    lost or repeated. `format` is your name for what `text` writes; a resumed call must give the
    same one, and the same `limit`.

    A file that holds anything else is left as it is, and `InputError` is raised. A timeout or a
    node limit raises `Stopped`.
    """
    output = Output(path, format, None if limit is None else whole_number(limit, "limit"))
    checkpoint = options.get("checkpoint")
    if journalled := checkpoint is not None:
        options["output"] = output
    solutions = problem.solutions(**options)
    output.check(checkpoint)
    try:
        with solutions, output.writer(journalled) as write:
            for solution in () if output.is_full else solutions:
                shown = text(solution)
                gap = "\n" if output.count and "\n" in shown else ""
                write(f"{gap}{shown}\n".encode(errors="backslashreplace"))
                output.count += 1
                if output.is_full:
                    break
    except Stopped as stop:
        stop.count = output.state.solutions if journalled else output.count
        raise
    return Count(output.count, solutions.stats)


class State(NamedTuple):
    """What a journal knows of its file. `tail` ends the file, and may not have reached it yet."""

    format: str
    solutions: int
    length: int
    digest: str
    tail: bytes


class Output:
    """The file of a listing. `count` includes the solutions that still wait for a commit."""

    def __init__(self, path: str | os.PathLike[str], format: str, limit: int | None) -> None:
        self.name = os.fspath(path)
        self.count = 0
        self._path = Path(path).absolute()
        self._limit = limit
        self._hash = hashlib.sha256()
        self._waiting: list[bytes] = []
        format += "" if limit is None else f", with a limit of {limit:,}"
        self.state = State(format, 0, 0, self._hash.hexdigest(), b"")

    @property
    def is_full(self) -> bool:
        return self.count == self._limit

    def check(self, journal: str | os.PathLike[str] | None = None) -> None:
        """Refuse a file that will not do, before the run creates anything."""
        if _size(self._path) and not (journal and _size(Path(journal))):
            cause = "this file exists, and no checkpoint is resuming it"
            raise InputError(f"{cause}; delete it, or choose another name", self.name)
        if journal and self._path.exists() and not self._path.is_file():
            raise InputError("this is not a regular file, so it cannot be resumed", self.name)
        if journal and self._path.resolve() == Path(journal).resolve():
            raise InputError("the journal and the output must be two files", self.name)

    @contextmanager
    def writer(self, journalled: bool) -> Iterator[Callable[[bytes], object]]:
        """A function that takes one solution's text."""
        if not journalled:
            with self._opened() as file:
                yield file.write
            return
        yield self._waiting.append
        if not self.count:  # if that was plain without a search, no journal has created the file
            self.begin()

    def begin(self) -> None:
        """Create the file for a new journal."""
        self.check()
        self.append(b"")

    def resume(self, state: State) -> None:
        """Bring the file up to the `state` that an old journal holds."""
        if state.format != self.state.format:
            raise self._refusal(f"it was begun as {state.format}, not as {self.state.format}")
        missing = state.length - _size(self._path)
        if not self._path.exists() and missing > len(state.tail):
            raise self._refusal(f"it is missing, and held {state.solutions:,} solutions")
        if missing < state.length:
            with self._path.open("rb") as file:
                self._hash = hashlib.file_digest(file, "sha256")
        rest = state.tail[len(state.tail) - missing :]
        self._hash.update(rest)
        if len(rest) != missing or self._hash.hexdigest() != state.digest:
            raise self._refusal("it has been changed, or is the output of another run")
        self.state, self.count = state, state.solutions
        self.append(rest)

    def take(self) -> list[bytes]:
        """The solutions that were written since the last call."""
        taken = self._waiting.copy()
        self._waiting.clear()
        return taken

    def prepare(self, solutions: list[bytes]) -> None:
        """Move on to the state with these solutions. Commit that, and then `append` its tail."""
        format, count, length, _, _ = self.state
        if _size(self._path) != length:
            raise self._refusal("another program has changed it during this run")
        tail = b"".join(solutions)
        self._hash.update(tail)
        digest = self._hash.hexdigest()
        self.state = State(format, count + len(solutions), length + len(tail), digest, tail)

    def append(self, text: bytes) -> None:
        """The text is on the disk when this returns, so the next commit may forget it."""
        with self._opened() as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            with self._path.open("ab") as file:
                yield file
        except OSError as error:
            error.filename = error.filename or self.name
            raise

    def _refusal(self, cause: str) -> JournalError:
        advice = "put that right, or start again with a new journal and a new file"
        return JournalError(f"cannot resume this file: {cause}; {advice}", self.name)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
