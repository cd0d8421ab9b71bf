"""Kinds of values that several commands take."""

import re
from typing import Any

import click

MOST_NUMBERS = 100_000
_RANGE = re.compile(r"([-+]?[0-9]{1,18})(?:\.\.([-+]?[0-9]{1,18}))?")


class Numbers(click.ParamType[list[int]]):
    """Whole numbers and ranges, apart by commas or spaces: `1,2,5..9`."""

    name = "numbers"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> list[int]:
        numbers: list[int] = []
        text = value.replace("\N{MINUS SIGN}", "-").strip().strip("[]()")
        for item in re.split(r"\s*[,;]\s*|\s+", text.strip(" ,;")):
            if not (match := _RANGE.fullmatch(item)):
                self.fail(f"{item!r} is neither a whole number nor a range like 1..9", param, ctx)
            first, last = int(match[1]), int(match[2] or match[1])
            if last < first:
                self.fail(f"the range {item} is empty; write {last}..{first}", param, ctx)
            if len(numbers) + last - first >= MOST_NUMBERS:
                self.fail(f"that is more than {MOST_NUMBERS:,} numbers", param, ctx)
            numbers += range(first, last + 1)
        return numbers


class Size(click.ParamType[tuple[int, int]]):
    """Rows and columns, as `3x4`, or as `3` for a square."""

    name = "size"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        if not (match := re.fullmatch(r"\s*([0-9]{1,9})(?:\s*[xX×*,]\s*([0-9]{1,9}))?\s*", value)):
            self.fail(f"{value!r} is not a size such as 4 or 3x4", param, ctx)
        return int(match[1]), int(match[2] or match[1])
