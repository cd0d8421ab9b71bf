"""The size of a search, by random probing (Knuth, 1975).

A probe starts from a part. While the part is too large to finish at once, it is divided, and one
piece is chosen at random. The last piece is really searched. Its solutions, nodes and time,
multiplied by the number of pieces at each step, are on average those of the whole part.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from time import perf_counter, perf_counter_ns
from typing import NamedTuple, TypeVar

from ariane.base import Budget, Stopped
from ariane.parallel.job import Job, Part, TimeSlice, parts_for
from ariane.parallel.progress import Estimate

T = TypeVar("T")

_SECONDS = 2.0
_SECONDS_A_TRY = 0.01
_FEWEST_PROBES = 5


def sampled(
    cases: Sequence[tuple[T, int]], estimate_of: Callable[[T], Estimate], seed: int | None
) -> Estimate:
    """For searches that run one after another, each with the weight of its solutions.

    They are estimated in random order until the time for probing is up. The rest are like those.
    """
    shuffled = Random(seed or 0).sample(cases, len(cases))
    sample = _until_time_is_up((estimate_of(case), weight) for case, weight in shuffled)
    solutions = sum(one.solutions * weight for one, weight in sample)
    seconds = sum(one.seconds for one, _ in sample)
    spread = math.hypot(*(one.error * one.seconds for one, _ in sample))
    return Estimate(
        solutions * sum(weight for _, weight in cases) // sum(weight for _, weight in sample),
        sum(one.nodes for one, _ in sample) * len(cases) // len(sample),
        seconds * len(cases) / len(sample),
        sum(one.probes for one, _ in sample),
        spread / seconds if 0 < seconds < math.inf else 0.0,
        len(sample) == len(cases) and all(one.exact for one, _ in sample),
    )


def _until_time_is_up(samples: Iterable[T], fewest: int = 1) -> list[T]:
    """A limit ends the sampling too, and raises `Stopped` only if there is no sample yet."""
    taken, end = [], perf_counter() + _SECONDS
    try:
        for sample in samples:
            taken.append(sample)
            if perf_counter() > end and len(taken) >= fewest:
                break
    except Stopped:
        if not taken:
            raise
    return taken


class _Probe(NamedTuple):
    """Whole numbers, since they can be far beyond a float."""

    solutions: int
    nodes: int
    nanoseconds: int
    whole: bool


def estimate(job: Job, budget: Budget, seed: int | None = None) -> Estimate:
    """Probe for two seconds, or until a limit. Raises `Stopped` if no probe ends."""
    chance = Random(seed or 0)
    with budget:
        parts = job.split(parts_for(1), budget)
        chance.shuffle(parts)
        probes = _until_time_is_up(_probes(job, parts, chance, budget), _FEWEST_PROBES)
    return _scaled(probes, len(parts)) if parts else Estimate(0, 0, budget.stats.seconds)


def _probes(job: Job, parts: list[Part], chance: Random, budget: Budget) -> Iterator[_Probe]:
    """Round after round of the parts, unless the first round searches each one whole."""
    blind, is_exact = 0, True
    while True:
        for part in parts:
            probe, blind = _probe(job, part, blind, chance, budget)
            is_exact &= probe.whole
            yield probe
        if is_exact:
            return


def _probe(job: Job, part: Part, blind: int, chance: Random, budget: Budget) -> tuple[_Probe, int]:
    """One probe, and the `blind` for the next: the depth at which to start trying to finish."""
    weight, seconds, depth, next_try = 1, _SECONDS_A_TRY, 0, blind
    while True:
        budget.check()
        tries = depth >= next_try
        if tries and (work := _try(job, part, seconds, budget)):
            found, nodes, took = (weight * figure for figure in work)
            next_blind = depth - 2 if depth > blind else blind - 1
            return _Probe(found, nodes, took, weight == 1), next_blind
        if tries:  # each failure wastes `seconds`, so a deep search is tried less and less often
            next_try = depth + 1 + (depth - blind) // 8
        began = perf_counter_ns()
        pieces = job.divide(part, budget)
        if not pieces:
            return _Probe(0, weight - 1, weight * (perf_counter_ns() - began), weight == 1), blind
        if pieces == [part] and tries:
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
    variance = (n * squares - nanoseconds**2) / max(1, (n - 1) * nanoseconds**2)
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
