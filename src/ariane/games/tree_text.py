"""Reading a game tree written in parentheses."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ariane.base import brief
from ariane.base.numerals import LONGEST_NUMBER, in_ascii
from ariane.base.text import Sizes, TextFile

SIZES = Sizes(megabytes=64)
DEEPEST = 1_000_000

_TOKEN = re.compile(
    r"(?P<comment>#(?![A-Z/0]{1,9}[!?]|N/A).*|```.*)|[][(),]|[^][()\s,;][^][()\s,;#]*"
)
_NUMBER = re.compile(r"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf(inity)?)", re.ASCII)
_THOUSANDS = re.compile(r"0\d\d")
_CLOSERS = {"(": ")", "[": "]"}


class Node(NamedTuple):
    """Its `children` are places in the order that `nodes_in` gives."""

    children: Sequence[int]
    value: float | None
    depth: int


class _Open(NamedTuple):
    bracket: str
    line: int
    column: int
    children: list[int]


def nodes_in(file: TextFile) -> Iterator[Node]:
    """Each node after its children, so the root last. `InputError` names the place of a fault."""
    opened: list[_Open] = []
    count = 0
    for token, line, column in _tokens(file):
        if token in ")]":
            if not opened or _CLOSERS[opened[-1].bracket] != token:
                raise file.error(f"this {token} closes nothing", line, column)
            if not (children := opened.pop().children):
                raise file.error("a node needs at least one child", line, column)
            yield Node(children, None, len(opened))
        elif count and not opened:
            raise file.error("a tree has one root; put parentheses around it", line, column)
        elif token in _CLOSERS:
            if len(opened) == DEEPEST:
                raise file.error(f"the tree is deeper than the limit of {DEEPEST:,}", line, column)
            opened.append(_Open(token, line, column, []))
            continue
        else:
            yield Node((), _leaf(file, token, line, column), len(opened))
        if opened:
            opened[-1].children.append(count)
        count += 1
    if opened:
        raise file.error(f"this {opened[-1].bracket} is never closed", *opened[-1][1:3])
    if not count:
        raise file.error("there is no tree in it")


def _tokens(file: TextFile) -> Iterator[tuple[str, int, int]]:
    """Brackets and leaves. Commas only separate, so one that may be a decimal mark is refused."""
    previous = "("
    tight_comma: tuple[int, int] | None = None
    spaced_leaves = False
    for line, text in file.filled_lines():
        for match in _TOKEN.finditer(text):
            token, column = match[0], match.start() + 1
            if match["comment"]:
                break
            if token != ",":
                spaced_leaves = spaced_leaves or not (token in "()[]" or previous in "()[],")
                yield token, line, column
            elif previous in "([,":
                raise file.error("a leaf is missing before this comma", line, column)
            elif previous[-1].isdigit() and text[column : column + 1].isdigit():
                tight_comma = tight_comma or (line, column)
            if tight_comma and spaced_leaves:
                cause = "this comma may part two leaves or be inside one; write `3 5` or `3.5`"
                raise file.error(cause, *tight_comma)
            previous = token


def _leaf(file: TextFile, token: str, line: int, column: int) -> float:
    text = in_ascii(token).lower().replace("∞", "inf")
    if _THOUSANDS.fullmatch(text):
        cause = f"is {token} a leaf, or the end of one? Write numbers without thousands separators"
        raise file.error(cause, line, column)
    if len(text) <= LONGEST_NUMBER and _NUMBER.fullmatch(text):
        if text.lstrip("+-").isdigit():
            return int(text)
        if "inf" in text or math.isfinite(float(text)):
            return float(text)
    raise file.error(f"the leaf {brief(token)!r} is not a number", line, column)
