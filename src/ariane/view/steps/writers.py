"""Tables as text, Markdown, CSV, LaTeX and HTML. In each, a cell stays plain text."""

import csv
import io
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ariane.view import latex
from ariane.view.language import tr
from ariane.view.scene.flat import Speller
from ariane.view.scene.saving import warn_of_missing
from ariane.view.style import columns, escaped

Row = tuple[str, ...]

_TERMINAL_WIDTH, _PAGE_WIDTH = 100, 80
_NARROWEST_WRAPPED = 18
_ROOM_FOR_A_NUMBER = 4
_LINES_OF_A_BLOCK = 32
_LINES_OF_A_BLANK_BLOCK = 16
_COLUMNS_OF_A_BLOCK = 32
_MARKDOWN = re.compile(
    r"[\\`*\[\]<>|&$~#!^@{}]|(?<!\w)_|_(?![^\W_])|(?<=_)_|(?<=\w):(?=/)|(?<=www)\."
)
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?")


class Table(NamedTuple):
    """`note` says that it is partial, if it is.

    A `blank` one leaves room to write in, most of it in the `lengthy` columns.
    """

    title: str
    columns: Row
    rows: list[Row]
    note: str = ""
    blank: bool = False
    lengthy: Sequence[int] = ()


def text(tables: Sequence[Table]) -> str:
    blocks = []
    for table in tables:
        widths = _widths(table, _TERMINAL_WIDTH)
        rows = [table.columns, tuple("-" * width for width in widths), *table.rows]
        lines = [
            "  ".join(
                cell + " " * (width - columns(cell))
                for cell, width in zip(line, widths, strict=True)
            ).rstrip()
            for row in rows
            for line in _wrapped(row, widths)
        ]
        blocks.append("\n".join(_framed(tables, table, lines)))
    return ("\n\n".join(blocks) or tr("No search was recorded.")) + "\n"


