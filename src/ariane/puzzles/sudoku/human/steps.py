"""A step of reasoning, and the scale on which steps are graded."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

Candidate: TypeAlias = tuple[int, int]

SCALE = {
    "easy": ("hidden single", "naked single"),
    "medium": ("locked candidates", "naked pair", "hidden pair"),
    "hard": (
        "naked triple",
        "hidden triple",
        "naked quad",
        "hidden quad",
        "X-wing",
        "swordfish",
        "XY-wing",
    ),
    "expert": ("simple colouring", "chain"),
    "extreme": ("long chain", "guess"),
}
LEVELS = tuple(SCALE)
"""The levels, from the easiest."""
LEVEL_OF = {technique: level for level, techniques in SCALE.items() for technique in techniques}


@dataclass(frozen=True)
class Step:
    """One deduction, or a guess. `text` says it in words, and `cells` are those it rests on.

    `placed` and `removed` are (cell, value) pairs: values written in, and candidates struck out.
    """

    technique: str
    text: str
    cells: tuple[int, ...]
    placed: tuple[Candidate, ...] = ()
    removed: tuple[Candidate, ...] = ()

    @property
    def level(self) -> str:
        """The easiest level at which this technique is used."""
        return LEVEL_OF[self.technique]

    def __str__(self) -> str:
        return f"{self.technique[0].upper()}{self.technique[1:]}: {self.text}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final
