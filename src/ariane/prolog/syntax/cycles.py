"""Cuts cyclic terms into finite ones."""

from collections.abc import Callable

from ariane.prolog.pacing import paced, popped
from ariane.prolog.terms import Term, Value, Var, children


def cut_cycles(
    term: Value, hole: Callable[[int], Value] = lambda _: Var()
) -> tuple[Value, list[tuple[Value, Value]]]:
    """A finite term, and the equations that make it `term` again; none if it was finite.

    `hole` makes the left side of an equation from its number, which counts from 1.
    """
    entries = _cycle_entries(term)
    if not entries:
        return term, []
    holes = {id(entry): hole(number) for number, entry in enumerate(entries, 1)}
    copies: dict[int, Value] = {}

    def copy_of(part: Value) -> Value:
        return holes.get(id(part)) or copies.get(id(part), part)

    for root in (*entries, term):
        pending = [(root, False)]
        for part, is_ready in popped(pending):
            if is_ready:
                below = [copy_of(child) for child in children(part)]
                copies[id(part)] = Term(part.name, *below) if isinstance(part, Term) else below
            elif children(part) and id(part) not in copies:
                pending.append((part, True))
                pending.extend((child, False) for child in children(part) if id(child) not in holes)
    return copy_of(term), [(holes[id(entry)], copies[id(entry)]) for entry in entries]


def is_cyclic(term: Value) -> bool:
    return bool(_cycle_entries(term))


def _cycle_entries(term: Value) -> list[Value]:
    """The subterms that a depth-first walk meets again inside themselves."""
    entries: dict[int, Value] = {}
    is_open: dict[int, bool] = {}
    pending = [(term, False)]
    for part, is_done in popped(pending):
        if is_done:
            is_open[id(part)] = False
        elif id(part) not in is_open:
            is_open[id(part)] = True
            pending.append((part, True))
            pending.extend(
                (child, False) for child in paced(children(part)[::-1]) if children(child)
            )
        elif is_open[id(part)]:
            entries[id(part)] = part
    return list(entries.values())
