"""Flattens sums, differences and constant multiples into coefficients on whatever lies below."""

from collections.abc import Callable
from typing import Any

from ariane.cp.expressions import Node, Operand, Term, bottom_up


def is_linear(node: Node) -> bool:
    if node._op == "mul":
        return isinstance(node._args[0], int) or isinstance(node._args[1], int)
    return node._op in ("add", "sub", "neg")


def flatten(
    left: Operand,
    right: Operand,
    sign: int,
    handle_of: Callable[[Node], Any],
    tick: Callable[[], None],
    is_kept_whole: Callable[[Node], bool] = lambda node: False,
) -> tuple[list[Any], int]:
    """`sign * (left - right)` as coefficients and handles, in turn, and a constant.

    It takes the cases that `_core.nodes.flatten` declines. Numbers may be of any size, and each
    node is visited once, after all that use it: `e = e + e` doubles a tree, but not the work.
    """
    root = Term("sub", (left, right), None)

    def is_leaf(node: Node) -> bool:
        tick()
        return not is_linear(node) or is_kept_whole(node)

    inner = []
    for node in bottom_up(root, is_leaf):
        tick()
        inner.append(node)
    weights: dict[Node, int] = {root: sign}
    constant = 0
    for node in reversed(inner):
        tick()
        for share, arg in _shares(node, weights.pop(node)):
            if isinstance(arg, int):
                constant += share * arg
            else:
                weights[arg] = weights.get(arg, 0) + share
    return [n for leaf, weight in weights.items() for n in (weight, handle_of(leaf))], constant


def _shares(node: Node, weight: int) -> list[tuple[int, Operand]]:
    match node._op, node._args:
        case ("mul", (int(factor), arg)) | ("mul", (arg, int(factor))):
            return [(weight * factor, arg)]
        case "add", (left, right):
            return [(weight, left), (weight, right)]
        case "sub", (left, right):
            return [(weight, left), (-weight, right)]
    return [(-weight, node._args[0])]
