"""What one line of a Sudoku file holds, taken alone: cells, dashes or prose."""

import csv
import re
from math import isqrt
from typing import NamedTuple

from ariane.base import InputError
from ariane.base.cells import Row
from ariane.base.grids import COMMENT, is_title
from ariane.base.numerals import in_ascii, integer_in
from ariane.puzzles.sudoku.geometry import LARGEST_SIZE, Box
from ariane.puzzles.sudoku.grid import SYMBOLS

_VALUES = {
    **{symbol: value for value, upper in enumerate(SYMBOLS) for symbol in (upper, upper.lower())},
    **dict.fromkeys([*".0_*?-—·•", ""], 0),
}
_TOKEN = re.compile(r"""[^\s,;:/|!│┃║()\[\]{}"'“”‘’]+""")
_DASHES = re.compile(r"[|!│┃║\s]*+-[-|!│┃║\s]*+")
_RULE = re.compile(r"(?=.*[-=─━┄-═╒-╿])[-=+|!*.:'\s─-╿]++")  # upright strokes alone make no rule
_MARKDOWN_ROW = re.compile(r"\s*+\|(?:(?: *+[^\s|]{1,4}+ *+| ++)\|++){4,}\s*")
# "#1 GRID" and "#a,GRID" are rows of a table, but "#GRID" and "#old GRID" are comments.
_ID = re.compile(r"""#(?=\w{0,8}\d["\s|]|[^\s#,;]{1,15}+[,;\t])""")
_MANGLED = re.compile(r"(?<![\w.])\d(?:[.,]\d{1,20})?[eE]\+[6-9]\d(?!\d)")
_DATE = re.compile(r"\s*(\d{4}(-\d\d){2}|(\d\d?/){2}\d{4})[\s,;]*")


