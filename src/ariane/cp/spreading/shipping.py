"""A statement as flat lists, since pickling a deep expression would overflow the stack."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from ariane.base.budget import Budget
from ariane.cp.arrays import Array
from ariane.cp.constraints import Test
from ariane.cp.expressions import Choice, Constraint, Node, Operand, Symbol, bottom_up
from ariane.cp.statement import Statement


def nodes_of(statement: Statement, budget: Budget) -> Iterator[Node]:
    """Each node once, after its arguments; the variables first, in their order."""
    seen: set[Node] = set()
    for root in chain(
        statement.variables,
        (constraint for added in statement.groups for constraint in added[0]),
        (target for branching in statement.branchings for target in branching.targets),
        () if statement.objective is None else (statement.objective,),
    ):
        for node in () if root in seen else bottom_up(root, seen.__contains__):
            budget.check()
            seen.add(node)
            yield node


def flattened(statement: Statement) -> tuple[list[Any], Statement]:
    """The nodes as rows, and the statement with a row's number in place of each node."""
    numbers: dict[Node, Any] = {}
    rows: list[Any] = []
    for node in nodes_of(statement, Budget()):
        args = [x if isinstance(x, int) else [numbers[x]] for x in node._args]
        data = _light(node._data, node._args) if node._op == "predicate" else node._data
        slots = {name: getattr(node, name) for name in node.__slots__}
        numbers[node] = len(rows)
        rows.append((type(node), node._op, args, node._owner, data, slots))
    return rows, _mapped(statement, numbers)


def rebuilt(rows: list[Any], numbered: Statement) -> Statement:
    nodes: list[Node] = []
    for kind, op, args, owner, data, slots in rows:
        operands = tuple(x if isinstance(x, int) else nodes[x[0]] for x in args)
        nodes.append(kind(op, operands, owner, data))
        for name, value in slots.items():
            setattr(nodes[-1], name, value)
    return _mapped(numbered, nodes)


def _mapped(statement: Statement, image: Any) -> Statement:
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


def _light(test: Test, args: tuple[Operand, ...]) -> Test:
    """The same test, without its hold on expressions."""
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
