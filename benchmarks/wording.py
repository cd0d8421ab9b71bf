"""Times and ratios as they are written, on the page and while a suite runs."""

import math

from benchmarks.results import Group, Ratio, Row, Time


def figure(value: float, digits: int = 3) -> str:
    places = digits - 1 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:,.{max(places, 0)}f}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(1000 * seconds)} ms"


def time_text(time: Time | None) -> str:
    return "" if time is None else "over " * time.over + duration(time.seconds)


def ratio_text(ratio: Ratio | None) -> str:
    """Rounded down, so that a loss never reads as 1.00 nor a miss as its goal."""
    if ratio is None:
        return ""
    if ratio.over and ratio.under:
        return "unknown"
    places = 0 if ratio.value >= 100 else 1 if ratio.value >= 10 else 2 + (ratio.value < 0.1)
    value = math.floor(ratio.value * 10**places + 1e-9) / 10**places
    return "over " * ratio.over + "under " * ratio.under + f"{value:,.{places}f}"


def describe(group: Group, row: Row) -> str:
    start = f"{group.title}: {row.work}"
    if not row.ratio:
        return f"{start}: {group.peer} {row.remark}"
    peer = f"{group.peer} ({row.remark})" if row.remark else group.peer
    times = f"ariane {time_text(row.ours)}, {peer} {time_text(row.theirs)}"
    return f"{start}: {times}, ratio {ratio_text(row.ratio)}"
