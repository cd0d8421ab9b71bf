"""What one line of a Sudoku file says: a whole grid, a row, a rule between rows, or prose."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from math import isqrt

from ariane.base import InputError
from ariane.base.cells import cells_of, is_rule, is_total
from ariane.base.grids import is_title
from ariane.base.numerals import in_ascii, integer_in
from ariane.puzzles.sudoku.geometry import LARGEST_SIZE
from ariane.puzzles.sudoku.grid import SYMBOLS

_BLANKS = ".0_*?-—·•"
_VALUES = {
    **{symbol: value for value, upper in enumerate(SYMBOLS) for symbol in (upper, upper.lower())},
    **dict.fromkeys(_BLANKS, 0),
}
_COMMENT = re.compile(r"(?<![,;\t])#(?![A-Z/0]+[!?]|N/A)|\t#\s|//|^\s*(?:%|```)")
_BARS = re.compile(r"[|!│┃║]+")
_RULE = re.compile(r"(?=.*(?:[-=─-╿].*){3})[-=+|!*.:'\s─-╿]+")
_RULE_CORNER = re.compile(r"[=+─-╿]|^\W*[*.:'](?=---).*-[*.:']\s*$")
_TOKEN = re.compile(r"""[^\s,;:/|!│┃║()\[\]{}"'“”‘’]+""")
_SCIENTIFIC = re.compile(r"(?<![\w.])\d(?:[.,]\d{1,20})?[eE]\+\d\d(?!\d)")
_BARRED_CELLS = re.compile(r"\s*+\|(?:(?: *+[^\s|]{1,4}+ *+| ++)\|++){4,}\s*")
_LONG_FIELD = re.compile(r"[0-9A-Za-z._*?-]{16,}")
_DATE = re.compile(r"\s*(\d{4}(-\d\d){2}|(\d\d?/){2}\d{4})[\s,;]*")
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]{2,}")


class Kind(Enum):
    NOTHING = auto()
    RULE = auto()
    PROSE = auto()
    DATA = auto()


@dataclass(frozen=True)
class Line:
    """`items` are the cells as they are written; a rule of dashes has some too."""

    number: int
    text: str
    kind: Kind
    items: list[str]

    @property
    def side(self) -> int | None:
        """The size of the grid that the line would be, taken alone."""
        return _side(len(self.items))

    @property
    def mangled(self) -> str | None:
        """What is left of a one-line grid that a spreadsheet took for a number."""
        found = _SCIENTIFIC.search(self.text)
        return found[0] if found and int(found[0][-2:]) > 60 else None

    @property
    def box_width(self) -> int | None:
        """The width of the equal runs into which bars cut the line."""
        runs = [run for run in _BARS.split(self.text) if _TOKEN.search(run)]
        if len(runs) < 2 or len(self.items) % len(runs) or len(runs) == len(self.items):
            return None
        return len(self.items) // len(runs)

    def values(self, size: int) -> bytes:
        """The items as values; an `InputError` that knows the line if one cannot be."""
        values = [_value(item, size) for item in self.items]
        for place, (item, value) in enumerate(zip(self.items, values, strict=True), 1):
            if value is None or value > size:
                letters = f" (or A to {SYMBOLS[size]} from 10)" if 9 < size < len(SYMBOLS) else ""
                raise InputError(
                    f"cell {place} of the line holds {item[:20]!r}; a {size}x{size} grid takes "
                    f"1 to {size}{letters}, and 0 or . for an empty cell",
                    line=self.number,
                )
        if size > 9 and "0" in self.items and "." in self.items:
            raise InputError(
                "both 0 and . appear, so 0 may be a value; count values from 1, not from 0",
                line=self.number,
            )
        return bytes(value or 0 for value in values)

    def fits(self, size: int) -> bool:
        return all(
            (value := _value(item, size)) is not None and value <= size for item in self.items
        )


def _side(cells: int) -> int | None:
    side = isqrt(cells)
    return side if side >= 4 and side * side == cells else None


def _value(item: str, size: int) -> int | None:
    if not item or (item in "xX" and size < _VALUES["X"]):
        return 0
    if item in _VALUES:
        return _VALUES[item]
    number = integer_in(item)
    return None if number is None or number < -1 else max(0, number)


