"""python -m benchmarks.jobs.running JOB WAY SECONDS: solves one job, and prints how far it came."""

import json
import sys
import time
from importlib import import_module
from typing import NamedTuple

import ariane as ar
from benchmarks.jobs import FAMILIES, Job
from benchmarks.processes import Unavailable

WORKERS = 2
# On several workers CP-SAT ignores linearization_level=2. Its subsolver max_lp is that setting.
CPSAT_WAYS: dict[str, dict[str, object]] = {
    "default": {},
    "linearization_level=2": {"linearization_level": 2, "num_workers": 1},
    "max_lp": {"subsolvers": ["max_lp"]},
}


class Outcome(NamedTuple):
    cost: float | None
    bound: float | None
    proved: bool
    seconds: float
    """Without the time to state the model."""
    sense: int
    """From CP-SAT: 1 if less is better, and otherwise -1."""


def all_jobs() -> dict[str, Job]:
    families = (import_module(f"benchmarks.jobs.{family}") for family in FAMILIES)
    return {job.name: job for family in families for job in family.JOBS}


def by_ariane(job: Job, seconds: float) -> Outcome:
    model = ar.Model()
    job.ours(model)
    start = time.perf_counter()
    result = model.solve(timeout=seconds, workers=WORKERS)
    spent = time.perf_counter() - start
    return Outcome(result.cost, result.bound, result.status is ar.Status.OPTIMAL, spent, 0)


def by_cpsat(job: Job, seconds: float, parameters: dict[str, object]) -> Outcome:
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    job.theirs(model)
    for name, value in {
        "max_time_in_seconds": seconds,
        "num_workers": WORKERS,
        **parameters,
    }.items():
        if isinstance(value, list):
            getattr(solver.parameters, name).extend(value)
        else:
            setattr(solver.parameters, name, value)
    start = time.perf_counter()
    status = solver.solve(model)
    spent = time.perf_counter() - start
    sense = -1 if model.proto.objective.scaling_factor < 0 else 1
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Outcome(None, None, False, spent, sense)
    cost, bound = round(solver.objective_value), round(solver.best_objective_bound)
    return Outcome(cost, bound, status == cp_model.OPTIMAL, spent, sense)


def main(name: str, way: str, seconds: str) -> None:
    job = all_jobs()[name]
    try:
        if way in CPSAT_WAYS:
            print(json.dumps(by_cpsat(job, float(seconds), CPSAT_WAYS[way])))
        else:
            print(json.dumps(by_ariane(job, float(seconds))))
    except Unavailable as reason:
        print(json.dumps(str(reason)))


if __name__ == "__main__":
    main(*sys.argv[1:])
