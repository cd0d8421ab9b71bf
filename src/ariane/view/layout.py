"""Tidy trees, after Reingold and Tilford: subtrees are pushed together until their outlines touch.

Packing from the left and from the right, then taking the mean, spreads small subtrees evenly
between large ones. The page lays out again whenever it folds: page/layout.js follows this file.
"""

from collections.abc import Sequence
from dataclasses import dataclass

GAP = 10


@dataclass(slots=True)
class _Outline:
    """The edges of a subtree at each level, the deepest first, less a common `shift`."""

    left: list[float]
    right: list[float]
    shift: float = 0


def centres(children: Sequence[Sequence[int]], widths: Sequence[float]) -> list[float]:
    """Each node's x, from its root's. A child's number is greater than its parent's."""
    leftwards = _offsets(children, widths)
    rightwards = _offsets([row[::-1] for row in children], widths)
    xs = [0.0] * len(children)
    for node, row in enumerate(children):
        for child in row:
            xs[child] = xs[node] + (leftwards[child] - rightwards[child]) / 2
    return xs


def _offsets(children: Sequence[Sequence[int]], widths: Sequence[float]) -> list[float]:
    offsets = [0.0] * len(children)
    outlines: dict[int, _Outline] = {}
    for node in reversed(range(len(children))):
        row = children[node]
        outline = outlines.pop(row[0]) if row else _Outline([], [])
        for child in row[1:]:
            outline, offsets[child] = _join(outline, outlines.pop(child))
        middle = offsets[row[-1]] / 2 if row else 0
        for child in row:
            offsets[child] -= middle
        outline.shift -= middle
        outline.left.append(-widths[node] / 2 - outline.shift)
        outline.right.append(widths[node] / 2 - outline.shift)
        outlines[node] = outline
    return offsets


def _join(first: _Outline, second: _Outline) -> tuple[_Outline, float]:
    """Put `second` to the right. The taller outline is reused, which keeps the whole linear."""
    levels = range(-min(len(first.left), len(second.left)), 0)
    overlap = max(first.right[level] - second.left[level] for level in levels)
    offset = overlap + first.shift - second.shift + GAP
    second.shift += offset
    if len(first.left) >= len(second.left):
        for level in levels:
            first.right[level] = second.right[level] + second.shift - first.shift
        return first, offset
    for level in levels:
        second.left[level] = first.left[level] + first.shift - second.shift
    return second, offset