class Line(NamedTuple):
    """The `cells` are a row, a header or a whole grid, as they are written.

    Dashes alone are a rule, or an empty row if the grid writes its empty cells as dashes.
    """

    number: int
    text: str
    cells: list[str]
    is_prose: bool = False
    is_dashes: bool = False
    has_other_puzzles: bool = False
    is_markdown: bool = False

    @property
    def row(self) -> Row:
        return Row(self.number, self.cells)

    @property
    def side(self) -> int | None:
        """The size of the grid that the line would be, taken alone."""
        side = isqrt(len(self.cells))
        is_square = side >= 4 and side * side == len(self.cells)
        return side if is_square and not (self.is_prose or self.is_dashes) else None

    @property
    def is_spaced(self) -> bool:
        """Whether anything stands between its cells."""
        return len(self.text.strip()) > len(self.cells)

    def box_between_bars(self, size: int) -> Box | None:
        """The box that the bars of a row show, if they cut it into equal runs."""
        runs = sum(1 for run in re.split("[|!│┃║]", self.text) if _TOKEN.search(run))
        return (runs, size // runs) if 1 < runs < size and size % runs == 0 else None

    def check_is_no_grid(self, box: Box) -> None:
        """Refuse prose that holds a grid's worth of cells: it is a row of a table."""
        size = box[0] * box[1]
        run = re.search(
            f"(?:[0{SYMBOLS[: size + 1]}*_?-][ ,/]?){{{size * size}}}", self.text[:20_000]
        )
        if run and re.search("[1-9]", run[0]):
            raise InputError("the line holds a grid among other fields; choose it by --columns")

    def check(self) -> None:
        """Refuse a line whose puzzle is lost, or is not the only one."""
        if self.has_other_puzzles:
            raise InputError("the line holds several puzzles; choose one by --columns")
        if len(self.cells) <= LARGEST_SIZE and (found := _MANGLED.search(self.text)):
            raise InputError(
                f"a spreadsheet has turned the grid into the number {found[0]}; "
                "format its column as text, and enter it again"
            )


def classify(number: int, text: str) -> Line | None:
    """None for a line that cannot matter: an empty one, a comment, or a rule with corners."""
    if (found := _ID.search(text)) and _holds_grid(text[found.end() :]):
        text = _ID.sub(" ", text)
    text = COMMENT.sub("", in_ascii(text))
    is_markdown = bool(_MARKDOWN_ROW.fullmatch(text))
    if _DASHES.fullmatch(text):
        dashes = fields_of(text, "\t") if "-\t-" in text else ["-"] * text.count("-")
        return Line(number, text, dashes, is_dashes=True, is_markdown=is_markdown)
    if is_markdown and re.search(r"\| +\|", text):
        text = re.sub(r"\|+", "\t", text.strip().strip("|"))  # so that its empty cells count
    # Between tabs a comma is a decimal mark, unless the tabs only follow commas to align them.
    marks = [mark for mark in (";,\t" if ",\t" in text else ";\t,") if text.count(mark) >= 3]
    tokens = _TOKEN.findall(text)
    if not (tokens or marks) or _RULE.fullmatch(text):
        return None
    if grids := _grids_among(tokens):
        return Line(number, text, list(grids[0]), has_other_puzzles=len(grids) > 1)
    cells = fields_of(text, marks[0]) if marks and not re.search(r"[\[({|]", text) else tokens
    if len(cells) > LARGEST_SIZE + 1 and not cells[-1] and isqrt(len(cells)) ** 2 != len(cells):
        cells.pop()  # a whole grid, and a last separator
    if _are_run_together(cells):
        cells = list("".join(tokens))
    is_prose = (bool(marks) and is_title(text)) or _is_prose(text, tokens, cells)
    return Line(number, text, cells, is_prose, is_markdown=is_markdown)


def _holds_grid(text: str) -> bool:
    """Whether a field is a whole grid, be it run together or with `/` between its rows."""
    fields = _TOKEN.findall(text.replace("/", ""))
    return any(not _is_prose(grid, [grid], list(grid)) for grid in _grids_among(fields))


def fields_of(text: str, separator: str) -> list[str]:
    """The fields of one line of a table; a `separator` of "" stands for spaces or colons."""
    if not separator:
        return _TOKEN.findall(text)
    try:
        [fields] = csv.reader([text], delimiter=separator, skipinitialspace=True)
    except csv.Error:  # a field too long for any grid
        return [text]
    return [field.strip().strip("'“”‘’") for field in fields]


def _grids_among(tokens: list[str]) -> list[str]:
    """The one-line puzzles among a name, a rating or a solution, which has no empty cell."""
    long = [token for token in tokens if len(token) > LARGEST_SIZE]
    small = (token for token in tokens if len(token) in (16, 36, 64) and len(tokens) < 10)
    grids = [token for token in long or small if not _is_prose(token, [token], list(token))]
    puzzles = [grid for grid in dict.fromkeys(grids) if re.search(r"[-.0_*?]", grid)]
    return puzzles or (grids or long)[:1]


def _are_run_together(words: list[str]) -> bool:
    """Whether each character is a cell, as in "530 070 000" or "12|00". One may be mistyped."""
    if 1 < len(words) <= 4 and all(len(word) == 2 for word in words):
        return True
    return sum(map(_is_one_cell, words)) <= 0.7 * len(words)


def _is_one_cell(word: str) -> bool:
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
    strangers = [value_of(cell, size) for cell in cells].count(None)
    return strangers * 3 > len(cells) or (text.upper() != text != text.lower() and strangers > 1)


def value_of(cell: str, size: int) -> int | None:
    """0 for an empty cell, and None for what a grid of this size cannot hold."""
    if cell in ("x", "X") and size < _VALUES["X"]:
        return 0
    number = _VALUES[cell] if cell in _VALUES else integer_in(cell)
    return max(0, number) if number is not None and -1 <= number <= size else None


def all_fit(rows: list[Row], size: int) -> bool:
    return all(value_of(cell, size) is not None for row in rows for cell in row.cells)


def values_of(row: Row, size: int) -> bytes:
    """Raises `InputError`, with the line, for a cell that has no value."""
    values = bytearray()
    for cell in row.cells:
        if (value := value_of(cell, size)) is None:
            letters = f" (or A to {SYMBOLS[size]} from 10)" if 9 < size < len(SYMBOLS) else ""
            raise InputError(
                f"cell {len(values) + 1} of the line holds {cell[:20]!r}; a {size}x{size} "
                f"grid takes 1 to {size}{letters}, and 0 or . for an empty cell",
                line=row.line,
            )
        values.append(value)
    if size > 9 and "0" in row.cells and "." in row.cells:
        cause = "both 0 and . appear, so 0 may be a value; count values from 1, not from 0"
        raise InputError(cause, line=row.line)
    return bytes(values)
