"""The values that a search gave to a model's variables."""

from collections.abc import Iterator, Sequence
from typing import Any

from ariane.base import InputError
from ariane.cp.arrays import Array
from ariane.cp.errors import foreign
from ariane.cp.evaluation import Evaluator
from ariane.cp.expressions import Node, Variable, is_collection
from ariane.cp.intervals import Interval, Span
from ariane.cp.routing.routes import Routes
from ariane.cp.shapes import is_from_pandas
from ariane.cp.statement import Group, Statement, group_of
from ariane.cp.wishes import Refresher, mentions_penalty


class Snapshot:
    """Answers `snapshot[x]` for variables, and for arrays, lists and dictionaries of them."""

    __slots__ = ("_statement",)
    _statement: Statement

    def __getitem__(self, item: Any) -> Any:
        if isinstance(item, Node):
            if item._owner is not self._statement.owner and item._owner is not None:
                raise foreign(f"`{item}`")
            if isinstance(item, Interval):
                return Span(self[item.start], self[item.size], self[item.end], self[item.present])
            try:
                return self._read(item)
            except IndexError:
                raise InputError(f"`{item}` was declared after this search began") from None
        if isinstance(item, Array):
            return item._nest([self[x] for x in item._items])
        if isinstance(item, dict):
            return {key: self[x] for key, x in item.items()}
        if not is_collection(item):
            return self._constant(item)
        if is_from_pandas(item, "Series", "DataFrame"):
            from ariane.cp.series import read

            return read(item, self.__getitem__)
        return tuple(self[x] for x in item) if isinstance(item, tuple) else [self[x] for x in item]

    def _read(self, node: Node) -> Any:
        raise NotImplementedError

    def _constant(self, value: Any) -> Any:
        return value


class Solution(Snapshot):
    """`solution[x]` is the value of a variable or an expression. It never changes.

    Arrays give nested lists; lists, tuples, dictionaries and pandas' tables keep their form.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> x, y = m.int(range(5), name="x"), m.int(range(5), name="y")
    >>> m.add(x + y == 7, x > y)
    >>> solution = m.solve().solution
    >>> solution, solution[x * y], solution[{"pair": (x, y), "odd": x % 2 == 1}]
    (Solution(x=4, y=3), 12, {'pair': (4, 3), 'odd': False})
    """

    __slots__ = ("_values",)

    def __init__(self, statement: Statement, values: Sequence[int]) -> None:
        self._statement = statement
        self._values = values
        for complete in statement.derived:
            complete(values := list(values))
            self._values = values

    def __getitem__(self, item: Any) -> Any:
        if isinstance(item, Routes):
            return item._tours(*self[item.next, item.first, item.vehicle])
        return super().__getitem__(item)

    @property
    def broken(self) -> list[Group]:
        """The wishes that the solution breaks or, after `relax`, the groups that it breaks."""
        groups = (wish.added for wish in self._statement.wishes)
        return [group_of(added) for added in groups if not all(map(self._read, added[0]))]

    def _read(self, node: Node) -> Any:
        if node._op != "var" and self._statement.wishes and mentions_penalty(node):
            node = Refresher(self._statement.wishes, self._statement.owner)(node)
        code = self._values[node._data] if node._op == "var" else Evaluator(node)(self._values)
        if code is None:
            raise InputError(f"`{node}` is undefined in this solution")
        return node._decode(int(code))

    def __iter__(self) -> Iterator[Variable]:
        return iter(self._statement.variables)

    def items(self) -> Iterator[tuple[Variable, Any]]:
        """Each variable, in the order of declaration, with its value."""
        return ((x, self._read(x)) for x in self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._statement.owner is other._statement.owner and self._values == other._values

    def __hash__(self) -> int:
        return hash(tuple(self._values))

    def __repr__(self) -> str:
        variables = self._statement.variables
        shown = [f"{x.name}={self._read(x)!r}" for x in variables[:50]]
        return f"Solution({', '.join(shown + ['…'] * (len(variables) > len(shown)))})"
