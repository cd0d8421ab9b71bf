"""Counts tours without listing them, by sweeping the board as in Knuth's SIMPATH.

Squares are given their moves in order. The squares still to come need to know only which of them
are full, and which are the two ends of one strand. Partial tours that agree on that are counted
together, so the work grows linearly with the board's length, and exponentially with its width.
"""

from collections import defaultdict
from itertools import combinations

from ariane.base import Budget

# For each square ahead, a state holds the other end of its strand (itself if it has no move yet)
# or one of these. The squares are counted from the current one.
_FULL, _TOUR_END = 254, 255
_STEP_ON = bytes([_FULL, *range(_FULL - 1), _FULL, _TOUR_END])


def swept(moves: list[list[int]], end_on: list[tuple[bool, ...]], budget: Budget) -> int:
    """The undirected tours; `end_on` says for each square whether they may end there, or not.

    If they may end nowhere, these are the closed ones.
    """
    size, closed = len(moves), not any(map(any, end_on))
    window = 1 + max(other - square for square, near in enumerate(moves) for other in near)
    ways = {(bytes(range(window)), 2 if closed else 0): 1}
    # A tour that ends before the sweep reaches the given start does not start there.
    last_due = max((square for square, may in enumerate(end_on) if all(may)), default=0)
    tours = 0
    for square, near in enumerate(moves):
        ahead = [other - square for other in near if other > square]
        # By the number of moves that this square is missing: the ways to supply them.
        choices = [
            [
                (targets, is_end)
                for is_end in end_on[square]
                if missing >= is_end
                for targets in combinations(ahead, missing - is_end)
            ]
            for missing in range(3)
        ]
        left = size - square
        following: defaultdict[tuple[bytes, int], int] = defaultdict(int)
        for (state, ends), count in ways.items():
            budget.visit()
            for targets, is_end in choices[0 if state[0] == _FULL else 1 + (state[0] == 0)]:
                if ends + is_end > 2:
                    continue
                after, complete = _linked(state, targets, is_end, closed)
                if complete:
                    tours += count * (after.count(_FULL) == left and square >= last_due)
                elif after:
                    after.append(window)
                    following[bytes(after[1:]).translate(_STEP_ON), ends + is_end] += count
        ways = following
    return tours


def _linked(
    state: bytes, targets: tuple[int, ...], is_end: bool, closed: bool
) -> tuple[bytearray, bool]:
    """The state after these moves (empty if they are illegal), and whether they end the tour."""
    after = bytearray(state)
    for target in (*targets, _TOUR_END) if is_end else targets:
        mine = after[0]
        theirs = _TOUR_END if target == _TOUR_END else after[target]
        if theirs == _FULL or (theirs == 0 and not closed):
            return bytearray(), False
        after[0] = _FULL
        if target != _TOUR_END:
            after[target] = _FULL
        if theirs == 0 or mine == theirs == _TOUR_END:
            return after, True
        if mine != _TOUR_END:
            after[mine] = theirs
        if theirs != _TOUR_END:
            after[theirs] = mine
    return after, False
