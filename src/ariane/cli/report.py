"""Printing answers, for a person or as JSON Lines."""

import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ariane.base.errors import printable
from ariane.base.result import figure_text


def print_json(**fields: Any) -> None:
    print(json_line(**fields))


def json_line(**fields: Any) -> str:
    import json

    try:
        return json.dumps(fields, allow_nan=False, default=str)  # a decimal stays exact as text
    except ValueError:
        with _any_number_of_digits():
            return json.dumps(_finite(fields), default=str)


def _finite(value: Any) -> Any:
    """JSON has no infinity, so it is written as the strings "inf" and "-inf"."""
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if isinstance(value, Mapping):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return value


def note(text: str) -> None:
    """Print a line on standard error, after all that is waiting for standard output."""
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)


def remark(text: str) -> None:
    note(f"ariane: {text}")


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def number(value: object) -> str:
    with _any_number_of_digits():
        return f"{value:.3f}" if isinstance(value, float) else figure_text(value)


@contextmanager
def _any_number_of_digits() -> Iterator[None]:
    """Python refuses to write an integer of thousands of digits, and a count may be one."""
    most = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(most)


def number_grid(rows: Sequence[Sequence[int]]) -> str:
    """What a `Board` of numbers prints, without the seconds that a million cells take to make."""
    line = " ".join([f"%{len(str(max(map(max, rows))))}d"] * len(rows[0]))
    return "\n".join(line % tuple(row) for row in rows)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Aligned columns: the first to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *others in rows:
        cells = (cell.rjust(width) for cell, width in zip(others, widths[1:], strict=True))
        lines.append("  ".join([first.ljust(widths[0]), *cells]).rstrip())
    return "\n".join(lines)
