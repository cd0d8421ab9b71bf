"""Common optimisation problems, modelled in the same way in Python for both solvers. The rosters,
scp41, A-n32-k5, Mk04, Mk10 and J60_5_1 are public data, and we generated the others. ariane was
tuned on these problems.

ariane has two workers, a time limit and no other option. CP-SAT runs three times: with its defaults
on two workers, with `linearization_level=2` on one, and with the subsolver `max_lp` on two. Its
best cost and its best bound count. A time in parentheses is the time to prove the optimum. Memory
is the peak of the whole process.
"""

import json
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from benchmarks.harness import Bench, Disagreement
from benchmarks.jobs.running import CPSAT_WAYS, Outcome, all_jobs
from benchmarks.processes import Unavailable, execute
from benchmarks.wording import duration

PEERS = ("ortools",)
_ROOT = Path(__file__).parents[2]
_SCORES = (
    "Of these jobs",
    "Cost as good",
    "Bound within 5% or better",
    "Proofs",
    "CP-SAT's proofs",
)


@dataclass(frozen=True)
class Run:
    outcome: Outcome
    megabytes: float

    def cells(self) -> tuple[str, str, str]:
        cost, bound, proved, seconds, _ = self.outcome
        return (
            "none" if cost is None else f"{cost:,}" + f" ({duration(seconds)})" * proved,
            "none" if bound is None else f"{bound:,}",
            f"{self.megabytes:.0f}",
        )


def run(bench: Bench) -> None:
    seconds = bench.size(5, 0.3)
    heads = (f"In {seconds} s", "Cost", "CP-SAT's", "Bound", "CP-SAT's", "MB", "CP-SAT's")
    scores = []
    for name in filter(bench.wants, all_jobs()):
        try:
            ours, theirs = _run(name, "ariane", seconds), _best_of_cpsat(name, seconds)
        except Unavailable as reason:
            bench.tabulate(heads, name, f"not run: {reason}", *[""] * 5)
            continue
        pairs = zip(ours.cells(), theirs.cells(), strict=True)
        bench.tabulate(heads, name, *(cell for pair in pairs for cell in pair))
        scores.append(_score(name, ours.outcome, theirs.outcome))
    if scores:
        bench.tabulate(_SCORES, len(scores), *map(sum, zip(*scores, strict=True)))


def _run(name: str, way: str, seconds: float) -> Run:
    command = (sys.executable, "-m", "benchmarks.jobs.running", name, way, seconds)
    finished = execute(*command, environment={"PYTHONPATH": str(_ROOT)}, weigh=True)
    answer = json.loads(finished.out)
    if isinstance(answer, str):
        raise Unavailable(answer)
    return Run(Outcome(*answer), finished.megabytes or 0)


def _best_of_cpsat(name: str, seconds: float) -> Run:
    if not find_spec("ortools"):
        raise Unavailable("ortools is not installed")
    runs = [_run(name, way, seconds) for way in CPSAT_WAYS]
    sense = runs[0].outcome.sense
    best = min(
        runs,
        key=lambda r: (_signed(r.outcome.cost, sense), not r.outcome.proved, r.outcome.seconds),
    )
    bound = min((r.outcome.bound for r in runs), key=lambda bound: _signed(bound, -sense))
    return Run(best.outcome._replace(bound=bound), best.megabytes)


def _signed(value: float | None, sense: int) -> float:
    """Less is better, and none is worst."""
    return float("inf") if value is None else sense * value


def _score(name: str, ours: Outcome, theirs: Outcome) -> tuple[bool, ...]:
    sense = theirs.sense
    for one, other in ((ours, theirs), (theirs, ours)):
        if one.bound is not None and _signed(other.cost, sense) < sense * one.bound:
            raise Disagreement(f"a solution of {name} is better than a proved bound")
    allowed = _signed(theirs.bound, -sense) + 0.05 * abs(theirs.bound or 0)
    return (
        _signed(ours.cost, sense) <= _signed(theirs.cost, sense),
        _signed(ours.bound, -sense) <= allowed,
        ours.proved,
        theirs.proved,
    )
