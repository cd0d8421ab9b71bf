"""A step of reasoning, and the scale on which steps are graded."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from ariane.base.phrases import Phrase

Candidate: TypeAlias = tuple[int, int]

SCALE: dict[str, tuple[str, ...]] = {
    Phrase("easy"): (Phrase("hidden single"), Phrase("naked single")),
    Phrase("medium"): (Phrase("locked candidates"), Phrase("naked pair"), Phrase("hidden pair")),
    Phrase("hard"): (
        Phrase("naked triple"),
        Phrase("hidden triple"),
        Phrase("naked quad"),
        Phrase("hidden quad"),
        Phrase("X-wing"),
        Phrase("swordfish"),
        Phrase("XY-wing"),
    ),
    Phrase("expert"): (Phrase("simple colouring"), Phrase("chain")),
    Phrase("extreme"): (Phrase("long chain"), Phrase("guess")),
}
LEVELS = tuple(SCALE)
"""The levels, from the easiest."""
LEVEL_OF = {technique: level for level, techniques in SCALE.items() for technique in techniques}
TECHNIQUES = {technique: technique for technique in LEVEL_OF}
"""From a technique's name to the same as a phrase, which a picture can translate."""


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
    if not others:
        return final
    start = ", ".join(others)
    return Phrase("{} or {}", start, final) if last == "or" else Phrase("{} and {}", start, final)
