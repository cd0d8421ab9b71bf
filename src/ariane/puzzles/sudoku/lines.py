"""What one line of a Sudoku file says: a whole grid, a row, a rule between rows, or prose."""

import csv
import re
from enum import Enum, auto
from math import isqrt
from typing import NamedTuple

from ariane.base import InputError
from ariane.base.grids import COMMENT, is_title
from ariane.base.numerals import in_ascii, integer_in
from ariane.puzzles.sudoku.geometry import LARGEST_SIZE
from ariane.puzzles.sudoku.grid import SYMBOLS

_VALUES = {
    **{symbol: value for value, upper in enumerate(SYMBOLS) for symbol in (upper, upper.lower())},
    **dict.fromkeys([*".0_*?-—·•", ""], 0),
}
_BARS = re.compile(r"[|!│┃║]+")
_RULE = re.compile(
    r"[-|!\s]*-[-|!\s]*|(?=.*(?:[=+─-╿:]|---.*[*']|^\s*\.---.*-\.\s*$))[-=+|!*.:'\s─-╿]+"
)
_TOKEN = re.compile(r"""[^\s,;:/|!│┃║()\[\]{}"'“”‘’]+""")
_MANGLED = re.compile(r"(?<![\w.])\d(?:[.,]\d{1,20})?[eE]\+[6-9]\d(?!\d)")
_BARRED_CELLS = re.compile(r"\s*+\|(?:(?: *+[^\s|]{1,4}+ *+| ++)\|++){4,}\s*")
_DATE = re.compile(r"\s*(\d{4}(-\d\d){2}|(\d\d?/){2}\d{4})[\s,;]*")


class Kind(Enum):
    NOTHING = auto()
    RULE = auto()
    PROSE = auto()
    DATA = auto()


class Line(NamedTuple):
    """`cells` are as they are written; a rule has some too. It may hold several `puzzles`."""

    number: int
    text: str
    kind: Kind
    cells: list[str]
    puzzles: int = 1

    @property
    def side(self) -> int | None:
        """The size of the grid that the line would be, taken alone."""
        side = isqrt(len(self.cells))
        return side if side >= 4 and side * side == len(self.cells) else None

    @property
    def box_width(self) -> int | None:
        """The width of the equal runs into which bars cut the line."""
        runs = [run for run in _BARS.split(self.text) if _TOKEN.search(run)]
        if len(runs) < 2 or len(self.cells) % len(runs) or len(runs) == len(self.cells):
            return None
        return len(self.cells) // len(runs)

    def check(self) -> None:
        """Refuse a line whose puzzle is lost, or is not the only one."""
        if self.puzzles > 1:
            raise InputError("the line holds several puzzles; choose one by --columns")
        if len(self.cells) <= LARGEST_SIZE and (found := _MANGLED.search(self.text)):
            raise InputError(
                f"a spreadsheet has turned the grid into the number {found[0]}; "
                "format its column as text, and enter it again"
            )

    def values(self, size: int) -> bytes:
        """The cells as values; an `InputError` that knows the line if one cannot be."""
        values = [_value(cell, size) for cell in self.cells]
        if None in values:
            place = values.index(None)
            letters = f" (or A to {SYMBOLS[size]} from 10)" if 9 < size < len(SYMBOLS) else ""
            raise InputError(
                f"cell {place + 1} of the line holds {self.cells[place][:20]!r}; a {size}x{size} "
                f"grid takes 1 to {size}{letters}, and 0 or . for an empty cell",
                line=self.number,
            )
        if size > 9 and "0" in self.cells and "." in self.cells:
            cause = "both 0 and . appear, so 0 may be a value; count values from 1, not from 0"
            raise InputError(cause, line=self.number)
        return bytes(value or 0 for value in values)

    def fits(self, size: int) -> bool:
        return all(_value(cell, size) is not None for cell in self.cells)


