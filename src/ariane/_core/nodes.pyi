"""The storage and the commonest operators of ariane.cp's expressions."""

from collections.abc import Callable, Sequence
from typing import Any

from ariane.base.budget import Budget
from ariane.cp import expressions
from ariane.cp.domains import Codes
from ariane.cp.expressions import Constraint, Expression, Operand

class Node:
    _op: str
    _args: tuple[Operand, ...]
    _owner: Codes | None
    _data: Any
    def __init__(
        self, op: str, args: tuple[Operand, ...], owner: Codes | None, data: Any = None, /
    ) -> None: ...

class Number(Node):
    """Unless the other operand is an `int` or a number of the same owner, an operator calls
    `self._apply(op, left, right)`."""

    def __add__(self, other: Any, /) -> Expression: ...
    def __radd__(self, other: Any, /) -> Expression: ...
    def __sub__(self, other: Any, /) -> Expression: ...
    def __rsub__(self, other: Any, /) -> Expression: ...
    def __mul__(self, other: Any, /) -> Expression: ...
    def __rmul__(self, other: Any, /) -> Expression: ...
    def __eq__(self, other: Any, /) -> Constraint: ...  # type: ignore[override]
    def __ne__(self, other: Any, /) -> Constraint: ...  # type: ignore[override]
    def __lt__(self, other: Any, /) -> Constraint: ...
    def __le__(self, other: Any, /) -> Constraint: ...
    def __gt__(self, other: Any, /) -> Constraint: ...
    def __ge__(self, other: Any, /) -> Constraint: ...
    def __hash__(self) -> int: ...

def observe_hashes(observer: Callable[[Node], None], /) -> None: ...
def post_sums(
    constraints: list[expressions.Node], place: int, posted: list[Any], unary: list[Any], /
) -> int: ...
def values_of(
    roots: Sequence[expressions.Node],
    values: Sequence[int],
    apply: Callable[[expressions.Node, list[Any]], int | None],
    budget: Budget,
    /,
) -> list[int | None]:
    """`apply` gives a node's value from those of its arguments. A shared node is met once."""

def set_result_types(term: type[Number], constraint: type[Number], /) -> None: ...
def flatten(
    left: Operand, right: Operand, sign: int, handle_of: Callable[[expressions.Node], int], /
) -> tuple[list[int], int] | None: ...
