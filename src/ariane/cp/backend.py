"""What the driver asks of a back end, and what it gives one to work with."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

from ariane.base import Budget, InputError, Stopped
from ariane.cp.flat.model import FlatModel

if TYPE_CHECKING:  # FlatZinc starts without these
    from ariane.cp.statement import Statement
    from ariane.parallel.options import ParallelOptions

INTRODUCED = "X_INTRODUCED_"
"""The prefix of the names that MiniZinc makes up."""
TOO_LARGE = "needs numbers beyond ±2**62; narrow the domains of its variables"


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to search."""

    method: str = "auto"
    solver: str = "ariane"
    exhaustive: bool = False
    """Each solution is wanted, once. Otherwise one is, or better and better ones."""
    free: bool = False
    """Whether the search may ignore the model's stages."""
    seed: int | None = None
    parallel: "ParallelOptions | None" = None
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """Parameters for an outside solver."""

    @property
    def workers(self) -> int:
        return (self.parallel and self.parallel.workers) or 1


class Sink:
    """The best solution and the best bound so far, whichever search found them.

    Costs are those of the first objective, which is minimised.
    """

    def __init__(self) -> None:
        self.values: list[int] | None = None
        """The values of the outputs."""
        self.assignment: Sequence[int] | None = None
        """The values of all handles, if the search that found the solution told them."""
        self.cost: int | None = None
        self.bound: int | None = None
        """No solution costs less."""
        self.assumed: dict[int, tuple[int, int]] = {}
        """The bounds given to variables declared without any. A proof holds only within them."""

    def offer(
        self, values: list[int], cost: int | None, assignment: Sequence[int] | None = None
    ) -> bool:
        """Keep a solution if it is the first or a better one, and say whether it was."""
        if self.values is not None and (cost is None or self.cost is None or cost >= self.cost):
            return False
        self.values, self.cost, self.assignment = values, cost, assignment
        return True

    def prove(self, bound: int) -> None:
        """No solution that is better than the best so far costs less than `bound`."""
        if self.cost is not None:
            bound = min(bound, self.cost)
        if self.bound is None or bound > self.bound:
            self.bound = bound


class Source:
    """A front end's problem: it gives the flat model, and the user's words for its parts.

    The base class wraps a flat model that was built directly.
    """

    sense = 1
    """The user's cost is this times the objective."""
    is_written = False
    """Whether `statement` has the constraints too, as the textbook methods need."""

    def __init__(self, model: FlatModel | None = None) -> None:
        self._model = model

    def flatten(self, budget: Budget) -> FlatModel:
        assert self._model is not None
        return self._model

    @property
    def has_objective(self) -> bool:
        return bool(self._model and self._model.objectives)

    def refusal(self, origin: int, cause: str) -> InputError:
        """The error for a constraint. `cause` completes the sentence, as in "needs more room"."""
        return InputError(f"constraint {origin} {cause}")

    def constraint_text(self, origin: int) -> str | None:
        """The constraint's text, or None if it only defines the objective."""
        return f"constraint {origin}"

    def variable_names(self) -> Mapping[int, str]:
        """The user's variables, by handle."""
        return {x: f"x{x}" for x in self.flatten(Budget()).outputs}

    def helpers(self) -> Mapping[int, object]:
        """What other handles stand for, as objects whose `str` says so."""
        return {}

    def statement(self) -> "Statement":
        """For a trace: its variables are those of `variable_names`, in that order."""
        from ariane.cp.statement import of_variables

        domains = self.flatten(Budget()).domains
        named = [(name, domains[x]) for x, name in self.variable_names().items()]
        return of_variables(named, self.sense)


@dataclass
class Context:
    """All that a back end gets beside the model. It adds its work to the budget's `stats`."""

    source: Source
    options: Options = field(default_factory=Options)
    budget: Budget = field(default_factory=Budget)
    sink: Sink = field(default_factory=Sink)


class Backend:
    """A search of one flat model, which it must not change. A limit raises `Stopped`."""

    def __init__(self, model: FlatModel, context: Context) -> None:
        self.model = model
        self.context = context

    def solutions(self) -> Generator[list[int], None, None]:
        """The values of the outputs, found on demand. When they end, there are provably no more.

        Unless the search is exhaustive, the sink has taken each before it is yielded, and hears of
        bounds as they are proved. Without an objective, only the first is then asked for.
        """
        raise NotImplementedError

    def batches(self, limit: int | None) -> Generator[list[list[int]], None, None]:
        """Up to `limit` solutions in batches, for a caller that will take them all."""
        with closing(self.solutions()) as found:
            for values in islice(found, limit):
                yield [values]

    def count(self, limit: int | None) -> int:
        """How many solutions there are, up to `limit`."""
        total = 0
        try:
            for batch in self.batches(limit):
                total += len(batch)
        except Stopped as stop:
            stop.count = total
            raise
        return total
