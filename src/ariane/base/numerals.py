"""Numbers as people type them and as spreadsheets and NumPy save them."""

import math
import re
from collections.abc import Iterable
from functools import cached_property

from ariane.base.text import TextFile

# Any sum of whole numbers this long can still be added to a float.
LONGEST_NUMBER = 200

_FULL_WIDTH = {0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)}
_TO_ASCII = _FULL_WIDTH | dict.fromkeys(map(ord, "−–"), ord("-"))
_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_PLAIN = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d{1,3})?", re.IGNORECASE | re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ ,.'’])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", re.ASCII)
_WHOLE = re.compile(r"(-?\d{1,18})(?:\.0{0,20}|,00?)?", re.ASCII)
_SCIENTIFIC = re.compile(r"-?\d(\.\d{1,20})?[eE]\+(0\d|1[0-4])", re.ASCII)  # exact in a float
_MISSING = re.compile(r"nan|n/?a|null|none|<na>", re.IGNORECASE)
_ERROR = re.compile(  # in English, French and German; the numbered ones are LibreOffice's
    r"#(n/a|div/0|value|ref|name|num|null|spill)[!?]?|#nv|#(valeur|nom|nombre|nul|wert|bezug|zahl)[!?]"
    r"|(err|fehler) ?:[57]\d\d",
    re.IGNORECASE,
)


def in_ascii(cell: str) -> str:
    """With plain digits and a plain minus sign."""
    return cell if cell.isascii() else cell.translate(_TO_ASCII)


def is_error(cell: str) -> bool:
    """Whether this is what a spreadsheet shows for a formula that fails, such as #DIV/0!."""
    return bool(_ERROR.fullmatch(cell))


def is_missing(cell: str) -> bool:
    """Whether a program wrote this in place of a missing value: NaN, #DIV/0! and their kind."""
    return bool(_MISSING.fullmatch(cell)) or is_error(cell)


def is_number(cell: str) -> bool:
    cell = in_ascii(cell)
    return len(cell) <= LONGEST_NUMBER and bool(
        _PLAIN.fullmatch(cell) or _GROUPED.fullmatch(cell) or _INFINITY.fullmatch(cell)
    )


def integer_in(cell: str) -> int | None:
    """The whole number that a cell holds, if it does.

    >>> [integer_in(cell) for cell in ("12", "12.0", "1.200000e+01", "12.5")]
    [12, 12, 12, None]
    """
    if len(cell) < 3 and cell.isascii() and cell.isdigit():  # most cells of a grid
        return int(cell)
    cell = in_ascii(cell)
    if whole := _WHOLE.fullmatch(cell):
        return int(whole[1])
    return int(float(cell)) if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer() else None


class Numbers:
    """Reads the numbers of one file. Its other `cells` tell whether 1,234 is over a thousand.

    Where they do not, it is refused. So is 1.234 in a table with semicolons or whole numbers.
    """

    def __init__(self, file: TextFile, cells: Iterable[str] = (), separator: str = "") -> None:
        self._file = file
        self._cells = cells
        self._separator = separator

    def read(self, cell: str, line: int, what: str = "weight") -> int | float:
        if cell.isascii() and cell.isdigit() and len(cell) <= LONGEST_NUMBER:
            return int(cell)
        if len(cell) > LONGEST_NUMBER:
            cause = f"the {what} {cell[:40]}... has more than {LONGEST_NUMBER} characters"
            raise self._file.error(cause, line)
        if not is_number(cell):
            raise self._file.error(f"the {what} {cell[:40]!r} is not a number", line)
        text = in_ascii(cell)
        if _INFINITY.fullmatch(text):
            return -math.inf if text.startswith("-") else math.inf
        mark = _decimal_mark(text)
        if mark is None:
            mark = self._settled_mark(text, line, what)
        for grouping in " '’." if mark == "," else " '’,":
            text = text.replace(grouping, "")
        if text.lstrip("+-").isdigit():
            return int(text)
        if math.isinf(number := float(text.replace(",", "."))):
            raise self._file.error(f"the {what} {cell[:40]} is too large", line)
        return number

    def _settled_mark(self, text: str, line: int, what: str) -> str:
        marks, has_whole_numbers = self._evidence
        if len(marks) == 1:
            return next(iter(marks))
        if "," in text or self._separator == ";" or (self._separator and has_whole_numbers):
            advice = f"write {re.sub('[,.]', '', text)} or {text.replace(',', '.')}0"
            raise self._file.error(f"the {what} {text} is ambiguous; {advice}", line)
        return "."

    @cached_property
    def _evidence(self) -> tuple[set[str], bool]:
        """The decimal marks that the cells show, and whether some are whole numbers but 0."""
        cells = set(self._cells)
        marks = (_decimal_mark(in_ascii(cell)) for cell in cells if is_number(cell))
        return {mark for mark in marks if mark}, any(map(str.isdigit, cells - {"0"}))


def _decimal_mark(number: str) -> str | None:
    """The decimal mark that this number shows or implies: "" for none, None if it may be either."""
    grouped = _GROUPED.fullmatch(number)
    if not grouped:
        return "," if "," in number else "." if "." in number else ""
    if grouped[3]:
        return grouped[3][0]
    if grouped[1] not in ",.":
        return ""
    return {",": ".", ".": ","}[grouped[1]] if grouped[2] else None
