"""The journal: an SQLite file that holds the parts of one search, finished or not.

docs/parallel.md states the format. Every later release must open each version of it.

A part is finished and its rest is added in one transaction, so whenever a run dies, the finished
and the open parts cover the search exactly once. SQLite's own lock, which dies with its process,
keeps a second run out.
"""

import errno
import hashlib
import json
import os
import sqlite3
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

from ariane import __version__
from ariane.base import Budget
from ariane.parallel.errors import JournalError
from ariane.parallel.job import Identity, ListingJournal, NumberedPart, Report
from ariane.parallel.output import Output, State

Row: TypeAlias = Sequence[Any]

_PLAIN, _WITH_OUTPUT = 1, 2  # the versions of the format
_APPLICATION = b"aria"
_SQLITE = b"SQLite format 3\0"
_SECONDS_BETWEEN_COMMITS = 0.25
_SEALS = 2**63
_SIGNS_OF_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")  # the latter for a quota
_COLUMNS = {  # part of the format, to the letter
    "search": "kind TEXT, fingerprint TEXT, description TEXT, written_by TEXT, seal INTEGER",
    "parts": "id INTEGER PRIMARY KEY, parent INTEGER, share REAL, part TEXT",
    "finished": "id INTEGER PRIMARY KEY, found TEXT, result TEXT, seconds REAL",
    "output": "format TEXT, solutions INTEGER, length INTEGER, digest TEXT, tail BLOB",
}

_json = json.JSONEncoder(separators=(",", ":")).encode

# Closing any descriptor of a file drops the whole process's locks on it, so the journals that are
# open here are known by their inodes, without opening them again.
_open_here: set[tuple[int, int]] = set()
_opening = threading.Lock()


class _Entry(NamedTuple):
    """A finished part that waits for the next commit."""

    row: Row
    rest: list[Row]
    solutions: list[bytes]


