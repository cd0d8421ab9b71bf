"""Runs CP-SAT on a thread of its own, so that limits and Ctrl-C act at once, and pauses it between
solutions."""

import math
from collections.abc import Generator
from contextlib import closing
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Any

from ortools.sat.python import cp_model

from ariane.base import ArianeError, InputError
from ariane.base.budget import Budget
from ariane.cp.cpsat.recording import RecordingBuilder
from ariane.cp.cpsat.translation import Translation
from ariane.cp.lowering.program import Program
from ariane.cp.statement import Statement

_POLL = 0.02


class _Handover(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables: list[Any]) -> None:
        super().__init__()
        self.news: SimpleQueue[Any] = SimpleQueue()
        self.go_on = Semaphore(0)
        self.unwanted = False
        self._variables = variables

    def on_solution_callback(self) -> None:
        if self.unwanted:
            self.stop_search()
            return
        self.news.put([self.value(variable) for variable in self._variables])
        self.go_on.acquire()


class CpSatSearch:
    """`bound` is proved of the objective; `best` is that of the last solution."""

    def __init__(self, statement: Statement, budget: Budget, exhaustive: bool) -> None:
        self._statement = statement
        self._budget = budget
        self._exhaustive = exhaustive
        self._program = Program(statement, budget, builder=RecordingBuilder)
        self.best: int | None = None
        self.bound: int | None = None

    def solutions(self) -> Generator[list[int], None, None]:
        program, over = self._program, self._statement.over
        if program.store.failed:
            return
        translation = Translation(program)
        goals = [] if program.objective is None else [program.objective]
        shown = [translation.affine(x) for x in (*range(len(self._statement.variables)), *goals)]
        model = self._prepared(translation.model, shown)
        while True:
            with closing(self._run(model, shown, self._exhaustive and over is None)) as found:
                if over is None:
                    yield from found
                    return
                values = next(found, None)
            if values is None:
                return
            yield values
            if not over:
                return
            columns = {shown[i][0].index: (shown[i], values[i]) for i in over}.values()
            seen = [sign * (value - offset) for (_, sign, offset), value in columns]
            model.add_forbidden_assignments([variable for (variable, *_), _ in columns], [seen])

    def _prepared(self, model: Any, shown: list[tuple[Any, int, int]]) -> Any:
        objective = self._program.objective
        if objective is not None:
            variable, sign, _ = shown[-1]
            model.minimize(sign * variable)
            self.bound = self._program.store.bounds(objective)[0]
        hints = {}
        for index, value in self._statement.hints.items():
            variable, sign, offset = shown[index]
            low, high = self._program.store.bounds(index)
            if low <= value <= high:
                hints[variable.index] = variable, sign * (value - offset)
        for variable, value in hints.values():
            model.add_hint(variable, value)
        if complaint := model.validate():
            raise InputError(f"CP-SAT refuses the model: {complaint.splitlines()[0]}")
        return model

    def _run(
        self, model: Any, shown: list[tuple[Any, int, int]], listing: bool
    ) -> Generator[list[int], None, None]:
        solver: Any = cp_model.CpSolver()
        solver.parameters.num_workers = 1 if listing else self._statement.threads
        solver.parameters.enumerate_all_solutions = listing
        solver.parameters.catch_sigint_signal = False
        solver.parameters.absolute_gap_limit = 0
        solver.parameters.random_seed = (self._statement.seed or 0) % 2**31
        if self.bound is not None:
            solver.best_bound_callback = lambda bound: self._prove(bound, shown[-1][2])
        handover = _Handover([variable for variable, _, _ in shown])

        def work() -> None:
            try:
                handover.news.put(solver.solve(model, handover))
            except Exception as error:
                handover.news.put(error)

        thread = Thread(target=work, daemon=True)
        thread.start()
        try:
            while isinstance(news := self._await(handover.news), list):
                values = [
                    sign * x + offset for x, (_, sign, offset) in zip(news, shown, strict=True)
                ]
                if self.bound is not None:
                    self.best = values.pop()
                yield values
                handover.go_on.release()
        finally:
            handover.unwanted = True
            while thread.is_alive():
                solver.stop_search()
                handover.go_on.release()
                thread.join(_POLL)
            self._add_work(solver)
        if news not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise ArianeError(f"CP-SAT ended without an answer: {news}")

    def _await(self, news: SimpleQueue[Any]) -> Any:
        while True:
            self._budget.check()
            try:
                return news.get(timeout=_POLL)
            except Empty:
                continue

    def _prove(self, bound: float, offset: int) -> None:
        if self.bound is not None and abs(bound) < 2**53:  # beyond that, a float is no proof
            self.bound = max(self.bound, math.floor(bound) + offset)

    def _add_work(self, solver: Any) -> None:
        try:
            self._budget.stats.add({"nodes": solver.num_branches, "failures": solver.num_conflicts})
        except RuntimeError:  # it failed before it began
            return
