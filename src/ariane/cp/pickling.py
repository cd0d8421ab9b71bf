"""Expressions as flat lists, since pickling or copying a deep one would overflow the stack.

Variables stay as they are, so that those pickled beside a model are still that model's own.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from ariane.base import Budget
from ariane.cp.arrays import Array
from ariane.cp.constraints import Test
from ariane.cp.domains import Codes
from ariane.cp.expressions import Choice, Constraint, Node, Operand, Symbol, bottom_up
from ariane.cp.statement import Statement, nodes_of, place_of


class _Row(NamedTuple):
    """An operation. An argument is an integer, or a list that holds an earlier row's number."""

    kind: type[Node]
    op: str
    args: list[int | list[int]]
    owner: Codes | None
    data: Any


def reduced_node(root: Node) -> tuple[Any, ...]:
    if root._op == "var":
        state = {name: getattr(root, name) for name in root.__slots__}
        return type(root), (root._op, root._args, root._owner, root._data), (None, state)
    return _root_of, (_flattened(bottom_up(root))[0],)


def reduced_statement(statement: Statement) -> tuple[Any, ...]:
    rows, numbers = _flattened(nodes_of(statement, Budget()))
    place = cache(place_of)  # a code object cannot be pickled
    groups = [(added[0], added[1], *place(*added[2:])) for added in statement.groups]
    return _statement_of, (rows, vars(_mapped(replace(statement, groups=groups), numbers)))


def _root_of(rows: list[Node | _Row]) -> Node:
    return _rebuilt(rows)[-1]


def _statement_of(rows: list[Node | _Row], fields: dict[str, Any]) -> Statement:
    return _mapped(Statement(**fields), _rebuilt(rows))


def _flattened(nodes: Iterable[Node]) -> tuple[list[Node | _Row], dict[Node, int]]:
    """A row for each of the nodes, which come after their arguments, and each one's number."""
    rows: list[Node | _Row] = []
    numbers: dict[Node, int] = {}
    for node in nodes:
        numbers[node] = len(rows)
        if node._op == "var":
            rows.append(node)
            continue
        args = [x if isinstance(x, int) else [numbers[x]] for x in node._args]
        data = (
            _without_expressions(node._data, node._args) if node._op == "predicate" else node._data
        )
        rows.append(_Row(type(node), node._op, args, node._owner, data))
    return rows, numbers


def _rebuilt(rows: list[Node | _Row]) -> list[Node]:
    nodes: list[Node] = []
    for row in rows:
        if isinstance(row, Node):
            nodes.append(row)
            continue
        args = tuple(x if isinstance(x, int) else nodes[x[0]] for x in row.args)
        nodes.append(row.kind(row.op, args, row.owner, row.data))
    return nodes


def _mapped(statement: Statement, image: Any) -> Statement:
    """With `image[x]` in place of each root x: a number for a node, or the reverse."""
    return replace(
        statement,
        variables=[image[x] for x in statement.variables],
        groups=[
            (tuple(image[x] for x in constraints), name, code, instruction)
            for constraints, name, code, instruction in statement.groups
        ],
        branchings=[
            branching._replace(targets=[image[x] for x in branching.targets])
            for branching in statement.branchings
        ],
        objective=None if statement.objective is None else image[statement.objective],
    )


def _without_expressions(test: Test, args: tuple[Operand, ...]) -> Test:
    """The same test, without its references to expressions."""
    layout = test.layout and tuple(
        None if array is None else Array._of([0] * array.size, array.shape) for array in test.layout
    )
    return replace(test, decoders=test.decoders and tuple(map(_decoder, args)), layout=layout)


def _decoder(x: Operand) -> Any:
    if isinstance(x, Choice):
        return x._decode
    if isinstance(x, Symbol) and x._owner:
        return x._owner.decode
    return bool if isinstance(x, Constraint) else int
