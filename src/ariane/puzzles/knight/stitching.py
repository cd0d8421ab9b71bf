"""Long tours, by covering the board with loops and stitching them together.

Giving every square two moves is a bipartite matching problem, since a knight changes colour. Two
loops that run side by side become one by exchanging two moves. Where none do, a move between
them is forced in, the cover is repaired nearby, and stitching goes on. Giving up proves nothing.
"""

from collections import deque
from random import Random

from ariane.base import Budget

_ROUNDS = 300


def stitched(
    moves: list[list[int]], start: int, end: int | None, rng: Random, budget: Budget
) -> list[int] | None:
    """A path through all the squares from `start` to `end`; a closed one if there is no `end`."""
    cover = _Cover(moves, rng, budget)
    if not cover.fill(() if end is None else (start, end)):
        return None
    for _ in range(_ROUNDS):
        loops = cover.stitch()
        if not loops:
            return cover.walk(start)
        for piece in loops:
            cover.perturb(piece)
    return None


class _Cover:
    """`links` holds the chosen moves of each square: two, or one at the ends of an open tour."""

    def __init__(self, moves: list[list[int]], rng: Random, budget: Budget) -> None:
        self._moves, self._rng, self._budget = moves, rng, budget
        self.links: list[list[int]] = [[] for _ in moves]
        self._degrees = [2] * len(moves)

    def _join(self, a: int, b: int) -> None:
        self.links[a].append(b)
        self.links[b].append(a)

    def _cut(self, a: int, b: int) -> None:
        self.links[a].remove(b)
        self.links[b].remove(a)

    def fill(self, ends: tuple[int, ...]) -> bool:
        for end in ends:
            self._degrees[end] = 1
        for square, links in enumerate(self.links):
            while len(links) < self._degrees[square]:
                self._budget.visit()
                if not self._augment(square):
                    return False
        return True

    def _augment(self, start: int, kept: tuple[int, int] = (-1, -1)) -> bool:
        """Give `start` one more move, by a shortest path of moves to add and to drop in turn."""
        came_from: dict[int, tuple[int, int] | None] = {start: None}
        queue = deque([start])
        while queue:
            self._budget.check()
            square = queue.popleft()
            for other in self._moves[square]:
                if other in self.links[square]:
                    continue
                if len(self.links[other]) < self._degrees[other]:
                    self._join(square, other)
                    while (step := came_from[square]) is not None:
                        self._cut(square, step[1])
                        self._join(*step)
                        square = step[0]
                    return True
                for freed in self.links[other]:
                    if freed not in came_from and not (other in kept and freed in kept):
                        came_from[freed] = (square, other)
                        queue.append(freed)
        return False

    def stitch(self) -> list[list[int]]:
        """Merge the loops that run side by side; return the pieces left, but for the largest."""
        pieces = self._pieces()
        for a, neighbours in enumerate(self._moves):
            self._budget.check()
            for b in neighbours:
                if pieces[a] is not pieces[b] and self._exchange(a, b):
                    small, large = sorted((pieces[a], pieces[b]), key=len)
                    large += small
                    for square in small:
                        pieces[square] = large
        return sorted((piece for a, piece in enumerate(pieces) if piece[0] == a), key=len)[:-1]

    def _pieces(self) -> list[list[int]]:
        """For each square, the squares of its loop or path."""
        pieces: list[list[int]] = [[]] * len(self.links)
        for first in range(len(self.links)):
            if not pieces[first]:
                piece = pieces[first] = [first]
                for square in piece:
                    self._budget.check()
                    for other in self.links[square]:
                        if not pieces[other]:
                            pieces[other] = piece
                            piece.append(other)
        return pieces

    def _exchange(self, a: int, b: int) -> bool:
        for c in self.links[a]:
            for d in self.links[b]:
                if d in self._moves[c]:
                    self._cut(a, c)
                    self._cut(b, d)
                    self._join(a, b)
                    self._join(c, d)
                    return True
        return False

    def perturb(self, piece: list[int]) -> None:
        """Force in a random move out of `piece`, if the cover can be repaired around it."""
        self._budget.visit()
        inside = set(piece)
        exits = [(a, b) for a in piece for b in self._moves[a] if b not in inside]
        if not exits:
            return
        a, b = self._rng.choice(exits)
        if b in self.links[a]:
            return
        c, d = self._rng.choice(self.links[a]), self._rng.choice(self.links[b])
        self._cut(a, c)
        self._cut(b, d)
        self._join(a, b)
        if not self._augment(c, kept=(a, b)):
            self._budget.stats.failures += 1
            self._cut(a, b)
            self._join(a, c)
            self._join(b, d)

    def walk(self, start: int) -> list[int]:
        path = [start, self.links[start][0]]
        for _ in self._budget.paced(range(2, len(self.links))):
            one, other = self.links[path[-1]]
            path.append(other if one == path[-2] else one)
        return path
