"""The kernel's count as a job for workers.

A part is `[masks of rows, weight]`, or `{"border": [a, b, c]}`: the solutions whose border, turned
and reflected to be least, starts with a, b and c. Such parts are quick to make, so a short
count is not delayed.
"""

from collections.abc import Sequence

from ariane.base import Budget
from ariane.parallel.job import Identity, Job, Part, Report, TimeSlice
from ariane.puzzles.common.chessboard import placed
from ariane.puzzles.queens import counting

# Larger parts are split, so that each takes about a second at most.
_MOST_OPEN_COLUMNS = 16
_LARGEST_BY_BORDERS = 19


class QueensJob(Job):
    def __init__(self, given: Sequence[int]) -> None:
        self._given = given

    def identity(self, budget: Budget) -> Identity:
        import hashlib

        rows, fixed = ",".join(map(str, self._given)), len(placed(self._given))
        description = f"counting {len(self._given)} queens" + f", {fixed} given" * bool(fixed)
        return Identity("queens", hashlib.sha256(rows.encode()).hexdigest(), description)

    def split(self, at_least: int, budget: Budget) -> list[Part]:
        if counting.is_symmetric(self._given):
            starts = list(counting.border_starts(len(self._given)))
            if len(starts) >= at_least:
                return [{"border": start} for start in starts]
        return counting.refined_to(list(budget.paced(counting.split(self._given))), at_least)

    def divide(self, part: Part, budget: Budget) -> list[Part]:
        if isinstance(part, dict):
            return list(counting.parts_starting(len(self._given), part["border"]))
        return counting.refined(counting.Part(*part))

    def run(self, part: Part, time_slice: TimeSlice) -> Report:
        budget, is_border = time_slice.budget, isinstance(part, dict)
        if not is_border and sum(mask.bit_count() > 1 for mask in part[0]) <= _MOST_OPEN_COLUMNS:
            return Report(counting.counted([part], budget))
        pieces = self.divide(part, budget)
        if is_border and len(self._given) <= _LARGEST_BY_BORDERS:
            return Report(counting.counted(pieces, budget))
        return Report(rest=[(piece, 1 / len(pieces)) for piece in pieces])
