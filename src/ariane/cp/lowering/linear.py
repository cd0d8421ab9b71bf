"""Flattens sums, differences and constant multiples into coefficients on whatever lies below."""

from collections.abc import Callable

from ariane.cp.expressions import Node, Operand, bottom_up

_STEPS_AS_A_TREE = 200


def is_linear(node: Node) -> bool:
    if node._op == "mul":
        return isinstance(node._args[0], int) or isinstance(node._args[1], int)
    return node._op in ("add", "sub", "neg")


def collect(
    root: Operand,
    weight: int,
    terms: list[int],
    handle_of: Callable[[Node], int],
    tick: Callable[[], None],
) -> int:
    """Add `weight * root` to `terms` (coefficients and handles, in turn); return its constant."""
    start = len(terms)
    constant = steps = 0
    pending: list[tuple[int, Operand]] = []
    node, factor = root, weight
    while True:
        if isinstance(node, int):
            constant += factor * node
        elif (op := node._op) == "var":
            terms += factor, node._data
        elif op == "add" or op == "sub":
            if (steps := steps + 1) > _STEPS_AS_A_TREE:
                assert isinstance(root, Node)
                del terms[start:]
                return _collect_shared(root, weight, terms, handle_of, tick)
            node, right = node._args
            pending.append((factor if op == "add" else -factor, right))
            continue
        elif is_linear(node):
            factor, node = _scaled(factor, node)
            continue
        else:
            terms += factor, handle_of(node)
        if not pending:
            return constant
        factor, node = pending.pop()


def _scaled(factor: int, node: Node) -> tuple[int, Operand]:
    if node._op == "neg":
        return -factor, node._args[0]
    left, right = node._args
    if isinstance(left, int):
        return factor * left, right
    assert isinstance(right, int)
    return factor * right, left


def _collect_shared(
    root: Node,
    weight: int,
    terms: list[int],
    handle_of: Callable[[Node], int],
    tick: Callable[[], None],
) -> int:
    """Visits each node once, after all that use it: `e = e + e` doubles a tree but not the work."""
    inner = []
    for node in bottom_up(root, known=lambda node: not is_linear(node)):
        tick()
        inner.append(node)
    weights = {root: weight}
    constant = 0
    for node in reversed(inner):
        tick()
        factor = weights.pop(node)
        if node._op in ("add", "sub"):
            left, right = node._args
            shares = [(factor, left), (factor if node._op == "add" else -factor, right)]
        else:
            shares = [_scaled(factor, node)]
        for share, arg in shares:
            if isinstance(arg, int):
                constant += share * arg
            else:
                weights[arg] = weights.get(arg, 0) + share
    for leaf, factor in weights.items():
        terms += factor, leaf._data if leaf._op == "var" else handle_of(leaf)
    return constant
