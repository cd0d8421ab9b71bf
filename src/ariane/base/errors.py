"""The errors that ariane raises on purpose."""

import math
import re

from ariane.base.stats import Stats

_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    """With control characters escaped, so that none steers a terminal. Tabs and line feeds stay."""
    if text.replace("\n", "").isprintable():  # far quicker than the pattern, in a long listing
        return text
    return re.sub(_CONTROLS, lambda m: ascii(m[0])[1:-1], text)


class ArianeError(Exception):
    """The root of ariane's errors."""


class _Located(Exception):
    cause: str
    file: str | None
    line: int | None
    column: int | None

    def __init__(
        self,
        cause: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause, file, line, column)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = [self.file] if self.file else []
        if self.line is not None:
            place.append(f"line {self.line}")
        if self.column is not None:
            place.append(f"column {self.column}")
        return printable(f"{', '.join(place)}: {self.cause}" if place else self.cause)


class InputError(_Located, ArianeError, ValueError):
    """Bad input: its `cause` and, where known, its `file`, `line` and `column` (from 1)."""


class MisuseError(InputError, TypeError):
    """Python that cannot mean what it seems to. The message shows the right spelling."""


class InputWarning(_Located, UserWarning):
    """Unusual input that has only one sensible meaning. Its attributes are `InputError`'s."""


class Stopped(ArianeError):
    """A limit ended the search before it had its answer.

    `reason` is "timeout", "node_limit", "cancel" or a limit of the method, such as "depth".
    `count` is the number of solutions found until then.
    """

    reason: str
    count: int
    stats: Stats

    def __init__(self, reason: str, count: int = 0, stats: Stats | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.count = count
        self.stats = Stats() if stats is None else stats

    def __str__(self) -> str:
        cause = {"timeout": "the time limit", "cancel": "a cancellation"}.get(
            self.reason, f"the {self.reason.removesuffix('_limit')} limit"
        )
        # Python refuses to print an integer of thousands of digits.
        shown = self.count if self.count < 10**100 else f"about 10^{math.log10(self.count):.0f}"
        found = f" after {shown} solution{'s' * (self.count != 1)}" if self.count else ""
        return f"stopped by {cause}{found}"


class Busy(ArianeError):
    """The engine is already in use, and serves only one caller at a time."""
