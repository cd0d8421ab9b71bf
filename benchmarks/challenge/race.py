"""Runs what a plan asks for and the log lacks."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.challenge import runs, solvers
from benchmarks.challenge.runs import LISTS, OURS, PEERS, Entry
from benchmarks.challenge.solvers import BUILD, Places
from benchmarks.processes import Unavailable


@dataclass
class Plan:
    lists: Sequence[str] = LISTS
    solvers: Sequence[str] = OURS + PEERS
    workers: Sequence[int] = (1, 2)
    seconds: float = 10
    only: Sequence[str] = ("",)
    """A problem is raced if its name holds one of these."""
    jobs: int = 1
    again: bool = False
    log: Path = BUILD / "runs.jsonl"
    places: Places = field(default_factory=Places)

    def entries(self) -> list[Entry]:
        """Problem by problem, so that a race that is cut short still compares like with like."""
        entries = (
            Entry(name, problem, solver, runs.workers_of(solver, workers), self.seconds)
            for workers in self.workers
            for name in self.lists
            for problem in solvers.instances(name)
            if any(part.lower() in problem.lower() for part in self.only)
            for solver in self.solvers
        )
        return list(dict.fromkeys(entries))


def race(plan: Plan) -> list[str]:
    """Each run is logged as it ends. Returns the reasons why some could not be made.

    A logged run stands for as long as its solver's version does.
    """
    absent, versions = [], {}
    for solver in plan.solvers:
        try:
            versions[solver] = solvers.version_of(solver, plan.places)
        except Unavailable as reason:
            absent.append(str(reason))
    known = {} if plan.again else runs.load(plan.log)
    due = [
        entry
        for entry in plan.entries()
        if entry.solver in versions
        if entry not in known or known[entry].version != versions[entry.solver]
    ]
    pool = ThreadPoolExecutor(plan.jobs)
    try:
        started = {pool.submit(solvers.attempt, entry, plan.places): entry for entry in due}
        for count, future in enumerate(as_completed(started), 1):
            entry = started[future]
            try:
                run = replace(future.result(), version=versions[entry.solver], jobs=plan.jobs)
            except Unavailable as reason:
                absent.append(str(reason))
                continue
            runs.append(plan.log, entry, run)
            who = f"{entry.list} {entry.problem}: {entry.solver} on {entry.workers}"
            print(f"{count}/{len(due)} {who}: {run}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return list(dict.fromkeys(absent))
