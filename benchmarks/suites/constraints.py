"""Our own models of five classic problems, written for each solver.

- ariane uses the default `all_different`, and its time includes building the model.
- Gecode has the same model and branching, and only its search is timed. It uses the fastest of its
  three strengths of `all_different` and the decomposition.
- CP-SAT has one worker and its own search, and is stopped after 3 s.
- python-constraint2 is also stopped after 3 s. It runs only two problems, because it cannot
  optimise and seldom finishes in that time.

"Stating a model" builds a large model of small linear constraints. ariane's time also includes
lowering and propagating them.
"""

import multiprocessing
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.harness import Bench, Timed
from benchmarks.models.classics import PROBLEMS
from benchmarks.peers.kits import PATIENCE, Ariane, CpSat, MiniZinc, PythonConstraint
from benchmarks.processes import ARIANE, execute
from benchmarks.results import Group

PEERS = ("Gecode", "ortools", "python-constraint2")
GECODE = Group("Constraint models", "Gecode", goal=3, headline=True)
CP_SAT = Group("Constraint models", "CP-SAT")
PYTHON_CONSTRAINT = Group("Constraint models", "python-constraint2")
STATING = Group("Stating a model", "CP-SAT", goal=1)
START_UP = Group("Start-up", "importing CP-SAT", goal=3, each=True)


def run(bench: Bench) -> None:
    for name, problem in PROBLEMS.items():
        minizinc = MiniZinc()
        problem(minizinc)
        ours = partial(_solve, Ariane, problem)
        bench.race(name, ours, {GECODE: minizinc.settings()})
    for name, problem in bench.size(PROBLEMS.items(), [*PROBLEMS.items()][2:3]):
        peers = {CP_SAT: partial(_solve, CpSat, problem)}
        if name in ("12 queens, all", "magic hexagon, all"):
            peers[PYTHON_CONSTRAINT] = partial(_patiently, PythonConstraint, problem)
        bench.race(name, partial(_solve, Ariane, problem), peers, rounds=1)
    size = bench.size(100_000, 30_000)
    peer = {STATING: partial(_state, CpSat, size)}
    bench.race(f"{size:,} constraints", partial(_state, Ariane, size), peer)
    for name, command in {
        "importing the modelling API": (sys.executable, "-c", "import ariane; ariane.Model"),
        "`ariane queens 8`, the whole process": (*ARIANE, "queens", 8),
    }.items():
        bench.race(name, partial(_process, *command), {START_UP: _import_cp_sat}, seconds=2)


def _solve(kit_class: Any, problem: Callable[[Any], None]) -> Timed:
    kit = kit_class()
    start = time.process_time()
    problem(kit)
    return Timed(kit.answer(), time.process_time() - start)


def _patiently(kit_class: Any, problem: Callable[[Any], None]) -> Timed:
    """In a process of its own, for a solver that has no time limit."""
    kit_class()  # its import is not held against it
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(_solve, (kit_class, problem)).get(PATIENCE)
        except multiprocessing.TimeoutError:
            return Timed(None, PATIENCE)


def _state(kit_class: Any, size: int) -> Timed:
    """Sums, disequalities and precedences."""
    chance = random.Random(0)
    picks = [chance.sample(range(size // 10), 3) for _ in range(size)]
    kit = kit_class()
    start = time.process_time()
    xs, add = kit.ints(size // 10, 0, 100), kit.m.add
    for k, (a, b, c) in enumerate(picks):
        if k % 3 == 0:
            add(2 * xs[a] + xs[b] - xs[c] <= 250)
        elif k % 3 == 1:
            add(xs[a] != xs[b])
        else:
            add(xs[a] <= xs[b] + 5)
    if kit_class is Ariane:
        assert kit.m.solve(node_limit=1).stats.nodes == 1
    return Timed(size, time.process_time() - start)


def _process(*command: object) -> Timed:
    return Timed("ended", execute(*command).seconds)


def _import_cp_sat() -> Timed:
    CpSat()  # says so if it is not installed
    return _process(sys.executable, "-c", "import ortools.sat.python.cp_model")