def classify(number: int, text: str) -> Line:
    text = _COMMENT.split(in_ascii(text), 1)[0]
    if "+" in text:
        text = _SCIENTIFIC.sub(_plainly, text)
    if "|" in text and _BARRED_CELLS.fullmatch(text) and re.search(r"\| +\|", text):
        text = _BARS.sub("\t", text.strip().strip("|"))  # as in Markdown: a cell may be empty
    tokens = _TOKEN.findall(text)
    if not tokens and not _is_spreadsheet_row(text):
        return Line(number, text, Kind.NOTHING, [])
    if _is_rule(text):
        return Line(number, text, Kind.RULE, [mark for mark in text if mark == "-"])
    if tokens and is_total(tokens[0]):
        return Line(number, text, Kind.PROSE, tokens)
    if whole := _whole_grid_field(text):
        return Line(number, text, Kind.DATA, list(whole))
    items = _items(text, tokens)
    return Line(number, text, Kind.PROSE if _is_prose(text, items) else Kind.DATA, items)


def _plainly(scientific: re.Match[str]) -> str:
    """NumPy saves 5 as 5.000000000000000000e+00."""
    number = integer_in(scientific[0].replace(",", "."))
    return scientific[0] if number is None else str(number)


def _is_rule(text: str) -> bool:
    marks = set(text) - set(" \t|!│┃║")
    if marks <= set(".*'"):
        return False
    if marks == {"-"} or (marks == {"-", ":"} and is_rule(text)):
        return True
    return bool(_RULE.fullmatch(text[:400]) and _RULE_CORNER.search(text[:400]))


def _is_spreadsheet_row(text: str) -> bool:
    return text.count(",") >= 3 or text.count(";") >= 3 or text.count("\t") >= 3


def _whole_grid_field(text: str) -> str | None:
    """A grid among other fields: a name before it, a rating or its solution after."""
    for field in _LONG_FIELD.findall(text):
        if _side(len(field)) and not _is_prose(field, list(field)):
            return str(field)
        if len(field) > LARGEST_SIZE:  # a damaged puzzle must not give way to its solution
            return str(field) if len(field) > len(text) // 3 else None
    return None


def _items(text: str, tokens: list[str]) -> list[str]:
    """Numbers where the line separates its cells, and single symbols where it does not."""
    if _is_spreadsheet_row(text) and not any(bracket in text for bracket in "[({|"):
        # Between tabs a comma is a decimal mark, unless the tabs only follow commas to align them.
        marks = ";,\t" if ",\t" in text else ";\t,"
        for separator in (mark for mark in marks if text.count(mark) >= 3):
            fields = [field.strip("\"'“”‘’") for field in cells_of(text, separator)]
            if len(fields) > LARGEST_SIZE + 1 and not fields[-1] and not _side(len(fields)):
                fields.pop()
            if _mostly_cells(fields):
                return fields
    pairs = 1 < len(tokens) <= 4 and all(len(token) == 2 for token in tokens)  # as in "12|00"
    return tokens if _mostly_cells(tokens) and not pairs else list("".join(tokens))


def _mostly_cells(words: list[str]) -> bool:
    """One that is mistyped must not change how the others are read."""
    cells = sum(len(word) <= 1 or _is_short_number(word) for word in words)
    return cells > len(words) * 0.7


def _is_short_number(word: str) -> bool:
    """Longer runs of digits are several cells."""
    return (len(word) <= 2 or not word.isdigit()) and integer_in(word) in range(-1, 100)


def _is_prose(text: str, items: list[str]) -> bool:
    """Letters are values in a grid past 9x9, so only those that cannot be count as words."""
    if not _LETTER.search(text):
        return bool(_DATE.fullmatch(text))
    if _is_spreadsheet_row(text) and is_title(text):
        return True
    lengths = [len(token) for token in _TOKEN.findall(text)]
    size = len(items) if len(items) <= LARGEST_SIZE else isqrt(len(items))
    strangers = sum(
        (_value(item, size) or 0) > size or _value(item, size) is None for item in items
    )
    run_together = len(items) == sum(lengths) and len(set(lengths)) > 1
    if run_together and len(items) <= LARGEST_SIZE and _WORD.search(text):
        return True
    return strangers * 3 > len(items) or (text.upper() != text != text.lower() and strangers > 1)
