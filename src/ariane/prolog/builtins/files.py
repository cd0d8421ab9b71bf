"""File names and the file system."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value, Var

if TYPE_CHECKING:
    from pathlib import Path

_ACCESS = {"read": os.R_OK, "write": os.W_OK, "append": os.W_OK, "execute": os.X_OK}


@contextmanager
def file_errors(action: str, kind: str, culprit: Value) -> Iterator[None]:
    """Turns the system's refusals into Prolog's errors."""
    try:
        yield
    except OSError as error:
        if isinstance(error, FileNotFoundError):
            formal = Term("existence_error", kind, culprit)
        else:
            formal = Term("permission_error", action, kind, culprit)
        context = Term("context", Var(), error.strerror or str(error))
        raise errors.PrologError(Term("error", formal, context)) from None


def _path(*names: Value) -> Path:
    from pathlib import Path

    return Path(*map(checks.file_name, names))


def _absolute(path: str | Path) -> str:
    """Links stay as they are: /dev/stdin may lead to a pipe, which has no name."""
    return os.path.abspath(path).replace(os.sep, "/")


def matching_paths(
    names: Iterable[str], folders: list[str], options: dict[str, Value]
) -> list[str]:
    """Each name in each folder, with each extension, if absolute_file_name/3's options allow it."""
    kind = options.get("file_type")
    endings = checks.items(options.get("extensions", [""]))
    if kind in ("prolog", "source"):
        endings = ["pl", "prolog", *endings]
    access = options.get("access", "none")
    paths = (
        os.path.join(folder, f"{name}.{ending}" if ending else name)
        for name in names
        for folder in folders
        for ending in (checks.text(ending).removeprefix(".") for ending in endings)
    )

    def suits(path: str) -> bool:
        is_folder = os.path.isdir(path)
        is_of_kind = is_folder if kind == "directory" else access == "none" or not is_folder
        return is_of_kind and _is_accessible(_path(path), access)

    return list(filter(suits, dict.fromkeys(map(_absolute, paths))))


def _is_accessible(path: Path, mode: Value) -> bool:
    checks.one_of(mode, "io_mode", "none", "exist", *_ACCESS)
    if mode in ("write", "append") and not os.access(path, os.F_OK):
        path = path.parent
    return mode == "none" or os.access(path, _ACCESS.get(mode, os.F_OK))


def _action(name: str, verb: str, kind: str, act: Callable[[Path], object]) -> None:
    @builtin(name, 1)
    def perform(engine: Context, file: Value) -> None:
        with file_errors(verb, kind, file):
            act(_path(file))


def _query(name: str, ask: Callable[[Path], Value]) -> None:
    @builtin(name, 2)
    def answer(engine: Context, file: Value, result: Value) -> Answer:
        with file_errors("access", "file", file):
            return None, ask(_path(file))


_action("delete_file", "delete", "file", os.unlink)
_action("make_directory", "create", "directory", os.mkdir)
_action("delete_directory", "delete", "directory", os.rmdir)
_query("size_file", lambda path: path.stat().st_size)
_query("time_file", lambda path: path.stat().st_mtime)
_query("file_base_name", lambda path: path.name)
_query("file_directory_name", lambda path: path.parent.as_posix())
_query("absolute_file_name", _absolute)
_query("directory_files", lambda path: [".", "..", *sorted(file.name for file in path.iterdir())])


@builtin("exists_file", 1)
def _exists_file(engine: Context, file: Value) -> Answer:
    return os.path.isfile(checks.file_name(file))


@builtin("exists_directory", 1)
def _exists_directory(engine: Context, file: Value) -> Answer:
    return os.path.isdir(checks.file_name(file))


@builtin("access_file", 2)
def _access_file(engine: Context, file: Value, mode: Value) -> Answer:
    return _is_accessible(_path(file), mode)


@builtin("rename_file", 2)
def _rename_file(engine: Context, old: Value, new: Value) -> None:
    with file_errors("rename", "file", old):
        _path(old).replace(checks.file_name(new))


@builtin("file_name_extension", 3)
def _file_name_extension(engine: Context, base: Value, extension: Value, whole: Value) -> Answer:
    if is_var(whole):
        stem, suffix = checks.text(base), checks.text(extension).removeprefix(".")
        return None, None, f"{stem.removesuffix('.' + suffix)}.{suffix}" if suffix else stem
    name = checks.text(whole)
    suffix = _path(name).suffix
    return name.removesuffix(suffix), suffix[1:], None


@builtin("directory_file_path", 3)
def _directory_file_path(engine: Context, directory: Value, file: Value, whole: Value) -> Answer:
    if is_var(whole):
        return None, None, _path(directory, file).as_posix()
    path = _path(whole)
    return path.parent.as_posix(), path.name, None


@builtin("working_directory", 2)
def _working_directory(engine: Context, old: Value, new: Value) -> Answer:
    earlier = _absolute(".").removesuffix("/") + "/"
    if new is not old:
        with file_errors("access", "directory", new):
            os.chdir(checks.file_name(new))
    return earlier, None


@builtin("tmp_file", 2)
def _tmp_file(engine: Context, base: Value, name: Value) -> Answer:
    import secrets
    import tempfile

    unique = f"ariane_{checks.text(base)}_{secrets.token_hex(8)}"
    return None, _path(tempfile.gettempdir(), unique).as_posix()
