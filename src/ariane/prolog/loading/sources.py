"""Finds source files, and reads their text."""

import os
import re

from ariane.base.text import TextFile
from ariane.prolog import checks, errors
from ariane.prolog.exports import LIBRARY, shipped
from ariane.prolog.terms import Term, Value, Var, is_term

_UNDECODED = "[\udc80-\udcff]"
_QUOTED_OR_COMMENT = (
    r"\b0'(?:\\.|''|.)|\b\d+'"  # a character's code, and a number's base
    r"|(['\"`])(?:\\.|(?!\1)[^\\\n])*+\1|%[^\n]*|/\*.*?(?:\*/|\Z)"
)


class Source:
    """A file that has been loaded. Its clauses carry its `number`."""

    def __init__(self, number: int, name: str, path: str | None) -> None:
        self.number = number
        self.name = name
        self.path = path
        self.redefines = path is not None
        """Whether its clauses replace those that another source gave to a static predicate."""
        self.stamp: tuple[int, int] | None = None
        self.included: dict[str, tuple[int, int] | None] = {}
        self.text = ""
        """As it was loaded, for the names of its variables; empty if it is very long."""
        self.loaded_into = "user"
        self.module: str | None = None

    @property
    def has_changed(self) -> bool:
        stamps = {self.path: self.stamp, **self.included} if self.path and self.stamp else {}
        return any(stamp_of(path) not in (None, stamp) for path, stamp in stamps.items())


def stamp_of(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def is_shipped(path: str) -> bool:
    return path.startswith(LIBRARY + os.sep)


def find(specification: Value, beside: str | None) -> str:
    """The file meant, looked for beside the one being loaded first."""
    if is_term(specification, "library", 1):
        name, folders = checks.file_name(specification.args[0]), [LIBRARY, shipped("clp")]
        name = name.removeprefix("clp/")
    else:
        name = os.path.expanduser(checks.file_name(specification))
        folders = [os.path.dirname(beside), ""] if beside else [""]
    for folder in folders:
        for candidate in (f"{name}.pl", f"{name}.prolog", name):
            path = os.path.join(folder, candidate)
            if os.access(path, os.F_OK) and not os.path.isdir(path):
                return os.path.realpath(path) if os.path.isfile(path) else path
    from ariane.prolog.unsupported import NOT_SUPPORTED, is_unsupported_library

    formal = Term("existence_error", "source_sink", specification)
    remark = NOT_SUPPORTED if LIBRARY in folders and is_unsupported_library(name) else Var()
    raise errors.PrologError(Term("error", formal, Term("context", Var(), remark)))


def text_of(source: TextFile) -> str:
    """A program's text. A directive `:- encoding(iso_latin_1).` says what its other bytes are."""
    file = TextFile(source, verbatim=True)
    text = "".join(block for _, block in file.blocks(checked=False))
    if not text.isascii() and re.search(r"^:-\s*encoding\(\s*iso_latin_1\s*\)", text, re.MULTILINE):
        text = re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) & 0xFF), text)
    if not text.isascii() and re.search(_UNDECODED, text):
        text = re.sub(_QUOTED_OR_COMMENT, _readable, text, flags=re.DOTALL)
    file.check(1, text)
    return text


def _readable(part: re.Match[str]) -> str:
    """The bytes of a comment never matter, and old programs have them in any code page."""
    return re.sub(_UNDECODED, "\ufffd", part[0]) if part[0][0] in "%/" else part[0]
