"""What the suites measured, and the file that keeps it between runs."""

import json
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Group:
    """Rows that share a peer and a goal.

    The goal is a ratio for their geometric mean or, with `each`, for every one of them.
    A `headline` group also stands in the README.
    """

    title: str
    peer: str
    goal: float | None = None
    each: bool = False
    headline: bool = False


@dataclass(frozen=True)
class Time:
    """With `over`, the contender gave up after `seconds`."""

    seconds: float
    over: bool = False


@dataclass(frozen=True)
class Row:
    """Without both times, `remark` says why. With them, it names the peer's best setting."""

    work: str
    ours: Time | None
    theirs: Time | None
    remark: str = ""

    @property
    def ratio(self) -> "Ratio | None":
        if not (self.ours and self.theirs):
            return None
        return Ratio(self.theirs.seconds / self.ours.seconds, self.theirs.over, self.ours.over)


@dataclass(frozen=True)
class Ratio:
    """How many times faster ariane is. The truth may be `over` or `under` the value."""

    value: float
    over: bool = False
    under: bool = False

    @property
    def is_loss(self) -> bool:
        return not self.over and (self.value < 1 or self.under)

    def reaches(self, goal: float) -> bool:
        return self.value >= goal and not self.under


def mean_ratio(rows: Sequence[Row]) -> Ratio | None:
    """The geometric mean of the rows that have a ratio."""
    ratios = [row.ratio for row in rows if row.ratio]
    if not ratios:
        return None
    value = statistics.geometric_mean(ratio.value for ratio in ratios)
    return Ratio(value, any(r.over for r in ratios), any(r.under for r in ratios))


def goal_is_met(group: Group, rows: Sequence[Row]) -> bool | None:
    """None if there is no goal, or if a missing row or a stopped peer leaves it open."""
    if group.goal is None or not rows or not all(row.ratio for row in rows):
        return None
    ratios = [row.ratio for row in rows] if group.each else [mean_ratio(rows)]
    short = [ratio for ratio in ratios if not ratio.reaches(group.goal)]
    return None if short and all(ratio.over for ratio in short) else not short


@dataclass
class Results:
    """Of one suite. Each side table is a list of lines under its tuple of column heads."""

    groups: dict[Group, list[Row]] = field(default_factory=dict)
    tables: dict[tuple[str, ...], list[list[str]]] = field(default_factory=dict)
    machine: str = ""
    peers: list[str] = field(default_factory=list)
    day: str = ""
    seconds: float = 0
    trial: str = ""
    """The options that made the run less than a full one."""
    failure: str = ""


def save(path: Path, suites: Mapping[str, Results]) -> None:
    def plain(results: Results) -> dict:
        groups = [
            asdict(group) | {"rows": [asdict(row) for row in rows]}
            for group, rows in results.groups.items()
        ]
        tables = [[heads, *lines] for heads, lines in results.tables.items()]
        return vars(results) | {"groups": groups, "tables": tables}

    stored = {name: plain(results) for name, results in sorted(suites.items())}
    draft = path.with_suffix(".new")
    draft.write_text(json.dumps(stored, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    draft.replace(path)


def load(path: Path) -> dict[str, Results]:
    def row(stored: dict) -> Row:
        times = {side: stored[side] and Time(**stored[side]) for side in ("ours", "theirs")}
        return Row(**stored | times)

    def results(stored: dict) -> Results:
        groups = {}
        for group in stored["groups"]:
            rows = group.pop("rows")
            groups[Group(**group)] = list(map(row, rows))
        tables = {tuple(heads): lines for heads, *lines in stored["tables"]}
        return Results(**stored | {"groups": groups, "tables": tables})

    if not path.exists():
        return {}
    return {name: results(stored) for name, stored in json.loads(path.read_bytes()).items()}
