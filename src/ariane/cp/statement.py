"""A model as it stood when a question was put to it: what every solving method is given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from types import CodeType
from typing import Any, NamedTuple, TypeAlias

from ariane.base import Budget
from ariane.cp import hooks
from ariane.cp.decimals import WHOLE, Scale, unscaled
from ariane.cp.domains import Codes, Domain
from ariane.cp.expressions import Constraint, IntVar, Node, Variable, bottom_up

Added: TypeAlias = tuple[tuple[Constraint, ...], str | None, CodeType | str, int]
"""One call of `add`: its constraints, its name, and the calling code and instruction.

A plain tuple, with the line left to be worked out, because models make these by the million.
In a copy of a model, the last two are the file and the line.
"""


@dataclass(frozen=True, eq=False)
class Group:
    """The constraints of one call of `Model.add`, with its `name` and its place in the source."""

    constraints: tuple[Constraint, ...]
    name: str | None
    file: str
    line: int

    def __str__(self) -> str:
        shown = [*map(str, self.constraints[:3]), *"…" * (len(self.constraints) > 3)]
        label = "" if self.name is None else f"{self.name}: "
        return f"{self.file}, line {self.line}: {label}{', '.join(shown)}"


def group_of(added: Added) -> Group:
    return Group(added[0], added[1], *place_of(*added[2:]))


def place_of(code: CodeType | str, instruction: int) -> tuple[str, int]:
    """The file and the line of a call of `add`."""
    if isinstance(code, str):
        return code, instruction
    lines = (line for start, end, line in code.co_lines() if start <= instruction < end)
    return code.co_filename, next(lines, None) or code.co_firstlineno


class Wish(NamedTuple):
    """A group that may be broken, at an exact price."""

    added: Added
    price: Any

    def __reduce__(self) -> tuple[Any, ...]:
        return Wish, ((*self.added[:2], *place_of(*self.added[2:])), self.price)


class Goal(NamedTuple):
    """An objective. Its `term` is an integer, to be minimised."""

    term: Node
    sense: int
    scale: Scale

    def cost(self, value: int) -> Any:
        """A value of the term, as the user counts it."""
        return unscaled(self.sense * value, self.scale)


class Branching(NamedTuple):
    targets: Sequence[Node]
    select: str
    value: str


@dataclass(frozen=True, eq=False)
class Statement:
    """`objective` is to be minimised; the user's cost is `sense` times it, over `scale`.

    It is the one of the `goals` that is searched for now.

    Solutions that agree on the variables numbered `over` count as one. `hints` is by variable
    number.
    """

    owner: Codes
    variables: Sequence[Variable]
    groups: Sequence[Added]
    branchings: Sequence[Branching] = ()
    objective: Node | None = None
    sense: int = 1
    over: Sequence[int] | None = None
    hints: Mapping[int, int] = field(default_factory=dict)
    seed: int | None = None
    derived: Sequence[Callable[[list[int]], None]] = ()  # each completes the values of a solution
    scale: Scale = WHOLE
    goals: Sequence[Goal] = ()
    wishes: Sequence[Wish] = ()

    def aiming_at(self, goal: Goal) -> "Statement":
        return replace(self, objective=goal.term, sense=goal.sense, scale=goal.scale)

    def __reduce__(self) -> tuple[Any, ...]:
        return hooks.reduced_statement(self)


def of_variables(named: Sequence[tuple[str, Domain]], sense: int) -> Statement:
    """A statement without constraints, in whose terms a trace can show another front end's."""
    owner = Codes()
    variables = []
    for index, (name, domain) in enumerate(named):
        variables.append(x := IntVar("var", (), owner, index))
        x.name, x._domain = name, domain
    return Statement(owner, variables, (), sense=sense)


def nodes_of(statement: Statement, budget: Budget) -> Iterator[Node]:
    """Each node once, after its arguments; the variables first, in their order."""
    seen: set[Node] = set()
    for root in chain(
        statement.variables,
        (constraint for added in statement.groups for constraint in added[0]),
        (target for branching in statement.branchings for target in branching.targets),
        () if statement.objective is None else (statement.objective,),
    ):
        for node in () if root in seen else bottom_up(root, seen.__contains__):
            budget.check()
            seen.add(node)
            yield node
