"""What a search must offer in order to run in parts."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple, Self, TypeAlias

from ariane.base import Budget

Part: TypeAlias = Any
"""Plain data that means the same after a trip through JSON."""


class NumberedPart(NamedTuple):
    """A part, with its number in the journal and its guessed share of the whole search."""

    id: int
    share: float
    part: Part


class Condition(NamedTuple):
    """A function, in the form that `cancel=` takes."""

    is_set: Callable[[], bool]


class Identity(NamedTuple):
    """Which search a journal belongs to. `kind` fixes what its parts and results mean."""

    kind: str
    fingerprint: str
    description: str
    former: Sequence[str] = ()
    """The fingerprints that earlier releases gave the same problem."""

    @classmethod
    def of(cls, kind: str, question: Any, description: str) -> Self:
        """For a question that is plain data."""
        import hashlib
        import json

        return cls(kind, hashlib.sha256(json.dumps(question).encode()).hexdigest(), description)


@dataclass(frozen=True)
class ListingJournal:
    """The path of a journal, for a listing whose solutions are written in some `notation`."""

    path: str | os.PathLike[str]
    notation: Any

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def identity(self, search: Identity) -> Identity:
        """The first release recorded no notation, so its journals go with any."""
        notation = stable_text(self.notation)
        ours = Identity.of(search.kind, [search.fingerprint, notation], search.description)
        return ours._replace(former=(search.fingerprint, *search.former))


def stable_text(value: Any) -> str:
    """The same in every process: free of addresses and of the order of hashing."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, int):
        return f"{value:x}"
    if isinstance(value, tuple | list):
        return f"({','.join(map(stable_text, value))})"
    if isinstance(value, set | frozenset | dict):
        items = value.items() if isinstance(value, dict) else value
        return f"{{{','.join(sorted(map(stable_text, items)))}}}"
    if isinstance(value, str):
        return ascii(str(value))
    text = ascii(value)
    return type(value).__name__ if " at 0x" in text else text


@dataclass(frozen=True)
class TimeSlice:
    """The limits under which a part runs.

    After `seconds`, a part that can be split returns what it has not searched. With infinite
    `seconds`, nobody wants that rest. `cutoff` comes from the parts finished so far: it is the cost
    to beat, or the number of solutions still wanted.
    """

    budget: Budget
    seconds: float
    cutoff: Any = None
    workers: int = 1


class Report(NamedTuple):
    """The outcome of running a part. `rest` lists what is left of it, as parts with their shares.

    `found` and `result`, which is plain data, go into the journal. The solutions in `output` do
    not, so the part is journalled only after the caller has taken them all.
    """

    found: int = 0
    result: Any = None
    rest: Sequence[tuple[Part, float]] = ()
    output: Sequence[Any] = ()


class Job(ABC):
    """A search in parts. It travels by cloudpickle, and several threads may run it at once."""

    native = True
    """Whether it releases the interpreter's lock, so that threads will do."""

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
    """Enough parts for the workers to finish together, though some parts are far larger."""
    return max(512, 32 * workers)
