"""The finite-domain store and its search. Views go by handles: 0, 1, 2, ... as they are made.

native/fd/constraints.hpp states each constraint. Numbers past LARGEST raise OverflowError.
"""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

from ariane.base.budget import Budget

LARGEST: int
EQUAL: int
NOT_EQUAL: int
AT_MOST: int

class Rounding(Enum):
    FLOOR = 0
    TRUNCATE = 1

class Strength(Enum):
    VALUE = 0
    BOUNDS = 1
    DOMAIN = 2
    AUTO = 3

class Propagation(Enum):
    CONSISTENT = 0
    FAILED = 1
    STOPPED = 2

class Select(Enum):
    AUTO = 0
    INPUT_ORDER = 1
    FIRST_FAIL = 2
    ANTI_FIRST_FAIL = 3
    SMALLEST = 4
    LARGEST = 5
    OCCURRENCE = 6
    MOST_CONSTRAINED = 7
    MAX_REGRET = 8
    DOM_WDEG = 9
    RANDOM = 10

class Value(Enum):
    AUTO = 0
    MIN = 1
    MAX = 2
    MIDDLE = 3
    MEDIAN = 4
    RANDOM = 5
    SPLIT = 6
    REVERSE_SPLIT = 7
    RANDOM_SPLIT = 8
    FIRST_INTERVAL = 9
    ABOVE_MIN = 10
    BELOW_MAX = 11

class Outcome(Enum):
    SOLUTION = 0
    EXHAUSTED = 1
    STOPPED = 2
    PAUSED = 3

class Rows:
    def __init__(self, arity: int, cells: Sequence[int], /) -> None: ...

