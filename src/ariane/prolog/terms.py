"""Prolog terms as Python values.

An atom is a `str`, a number an `int`, a `float` or a `Fraction`, a proper list a `list` (so `[]` is
the empty list and `"[]"` another atom). Any other list is made of `Term("[|]", head, tail)` cells.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Number
from os import PathLike
from reprlib import recursive_repr
from typing import Any, ClassVar, TypeAlias

from ariane.base.errors import InputError
from ariane.prolog.pacing import popped

Value: TypeAlias = Any
"""An atom, a number, a list, a `Var`, a `String`, a `Term` or an opaque Python object."""

CONS = "[|]"
DICT = "C'dict'"
_HASHED_NODES = 64


class Var:
    """An unbound variable. Two are the same variable only if they are the same object."""

    __slots__ = ("name",)

    def __init__(self, name: str | None = None) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name or f"_G{id(self) >> 4 & 0xFFFFFF}"


class String:
    """A Prolog string, written in double quotes. `str()` gives its text."""

    __slots__ = ("text",)
    __match_args__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, String) and self.text == other.text

    def __hash__(self) -> int:
        return hash((String, self.text))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"String({self.text!r})"


class Opaque:
    """A Python object as an atomic term, which Prolog carries without looking inside.

    An object that has no term of its own needs no wrapper, and comes back as itself.
    """

    __slots__ = ("value",)
    __match_args__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)

    def __str__(self) -> str:
        return f"<py_{type(self.value).__name__}>({id(self.value):#x})"

    def __repr__(self) -> str:
        return f"Opaque({self.value!r})"


class Term:
    """A compound term: `Term("point", 1, 2)` is `point(1, 2)`. `str()` writes it as writeq/1."""

    __slots__ = ("args", "name")
    __match_args__ = ("name", "args")
    writer: ClassVar[Callable[["Term"], str]]
    """The writer is built on this module, so the package supplies it."""

    def __init__(self, name: str, *args: Value) -> None:
        self.name = name
        self.args = args

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and identical(self, other)

    def __hash__(self) -> int:
        # Only the top of the term counts, so that deep and cyclic terms can be hashed.
        nodes: list[Value] = [self]
        for node in nodes:
            if len(nodes) < _HASHED_NODES:
                nodes.extend(children(node)[:_HASHED_NODES])
        return hash(tuple(map(_label, nodes)))

    def __repr__(self) -> str:
        return "".join(_repr_pieces(self))

    def __str__(self) -> str:
        return Term.writer(self)


class Dict(Term, Mapping[str | int, Value]):
    """A Prolog dict, which reads as a mapping: `Dict({"x": 1}, tag="point")` is `point{x: 1}`.

    A key is a `str` or a small `int`. Without a tag it is `_{x: 1}`.
    """

    __slots__ = ()

    def __init__(self, items: Mapping[Any, Value], tag: Value = None) -> None:
        for key in items:
            if not is_key(key):
                raise InputError(f"a key of a Dict is a str or a small int, not {key!r}")
        parts = [part for key in sorted(items, key=_key_order) for part in (items[key], key)]
        super().__init__(DICT, Var() if tag is None else tag, *parts)

    @property
    def tag(self) -> Value:
        return self.args[0]

    def __getitem__(self, key: str | int) -> Value:
        args, places = self.args, range(2, len(self.args), 2)
        found = bisect_left(places, _key_order(key), key=lambda n: _key_order(args[n]))
        if found < len(places) and args[places[found]] == key:
            return args[places[found] - 1]
        raise KeyError(key)

    def __iter__(self) -> Iterator[str | int]:
        return iter(self.args[2::2])

    def __len__(self) -> int:
        return len(self.args) // 2

    def __bool__(self) -> bool:
        return True

    @recursive_repr()
    def __repr__(self) -> str:
        return f"Dict({dict(self)!r}, tag={self.tag!r})"


_BY_VALUE = (str, int, float, String, Opaque, Number, tuple, range, dict, PathLike)


def is_key(key: object) -> bool:
    return isinstance(key, str) or (type(key) is int and -(2**60) <= key < 2**60)


def _key_order(key: Value) -> tuple[int, Value]:
    """The standard order: integers, then `[]`, then atoms, with Python objects among them."""
    if isinstance(key, str):
        return 2, key
    if type(key) is int:
        return 0, key
    if isinstance(key, list):
        return 1, ""
    return 2, str(key if isinstance(key, Opaque) else Opaque(key))


def children(term: Value) -> Sequence[Value]:
    """The arguments of a compound term, or the items of a list."""
    if isinstance(term, Term):
        return term.args
    return term if isinstance(term, list) else ()


def identical(left: Value, right: Value) -> bool:
    """As ==/2: `1` is not `1.0`, and cyclic terms are compared as infinite trees."""
    pending = [(left, right)]
    assumed: set[tuple[int, int]] = set()
    while pending:
        left, right = pending.pop()
        if left is right:
            continue
        if type(left) is not type(right) or _label(left) != _label(right):
            return False
        if children(left) and (id(left), id(right)) not in assumed:
            assumed.add((id(left), id(right)))
            pending.extend(zip(children(left), children(right), strict=True))
    return True


def is_term(term: Value, name: str, arity: int) -> bool:
    return type(term) is Term and term.name == name and len(term.args) == arity


def make_list(items: Sequence[Value], tail: Value) -> Value:
    """The list of `items` that goes on with `tail`."""
    if type(tail) is list:
        return [*items, *tail]
    for item in reversed(items):
        tail = Term(CONS, item, tail)
    return tail


def split_list(term: Value) -> tuple[list[Value], Value]:
    """The items that start a list, and its tail: `[]` if it is proper, a cell if it is cyclic."""
    if type(term) is list:
        return term, []
    items = []
    seen = set()
    while is_term(term, CONS, 2) and id(term) not in seen:
        seen.add(id(term))
        item, term = term.args
        items.append(item)
    return ([*items, *term], []) if type(term) is list else (items, term)


def subterms(term: Value) -> Iterator[Value]:
    """Depth first, left to right. A compound term that is shared is entered once."""
    pending = [term]
    entered = set()
    for part in popped(pending):
        yield part
        if (below := children(part)) and id(part) not in entered:
            entered.add(id(part))
            pending.extend(reversed(below))


def variables(term: Value) -> list[Var]:
    """As term_variables/2."""
    return list(dict.fromkeys(part for part in subterms(term) if type(part) is Var))


def _label(term: Value) -> object:
    if isinstance(term, Term):
        return term.name, len(term.args)
    if isinstance(term, list):
        return list, len(term)
    # A Python object is compared by identity, whatever its own equality is.
    return term if isinstance(term, _BY_VALUE) else id(term)


def _repr_pieces(term: Value) -> Iterator[str]:
    pending: list[tuple[str, Value]] = [("term", term)]
    inside: set[int] = set()
    while pending:
        action, item = pending.pop()
        if action == "text":
            yield item
        elif action == "leave":
            inside.remove(id(item))
            yield "]" if isinstance(item, list) else ")"
        elif isinstance(item, Dict) or not isinstance(item, Term | list):
            yield repr(item)
        elif id(item) in inside:
            yield "..."
        else:
            inside.add(id(item))
            yield "[" if isinstance(item, list) else "Term("
            parts = item if isinstance(item, list) else (item.name, *item.args)
            pending.append(("leave", item))
            for position in reversed(range(len(parts))):
                pending.append(("term", parts[position]))
                if position:
                    pending.append(("text", ", "))
