"""Packed formulas, the DIMACS scanner, the clause-learning solver and the model counter."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from ariane.base.budget import Budget
from ariane.sat.tree import SearchTree

_Work: TypeAlias = tuple[int, int, int, int, int, int]

class Cnf:
    """Literals end to end, each clause ended by 0. Offsets and `size` count the zeros too."""

    clauses: int
    highest: int
    size: int
    def extend(
        self,
        clauses: Iterable[Any],
        tidy: Callable[[Any, int], list[int]],
        check: Callable[[], None],
        /,
    ) -> None: ...
    def join(self, other: Cnf, /) -> None: ...
    def exclude_pairs(self, literals: Sequence[int], /) -> None: ...
    def occurring(self) -> list[int]: ...
    def count_occurring(self) -> int: ...
    def unpack(self, offset: int, most: int, /) -> tuple[list[list[int]], int]: ...
    def text(self, start: int, end: int, /) -> bytes: ...
    def packed(self) -> bytes: ...

class Scanner:
    open: bool
    zeros: int
    breaks: int
    empties: int
    line: int
    first_break_line: int
    first_empty_line: int
    def scan(self, text: bytes, offset: int, /) -> int: ...
    def finish(self, by_lines: bool, keep_empty: bool, /) -> Cnf: ...

class Engine:
    """Serves one `Cnf`, which may grow between calls. An answer of None means stopped."""

    def __init__(self, seed: int, /) -> None: ...
    def solve(
        self,
        cnf: Cnf,
        assume: Sequence[int],
        budget: Budget,
        tree: SearchTree | None,
        write_proof: Callable[[bytes], object] | None,
        /,
    ) -> bool | None: ...
    def advance(
        self, cnf: Cnf, chosen: Sequence[int], budget: Budget, tree: SearchTree | None, /
    ) -> bool | None: ...
    def model(self, variables: Iterable[int], /) -> list[int]: ...
    def listed(self) -> list[int]: ...
    def failed(self) -> list[int]: ...
    def work(self) -> _Work: ...

def count(
    cnf: Cnf, chosen: Sequence[int], seed: int, budget: Budget, tree: SearchTree | None, /
) -> tuple[bool, bytes, _Work, int]:
    """Whether it finished, the models counted (lowest byte first), the work and the cache hits."""
