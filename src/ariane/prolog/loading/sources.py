"""Finds source files, and reads their text."""

import os
import re
from pathlib import Path

from ariane.base.text import TextFile
from ariane.prolog import checks, errors
from ariane.prolog.exports import LIBRARY
from ariane.prolog.terms import Term, Value, Var, is_term
from ariane.prolog.unsupported import NOT_SUPPORTED, is_unsupported_library

_BUILT_IN = ("arithmetic",)


class Source:
    """A file that has been loaded. Its clauses carry its `number`."""

    def __init__(self, number: int, name: str, path: Path | None) -> None:
        self.number = number
        self.name = name
        self.path = path
        self.redefines = path is not None
        """Whether its clauses replace those that another source gave to a static predicate."""
        self.stamp: tuple[int, int] | None = None
        self.included: dict[Path, tuple[int, int] | None] = {}
        self.text = ""
        """As it was loaded, for the names of its variables; empty if it is very long."""
        self.loaded_into = "user"
        self.module: str | None = None

    @property
    def has_changed(self) -> bool:
        stamps = {self.path: self.stamp, **self.included} if self.path and self.stamp else {}
        return any(stamp_of(path) not in (None, stamp) for path, stamp in stamps.items())


def stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def is_shipped(path: Path) -> bool:
    return path.is_relative_to(LIBRARY)


def find(specification: Value, beside: Path | None) -> Path | None:
    """The file meant, looked for beside the one being loaded first; None if none is needed."""
    if is_term(specification, "library", 1):
        name, folders = checks.file_name(specification.args[0]), [LIBRARY, LIBRARY / "clp"]
        name = name.removeprefix("clp/")
    else:
        name = os.path.expanduser(checks.file_name(specification))  # noqa: PTH111 - it never raises
        folders = [beside.parent, Path()] if beside else [Path()]
    for folder in folders:
        for candidate in (f"{name}.pl", f"{name}.prolog", name):
            path = folder / candidate
            if os.access(path, os.F_OK) and not path.is_dir():
                return path.resolve() if path.is_file() else path
    if LIBRARY in folders and name in _BUILT_IN:
        return None
    formal = Term("existence_error", "source_sink", specification)
    remark = NOT_SUPPORTED if LIBRARY in folders and is_unsupported_library(name) else Var()
    raise errors.PrologError(Term("error", formal, Term("context", Var(), remark)))


def text_of(source: TextFile) -> str:
    """A program's text. A directive `:- encoding(iso_latin_1).` says what its other bytes are."""
    file = TextFile(source, verbatim=True)
    text = "".join(block for _, block in file.blocks(checked=False))
    if not text.isascii() and re.search(r"^:-\s*encoding\(\s*iso_latin_1\s*\)", text, re.MULTILINE):
        text = re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) & 0xFF), text)
    file.check(1, text)
    return text
