"""The drawings of a record's states, each kept as its difference from the one before."""

import reprlib
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ariane.base import Outcome
from ariane.view.elements import Element
from ariane.view.figures import Board, Drawn, Squares, differences, elements_of, shared_cell
from ariane.view.record import Drawings, Node, Record

BUDGET = 10_000_000
"""The elements drawn before states are left out: enough for 100,000 Sudoku grids."""

_SHORTENER = reprlib.Repr()
_SHORTENER.maxtuple = _SHORTENER.maxlist = _SHORTENER.maxdict = 100
_SHORTENER.maxset = _SHORTENER.maxfrozenset = 100
_SHORTENER.maxother = _SHORTENER.maxstring = _LONGEST_TEXT = 1000
_TEXT_WIDTH = 38
_CONTAINERS = (tuple, list, dict, set, frozenset)


def drawings_of(record: Record) -> Drawings:
    """Draw the states. Past the budget, only roots and solutions are drawn, for a while longer."""
    if record.drawings:
        return record.drawings
    complete = True

    def each() -> Iterator[list[Element] | None]:
        nonlocal complete
        squares, spent = Squares(), 0
        for node in record.nodes:
            notable = node.parent is None or node.outcome is Outcome.SOLUTION
            if node._reported is None or spent > BUDGET * (1.5 if notable else 1):
                complete &= node._reported is None
                yield None
            elif (figure := _figure(node)) is None or (
                isinstance(figure, str) and figure == node.label
            ):
                yield None
            else:
                yield (elements := elements_of(figure, squares))
                spent += len(elements)

    drawings = kept_as_changes(each())
    drawings.complete = complete
    return drawings


def kept_as_changes(figures: Iterable[list[Element] | None]) -> Drawings:
    changes: list[list[int] | None] = []
    numbers: dict[Element, int] = {}
    last: list[Element] = []
    for elements in figures:
        if elements is None:
            changes.append(None)
            continue
        last = last + [()] * (len(elements) - len(last))
        change = [len(elements)]
        for place in differences(elements, last):
            if (element := elements[place]) != last[place]:
                change += (place, numbers.setdefault(element, len(numbers)))
        changes.append(change)
        last = elements
    return Drawings(list(numbers), changes)


def _with_clashes(board: Board) -> Board:
    rows = list(map(list, board.rows))
    for row, column in board.clashes(board) if board.clashes else ():
        cell = rows[row][column]
        rows[row][column] = shared_cell(cell.text, "clash", tuple(cell.notes))
    return replace(board, rows=rows)


def _figure(node: Node) -> object:
    state = node.state
    if node.search.draw:
        figure = node.search.draw(state)
        is_failed_board = node.outcome is Outcome.FAILURE and isinstance(figure, Board)
        return _with_clashes(figure) if is_failed_board else figure
    if isinstance(state, Drawn) or hasattr(state, "_repr_svg_"):
        return state
    text = _SHORTENER.repr(state) if type(state) in _CONTAINERS else str(state)
    if len(text) > _LONGEST_TEXT:
        text = f"{text[:_LONGEST_TEXT]}…"
    return text if "\n" in text or len(text) <= _TEXT_WIDTH else textwrap.fill(text, _TEXT_WIDTH)
