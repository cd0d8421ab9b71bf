"""A statement for any solver: with no predicate, and with small numbers for the values of choices.

Their usual codes pass 2**53, and many solvers stop at 2**31.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from ariane.base import Budget
from ariane.cp.domains import domain_of, members
from ariane.cp.expressions import Choice, Constraint, IntVar, Node, Operand, Symbol, bottom_up
from ariane.cp.files.tabulating import as_table
from ariane.cp.files.values import decoded, encoded
from ariane.cp.rewriting import Rewriter
from ariane.cp.statement import Added, Statement, nodes_of


def portable(statement: Statement) -> tuple[Statement, dict[int, Hashable]]:
    """The rewritten statement, and the value that each number in it stands for."""
    owner = statement.owner
    codes = list(map(owner.encode, owner._values))
    first = _first_free(statement, set(codes)) if codes else None
    numbers = {code: code if first is None else first + k for k, code in enumerate(codes)}
    image = _Portable(numbers)
    groups = []
    for image.added in statement.groups:
        groups.append((tuple(map(image, image.added[0])), *image.added[1:]))
    image.added = None
    goals = [goal._replace(term=image(goal.term)) for goal in statement.goals]
    rewritten = replace(
        statement,
        variables=list(map(image, statement.variables)),
        groups=groups,
        branchings=[b._replace(targets=list(map(image, b.targets))) for b in statement.branchings],
        goals=goals,
        objective=goals[0].term if goals else None,
    )
    return rewritten, {number: owner.decode(code) for code, number in numbers.items()}


def _is_symbolic(node: Node) -> bool:
    return any(isinstance(x, Symbol) for x in (node, *node._args))


def _first_free(statement: Statement, codes: set[int]) -> int | None:
    """Above every integer that a choice may be compared with; None if that is not plain to see."""
    highest = 0
    in_goals = (node for goal in statement.goals for node in bottom_up(goal.term))
    for node in chain(nodes_of(statement, Budget()), in_goals):
        if not _is_symbolic(node) or node._op == "predicate":
            continue
        met = list(members(node._domain) if isinstance(node, Choice) else _integers(node._data))
        for x in _compared(node):
            if isinstance(x, int | IntVar):
                met.append(x if isinstance(x, int) else x._domain[-1][1])
            elif isinstance(x, Constraint):
                met.append(1)
            elif not isinstance(x, Symbol):
                return None
        highest = max(highest, max(set(met) - codes, default=0))
    return highest + 1 if highest < min(codes) else None


def _compared(node: Node) -> tuple[Operand, ...]:
    """Its arguments, but for indices and counts."""
    args = node._args
    match node._op:
        case "lookup":
            return ()
        case "element":
            return args[len(node._data) :]
        case "global_cardinality":
            return args[: len(args) - len(node._data)]
    return args


def _integers(constant: Any) -> Iterator[int]:
    pending = [encoded(constant)]
    while pending:
        if isinstance(item := pending.pop(), int):
            yield item
        elif isinstance(item, list | dict):
            pending += item.values() if isinstance(item, dict) else item


class _Portable(Rewriter):
    def __init__(self, numbers: dict[int, int]) -> None:
        super().__init__()
        self._numbers = numbers
        self.added: Added | None = None

    def image(self, node: Node, args: tuple[Operand, ...]) -> Node:
        if node._op == "predicate":
            return self(as_table(node, self.added))  # type: ignore[no-any-return]
        if isinstance(node, Choice):
            x = IntVar("var", (), node._owner, node._data)
            x.name, x._domain = node.name, domain_of(map(self._renumbered, members(node._domain)))
            return x
        if not _is_symbolic(node):
            return super().image(node, args)
        data = decoded(self._renumbered(encoded(node._data)))
        return type(node)(node._op, tuple(map(self._renumbered, args)), node._owner, data)

    def _renumbered(self, item: Any) -> Any:
        if isinstance(item, list):
            return list(map(self._renumbered, item))
        if isinstance(item, dict):
            return {key: self._renumbered(part) for key, part in item.items()}
        return self._numbers.get(item, item) if isinstance(item, int) else item
