"""Runs ariane and its peers in turn, checks that they agree, and reports ratios."""

import math
import platform
import statistics
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

SHARED = Path(__file__).parent.parent.parent / "shared"


@dataclass(frozen=True)
class Timed:
    """Returned by a contender that times itself, to leave its start-up out.

    An `answer` of None means that it gave up after `seconds`.
    """

    answer: object
    seconds: float


class Unavailable(Exception):
    """Raised by a peer that is not installed; its column says so."""


@dataclass(frozen=True)
class Row:
    name: str
    seconds: dict[str, float]

    def ratio(self, peer: str) -> float:
        """How many times faster than `peer` ariane is."""
        return self.seconds[peer] / self.seconds["ariane"]


@dataclass
class Bench:
    only: str = ""
    rounds: int | None = None
    rows: list[Row] = field(default_factory=list)

    def wants(self, name: str) -> bool:
        return self.only.lower() in name.lower()

    def race(
        self,
        name: str,
        ariane: Callable[[], object],
        peers: Mapping[str, Callable[[], object]],
        rounds: int = 3,
    ) -> Row | None:
        """Time each contender in turn and keep its best round. All must return the same answer.

        A contender that needs more than five seconds runs once.
        """
        if not self.wants(name):
            return None
        contenders = {"ariane": ariane, **peers}
        best: dict[str, Timed] = {}
        absent: dict[str, str] = {}
        for _ in range(self.rounds or rounds):
            for who, work in contenders.items():
                if who in absent or (who in best and best[who].seconds > 5):
                    continue
                try:
                    run = _timed(work)
                except (Unavailable, ModuleNotFoundError) as reason:
                    absent[who] = str(reason)
                    continue
                best[who] = min(run, best.get(who, run), key=lambda timed: timed.seconds)
                if None not in (run.answer, best["ariane"].answer):
                    assert run.answer == best["ariane"].answer, f"{name}: {who} disagrees"
        row = Row(name, {who: run.seconds for who, run in best.items()})
        self.rows.append(row)
        cells = [
            f"{who} {'over ' * (run.answer is None)}{run.seconds:.4g} s"
            + (f" ({row.ratio(who):.2f}x)" if who != "ariane" else "")
            for who, run in best.items()
        ]
        cells += [f"{who} not run: {reason}" for who, reason in absent.items()]
        print(f"{name}: {'; '.join(cells)}", flush=True)
        return row

    def summarise(self, name: str, rows: Iterable[Row | None], peer: str) -> None:
        ratios = [row.ratio(peer) for row in rows if row and peer in row.seconds]
        if ratios:
            mean = statistics.geometric_mean(ratios)
            print(f"{name}: geometric mean {mean:.2f}x {peer}, worst {min(ratios):.2f}x")


def _timed(work: Callable[[], object]) -> Timed:
    start = time.perf_counter()
    answer = work()
    seconds = time.perf_counter() - start
    return answer if isinstance(answer, Timed) else Timed(answer, max(seconds, math.ulp(1.0)))


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    processor = models[0] if models else platform.processor()
    return f"{processor}, {platform.system()}, Python {platform.python_version()}"
