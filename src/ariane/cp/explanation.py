"""Why a model has no solution: a minimal set of its groups that is enough to rule all out."""

from collections.abc import Callable, Sequence

from ariane.base import Stats
from ariane.cp.statement import Added, Group


class Explanation(list[Group]):
    """Groups that cannot all hold, though they can once any one is left out.

    It is empty when the model has a solution.
    """

    stats: Stats

    def __str__(self) -> str:
        if not self:
            return "The model has a solution."
        title = "This cannot hold:" if len(self) == 1 else "These cannot all hold:"
        return "\n  ".join([title, *map(str, self)])


def minimal_conflict(
    groups: Sequence[Added], solvable: Callable[[Sequence[Added]], bool]
) -> list[Added]:
    """Drops runs of groups while the rest stays unsolvable, halving the runs down to single ones.

    A conflict of k groups among n takes about k log n searches. Later groups are dropped first.
    """
    kept = list(groups)
    if solvable(kept):
        return []
    length = len(kept)
    while True:
        length = (length + 1) // 2
        for end in range(len(kept), 0, -length):
            rest = kept[: max(0, end - length)] + kept[end:]
            if rest and not solvable(rest):
                kept = rest
        if length == 1:
            return kept