def markdown(tables: Sequence[Table]) -> str:
    def plain(cell: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", cell)

    blocks = []
    for table in tables:
        rows = [table.columns, ("---",) * len(table.columns), *table.rows]
        grid = "\n".join(f"| {' | '.join(map(plain, row))} |" for row in rows)
        title = f"**{plain(table.title)}**"
        blocks += _framed(tables, table._replace(title=title), [grid])
    return "\n\n".join(blocks) + "\n"


def comma_separated(tables: Sequence[Table]) -> str:
    content = io.StringIO()
    writer = csv.writer(content, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for number, table in enumerate(tables):
        titles = [(table.title,)] * (len(tables) > 1)
        rows = [*[()] * bool(number), *titles, table.columns, *table.rows]
        writer.writerows(map(_inert, row) for row in rows + [(table.note,)] * bool(table.note))
    return content.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    cell = "∞" if cell == "+∞" else cell
    is_formula = cell.lstrip().startswith(tuple("=+-@＝＋－＠")) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def tex(tables: Sequence[Table]) -> str:
    """A long table is cut into blocks, each with the headings, so that pages can break between."""
    spell = Speller(latex.has_glyph)
    parts = ["% Written by ariane. \\input this file; it needs \\usepackage{graphicx} or tikz.\n"]
    for table in tables:
        rows = [tuple(map(spell, row)) for row in (table.columns, *table.rows)]
        spelt = table._replace(columns=rows[0], rows=rows[1:])
        if len(tables) > 1:
            parts.append(f"\\noindent\\textbf{{{latex.latex(spell(table.title))}}}\\par\\nobreak\n")
        blocks = [latex.fitted(block) for band in _bands(spelt) for block in _tabulars(band)]
        parts.append("\\par\\medskip\n".join(blocks))
        if table.note:
            parts.append(f"\\par\\noindent\\emph{{{latex.latex(spell(table.note))}}}\n")
        if table is not tables[-1]:
            parts.append("\\par\\bigskip\n")
    warn_of_missing(spell, "tex")
    return "".join(parts)


def _bands(table: Table) -> Iterator[Table]:
    """A table with too many columns for a page, as several that repeat its first two."""
    for first in range(2, max(len(table.columns), 3), _COLUMNS_OF_A_BLOCK):
        part = slice(first, first + _COLUMNS_OF_A_BLOCK)
        head, *rows = (row[:2] + row[part] for row in (table.columns, *table.rows))
        yield table._replace(columns=head, rows=rows)


def _tabulars(table: Table) -> Iterator[str]:
    def typeset(line: Row, style: str = "") -> str:
        return " & ".join(f"{{{style}{latex.latex(cell)}}}" if cell else "" for cell in line)

    widths = _widths(table, _PAGE_WIDTH)
    head = []
    for line in _wrapped(table.columns, widths):  # the headings hold the columns open
        boxes = (
            rf"\makebox[{width * 0.48:.1f}em][l]{{\bfseries {latex.latex(heading)}}}"
            if 1.3 * len(heading) + 1 < width
            else typeset((heading,), r"\bfseries ")
            for heading, width in zip(line, widths, strict=True)
        )
        head.append(" & ".join(boxes))
    height = _LINES_OF_A_BLANK_BLOCK if table.blank else _LINES_OF_A_BLOCK
    blocks: list[list[str]] = [[]]
    for row in table.rows:
        lines = [rf"{typeset(line)} \\" for line in _wrapped(row, widths)]
        lines[-1] += r" \hline"
        if blocks[-1] and len(blocks[-1]) + len(lines) > height:
            blocks.append([])
        for typed in lines:  # only a row that is taller than a block is cut
            blocks += [[]] * (len(blocks[-1]) == height)
            blocks[-1].append(typed)
    stretch = (2.4 if len(table.lengthy) > 1 else 1.6) if table.blank else 1.15
    for body in blocks:
        yield "\n".join(
            [
                rf"\small\def\arraystretch{{{stretch}}}\setlength{{\tabcolsep}}{{4pt}}%",
                rf"\begin{{tabular}}{{|{'l|' * len(widths)}}} \hline",
                *(rf"{line} \\" for line in head),
                r"\hline",
                *body,
                r"\end{tabular}",
            ]
        )


def html(tables: Sequence[Table]) -> str:
    def row_of(row: Row, tag: str) -> str:
        cells = (f'<{tag} style="text-align:left">{escaped(cell)}</{tag}>' for cell in row)
        return f"<tr>{''.join(cells)}</tr>"

    return "".join(
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escaped(table.title)}</caption>'
        f"{row_of(table.columns, 'th')}{''.join(row_of(row, 'td') for row in table.rows)}</table>"
        f"{escaped(table.note)}"
        for table in tables
    )


WRITERS: dict[str, Callable[[Sequence[Table]], str]] = {
    "text": text,
    "md": markdown,
    "csv": comma_separated,
    "tex": tex,
}


def _framed(tables: Sequence[Table], table: Table, lines: list[str]) -> list[str]:
    return [table.title] * (len(tables) > 1) + lines + [f"({table.note})"] * bool(table.note)


def _widths(table: Table, room: int) -> list[int]:
    """In characters. The widest columns give way first; if blank, lists share what is left."""
    cells = list(zip(table.columns, *table.rows, strict=True))
    widths = [max(1, *map(columns, column)) for column in cells]
    room -= 2 * len(widths)
    widest = min(max(widths), room)
    while widest > _NARROWEST_WRAPPED and sum(min(width, widest) for width in widths) > room:
        widest -= 1
    widths = [min(width, max(widest, _NARROWEST_WRAPPED)) for width in widths]
    if table.blank:
        widths = [max(width, _ROOM_FOR_A_NUMBER) for width in widths]
        spare = max(room - sum(widths), 0) // max(len(table.lengthy), 1)
        widths = [width + spare * (at in table.lengthy) for at, width in enumerate(widths)]
    return widths


def _wrapped(row: Row, widths: list[int]) -> Iterator[Row]:
    cells = zip(row, widths, strict=True)
    return zip_longest(*(_lines(cell, width) for cell, width in cells), fillvalue="")


def _lines(cell: str, width: int) -> list[str]:
    """A list breaks between its items, where it can."""
    if columns(cell) <= width:
        return [cell]
    lines = [""]
    for item in re.split(r"(?<=[,;]) ", cell):
        if lines[-1] and columns(f"{lines[-1]} {item}") <= width:
            lines[-1] += f" {item}"
        else:
            lines += textwrap.wrap(item, width, break_on_hyphens=False)
    return lines[1:] or [""]