def _value(cell: str, size: int) -> int | None:
    if cell in ("x", "X") and size < _VALUES["X"]:
        return 0
    number = _VALUES[cell] if cell in _VALUES else integer_in(cell)
    return max(0, number) if number is not None and -1 <= number <= size else None


def fields_of(text: str, separator: str) -> list[str]:
    """The cells of one line of a table; a `separator` of "" stands for spaces or colons."""
    if not separator:
        return _TOKEN.findall(text)
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a cell too long for any grid
        return [text]
    return [field.strip().strip("'“”‘’") for field in fields]


def classify(number: int, text: str) -> Line:
    if "#" in text and re.search(r"[,;\t][.\w]{65}", text) and not re.match("# |##", text):
        text = text.replace("#", " ")  # "#1,GRID" is a row of a table
    text = COMMENT.sub("", in_ascii(text))
    if "|" in text and _BARRED_CELLS.fullmatch(text) and re.search(r"\| +\|", text):
        text = _BARS.sub("\t", text.strip().strip("|"))  # as in Markdown: a cell may be empty
    # Between tabs a comma is a decimal mark, unless the tabs only follow commas to align them.
    marks = [mark for mark in (";,\t" if ",\t" in text else ";\t,") if text.count(mark) >= 3]
    tokens = _TOKEN.findall(text)
    if not tokens and not marks:
        return Line(number, text, Kind.NOTHING, [])
    if re.search("[-=─-╿]", text) and _RULE.fullmatch(text[:400]):
        return Line(number, text, Kind.RULE, ["-"] * text.count("-"))
    if grids := _grids_among(tokens):
        return Line(number, text, Kind.DATA, list(grids[0]), len(grids))
    cells = fields_of(text, marks[0]) if marks and not re.search(r"[\[({|]", text) else tokens
    if len(cells) > LARGEST_SIZE + 1 and not cells[-1] and isqrt(len(cells)) ** 2 != len(cells):
        cells.pop()
    pairs = 1 < len(cells) <= 4 and all(len(cell) == 2 for cell in cells)  # as in "12|00"
    if pairs or sum(map(_is_one_cell, cells)) <= 0.7 * len(cells):  # one may be mistyped
        cells = list("".join(tokens))
    is_prose = (bool(marks) and is_title(text)) or _is_prose(text, tokens, cells)
    return Line(number, text, Kind.PROSE if is_prose else Kind.DATA, cells)


def _grids_among(fields: list[str]) -> list[str]:
    """The one-line puzzles among a name, a rating or a solution, which has no empty cell."""
    long = [field for field in fields if len(field) > LARGEST_SIZE]
    small = (field for field in fields if len(field) in (16, 36, 64) and len(fields) < 10)
    grids = [field for field in long or small if not _is_prose(field, [field], list(field))]
    return (
        list({grid: None for grid in grids if re.search(r"[-.0_*?]", grid)}) or (grids or long)[:1]
    )


def _is_one_cell(word: str) -> bool:
    """Runs of more than two digits are several cells."""
    short = len(word) <= 2 or not word.isdigit()
    return len(word) <= 1 or (short and integer_in(word) in range(-1, 100))


def _is_prose(text: str, tokens: list[str], cells: list[str]) -> bool:
    """Letters are values in a grid past 9x9, so only those that cannot be count as words."""
    if not re.search(r"[^\W\d_]", text):
        return bool(_DATE.fullmatch(text))
    size = len(cells) if len(cells) <= LARGEST_SIZE else isqrt(len(cells))
    uneven = len(cells) == sum(map(len, tokens)) and len(set(map(len, tokens))) > 1
    if uneven and len(cells) <= LARGEST_SIZE and re.search(r"[^\W\d_]{2}", text):
        return True
    strangers = sum(_value(cell, size) is None for cell in cells)
    return strangers * 3 > len(cells) or (text.upper() != text != text.lower() and strangers > 1)
