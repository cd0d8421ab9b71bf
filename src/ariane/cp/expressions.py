"""Expressions and constraints as immutable data, and the operators that build them.

A node has an `_op`, its `_args` (nodes and integers) and constant `_data`. evaluation.py gives each
operation its meaning. Below this module everything is an integer: a condition is 0 or 1, and any
other value is replaced by its code.
"""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from numbers import Number
from typing import Any, NoReturn, TypeAlias, TypeVar

from ariane._core import nodes
from ariane.base.errors import MisuseError
from ariane.cp import decimals, hooks, membership
from ariane.cp.decimals import Scale
from ariane.cp.domains import Codes, Domain, domain_of, hull, is_long_stride
from ariane.cp.errors import foreign

N = TypeVar("N", bound="Node")
EXPRESSIONS = "expression"
"""The name of the type of a column of pandas that holds them."""


class Node(nodes.Node):
    """`_owner` tells models apart; it is None where no variable is involved."""

    __slots__: tuple[str, ...] = ()
    __array_ufunc__ = None  # NumPy then leaves `number * node` to us
    __pandas_priority__ = 5000  # and so does pandas

    def __reduce__(self) -> tuple[Any, ...]:
        return hooks.reduced_node(self)

    def __repr__(self) -> str:
        return hooks.text_of(self)

    def __bool__(self) -> NoReturn:
        raise MisuseError(
            f"`{self}` has no truth value until the model is solved. Write\n"
            "  (1 <= x) & (x <= 3)         for  1 <= x <= 3\n"
            "  a & b,  a | b,  ~a          for  a and b,  a or b,  not a\n"
            "  ar.implies(x == y, ...)     for  if x == y: ...\n"
            "  x.is_in(values)             for  x in values\n"
            "  ar.any_of, ar.all_of, ar.minimum, ar.maximum  for  any, all, min, max\n"
            "  ar.Array(a) == 1            for  a == 1, if a is a NumPy array of variables\n"
            "  m.bools(frame.index)        for  a column of variables in pandas\n"
            "  solution[x]                 for  the value of x in a solution"
        )

    def __index__(self) -> NoReturn:
        raise MisuseError(
            f"`{self}` has no value until the model is solved. To index a list by it, write "
            "ar.element(values, index); to read its value, solution[x]"
        )

    def _decode(self, code: int) -> Any:
        return code


Operand: TypeAlias = Node | int


def _arithmetic(op: str) -> Callable[["Expression", Any], "Expression"]:
    return lambda self, other: _combine(Term, op, self, other, number)


def _reflected(op: str) -> Callable[["Expression", Any], "Expression"]:
    return lambda self, other: _combine(Term, op, other, self, number)


def _connective(op: str) -> Callable[["Expression", Any], "Constraint"]:
    return lambda self, other: _combine(Constraint, op, self, other, condition)


def _combine(kind: type[N], op: str, left: Any, right: Any, check: Callable[[Any], Operand]) -> N:
    if getattr(left, "ndim", 0) or getattr(right, "ndim", 0):
        function = getattr(operator, f"__{op}__")
        return hooks.elementwise(function, left, right)  # type: ignore[no-any-return]
    if check is number and op in _SCALABLE:
        return _exactly(kind, op, left, right)  # type: ignore[no-any-return]
    return make(kind, op, (check(left), check(right)))


_SCALABLE = frozenset(("add", "sub", "mul", "eq", "ne", "lt", "le", "gt", "ge"))


def _exactly(kind: type[Node], op: str, left: Any, right: Any) -> Any:
    """A comparison keeps the scale of its two sides, for messages."""
    if op == "mul":
        (x, (p, first)), (y, (q, second)) = _ratio(left), _ratio(right)
        return scaled(make(Term, op, (x, y)), decimals.checked(p * q, first and second))
    sides, scale = on_one_scale((left, right))
    if kind is Constraint:
        return make(kind, op, sides, None if scale[0] == 1 else scale)
    return scaled(make(Term, op, sides), scale)


