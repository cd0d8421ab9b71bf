"""Runs ariane and its peers in turn, checks that they agree, and keeps their times."""

import re
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from benchmarks.processes import Unavailable
from benchmarks.results import Group, Results, Row, Time
from benchmarks.wording import describe

Work = Callable[[], object]
Peer = Work | Mapping[str, Work]
"""One way to do the work, or several settings by name, of which the best counts."""
T = TypeVar("T")

_SHORTEST = 1e-6


@dataclass(frozen=True)
class Timed:
    """Returned by a contender that times itself. An `answer` of None means that it gave up."""

    answer: object
    seconds: float


@dataclass
class Patience:
    """A time limit that a peer's settings share: none need run much longer than the best has."""

    seconds: float

    def finished_in(self, seconds: float) -> None:
        self.seconds = min(self.seconds, 1.3 * seconds + 0.1)


class Disagreement(Exception):
    pass


@dataclass
class Bench:
    """What a suite is handed. `folder` is for its scratch files."""

    folder: Path
    only: str = ""
    rounds: int | None = None
    quick: bool = False
    results: Results = field(default_factory=Results)

    def wants(self, *names: str) -> bool:
        return self.only.lower() in ": ".join(names).lower()

    def size(self, full: T, quick: T) -> T:
        return quick if self.quick else full

    def race(self, work: str, ours: Work, peers: Mapping[Group, Peer], **length: float) -> None:
        """Add a row to each wanted group. If the race fails its rows say so; the suite goes on."""
        peers = {group: peer for group, peer in peers.items() if self.wants(group.title, work)}
        if not peers:
            return
        try:
            rows = self.contest(work, ours, list(peers.values()), **length)
        except Unavailable as reason:
            rows = [Row(work, None, None, f"not run: {reason}")] * len(peers)
        except Exception as error:
            self.results.failure = explain(error)
            rows = [Row(work, None, None, f"failed: {self.results.failure}")] * len(peers)
        for group, row in zip(peers, rows, strict=True):
            self.add(group, row)

    def contest(
        self, work: str, ours: Work, peers: Sequence[Peer], rounds: int = 5, seconds: float = 3
    ) -> list[Row]:
        """A row for each peer, from each contender's best round.

        No round starts once those before it have taken `seconds`, not counting the settings that
        lost the first round, which are dropped.
        """
        contenders = [_Contender(ours), *map(_Contender, peers)]
        us, spent = contenders[0], 0.0
        for _ in range(self.rounds or self.size(rounds, min(rounds, 2))):
            spent += sum(contender.take_turn() for contender in contenders)
            if us.best is None:
                raise Unavailable(us.remark.removeprefix("not run: "))
            answers = [answer for contender in contenders for answer in contender.answers]
            if any(answer != answers[0] for answer in answers):
                raise Disagreement(f"the answers differ on {work}")
            if spent >= seconds and not self.rounds:
                break
        return [Row(work, us.time, peer.time, peer.remark) for peer in contenders[1:]]

    def add(self, group: Group, row: Row) -> None:
        self.results.groups.setdefault(group, []).append(row)
        print(describe(group, row), flush=True)

    def tabulate(self, heads: tuple[str, ...], *cells: object) -> None:
        """Add a line to the side table that has these column heads."""
        self.results.tables.setdefault(heads, []).append(list(map(str, cells)))
        named = (f"{head}: {cell}" for head, cell in zip(heads, cells, strict=True))
        print("; ".join(named), flush=True)


class _Contender:
    def __init__(self, peer: Peer) -> None:
        self._settings = dict(peer) if isinstance(peer, Mapping) else {"": peer}
        self.best: Timed | None = None
        self.answers: list[object] = []
        self.remark = ""

    @property
    def time(self) -> Time | None:
        if self.best is None:
            return None
        return Time(float(f"{max(self.best.seconds, _SHORTEST):.4g}"), self.best.answer is None)

    def take_turn(self) -> float:
        """Returns the seconds that another turn would take."""
        if not self._settings:
            return 0
        runs, missing = {}, []
        for setting, work in self._settings.items():
            try:
                runs[setting] = _timed(work)
            except Unavailable as reason:
                missing.append(str(reason))
            except ModuleNotFoundError as reason:
                missing.append(f"{reason.name} is not installed")
        absent = "; ".join(dict.fromkeys(missing))
        if not runs:
            self.remark = f"not run: {absent}"
            self._settings = {}
            return 0
        setting = min(runs, key=lambda name: _rank(runs[name]))
        run = runs[setting]
        if self.best is None:
            self.remark = "; ".join(filter(None, (setting, absent)))
        self.best = min(run, self.best or run, key=_rank)
        self.answers += [each.answer for each in runs.values() if each.answer is not None]
        self._settings = {} if run.answer is None else {setting: self._settings[setting]}
        return run.seconds * len(self._settings)


def _rank(run: Timed) -> tuple[bool, float]:
    return run.answer is None, run.seconds


def _timed(work: Work) -> Timed:
    start = time.process_time()
    answer = work()
    seconds = time.process_time() - start
    return answer if isinstance(answer, Timed) else Timed(answer, seconds)


def by_the_clock(work: Work) -> Timed:
    """For work on several cores, whose processor time says nothing of its speed."""
    start = time.perf_counter()
    return Timed(work(), time.perf_counter() - start)


def total(work: str, rows: Sequence[Row]) -> Row:
    """One row for several, with their times added up."""
    if lacking := next((row for row in rows if not row.ratio), None):
        return replace(lacking, work=work, ours=None)

    def added(times: list[Time]) -> Time:
        return Time(round(sum(t.seconds for t in times), 6), any(t.over for t in times))

    slowest = max(rows, key=lambda row: row.theirs.seconds)
    ours, theirs = added([row.ours for row in rows]), added([row.theirs for row in rows])
    return Row(work, ours, theirs, slowest.remark)


def explain(error: BaseException) -> str:
    """Print the traceback, and return a line fit for the page. Neither names a folder."""
    print(without_folders("".join(traceback.format_exception(error))), flush=True)
    return without_folders(f"{type(error).__name__}: {' '.join(str(error).split())}")[:200]


def without_folders(text: str) -> str:
    return re.sub(r"(?<![\w.])/(?:[^\s/'\"]+/)+", "", text)
