"""The drawings of a record's states, each kept as its difference from the one before."""

import reprlib
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from ariane.base import Outcome
from ariane.view.figures import Drawn
from ariane.view.pieces import Piece, Squares, differences, pieces_of
from ariane.view.record import Node, Record

BUDGET = 10_000_000
"""The pieces drawn before states are left out: enough for 100,000 Sudoku grids."""

_SHORTENER = reprlib.Repr()
_SHORTENER.maxtuple = _SHORTENER.maxlist = _SHORTENER.maxdict = 100
_SHORTENER.maxset = _SHORTENER.maxfrozenset = 100
_SHORTENER.maxother = _SHORTENER.maxstring = _LONGEST_TEXT = 1000
_TEXT_WIDTH = 38
_CONTAINERS = (tuple, list, dict, set, frozenset)


@dataclass
class Album:
    """For each node, `changes` has None or [length, place, piece, place, piece, ...]."""

    pieces: list[Piece] = field(default_factory=list)
    changes: list[list[int] | None] = field(default_factory=list)
    complete: bool = True

    def __iter__(self) -> Iterator[list[Piece] | None]:
        current: dict[int, Piece] = {}
        for change in self.changes:
            if change is None:
                yield None
                continue
            for place, piece in zip(change[1::2], change[2::2], strict=True):
                current[place] = self.pieces[piece]
            yield [current[place] for place in range(change[0])]


def album_of(record: Record) -> Album:
    """Draw the states. Past the budget, only roots and solutions are drawn, for a while longer."""
    if record.album:
        return record.album
    album = Album()
    numbers: dict[Piece, int] = {}
    last: list[Piece] = []
    squares = Squares()
    spent = 0
    for node in record.nodes:
        notable = node.parent is None or node.outcome is Outcome.SOLUTION
        if node._reported is None or spent > BUDGET * (1.5 if notable else 1):
            album.complete &= node._reported is None
            album.changes.append(None)
            continue
        figure = _figure(node)
        if figure is None or (isinstance(figure, str) and figure == node.label):
            album.changes.append(None)
            continue
        pieces = pieces_of(figure, squares)
        spent += len(pieces)
        last += [()] * (len(pieces) - len(last))
        change = [len(pieces)]
        for place in differences(pieces, last):
            if (piece := pieces[place]) != last[place]:
                change += (place, numbers.setdefault(piece, len(numbers)))
        album.changes.append(change)
        last = pieces
    album.pieces = list(numbers)
    return album


def _figure(node: Node) -> object:
    state = node.state
    if node.search.draw:
        return node.search.draw(state)
    if isinstance(state, Drawn) or hasattr(state, "_repr_svg_"):
        return state
    text = _SHORTENER.repr(state) if type(state) in _CONTAINERS else str(state)
    if len(text) > _LONGEST_TEXT:
        text = f"{text[:_LONGEST_TEXT]}…"
    return text if "\n" in text or len(text) <= _TEXT_WIDTH else textwrap.fill(text, _TEXT_WIDTH)
