"""Patterns of file names, whole folders, and the environment."""

import os
import re
import shutil
from collections.abc import Callable
from fnmatch import fnmatchcase
from glob import glob
from pathlib import Path

from ariane._core.prolog import check_limits
from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer
from ariane.prolog.builtins.files import file_errors
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Value


def _alternatives(pattern: str) -> set[str]:
    """`a.{c,h}` stands for `a.c` and `a.h`."""
    found, pending = set(), [pattern]
    while pending:
        check_limits()
        text = pending.pop()
        if braces := re.search(r"\{([^{}]*)\}", text):
            front, back = text[: braces.start()], text[braces.end() :]
            pending += (front + part + back for part in braces[1].split(","))
        else:
            found.add(text)
    return found


@builtin("$wildcard_match", 2)
def _wildcard_match(engine: Context, pattern: Value, text: Value) -> Answer:
    return any(fnmatchcase(checks.text(text), each) for each in _alternatives(checks.text(pattern)))


@builtin("$expand_file_name", 2)
def _expand_file_name(engine: Context, pattern: Value, names: Value) -> Answer:
    whole = os.path.expandvars(os.path.expanduser(checks.file_name(pattern)))
    if not re.search(r"[*?\[{]", whole):
        return None, [whole]
    return None, sorted({name for each in _alternatives(whole) for name in glob(each)})


@builtin("$real_path", 2)
def _real_path(engine: Context, file: Value, real: Value) -> Answer:
    return None, Path(os.path.realpath(checks.file_name(file))).as_posix()


@builtin("$link_target", 2)
def _link_target(engine: Context, file: Value, target: Value) -> Answer:
    try:
        return None, Path(checks.file_name(file)).readlink().as_posix()
    except OSError:
        return False


@builtin("$relative_path", 3)
def _relative_path(engine: Context, file: Value, folder: Value, relative: Value) -> Answer:
    path = os.path.relpath(checks.file_name(file) or ".", checks.file_name(folder) or ".")
    return None, None, Path(path).as_posix()


def _between_files(name: str, verb: str, act: Callable[[str, str], object]) -> None:
    @builtin(name, 2)
    def perform(engine: Context, source: Value, target: Value) -> None:
        with file_errors(verb, "file", source):
            act(checks.file_name(source), checks.file_name(target))


_between_files("$copy_file", "copy", shutil.copy)
_between_files("$symbolic_link", "link", lambda old, new: Path(new).symlink_to(old))
_between_files("$hard_link", "link", lambda old, new: Path(new).hardlink_to(old))


@builtin("$file_status", 4)
def _file_status(engine: Context, file: Value, *answers: Value) -> Answer:
    """Its mode, and when it was last read and last written."""
    with file_errors("access", "file", file):
        status = Path(checks.file_name(file)).stat()
    return None, status.st_mode & 0o7777, status.st_atime, status.st_mtime


@builtin("$set_file_mode", 2)
def _set_file_mode(engine: Context, file: Value, mode: Value) -> None:
    with file_errors("modify", "file", file):
        Path(checks.file_name(file)).chmod(checks.natural(mode) & 0o7777)


@builtin("$set_file_times", 3)
def _set_file_times(engine: Context, file: Value, read: Value, written: Value) -> None:
    try:
        with file_errors("modify", "file", file):
            os.utime(checks.file_name(file), (read, written))
    except (TypeError, ValueError, OverflowError):
        raise errors.representation_error("time") from None


@builtin("$set_variable", 2)
def _set_variable(engine: Context, name: Value, values: Value) -> None:
    """`values` is a list of one value, or of none to unset it."""
    try:
        os.environ.pop(checks.text(name), None)
        os.environ.update({checks.text(name): checks.text(value) for value in checks.items(values)})
    except (OSError, ValueError):
        raise errors.domain_error("variable_name", name) from None
