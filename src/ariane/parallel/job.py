"""What a search must offer to be spread over workers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

from ariane.base.budget import Budget

Part: TypeAlias = Any
"""Plain data that means the same after a trip through JSON."""


class Identity(NamedTuple):
    """`kind` fixes what parts and results mean; `description` is for people."""

    kind: str
    fingerprint: str
    description: str
    former: str | None = None
    """The fingerprint that an earlier release gave the same problem, if that was another."""

    @classmethod
    def of(cls, kind: str, question: Any, description: str) -> Self:
        """For a question that is plain data."""
        import hashlib
        import json

        return cls(kind, hashlib.sha256(json.dumps(question).encode()).hexdigest(), description)


@dataclass(frozen=True)
class TimeSlice:
    """The terms on which a part runs.

    A part that can hand back its rest does so after `seconds`. `cutoff` is what the parts finished
    until now have taught, such as the cost to beat.
    """

    budget: Budget
    seconds: float
    cutoff: Any = None
    workers: int = 1


class Report(NamedTuple):
    """What a part holds, apart from its `rest`: disjoint parts, each with its guessed share of it.

    `found` and `result`, which is plain data, go into the journal. `output` does not, so the part
    is journalled only once the caller has dealt with it.
    """

    found: int = 0
    result: Any = None
    rest: Sequence[tuple[Part, float]] = ()
    output: Sequence[Any] = ()


class Job(ABC):
    """A search in parts. It travels by cloudpickle, and several threads may run it at once."""

    native = True
    """Whether it lets go of the interpreter's lock, so that threads will do."""

    shuffled = True
    """Whether parts may start in random order, which makes those done a fair sample of all."""

    @abstractmethod
    def identity(self, budget: Budget) -> Identity:
        """The same in every process and every release, for the same question."""

    @abstractmethod
    def split(self, at_least: int, budget: Budget) -> list[Part]:
        """Disjoint parts that cover the search: `at_least` so many, if that is of use."""

    def divide(self, part: Part, budget: Budget) -> list[Part]:
        """A few smaller parts that cover `part`, or itself alone."""
        return [part]

    @abstractmethod
    def run(self, part: Part, time_slice: TimeSlice) -> Report:
        """Search one part. If this raises `Stopped`, the part is still to do."""


def parts_for(workers: int) -> int:
    """So many that uneven ones even out."""
    return max(512, 32 * workers)