class Expression(Node, nodes.Number):
    """An integer that depends on variables. Operators on it build expressions and constraints.

    `//` and `%` round down, as in Python. A zero divisor, a negative exponent or an index out of
    range makes the nearest enclosing condition false.
    """

    __slots__ = ()

    __floordiv__, __rfloordiv__ = _arithmetic("floordiv"), _reflected("floordiv")
    __mod__, __rmod__ = _arithmetic("mod"), _reflected("mod")
    __pow__, __rpow__ = _arithmetic("pow"), _reflected("pow")
    __and__ = __rand__ = _connective("and")
    __or__ = __ror__ = _connective("or")
    __xor__ = __rxor__ = _connective("xor")

    def _apply(self, op: str, left: Any, right: Any) -> Any:
        if op in ("add", "sub", "mul"):
            return _combine(Term, op, left, right, number)
        if isinstance(right, Symbol):
            return NotImplemented
        return _combine(Constraint, op, left, right, number)

    def __neg__(self) -> "Expression":
        return Term("neg", (self,), self._owner)

    def __pos__(self) -> "Expression":
        return self

    def __abs__(self) -> "Expression":
        return Term("abs", (self,), self._owner)

    def __invert__(self) -> "Constraint":
        return Constraint("not", (condition(self),), self._owner)

    def __divmod__(self, other: Any) -> tuple["Expression", "Expression"]:
        return self // other, self % other

    def __truediv__(self, other: Any) -> NoReturn:
        raise MisuseError(
            "/ gives fractions; write x // y to round down, x * Fraction(1, 3) for an exact third, "
            "or multiply through"
        )

    __rtruediv__ = __truediv__

    def is_in(self, values: Iterable[Any]) -> "Constraint":
        """The condition that this is one of `values`: integers, or expressions."""
        if isinstance(values, range):
            if not is_long_stride(values):
                return Constraint("in", (self,), self._owner, domain_of(values))
            inside = Constraint("in", (self,), self._owner, (hull(values),))
            return inside & (self % abs(values.step) == values.start % abs(values.step))
        listed = values.keys() if isinstance(values, Mapping) else values
        return _one_of(self, [number(value) for value in flatten(listed)])


class Term(Expression):
    """The result of an operation.

    Python asks a subclass on the right first, and would read `x + y <= z` as `z >= x + y` if
    variables derived from the class of sums.
    """

    __slots__ = ()


class Constraint(Expression):
    """A condition on variables. In arithmetic it counts as 1 when it holds and 0 otherwise."""

    __slots__ = ()

    def implies(self, other: Any) -> "Constraint":
        """The condition that `other`, or each of a list of conditions, holds if this does."""
        if is_collection(other):
            other = make(Constraint, "and", [condition(c) for c in flatten(other)])
        return make(Constraint, "implies", (self, condition(other)))

    def _decode(self, code: int) -> Any:
        return bool(code)


