"""Logic and functions over expressions. All accept constants, True and False among them."""

from collections.abc import Mapping, Sequence
from typing import Any

from ariane.base import InputError
from ariane.cp.arrays import Array, elementwise
from ariane.cp.expressions import (
    Constraint,
    Expression,
    Node,
    Operand,
    Symbol,
    Term,
    condition,
    flatten,
    is_collection,
    make,
    number,
    owner_of,
)


def any_of(*conditions: Any) -> Constraint:
    """At least one of the conditions holds; they may come in lists, arrays or generators."""
    return make(Constraint, "or", [condition(c) for c in flatten(conditions)])


def all_of(*conditions: Any) -> Constraint:
    """All of the conditions hold; they may come in lists, arrays or generators."""
    return make(Constraint, "and", [condition(c) for c in flatten(conditions)])


def negate(c: Any) -> Constraint:
    """The opposite of a condition. Unlike `~`, it is right for Python's True and False too."""
    return ~condition(c)


def implies(premise: Any, conclusion: Any) -> Constraint:
    """If the premise holds, so does the conclusion, or each of a list of conclusions.

    An array of premises is matched with its conclusions item by item.
    """
    if is_collection(premise):
        return all_of(elementwise(implies, premise, conclusion))
    return condition(premise).implies(
        all_of(conclusion) if is_collection(conclusion) else conclusion
    )


def if_else(c: Any, then: Any, otherwise: Any) -> Any:
    """`then` where the condition holds, and `otherwise` where it does not."""
    test = condition(c)
    if not isinstance(c, Node):
        return then if c else otherwise
    kind, branches = _alternatives([then, otherwise], test)
    return make(kind, "if", [test, *branches])


def minimum(*xs: Any) -> Expression:
    """The least of some expressions, given one by one or in a list."""
    return _extremum("minimum", xs)


def maximum(*xs: Any) -> Expression:
    """The greatest of some expressions, given one by one or in a list."""
    return _extremum("maximum", xs)


def _extremum(op: str, xs: Any) -> Expression:
    terms = numbers(xs)
    if not terms:
        raise InputError(f"the {op} of nothing is undefined")
    return make(Term, op, terms)


def count(xs: Any, value: Any) -> Expression:
    """How many of `xs` equal `value`, which may itself be a variable."""
    return make(Term, "count", comparable([*flatten(xs), value]))


def element(values: Any, index: Any) -> Any:
    """`values[index]`, where the index is a variable, or a tuple of them for nested lists.

    Positions count from 0. An index outside them, a negative one too, makes the nearest enclosing
    condition false. `values` may be a dictionary, indexed by a choice among its keys.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> fruit = m.choice(["fig", "plum", "pear"])
    >>> m.minimize(ar.element({"fig": 5, "plum": 2, "pear": 3}, fruit))
    >>> m.solve().solution[fruit]
    'plum'
    """
    if isinstance(values, Mapping):
        if not isinstance(index, Node):
            return values[index]
        keys = comparable([index, *values])[1:]
        place = make(Term, "position", [index], {key: i for i, key in enumerate(keys)})
        return look_up(Array._of(list(values.values()), (len(values),)), [place])
    array = values if isinstance(values, Array) else Array(values)
    indices = list(index) if isinstance(index, tuple) else [index]
    if len(indices) == array.ndim and not any(map(is_collection, indices)):
        return look_up(array, indices)
    return array[index]


def look_up(array: Array, indices: Sequence[Any]) -> Any:
    """The item of an array at one index for each of its axes."""
    places = [number(index) for index in indices]
    kind, entries = _alternatives(array._items, *places)
    if all(isinstance(entry, int) for entry in entries):
        return _as_condition(
            kind, make(_term(kind), "lookup", places, (array.shape, tuple(entries)))
        )
    return _as_condition(kind, make(_term(kind), "element", [*places, *entries], array.shape))


def _term(kind: type[Node]) -> type[Node]:
    return Term if kind is Constraint else kind


def _as_condition(kind: type[Node], term: Node) -> Node:
    """An undefined index makes an item that is a condition false, rather than undefined."""
    return make(Constraint, "eq", (term, 1)) if kind is Constraint else term


def _alternatives(values: list[Any], *context: Operand) -> tuple[type[Node], list[Operand]]:
    """What sort of node stands for one of these values, and the values as operands."""
    if values and all(isinstance(value, Constraint | bool) for value in values):
        return Constraint, [number(value) for value in values]
    owner = owner_of([*values, *context])
    if owner and any(isinstance(value, Symbol | str | tuple | None) for value in values):
        return Symbol, [x if isinstance(x, Node) else owner.encode(x) for x in values]
    return Term, [number(value) for value in values]


def numbers(xs: Any) -> list[Operand]:
    return [number(x) for x in flatten(xs)]


def comparable(values: list[Any]) -> list[Operand]:
    """Operands that will only be tested for equality: among choices, any value will do."""
    symbol = next((value for value in values if isinstance(value, Symbol)), None)
    return list(map(number if symbol is None else symbol._encode, values))
