"""The size of a search, by random probing (Knuth, 1975).

A probe takes a part, and for as long as that is too large to finish at once, one of its pieces at
random. What it finds there, times the number of choices on the way, is right on average. The end
of each probe is the real search, so its time is real too.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle
from random import Random
from time import perf_counter, perf_counter_ns
from typing import NamedTuple

from ariane.base import Stopped
from ariane.base.budget import Budget
from ariane.parallel.job import Job, Part, TimeSlice, parts_for
from ariane.parallel.progress import amount, duration

_SECONDS = 2.0
_SECONDS_A_TRY = 0.01
_FEWEST_PROBES = 5


@dataclass(frozen=True)
class Estimate:
    """The `solutions`, `nodes` and `seconds` on one worker to expect of a complete search.

    `error` is the standard error of `seconds`, as a share of it; near 1, only the order of
    magnitude means anything. If the probes covered the whole search, it is `exact`.
    """

    solutions: int
    nodes: int
    seconds: float
    probes: int = 0
    error: float = 0.0
    exact: bool = True

    def __str__(self) -> str:
        about, digits = ("", None) if self.exact else ("about ", 2)
        spread = "" if self.exact else f" (±{self.error:.0%}, from {self.probes:,} probes)"
        return (
            f"{about}{amount(self.solutions, digits)} solution{'s' * (self.solutions != 1)}, "
            f"{amount(self.nodes, digits)} nodes, {duration(self.seconds)} on one worker{spread}"
        )


def combined(estimates: Iterable[Estimate], solutions: int) -> Estimate:
    """For searches that run one after another, and between them show so many `solutions`."""
    each = list(estimates)
    seconds = sum(one.seconds for one in each)
    spread = math.hypot(*(one.error * one.seconds for one in each))
    return Estimate(
        solutions,
        sum(one.nodes for one in each),
        seconds,
        sum(one.probes for one in each),
        spread / seconds if 0 < seconds < math.inf else 0.0,
        all(one.exact for one in each),
    )


class _Probe(NamedTuple):
    """Whole numbers, since they can be far beyond a float."""

    solutions: int
    nodes: int
    nanoseconds: int
    whole: bool


def estimate(job: Job, budget: Budget, seed: int | None = None, share: float = 1) -> Estimate:
    """Probe for a `share` of two seconds, or until a limit. Raises `Stopped` if no probe ends."""
    chance, probes = Random(seed or 0), list[_Probe]()
    with budget:
        parts = job.split(parts_for(1), budget)
        chance.shuffle(parts)
        end, blind = perf_counter() + share * _SECONDS, 0
        for part in cycle(parts):
            try:
                probe, blind = _probe(job, part, blind, chance, budget)
                probes.append(probe)
            except Stopped:
                if not probes:
                    raise
                break
            if len(probes) == len(parts) and all(probe.whole for probe in probes):
                break
            if perf_counter() > end and len(probes) >= _FEWEST_PROBES:
                break
    return _scaled(probes, len(parts)) if parts else Estimate(0, 0, budget.stats.seconds)


def _probe(job: Job, part: Part, blind: int, chance: Random, budget: Budget) -> tuple[_Probe, int]:
    """Goes down `blind` levels before it tries to finish, and says how far the next should."""
    weight, seconds, depth = 1, _SECONDS_A_TRY, 0
    while True:
        budget.check()
        if depth >= blind and (work := _try(job, part, seconds, budget)):
            found, nodes, took = (weight * figure for figure in work)
            next_blind = depth - 2 if depth > blind else blind - 1
            return _Probe(found, nodes, took, weight == 1), next_blind
        began = perf_counter_ns()
        pieces = job.divide(part, budget)
        if not pieces:
            return _Probe(0, 0, weight * (perf_counter_ns() - began), weight == 1), blind
        if pieces == [part] and depth >= blind:
            seconds *= 2
        part, weight, depth = chance.choice(pieces), weight * len(pieces), depth + 1


def _try(job: Job, part: Part, seconds: float, budget: Budget) -> tuple[int, int, int] | None:
    """The solutions, nodes and nanoseconds of a part, if it ends in time."""
    if budget.nodes_left() == 0:
        raise budget.stopped()
    began, timeout = perf_counter_ns(), min(seconds, budget.seconds_left())
    with Budget(timeout=timeout, node_limit=budget.nodes_left(), cancel=budget.cancel) as brief:
        try:
            report = job.run(part, TimeSlice(brief, math.inf))
        except Stopped:
            return None
        finally:
            budget.stats.nodes += brief.stats.nodes
    return None if report.rest else (report.found, brief.stats.nodes, perf_counter_ns() - began)


def _scaled(probes: list[_Probe], parts: int) -> Estimate:
    n = len(probes)
    solutions, nodes, nanoseconds, whole = map(sum, zip(*probes, strict=True))
    squares = sum(probe.nanoseconds**2 for probe in probes)
    variance = Fraction(n * squares - nanoseconds**2, max(1, (n - 1) * nanoseconds**2))
    exact = whole == n == parts
    total = nanoseconds * parts // n
    return Estimate(
        solutions * parts // n,
        nodes * parts // n,
        total / 1e9 if total.bit_length() < 1020 else math.inf,
        n,
        0.0 if exact else math.sqrt(variance) if n > 1 else 1.0,
        exact,
    )
