"""Copies expressions with some of their nodes replaced. What does not change stays shared."""

from typing import Any

from ariane.cp.expressions import Node, Operand, bottom_up


class Rewriter:
    def __init__(self) -> None:
        self._images: dict[Node, Node] = {}

    def __call__(self, root: Node) -> Any:
        images = self._images
        for node in () if root in images else bottom_up(root, images.__contains__):
            args = tuple(x if isinstance(x, int) else images[x] for x in node._args)
            images[node] = self.image(node, args)
        return images[root]

    def image(self, node: Node, args: tuple[Operand, ...]) -> Node:
        """What takes the place of a node, whose arguments have become `args`."""
        if all(new is old for new, old in zip(args, node._args, strict=True)):
            return node
        return type(node)(node._op, args, node._owner, node._data)
