"""Tables of steps as data, and what the makers of each kind share."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ariane.base import one_of
from ariane.base.files import writing
from ariane.view.drawings import drawings_of
from ariane.view.elements import Element
from ariane.view.language import language, tr, tr_count
from ariane.view.record import Node, Record, Search
from ariane.view.scene.saving import form_named
from ariane.view.steps.writers import WRITERS, Table, html
from ariane.view.style import printable
from ariane.view.wording import fact_text, partial_notice, titles

__all__ = ["Sheet", "Steps", "Table", "fact", "form_of"]

MOST_CHARACTERS = 2_000_000
"""In one table. Lists that are written out at every step grow as the square of the search."""

_SUFFIXES = {".txt": "text", ".md": "md", ".csv": "csv", ".tex": "tex", "-": "text"}


def form_of(path: str | os.PathLike[str]) -> str:
    return form_named(path, _SUFFIXES)


@dataclass(frozen=True, repr=False)
class Steps:
    """One table for each search, with its `title`, `columns` and `rows` of text."""

    tables: Sequence[Table]
    lang: str = "en"

    @property
    def columns(self) -> tuple[str, ...]:
        """The headings of the first table."""
        return self.tables[0].columns if self.tables else ()

    @property
    def rows(self) -> list[tuple[str, ...]]:
        """The rows of the first table."""
        return self.tables[0].rows if self.tables else []

    def render(self, form: str) -> str:
        """The tables as "text", "md", "csv" or "tex"."""
        write = WRITERS[one_of(form, "form", WRITERS)]
        with language(self.lang):
            return write(self.tables)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the form that the suffix names: .txt, .md, .csv or .tex; "-" prints it."""
        text = self.render(form := form_of(path))
        with writing(path) as write:
            # Without the mark, a spreadsheet would misread every accent and Greek letter.
            write(text.encode("utf-8-sig" if form == "csv" and not text.isascii() else "utf-8"))

    def __repr__(self) -> str:
        return self.render("text").removesuffix("\n")

    def _repr_html_(self) -> str:
        return html(self.tables)


class Sheet:
    """A record, as the makers of tables need it."""

    def __init__(self, record: Record, blank: bool) -> None:
        self.record, self.blank = record, blank
        self.children = record.children()
        self._titles = titles(record)

    def answers(self, *cells: str) -> tuple[str, ...]:
        """Cells that the student must fill."""
        return ("",) * len(cells) if self.blank else cells

    def name(self, node: Node) -> str:
        """A node's state on one line. In a puzzle, the label is the move and not the state."""
        return fact(node, "title") or self._drawn[node.number] or printable(node.label)

    @cached_property
    def _drawn(self) -> list[str]:
        return [_in_one_line(drawing or []) for drawing in drawings_of(self.record)]

    def table(
        self,
        search: Search,
        columns: Sequence[str],
        rows: Iterable[Sequence[str]],
        lengthy: Sequence[int] = (),
    ) -> Table:
        kept: list[tuple[str, ...]] = []
        note, size = partial_notice(self.record, search), 0
        for row in rows:
            size += sum(map(len, row)) + len(row)
            if size > MOST_CHARACTERS:
                count = tr_count(len(kept), "{} row", "{} rows")
                note = tr("partial: the table stops after {}, and the search went on", count)
                break
            kept.append(tuple(row))
        return Table(self._titles[search], tuple(columns), kept, note, self.blank, lengthy)


def fact(node: Node, name: str) -> str:
    value = node.facts.get(name)
    return "" if value is None else fact_text(name, value)


def _in_one_line(drawing: list[Element]) -> str:
    """A drawing's caption or text, or else the rows of its board."""
    lines = [" ".join(element[2].split()) for element in drawing if element[0] == "text"]
    if lines:
        return printable(" ".join(lines))
    rows: dict[int, list[str]] = {}
    for element in drawing:
        if element[0] == "cell":
            rows.setdefault(element[1], []).append(element[3] or "_")
    gap = " " * any(len(text) > 1 for row in rows.values() for text in row)
    return printable("/".join(gap.join(row) for row in rows.values()))
