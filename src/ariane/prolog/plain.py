"""Terms as plain data, such as `json.dumps` takes."""

import math
from numbers import Rational
from typing import Any

from ariane.base.errors import InputError
from ariane.prolog.terms import Dict, Opaque, String, Term, Value, Var

_LEAVE = object()


def plain(term: Value) -> Any:
    """A term as `str`, numbers, lists, dicts and `None`.

    An atom or a string is a `str`, a variable `None`, and a Prolog dict a `dict` without its tag.
    A compound term is `{"functor": name, "args": [...]}`, and so is a rational, as rdiv/2. An
    infinity or a NaN is the name of its evaluable. A Python object is itself. A cyclic term raises
    `InputError`.

    >>> plain([Term("point", 1, Var()), String("text"), Dict({"x": 1.5})])
    [{'functor': 'point', 'args': [1, None]}, 'text', {'x': 1.5}]
    """
    whole = [term]
    # A place is a container and a key. It holds a term until its turn comes.
    places: list[tuple[Any, Any]] = [(whole, 0)]
    made: dict[int, Any] = {}
    entered: set[int] = set()
    while places:
        container, key = places.pop()
        if container is _LEAVE:
            entered.remove(key)
        elif not isinstance(part := container[key], Term | list):
            container[key] = _leaf(part)
        elif id(part) in entered:
            raise InputError("a cyclic term cannot be made plain data")
        elif id(part) in made:
            container[key] = made[id(part)]
        else:
            made[id(part)], parts = _shell(part)
            container[key] = made[id(part)]
            entered.add(id(part))
            places.append((_LEAVE, id(part)))
            places += ((parts, k) for k in (parts if type(parts) is dict else range(len(parts))))
    return whole[0]


def _shell(term: Term | list[Value]) -> tuple[Any, Any]:
    """The data for a compound term, and the container in it that still holds terms."""
    parts: Any
    if isinstance(term, Dict):
        keys = ["[]" if key == [] else key for key in term.args[2::2]]
        parts = dict(zip(keys, term.args[1::2], strict=True))
    elif isinstance(term, Term):
        return {"functor": term.name, "args": (parts := list(term.args))}, parts
    else:
        parts = list(term)
    return parts, parts


def _leaf(term: Value) -> Any:
    match term:
        case str() | int():
            return term
        case float():
            return term if math.isfinite(term) else str(term)
        case String(text):
            return text
        case Var():
            return None
        case Rational():
            return {"functor": "rdiv", "args": [term.numerator, term.denominator]}
    return term.value if isinstance(term, Opaque) else term
