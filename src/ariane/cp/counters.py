"""Adds the running totals of a native search to the statistics of a budget."""

from collections.abc import Sequence

from ariane.base.stats import Stats

_COUNTERS = ("nodes", "failures", "restarts", "propagations")
NO_WORK = (0,) * len(_COUNTERS)


def record_work(stats: Stats, totals: Sequence[int], recorded: Sequence[int], depth: int) -> None:
    """Add what the `totals` have gained since they were `recorded`, and keep the greatest depth."""
    gains = (now - before for now, before in zip(totals, recorded, strict=True))
    stats.add(dict(zip(_COUNTERS, gains, strict=True)))
    stats.depth = max(stats.get("depth", 0), depth)