def _comparison(op: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: _combine(Constraint, op, self, other, number)


class Scaled(Node):
    """An expression with decimals or fractions: an integer one, over the scale in its `_data`."""

    __slots__ = ()
    __hash__ = nodes.Node.__hash__

    __add__, __radd__ = _arithmetic("add"), _reflected("add")
    __sub__, __rsub__ = _arithmetic("sub"), _reflected("sub")
    __mul__, __rmul__ = _arithmetic("mul"), _reflected("mul")
    __truediv__ = __rtruediv__ = Expression.__truediv__
    __eq__, __ne__ = _comparison("eq"), _comparison("ne")
    __lt__, __le__ = _comparison("lt"), _comparison("le")
    __gt__, __ge__ = _comparison("gt"), _comparison("ge")

    def _refuse(self, other: Any) -> NoReturn:
        raise not_a_number(self)

    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __pow__ = __rpow__ = _refuse

    def __neg__(self) -> Any:
        return scaled(make(Term, "neg", self._args), self._data)

    def __abs__(self) -> Any:
        return scaled(make(Term, "abs", self._args), self._data)

    def _decode(self, code: int) -> Any:
        return decimals.unscaled(code, self._data)


def scaled(term: Node, scale: Scale) -> Any:
    return term if scale[0] == 1 else Scaled("scaled", (term,), term._owner, scale)


def _ratio(value: Any) -> tuple[Any, Scale]:
    if isinstance(value, Scaled):
        return value._args[0], value._data
    exact = None if isinstance(value, int | Node) else decimals.ratio(value)
    return exact or (number(value), decimals.WHOLE)


def on_one_scale(values: Iterable[Any]) -> tuple[list[Operand], Scale]:
    """Numbers and expressions as integer ones, all over the same scale."""
    ratios = list(map(_ratio, values))
    scale = decimals.common([own for _, own in ratios])
    return [x if own[0] == scale[0] else scale[0] // own[0] * x for x, own in ratios], scale


class Symbol(Node):
    """A value that need not be a number. It can only be compared for equality."""

    __slots__ = ()
    __hash__ = nodes.Node.__hash__

    def __eq__(self, other: Any) -> Constraint:  # type: ignore[override]
        return _combine(Constraint, "eq", self, other, self._encode)

    def __ne__(self, other: Any) -> Constraint:  # type: ignore[override]
        return _combine(Constraint, "ne", self, other, self._encode)

    def is_in(self, values: Iterable[Any]) -> Constraint:
        """The condition that this is one of `values`."""
        if not is_collection(values):
            raise MisuseError(f"is_in takes a list of values: write is_in([{values!r}])")
        return _one_of(self, [self._encode(value) for value in values])

    def _refuse(self, other: Any = None) -> NoReturn:
        raise not_a_number(self)

    __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __abs__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse

    def _knows(self, value: Any) -> bool:
        assert self._owner
        return self._owner.knows(value)

    def _encode(self, value: Any) -> Operand:
        assert self._owner
        return value if isinstance(value, Node) else self._owner.encode(value)

    def _decode(self, code: int) -> Any:
        assert self._owner
        return self._owner.decode(code)


class IntVar(Expression):
    """An integer variable, made by `Model.int`."""

    __slots__ = ("_domain", "name")
    _domain: Domain
    name: str


class BoolVar(Constraint):
    """A variable that is true or false, made by `Model.bool`."""

    __slots__ = ("_domain", "name")
    _domain: Domain
    name: str


class Choice(Symbol):
    """A variable over any hashable values, made by `Model.choice`."""

    __slots__ = ("_domain", "_values", "name")
    _domain: Domain
    _values: dict[int, Hashable]
    name: str

    def _decode(self, code: int) -> Any:
        return self._values[code] if code in self._values else super()._decode(code)


Variable: TypeAlias = IntVar | BoolVar | Choice
nodes.set_result_types(Term, Constraint)
nodes.observe_hashes(membership.hashed)


def _one_of(node: Node, options: list[Operand]) -> Constraint:
    constants = domain_of(option for option in options if isinstance(option, int))
    listed = Constraint("in", (node,), node._owner, constants)
    others = [make(Constraint, "eq", (node, x)) for x in options if isinstance(x, Node)]
    return make(Constraint, "or", (listed, *others)) if others else listed


def owner_of(items: Iterable[Any]) -> Codes | None:
    owner = None
    for item in items:
        if isinstance(item, Node) and item._owner is not owner and item._owner is not None:
            if owner is not None:
                raise foreign(f"`{item}`")
            owner = item._owner
    return owner


def make(kind: type[N], op: str, args: Sequence[Operand], data: Any = None) -> N:
    return kind(op, tuple(args), owner_of(args), data)


def not_a_number(value: Any) -> MisuseError:
    if isinstance(value, Symbol):
        return MisuseError(
            f"`{value}` is a choice, not a number: compare it with ==, != or is_in, or give it a "
            "number by ar.element({value: number, ...}, choice)"
        )
    if isinstance(value, Number | Scaled):
        return MisuseError(
            f"`{value!r}` is not an integer, and only integers will do here; count in a smaller "
            "unit, such as cents or minutes"
        )
    return MisuseError(f"expected an integer or an expression, not {value!r}")


def number(value: Any) -> Operand:
    if type(value) is int or isinstance(value, Expression):
        return value
    if is_boolean(value):
        return int(value)
    try:
        return operator.index(value)
    except TypeError:
        if (whole := decimals.whole(value)) is not None:
            return whole
        raise not_a_number(value) from None


def is_boolean(value: Any) -> bool:
    return isinstance(value, bool) or (
        getattr(value, "ndim", None) == 0 and value.dtype.kind == "b"
    )


TRUE, FALSE = Constraint("and", (), None), Constraint("or", (), None)


def condition(value: Any) -> Constraint:
    if isinstance(value, Constraint):
        return value
    if is_boolean(value):
        membership.check_truth_value()
        return TRUE if value else FALSE
    if isinstance(value, IntVar) and value._domain[0][0] >= 0 and value._domain[-1][1] <= 1:
        return Constraint("eq", (value, 1), value._owner)
    if value is None:
        raise MisuseError(
            "`None` is not a condition; if it is a table's missing item, leave it out by .dropna()"
        )
    raise MisuseError(
        f"`{value!r}` is not a condition; compare it, as in x != 0. With & and |, put comparisons "
        "in brackets: (x == 1) | (y == 2). To negate True or False, write ar.negate(c) for ~c"
    )


def is_collection(item: Any) -> bool:
    return (
        isinstance(item, Iterable)
        and not isinstance(item, str | bytes)
        and getattr(item, "ndim", None) != 0
    )


def is_labelled(item: Any) -> bool:
    """Whether it is a Series or a frame of pandas that holds expressions."""
    if not hasattr(item, "iloc"):
        return False
    return any(
        kind.name == EXPRESSIONS for kind in (item.dtypes if item.ndim > 1 else [item.dtype])
    )


def plain(items: Any) -> Any:
    """NumPy's arrays and pandas' tables as nested lists; a table would iterate over its labels."""
    if hasattr(items, "to_numpy"):
        items = items.to_numpy()
    if not hasattr(items, "dtype"):
        return items
    if items.dtype.kind == "f" and items.dtype.itemsize < 8:
        items = items.astype(str).astype(float)  # so that 0.1 still prints as 0.1
    return items.tolist()


def flatten(items: Any) -> Iterator[Any]:
    """The leaves of nested arrays, lists and generators; of a dictionary, its values."""
    pending = [iter((items,))]
    while pending:
        for item in pending[-1]:
            if not isinstance(item, Node | int) and is_collection(item):
                pending.append(iter(item.values() if isinstance(item, Mapping) else plain(item)))
                break
            yield item
        else:
            pending.pop()


def bottom_up(root: Node, known: Callable[[Node], bool] = lambda node: False) -> Iterator[Node]:
    """Each node under `root` once, after its arguments, leaving out what is `known`."""
    seen = {root}
    path = [(root, iter(root._args))]
    while path:
        for arg in path[-1][1]:
            if not isinstance(arg, int) and arg not in seen and not known(arg):
                seen.add(arg)
                path.append((arg, iter(arg._args)))
                break
        else:
            yield path.pop()[0]
