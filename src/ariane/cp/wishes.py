"""Constraints that may be broken at a price, and the objectives of a model in order of priority.

The total price is a sum like any other, marked by its `_data`. The mark lets a total that was read
before the last wish was made be brought up to date when a question is put.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ariane.base import InputError
from ariane.base.errors import MisuseError
from ariane.cp.decimals import WHOLE, ratio
from ariane.cp.domains import Codes
from ariane.cp.expressions import (
    Constraint,
    Node,
    Operand,
    Term,
    bottom_up,
    flatten,
    is_collection,
    make,
    on_one_scale,
    scaled,
)
from ariane.cp.rewriting import Rewriter
from ariane.cp.statement import Added, Goal, Statement, Wish

_MARK = "penalty"


def check_price(value: Any, role: str) -> None:
    exact = None if isinstance(value, bool) else ratio(value)
    if exact is None:
        raise MisuseError(
            f"a {role} is a number, not `{value!r}`; a cost that varies goes in m.minimize, and a "
            "list of them needs each=True"
        )
    if exact[0] < 0:
        raise InputError(f"a {role} cannot be {value}; give 0 or more, for the opposite condition")


def made(added: Added, penalty: Any, each: bool) -> list[Wish]:
    """What one call of `prefer` asks for."""
    groups = [((one,), *added[1:]) for one in added[0]] if each else [added]
    prices = list(flatten(penalty)) if each and is_collection(penalty) else [penalty] * len(groups)
    if len(prices) != len(groups):
        raise InputError(f"{len(groups)} wishes need as many penalties, or one; not {len(prices)}")
    for price in prices:
        check_price(price, "penalty")
    return list(map(Wish, groups, prices))


def total(wishes: Sequence[Wish], owner: Codes) -> Any:
    """The sum of the prices of the wishes that are broken."""
    prices, scale = on_one_scale([wish.price for wish in wishes])
    terms = (p * ~_whole(wish.added[0]) for p, wish in zip(prices, wishes, strict=True) if p)
    return scaled(Term("add", (0, sum(terms)), owner, (_MARK, scale[0])), scale)


def _whole(constraints: tuple[Constraint, ...]) -> Constraint:
    return constraints[0] if len(constraints) == 1 else make(Constraint, "and", constraints)


def is_penalty(node: Node) -> bool:
    return node._op == "add" and node._data is not None and node._data[0] == _MARK


def mentions_penalty(root: Node) -> bool:
    return any(map(is_penalty, bottom_up(root)))


class Refresher(Rewriter):
    """Puts the present total in the place of each earlier one."""

    def __init__(self, wishes: Sequence[Wish], owner: Codes) -> None:
        super().__init__()
        self._wishes, self._owner = wishes, owner
        self._present: Node | None = None

    def image(self, node: Node, args: tuple[Operand, ...]) -> Node:
        return self._in_place_of(node) if is_penalty(node) else super().image(node, args)

    def _in_place_of(self, earlier: Node) -> Node:
        if self._present is None:
            whole = total(self._wishes, self._owner)
            self._present = whole if is_penalty(whole) else whole._args[0]
        assert self._present is not None
        if self._present._data != earlier._data:
            raise InputError(
                "m.penalty was used before a wish whose penalty has more decimals was made; "
                "call m.prefer first"
            )
        return self._present


def goal(cost: Any, sense: int) -> Goal:
    if is_collection(cost):
        raise MisuseError(
            "an objective is one expression: write minimize(sum(costs)) for a total, or "
            "minimize(first, second) for priorities"
        )
    (term,), scale = on_one_scale([cost])
    if scale != WHOLE:  # the scale is there for messages
        term = make(Term, "add", (0, term), scale)
    if sense < 0 or isinstance(term, int):
        term = make(Term, "add" if sense > 0 else "sub", (0, term))
    return Goal(term, sense, scale)


def refreshed(statement: Statement) -> Statement:
    """The statement with the current total penalty in place of each outdated one."""
    refresh = Refresher(statement.wishes, statement.owner)
    groups = [(tuple(map(refresh, added[0])), *added[1:]) for added in statement.groups]
    return replace(statement, groups=groups)


def with_goals(statement: Statement, goals: Sequence[Goal], are_old: bool) -> Statement:
    """The total price comes first, unless an objective mentions it."""
    if are_old:
        refresh = Refresher(statement.wishes, statement.owner)
        goals = [each._replace(term=refresh(each.term)) for each in goals]
    if statement.wishes and not any(mentions_penalty(each.term) for each in goals):
        goals = [goal(total(statement.wishes, statement.owner), 1), *goals]
    return replace(statement, goals=tuple(goals)).aiming_at(goals[0]) if goals else statement