class Journal:
    """The file is locked until `close`, which commits what was recorded.

    An old journal is verified as it is opened, and `stats.earlier` is set to 0 for the caller to
    count up. One that `is_new` gets its first parts from `begin`.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        identity: Identity,
        budget: Budget,
        output: Output | None = None,
    ) -> None:
        self._identity = path.identity(identity) if isinstance(path, ListingJournal) else identity
        self._name, path = os.fspath(path), Path(path).absolute()
        self._output = output
        self._unsaved: list[_Entry] = []
        self._saved_at = perf_counter()
        self._may_commit = True
        with _opening, self._translating():
            self._check_file(path)
            self._check_locks(path)
            self._database = sqlite3.connect(
                path, timeout=0, isolation_level=None, check_same_thread=False
            )
            self._inode = _inode(path)
            _open_here.add(self._inode)
        self._execute = self._database.execute
        try:
            with self._translating():
                self._execute("PRAGMA locking_mode = EXCLUSIVE")
                self._execute("PRAGMA cache_spill = OFF")  # so that the header is written first
                self._execute("BEGIN EXCLUSIVE")  # which undoes an unfinished creation
                self.is_new = path.stat().st_size == 0
                if not self.is_new:
                    self._verify(budget)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        try:
            self.commit()
        finally:
            with _opening:
                with suppress(sqlite3.Error):  # the next run undoes what is left half written
                    self._database.close()
                _open_here.discard(self._inode)

    def _check_file(self, path: Path) -> None:
        """Read the header ourselves, since SQLite may write to a database just by opening it."""
        if not path.parent.is_dir():
            raise self.refusal("the folder for this journal does not exist")
        if not path.exists():
            return
        if not path.is_file():
            raise self.refusal("this is not a regular file, so it cannot be a journal")
        if _inode(path) in _open_here:
            raise self.refusal("this journal is in use by another run")
        with path.open("rb") as file:
            header = file.read(100)
        if header and not (header.startswith(_SQLITE) and header[68:72] == _APPLICATION):
            raise self.refusal("this file is not a journal of ariane's; choose another name")
        if header and (version := int.from_bytes(header[60:64])) not in (_PLAIN, _WITH_OUTPUT):
            raise self.refusal(
                f"this journal has format version {version}, and ariane {__version__} reads "
                f"versions up to {_WITH_OUTPUT}; a later release wrote it, or it is damaged"
            )

    def _check_locks(self, path: Path) -> None:
        """SQLite reports a file system without locks as a busy file, or as a failure to write."""
        if sys.platform == "win32":
            return
        import fcntl

        was_there = path.exists()
        try:
            with path.open("ab") as file:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1)  # SQLite locks other bytes
        except OSError as error:  # SQLite reports any other error correctly by itself
            if error.errno in (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EINVAL):
                if not was_there:
                    path.unlink(missing_ok=True)
                raise self.refusal(
                    f"this file system cannot lock a journal ({error.strerror}); "
                    "put it on a local disk"
                ) from None

    def begin(self, parts: Sequence[NumberedPart]) -> None:
        """Fill a new journal."""
        version = _WITH_OUTPUT if self._output else _PLAIN
        if self._output:
            self._output.begin()
        with self._translating():
            self._execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION)}")
            self._execute(f"PRAGMA user_version = {version}")
            for statement in _schema(version).values():
                self._execute(statement)
            row = (*self._identity[:3], f"ariane {__version__}")
            self._execute("INSERT INTO search VALUES (?, ?, ?, ?, 0)", row)
            self._seal = _mark("search", row)
            self._write(_rows(None, parts), [])

    def _verify(self, budget: Budget) -> None:
        """Refuse an old journal unless it is whole, and of this search."""
        if self._execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise self._damaged("its pages are inconsistent")
        [version] = self._execute("PRAGMA user_version").fetchone()
        tables = dict(self._execute("SELECT name, sql FROM sqlite_master"))
        for table, statement in _schema(version).items():
            if tables.get(table) != statement:
                raise self._damaged(f"it lacks the table {table}")
        searches = self._execute("SELECT * FROM search").fetchall()
        if len(searches) != 1:
            raise self._damaged("it does not name one search")
        *row, seal = searches[0]
        self._seal = _mark("search", row)
        for table in ("parts", "finished"):
            # No variable holds the cursor: a traceback that kept it would keep the file locked.
            for other in self._execute(f"SELECT * FROM {table}"):
                budget.check()
                self._seal += _mark(table, other)
        states = self._execute("SELECT * FROM output").fetchall() if version != _PLAIN else []
        if (self._seal + sum(_mark("output", state) for state in states)) % _SEALS != seal:
            raise self._damaged("its checksum is wrong")
        kind, fingerprint, description, former = self._identity
        if row[0] != kind or row[1] not in (fingerprint, *former):
            ours = "" if row[2] == description else f", not {description}"
            raise self.refusal(
                f"this is the journal of another problem: {row[2]}{ours}; choose another name"
            )
        if bool(states) != bool(self._output):
            how = "with" if states else "without"
            raise self.refusal(
                f"this listing was begun {how} an output file, and must be resumed {how} one"
            )
        if self._output:
            self._output.resume(State(*states[0]))
        budget.stats.earlier = 0

    def finished(self) -> Iterator[Report]:
        for found, result in self._execute("SELECT found, result FROM finished ORDER BY id"):
            yield Report(int(found, 16), json.loads(result))

    def unfinished(self) -> list[NumberedPart]:
        """In the order in which to run them: pieces of split parts first, the newest first."""
        rows = self._execute(
            "SELECT id, share, part FROM parts WHERE id NOT IN (SELECT id FROM finished)"
            " ORDER BY parent DESC, id"
        )
        return [NumberedPart(number, share, json.loads(part)) for number, share, part in rows]

    def size(self) -> int:
        """The number of parts, and so the first free id."""
        return int(self._execute("SELECT count(*) FROM parts").fetchone()[0])

    def record(self, id: int, report: Report, seconds: float, rest: Sequence[NumberedPart]) -> None:
        """This part is finished, and `rest` takes its place. The output has had its solutions."""
        row = id, f"{report.found:x}", _json(report.result), seconds
        solutions = self._output.take() if self._output else []
        self._unsaved.append(_Entry(row, _rows(id, rest), solutions))

    def commit_if_due(self) -> None:
        if perf_counter() - self._saved_at > _SECONDS_BETWEEN_COMMITS:
            self.commit()

    def commit(self) -> None:
        """Once a commit has been cut short, by Ctrl-C or a full disk, no other is made."""
        output, entries = self._output, self._unsaved
        # A listing that has reached its limit never resumes, so it keeps its unfinished part too.
        last = output.take() if output and output.is_full else []
        if not ((entries or last) and self._may_commit):
            return
        self._may_commit = False
        if output:
            output.prepare([text for entry in entries for text in entry.solutions] + last)
        with self._translating():
            if not self._database.in_transaction:
                self._execute("BEGIN")
            rest = [row for entry in entries for row in entry.rest]
            self._write(rest, [entry.row for entry in entries])
        if output:
            output.append(output.state.tail)
        self._unsaved, self._saved_at, self._may_commit = [], perf_counter(), True

    def _write(self, parts: list[Row], finished: list[Row]) -> None:
        """Add these rows and the output's state, and end the transaction."""
        for table, rows in (("parts", parts), ("finished", finished)):
            self._database.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", rows)
            self._seal += sum(_mark(table, row) for row in rows)
        seal = self._seal  # it leaves out the output's row, which each commit replaces
        if self._output:
            self._execute("DELETE FROM output")
            self._execute("INSERT INTO output VALUES (?, ?, ?, ?, ?)", self._output.state)
            seal += _mark("output", self._output.state)
        self._execute("UPDATE search SET seal = ?", [seal % _SEALS])
        self._execute("COMMIT")

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:
            raise self._damaged("its text is garbled") from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise self.refusal("this journal is in use by another run") from None
            if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
                raise self.refusal(f"a journal cannot be written here ({error})") from None
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                number = errno.ENOSPC if code == sqlite3.SQLITE_FULL else errno.EIO
                cause = f"cannot use the journal ({error}, {error.sqlite_errorname})"
                if error.sqlite_errorname in _SIGNS_OF_NO_ROOM:
                    advice = "make room, and run again to resume"
                    cause = f"cannot write the journal ({error}); {advice}"
                raise OSError(number, cause, self._name) from None
            raise self._damaged(str(error)) from None

    def _damaged(self, sign: str) -> JournalError:
        return self.refusal(f"this journal is damaged ({sign}); restore a copy, or start anew")

    def refusal(self, cause: str) -> JournalError:
        return JournalError(cause, self._name)


def _schema(version: int) -> dict[str, str]:
    """Each table's statement. SQLite keeps that text, and `_verify` compares it to the letter."""
    tables = (table for table in _COLUMNS if table != "output" or version != _PLAIN)
    return {table: f"CREATE TABLE {table} ({_COLUMNS[table]})" for table in tables}


def _inode(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _rows(parent: int | None, parts: Sequence[NumberedPart]) -> list[Row]:
    return [(id, parent, share, _json(part)) for id, share, part in parts]


def _mark(table: str, row: Row) -> int:
    """A row's hash. The seal is their sum, so it shows any row that is changed, lost or added."""
    text = "\n".join([table, *(x.hex() if isinstance(x, float | bytes) else str(x) for x in row)])
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
