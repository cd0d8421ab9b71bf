"""Logic and functions over expressions. All accept constants, True and False among them."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Number
from typing import Any

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.cp.arrays import Array, elementwise
from ariane.cp.decimals import WHOLE, Scale
from ariane.cp.expressions import (
    Constraint,
    Expression,
    Node,
    Operand,
    Symbol,
    Term,
    condition,
    flatten,
    is_boolean,
    is_collection,
    is_labelled,
    make,
    number,
    on_one_scale,
    owner_of,
    scaled,
)


def any_of(*conditions: Any) -> Constraint:
    """At least one of the conditions holds; they may come in lists, arrays or generators."""
    return make(Constraint, "or", [condition(c) for c in flatten(conditions)])


def all_of(*conditions: Any) -> Constraint:
    """All of the conditions hold; they may come in lists, arrays or generators."""
    return make(Constraint, "and", [condition(c) for c in flatten(conditions)])


def negate(test: Any) -> Any:
    """The opposite of a condition. Unlike `~`, it is right for Python's True and False too."""
    return elementwise(negate, test) if is_collection(test) else ~condition(test)


def implies(premise: Any, conclusion: Any) -> Constraint:
    """If the premise holds, so does the conclusion, or each of a list of conclusions.

    An array of premises is matched with its conclusions item by item.
    """
    if is_collection(premise):
        return all_of(elementwise(implies, premise, conclusion))
    return condition(premise).implies(conclusion)


def if_else(test: Any, then: Any, otherwise: Any) -> Any:
    """`then` where the condition holds, and `otherwise` where it does not.

    With arrays, it works item by item.
    """
    if is_collection(test) or any(getattr(x, "ndim", 0) for x in (then, otherwise)):
        return elementwise(if_else, test, then, otherwise)
    test = condition(test)
    kind, branches, scale = _alternatives([then, otherwise], test)
    return scaled(make(kind, "if", [test, *branches]), scale)


def minimum(*xs: Any) -> Expression:
    """The least of some expressions, given one by one or in a list."""
    return _extremum("minimum", xs)


def maximum(*xs: Any) -> Expression:
    """The greatest of some expressions, given one by one or in a list."""
    return _extremum("maximum", xs)


def _extremum(op: str, xs: Any) -> Expression:
    terms, scale = on_one_scale(flatten(xs))
    if not terms:
        raise InputError(f"the {op} of nothing is undefined")
    return scaled(make(Term, op, terms), scale)  # type: ignore[no-any-return]


def count(xs: Any, value: Any) -> Expression:
    """How many of `xs` equal `value`, which may itself be a variable."""
    return make(Term, "count", comparable([*flatten(xs), value]))


def n_values(*xs: Any) -> Expression:
    """How many different values the expressions take, given one by one or in a list."""
    return make(Term, "n_values", comparable(list(flatten(xs))))


def element(values: Any, index: Any) -> Any:
    """`values[index]`, where the index is a variable, or a tuple of them for nested lists.

    Positions count from 0. An index outside them, a negative one too, makes the nearest enclosing
    condition false. `values` may be a dictionary, indexed by a choice among its keys, or by a
    tuple of variables if the keys are tuples.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> fruit = m.choice(["fig", "plum", "pear"])
    >>> m.minimize(ar.element({"fig": 5, "plum": 2, "pear": 3}, fruit))
    >>> m.solve().solution[fruit]
    'plum'
    """
    if isinstance(values, Mapping):
        return _entry(values, index)
    if hasattr(values, "iloc"):
        _check_positions(values)
    if isinstance(values, Node):
        raise MisuseError(f"the index comes second, as in element([5, 2, 3], {values})")
    array = values if isinstance(values, Array) else Array(values)
    indices = list(index) if isinstance(index, tuple) else [index]
    if len(indices) == array.ndim and not any(map(is_collection, indices)):
        return look_up(array, indices)
    return array[index]


