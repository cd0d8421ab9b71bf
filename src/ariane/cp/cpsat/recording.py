"""A lowering that keeps a list of all that it posts."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from ariane._core import fd
from ariane.base.budget import Budget
from ariane.cp.domains import Domain
from ariane.cp.expressions import Node, Variable
from ariane.cp.lowering.builder import Builder

Post = tuple[str, tuple[Any, ...], int]
"""A method of the store, its arguments, and the origin."""

_POSTS = frozenset(
    [
        "linear",
        "equal_iff",
        "member_iff",
        "clause",
        "any_iff",
        "product",
        "quotient",
        "remainder",
        "power",
        "absolute",
        "maximum",
        "minimum",
        "all_different",
        "element",
        "count",
        "cardinality",
        "inverse",
        "lex_less",
        "circuit",
        "table",
        "no_overlap",
        "cumulative",
        "predicate",
    ]
)


class _RecordingStore:
    def __init__(self, store: fd.Store, posts: list[Post]) -> None:
        vars(self).update(_store=store, _posts=posts)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._store, name)
        return self._noting(name, found) if name in _POSTS else found

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._store, name, value)

    def _noting(self, name: str, post: Callable[..., None]) -> Callable[..., None]:
        def noted(*arguments: Any) -> None:
            post(*arguments)
            self._posts.append((name, arguments, self._store.origin))

        return noted

    def linear_view(self, terms: list[int], constant: int) -> int:
        total: int = self._store.linear_view(terms, constant)
        equation = ([*terms, -1, total], fd.EQUAL, -constant)
        self._posts.append(("linear", equation, self._store.origin))
        return total


class RecordingBuilder(Builder):
    def __init__(self, variables: Iterable[Variable], budget: Budget) -> None:
        super().__init__(variables, budget)
        self.posts: list[Post] = []
        self.cells: dict[fd.Rows, Sequence[int]] = {}
        self.store = cast(fd.Store, _RecordingStore(self.store, self.posts))

    def rows(self, arity: int, cells: Sequence[int]) -> fd.Rows:
        rows = super().rows(arity, cells)
        self.cells[rows] = cells
        return rows

    def post_sums(self, constraints: list[Node], place: int) -> int:
        return place  # that short cut would pass the record by

    def automaton(self, xs: list[int], moves: list[int], start: int, accepting: Domain) -> None:
        self.table_chain(xs, moves, start, accepting)  # the record knows tables only