class Store:
    origin: int
    @property
    def failed(self) -> bool: ...
    @property
    def propagations(self) -> int: ...
    @property
    def ticks(self) -> int:
        """Counted work, in steps of about ten nanoseconds."""
    @property
    def culprit(self) -> int | None: ...
    def propagate(self, budget: Budget, /) -> Propagation: ...
    def refute_cycles(self, budget: Budget, /) -> bool: ...
    def push(self) -> None: ...
    def pop(self) -> None: ...
    def variable(self, domain: Sequence[tuple[int, int]], /) -> int: ...
    def variables(self, count: int, domain: Sequence[tuple[int, int]], /) -> int: ...
    def declare(
        self, domains: list[Sequence[tuple[int, int]]], views: dict[int, tuple[int, int, int]], /
    ) -> int:
        """Make the next handles of a flat model, for a moment; return how many there are now."""
    def load(self, constraints: list[Any], place: int, /) -> int:
        """Post flat constraints of the commonest kinds, for a moment; return the place reached."""
    def values(self, count: int, /) -> list[int]:
        """A value of each of the first handles: the solution, once a search has found one."""
    def unbounded(self) -> int: ...
    def negation(self, literal: int, /) -> int: ...
    def identity(self, x: int, /) -> int:
        """The number of the variable behind a view."""
    def placement(self, x: int, /) -> tuple[int, int]:
        """The sign and the offset of a view."""
    def bounds(self, x: int, /) -> tuple[int, int]: ...
    def size(self, x: int, /) -> int: ...
    def degree(self, x: int, /) -> int: ...
    def domain(self, x: int, /) -> list[tuple[int, int]]: ...
    def pruner(self, x: int, /) -> int | None: ...
    def restrict(self, x: int, domain: Sequence[tuple[int, int]], /) -> None: ...
    def unify(self, x: int, y: int, /) -> None: ...
    def linear(
        self, terms: list[int], relation: int, constant: int, literal: int | None = None
    ) -> None:
        """`terms` holds coefficients and handles, in turn."""
    def linear_view(self, terms: list[int], constant: int, /) -> int: ...
    def equal_iff(self, x: int, y: int, literal: int, /) -> None: ...
    def member_iff(self, x: int, domain: Sequence[tuple[int, int]], literal: int, /) -> None: ...
    def clause(self, literals: Sequence[int], /) -> None: ...
    def any_iff(self, literals: Sequence[int], result: int, /) -> None: ...
    def product(self, x: int, y: int, result: int, /) -> None: ...
    def quotient(self, x: int, y: int, result: int, rounding: Rounding, /) -> None: ...
    def remainder(self, x: int, y: int, result: int, rounding: Rounding, /) -> None: ...
    def power(self, x: int, exponent: int, result: int, /) -> None: ...
    def absolute(self, x: int, result: int, /) -> None: ...
    def maximum(self, xs: Sequence[int], result: int, /) -> None: ...
    def minimum(self, xs: Sequence[int], result: int, /) -> None: ...
    def all_different(self, xs: Sequence[int], strength: Strength, /) -> None: ...
    def all_different_except(
        self, xs: Sequence[int], excepted: Sequence[tuple[int, int]], /
    ) -> None: ...
    def n_values(self, xs: Sequence[int], total: int, /) -> None: ...
    def precede(self, xs: Sequence[int], values: Sequence[int], /) -> None: ...
    def element(self, xs: Sequence[int], index: int, result: int, /) -> None: ...
    def element_2d(
        self, cells: Sequence[int], width: int, row: int, column: int, result: int, /
    ) -> None: ...
    def bin_packing(
        self, loads: Sequence[int], bins: Sequence[int], weights: Sequence[int], /
    ) -> None: ...
    def count(self, xs: Sequence[int], value: int, total: int, /) -> None: ...
    def small_automaton(
        self,
        xs: Sequence[int],
        moves: Sequence[int],
        start: int,
        accepting: Sequence[tuple[int, int]],
        /,
    ) -> bool: ...
    def cardinality(
        self,
        xs: Sequence[int],
        values: Sequence[int],
        counts: Sequence[int],
        budget: Budget | None = None,
    ) -> None: ...
    def inverse(self, xs: Sequence[int], ys: Sequence[int], /) -> None: ...
    def lex_less(self, xs: Sequence[int], ys: Sequence[int], strict: bool, /) -> None: ...
    def circuit(self, successors: Sequence[int], /) -> None: ...
    def subcircuit(self, successors: Sequence[int], /) -> None: ...
    def routes(
        self, successors: Sequence[int], firsts: Sequence[int], vehicles: int, /
    ) -> None: ...
    def accumulate(
        self,
        successors: Sequence[int],
        firsts: Sequence[int],
        values: Sequence[int],
        amounts: Sequence[int],
        opens: Sequence[int],
        limit: int,
        waiting: int,
        /,
    ) -> None: ...
    def table(self, xs: Sequence[int], rows: Rows, /) -> None: ...
    def no_overlap(self, starts: Sequence[int], durations: Sequence[int], /) -> None: ...
    def optional_no_overlap(
        self,
        starts: Sequence[int],
        durations: Sequence[int],
        presences: Sequence[int],
        setup: Sequence[int],
        /,
    ) -> None: ...
    def no_overlap_2d(
        self,
        xs: Sequence[int],
        widths: Sequence[int],
        ys: Sequence[int],
        heights: Sequence[int],
        presences: Sequence[int],
        /,
    ) -> None: ...
    def cumulative(
        self,
        starts: Sequence[int],
        durations: Sequence[int],
        demands: Sequence[int],
        capacity: int,
        /,
    ) -> None: ...
    def predicate(
        self, xs: Sequence[int], holds: Callable[[list[int]], bool], literal: int, /
    ) -> None:
        """The caller keeps `holds` alive."""

class Search:
    weights: list[float]
    """What the default choice of a variable has learnt, by the variables' identities."""
    def __init__(
        self,
        store: Store,
        stages: Sequence[tuple[Sequence[int], Select, Value, bool]],
        shown: Sequence[int],
        *,
        objective: int | None = None,
        restarts: bool = False,
        seed: int | None = None,
        hints: Sequence[tuple[int, int]] = (),
        listener: Any = None,
        relaxed: bool = False,
    ) -> None:
        """A stage's flag says that solutions which differ only there are one solution."""
    def advance(self, budget: Budget, wanted: int, most_failures: int, /) -> tuple[Outcome, int]:
        """Search on for up to `wanted` solutions, and say how many were found."""
    def gather(self, budget: Budget, wanted: int, /) -> tuple[Outcome, list[list[int]]]: ...
    def pause_at(self, nodes: int, /) -> None: ...
    def pause_at_ticks(self, ticks: int, /) -> None: ...
    def beat(self, cost: int, hints: Sequence[tuple[int, int]], /) -> None:
        """From now on look only for solutions that cost less, near these values."""
    def retreat(self) -> float | None:
        """Leave the deepest open subtree in the store; its share of the values at its branching."""
    def track_branched(self) -> None:
        """Call it before searching, if `branched` will be asked for."""
    def branched(self) -> list[int]:
        """The identities of the variables that were branched on to reach the store."""
    def values(self) -> list[int]: ...
    @property
    def bound(self) -> int: ...
    @property
    def work(self) -> tuple[int, int, int, int]:
        """Nodes, failures, restarts and depth."""