def _check_positions(table: Any) -> None:
    """An integer may stand for a label of a table or for a position, unless they are the same."""
    for axis in table.axes:
        if axis.dtype.kind in "iu" and list(axis) != list(range(len(axis))):
            as_dictionary = "table.to_dict()" if table.ndim == 1 else "table.stack().to_dict()"
            raise InputError(
                f"this table's labels are numbers, but not its positions; pass {as_dictionary} "
                "to look up a label, or table.to_numpy() to count from 0"
            )


def _entry(values: Mapping[Any, Any], key: Any) -> Any:
    if isinstance(key, Array) or is_labelled(key):
        return elementwise(lambda each: _entry(values, each), key)
    parts = key if isinstance(key, tuple) else (key,)
    if not any(isinstance(part, Node) for part in parts):
        return values[key]
    entries = Array._of(list(values.values()), (len(values),))
    if isinstance(key, Node):
        return look_up(entries, [_position(key, values)])
    if any(not isinstance(each, tuple) or len(each) != len(key) for each in values):
        raise InputError(f"to be indexed by {key}, each key must be a tuple of {len(key)} values")
    # One part after another leads to the number of the key so far, among those that occur.
    place = _position(key[0], dict.fromkeys(each[0] for each in values))
    for length in range(1, len(key)):
        heads = _numbered(each[:length] for each in values)
        tails = _numbered(each[length] for each in values)
        longer = dict.fromkeys(each[: length + 1] for each in values)
        pairs = [heads[each[:-1]] * len(tails) + tails[each[-1]] for each in longer]
        place = _position(len(tails) * place + _position(key[length], tails), pairs)
    return look_up(entries, [place])


def _numbered(values: Iterable[Any]) -> dict[Any, int]:
    return {value: place for place, value in enumerate(dict.fromkeys(values))}


def _position(index: Any, keys: Iterable[Any]) -> Term:
    """Where the index stands among some distinct keys; undefined if it is none of them."""
    if not isinstance(index, Node):
        places = _numbered(keys)
        return make(Term, "position", [places.get(index, -1)], _numbered(places.values()))
    codes = comparable([index, *keys])[1:]
    return make(Term, "position", [index], {code: place for place, code in enumerate(codes)})


def look_up(array: Array, indices: Sequence[Any]) -> Any:
    """The item of an array at one index for each of its axes."""
    places = [number(index) for index in indices]
    if array._integers is not None:
        return make(Term, "lookup", places, array._integers)
    kind, entries, scale = _alternatives(array._items, *places)
    if all(isinstance(entry, int) for entry in entries):
        item = make(_term(kind), "lookup", places, (array.shape, tuple(entries)))
    else:
        item = make(_term(kind), "element", [*places, *entries], array.shape)
    return scaled(_as_condition(kind, item), scale)


def _term(kind: type[Node]) -> type[Node]:
    return Term if kind is Constraint else kind


def _as_condition(kind: type[Node], term: Node) -> Node:
    """An undefined index makes an item that is a condition false, rather than undefined."""
    return make(Constraint, "eq", (term, 1)) if kind is Constraint else term


def _alternatives(values: list[Any], *context: Operand) -> tuple[type[Node], list[Operand], Scale]:
    """What sort of node stands for one of these values, and the values as operands over a scale."""
    if values and all(isinstance(value, Constraint) or is_boolean(value) for value in values):
        return Constraint, [number(value) for value in values], WHOLE
    owner = owner_of([*values, *context])
    if owner and any(map(_is_symbolic, values)):
        return Symbol, [x if isinstance(x, Node) else owner.encode(x) for x in values], WHOLE
    return Term, *on_one_scale(values)


def _is_symbolic(value: Any) -> bool:
    if isinstance(value, int | Expression | Number | Array) or is_boolean(value):
        return False
    return not hasattr(value, "__index__") or isinstance(value, Symbol)


def numbers(xs: Any) -> list[Operand]:
    return [number(x) for x in flatten(xs)]


def comparable(values: list[Any]) -> list[Operand]:
    """Operands that will only be tested for equality: among choices, any value will do."""
    symbol = next((value for value in values if isinstance(value, Symbol)), None)
    return list(map(number if symbol is None else symbol._encode, values))
