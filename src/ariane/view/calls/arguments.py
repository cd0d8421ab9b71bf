"""A call's arguments as they were when it began, and the board among them."""

import copy
import inspect
import reprlib
from collections.abc import Iterator
from itertools import chain
from types import FrameType
from typing import Any

from ariane.view.figures import Board, Cell, Figure, shared_cell

_LARGEST_SIDE = 30
_LONGEST_CELL = 6
_MOST_COPIED = 1000  # items; a large graph or memo would be copied again at every call
_EMPTY = ("", " ", ".", "_", "None", "False")
_SHORTENER = reprlib.Repr()
_SHORTENER.maxlist = _SHORTENER.maxtuple = _SHORTENER.maxset = _SHORTENER.maxdict = 16
_SHORTENER.maxother = _SHORTENER.maxstring = 60

Rows = list[list[str]]


class Arguments(dict[str, Any]):
    """The state of a node: the arguments by name, and the board if it is kept elsewhere."""

    label: str
    board: Rows | None = None
    before: Rows | None = None


def arguments_of(frame: FrameType, caller: Arguments | None) -> Arguments:
    code, scope = frame.f_code, frame.f_locals
    names, rest, keywords = inspect.getargs(code)
    order = (*names[: code.co_argcount], rest, *names[code.co_argcount :], keywords)
    given = {name: scope[name] for name in order if name and name in scope}
    arguments = Arguments({name: _snapshot(value) for name, value in given.items()})
    board = None
    for name, value in chain(given.items(), _surroundings(frame, given)):
        if rows := _rows(value):
            board, arguments.board = value, rows
            arguments.before = caller.board if caller is not None else None
            if name not in arguments:
                arguments[name] = _snapshot(value)
            break
    shown: list[str] = []
    for place, (name, value) in enumerate(given.items()):
        if name == rest:
            shown += map(text_of, value)
        elif name == keywords:
            shown += (f"{key}={text_of(item)}" for key, item in value.items())
        elif board is not None and value is board:
            shown.append(name)
        elif place or name not in ("self", "cls") or (name == "self" and _describes_itself(value)):
            keyword = f"{name}=" * (place >= code.co_argcount)
            shown.append(keyword + (text_of(value) if _describes_itself(value) else name))
    arguments.label = f"{code.co_name}({', '.join(shown)})"
    return arguments


def text_of(value: object) -> str:
    try:
        if (rows := _rows(value)) and len(rows) * len(rows[0]) > 9:
            return f"[{len(rows)}×{len(rows[0])}]"
        return " ".join(_SHORTENER.repr(value).splitlines())
    except Exception:  # an integer too long to write, say; watching must never raise
        return f"<{type(value).__name__}>"


def draw(arguments: Arguments) -> Figure | None:
    """The board, with the cells that differ from the caller's in focus; else the arguments."""
    rows, before = arguments.board, arguments.before
    if rows is None:
        return "\n".join(f"{name} = {text_of(value)}" for name, value in arguments.items()) or None
    if before is None or list(map(len, before)) != list(map(len, rows)):
        before = rows
    cells = [list(map(_cell, row, old)) for row, old in zip(rows, before, strict=True)]
    texts = set(chain.from_iterable(rows)) - set(_EMPTY)
    is_sudoku = len(rows) == len(rows[0]) == 9 and texts <= set("0123456789") and len(texts) > 2
    return Board(cells, box=(3, 3) if is_sudoku else None, chequered=texts <= {"Q"})


def _cell(text: str, before: str) -> Cell:
    """A zero may be a value or an empty square, so it is shown, but faintly."""
    role = "focus" if text != before else "excluded" if text in ("0", "-1") else ""
    return shared_cell("" if text in _EMPTY else "●" if text == "True" else text, role)


def _surroundings(frame: FrameType, given: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Where else a board is kept: in the first argument, in a closure, or in a global."""
    code = frame.f_code
    owner = next(iter(given.values()), None)
    attributes = {} if isinstance(owner, type) else _attributes(owner)
    free = {name: frame.f_locals.get(name) for name in code.co_freevars}
    shared = {name: frame.f_globals.get(name) for name in code.co_names}
    found = chain(attributes.items(), free.items(), shared.items())
    # Pairs that are tuples, such as the moves of a knight, are constants and no board.
    return ((name, value) for name, value in found if _can_change(value))


def _attributes(owner: object) -> dict[str, Any]:
    try:
        return dict(object.__getattribute__(owner, "__dict__"))
    except (AttributeError, TypeError):
        return {}


def _can_change(value: Any) -> bool:
    return _is_array(value) or (type(value) is list and bool(value) and type(value[0]) is list)


def _is_array(value: Any) -> bool:
    return bool(type(value).__name__ == "ndarray" and value.ndim == 2)


def _rows(value: Any) -> Rows | None:
    """The texts of its cells, if it looks like a board: equal rows of short, plain values."""
    if _is_array(value) and max(value.shape) <= _LARGEST_SIDE:
        value = value.tolist()
    if not isinstance(value, list | tuple) or not 2 <= len(value) <= _LARGEST_SIDE:
        return None
    if not all(isinstance(row, list | tuple) and len(row) == len(value[0]) for row in value):
        return None
    are_pairs = len(value[0]) == 2 and type(value[0]) is tuple and isinstance(value, list)
    if are_pairs or not 2 <= len(value[0]) <= _LARGEST_SIDE:
        return None
    if not all(map(_is_plain, chain.from_iterable(value))):
        return None
    rows = [[str(cell).removesuffix(".0") for cell in row] for row in value]
    return rows if all(len(text) <= _LONGEST_CELL for row in rows for text in row) else None


def _is_plain(cell: object) -> bool:
    if isinstance(cell, int):
        return bool(abs(cell) < 10**_LONGEST_CELL)
    return cell is None or isinstance(cell, str | float)


def _describes_itself(value: object) -> bool:
    """The default text of an object or a function, with its address, says nothing."""
    return type(value).__repr__ is not object.__repr__ and not inspect.isroutine(value)


def _snapshot(value: Any) -> Any:
    """What is too large to copy is kept as text, and what cannot be copied is shared."""
    if value is None or type(value) in (int, str, float, bool):
        return value
    parts = (value, *_attributes(value).values())
    if any(isinstance(x, list | tuple | dict | set) and len(x) > _MOST_COPIED for x in parts):
        return text_of(value)
    try:
        return copy.deepcopy(value)
    except Exception:  # a user's __deepcopy__ may raise anything
        return value
