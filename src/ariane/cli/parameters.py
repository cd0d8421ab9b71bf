"""Kinds of values and of options that several commands take."""

from __future__ import annotations

import math
import os
import re
import sys
from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING, Any

import click

from ariane.base import InputError, whole_number

if TYPE_CHECKING:
    from click import Context, Parameter
    from click.shell_completion import CompletionItem

Callback = Callable[..., Any]

MOST_NUMBERS = 100_000
_RANGE = r"([-+]?[0-9]{1,18})(?:\.\.([-+]?[0-9]{1,18}))?"


def together(*options: Callable[[Callback], Callback]) -> Callable[[Callback], Callback]:
    """Several options as one decorator, listed in this order."""
    return lambda callback: reduce(lambda inner, add: add(inner), reversed(options), callback)


def setting(name: str, default: Any, help: str, **more: Any) -> Callable[[Callback], Callback]:
    """An option whose help shows its default. Without a `type`, it takes a whole number."""
    return click.option(
        name, **{"type": Whole(), **more}, default=default, show_default=True, help=help
    )


def decoded(text: str) -> str:
    """Bytes that the locale could not decode are read as in a file: as UTF-8."""
    if text.isascii() or not re.search("[\udc80-\udcff]", text):
        return text
    return os.fsencode(text).decode(errors="surrogateescape")


def _name_of(param: Parameter | None) -> str:
    assert param
    return param.opts[0] if isinstance(param, click.Option) else param.human_readable_name


def _refusal(param: Parameter | None, cause: str) -> click.UsageError:
    return click.UsageError(f"{_name_of(param)}{cause}")


class Whole(click.ParamType[int]):
    """A whole number. Without bounds, it is the library that checks its size."""

    name = "n"

    def __init__(self, least: int | None = None, most: int | None = None) -> None:
        self._bounds = least, most

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> int:
        try:
            return whole_number(int(value), _name_of(param), *self._bounds)
        except InputError as error:
            raise click.UsageError(error.cause) from None
        except ValueError:
            too_long = value.lstrip("+-").isdecimal()
            cause = "is far too large" if too_long else f"must be a whole number, not {value!r}"
            raise _refusal(param, f" {cause}") from None


class Amount(click.ParamType[float]):
    """A number from 0 up, such as seconds. `inf` is one."""

    name = "number"

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> float:
        try:
            amount = float(value)
        except ValueError:
            amount = math.nan
        if not amount >= 0:
            raise _refusal(param, f" must be a number, 0 or more, not {value!r}")
        return amount


class Numbers(click.ParamType[list[int]]):
    """Whole numbers and ranges, separated by commas or spaces: `1,2,5..9`."""

    name = "numbers"

    def __init__(self, most: int = MOST_NUMBERS, *, may_be_empty: bool = False) -> None:
        self._most = most
        self._may_be_empty = may_be_empty

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> list[int]:
        numbers: list[int] = []
        text = decoded(value).replace("−", "-").strip().strip("[]()").strip(" ,;")
        if self._may_be_empty and not text:
            return numbers
        for item in re.split(r"\s*[,;]\s*|\s+", text):
            if not (match := re.fullmatch(_RANGE, item)):
                cause = "is neither a whole number of up to 18 digits nor a range like 1..9"
                raise _refusal(param, f": {item!r} {cause}")
            first, last = int(match[1]), int(match[2] or match[1])
            if last < first:
                raise _refusal(param, f": the range {item} is empty; write {last}..{first}")
            if len(numbers) + last - first >= self._most:
                raise _refusal(param, f": that is more than {self._most:,} numbers")
            numbers += range(first, last + 1)
        return numbers


class Size(click.ParamType[tuple[int, int]]):
    """Rows and columns, as `3x4`, or as `3` for a square. The library checks their number."""

    name = "size"

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> tuple[int, int]:
        side = r"\s*(-?[0-9]{1,99})\s*"
        if not (match := re.fullmatch(f"{side}(?:[xX×*,]{side})?", decoded(value))):
            raise _refusal(param, f": {value!r} is not a size such as 4 or 3x4")
        return int(match[1]), int(match[2] or match[1])


class File(click.ParamType[str]):
    """The name of a file, or `-`. The code that reads the file reports what is wrong with it."""

    name = "file"

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> str:
        if value == "-" and sys.__stdin__ is None:
            raise InputError("cannot read it: it is closed", "standard input")
        return str(value)

    def shell_complete(
        self, ctx: Context, param: Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return click.Path().shell_complete(ctx, param, incomplete)


class Typed(str):
    """A problem that is written out on the command line."""


class FileOrText(File):
    """A file's name; or `Typed` text, if it `looks_typed` and names no file."""

    def __init__(self, looks_typed: Callable[[str], object]) -> None:
        self._looks_typed = looks_typed

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> str:
        name = super().convert(value, param, ctx)
        if name == "-" or (os.path.lexists(name) and name.strip("./")):  # dots are empty cells
            return name
        text = decoded(name)
        return Typed(text) if self._looks_typed(text) else text


class OutputFile(File):
    """A file to write, which `Command` tries before any work. Unless `replaced`, it is added to."""

    def __init__(self, *, replaced: bool = True) -> None:
        self.replaced = replaced

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> str:
        if value == "-" and not self.replaced:
            raise _refusal(param, " needs a file that can be read again, not -")
        return str(value)
