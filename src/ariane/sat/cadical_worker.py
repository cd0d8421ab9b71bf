"""The script that runs CaDiCaL for cadical.py. It imports nothing of ariane, to start quickly.

It reads the problem, then answers each request with "working" reports and one of "model", "none"
and "stopped". CaDiCaL cannot be interrupted between reports, so a broken pipe at a report is how
the script learns that its parent has gone.
"""

import os
import pickle
import sys
from array import array
from collections.abc import Sequence
from importlib import import_module
from typing import Any

_CONFLICTS_BETWEEN_REPORTS = 50_000


class _Session:
    def __init__(self, packed: bytes, assume: list[int], shown: Sequence[int], seed: int) -> None:
        literals: Sequence[int] = array("i", packed)
        self._shown = shown
        # CaDiCaL allocates up to the highest variable, so gaps in the numbering are closed.
        names = sorted({0, *map(abs, set(literals)), *map(abs, assume), *shown})
        self._inner = {sign * name: sign * i for i, name in enumerate(names) for sign in (1, -1)}
        if names[-1] >= len(names):
            literals = [self._inner[literal] for literal in literals]
        self._assume = {self._inner[literal]: literal for literal in assume}
        self._solver = import_module("pysat.solvers").Cadical195()
        self._solver.configure({"seed": seed % 2_000_000_000})
        start = 0
        while start < len(literals):
            end = literals.index(0, start)
            self._solver.add_clause(literals[start:end])
            start = end + 1

    def answer(self, decisions: int | None, replies: Any) -> None:
        """Find the next model, within so many more decisions."""
        last = None if decisions is None else self._solver.accum_stats()["decisions"] + decisions
        kind = "working"
        while kind == "working":
            kind, literals = self._search(last)
            counters = self._solver.accum_stats()
            nodes = counters["decisions"] if last is None else min(last, counters["decisions"])
            work = {"nodes": nodes, "failures": counters.pop("conflicts"), **counters}
            pickle.dump((kind, literals, work), replies)
            replies.flush()

    def _search(self, last_decision: int | None) -> tuple[str, list[int]]:
        solver = self._solver
        if last_decision is not None:
            left = last_decision - solver.accum_stats()["decisions"]
            if left <= 0:
                return "stopped", []
            solver.dec_budget(min(left, 2**31 - 1))
        solver.conf_budget(_CONFLICTS_BETWEEN_REPORTS)
        found = solver.solve_limited(list(self._assume))
        if found is None:
            return "working", []
        if not found:
            return "none", [self._assume[literal] for literal in solver.get_core() or ()]
        true = set(solver.get_model())
        model = [x if self._inner[x] in true else -x for x in self._shown]
        solver.add_clause([-self._inner[literal] for literal in model])
        return "model", model


def _serve() -> None:
    # CaDiCaL prints remarks on standard output, which must not mix with the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        sys.path[:], *problem = pickle.load(sys.stdin.buffer)
        session = _Session(*problem)
        while True:
            session.answer(pickle.load(sys.stdin.buffer)["decisions"], replies)
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)


if __name__ == "__main__":
    _serve()
