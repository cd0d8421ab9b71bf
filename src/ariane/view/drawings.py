"""The drawings of a record's states, each kept as its difference from the one before."""

import reprlib
import textwrap

from ariane.base import Outcome
from ariane.view.elements import Element
from ariane.view.figures import Drawn, Squares, differences, elements_of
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
    drawings = Drawings()
    numbers: dict[Element, int] = {}
    last: list[Element] = []
    squares = Squares()
    spent = 0
    for node in record.nodes:
        notable = node.parent is None or node.outcome is Outcome.SOLUTION
        if node._reported is None or spent > BUDGET * (1.5 if notable else 1):
            drawings.complete &= node._reported is None
            drawings.changes.append(None)
            continue
        figure = _figure(node)
        if figure is None or (isinstance(figure, str) and figure == node.label):
            drawings.changes.append(None)
            continue
        elements = elements_of(figure, squares)
        spent += len(elements)
        last += [()] * (len(elements) - len(last))
        change = [len(elements)]
        for place in differences(elements, last):
            if (element := elements[place]) != last[place]:
                change += (place, numbers.setdefault(element, len(numbers)))
        drawings.changes.append(change)
        last = elements
    drawings.elements = list(numbers)
    return drawings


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
