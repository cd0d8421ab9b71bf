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
from ariane.cp.backend import Backend
from ariane.cp.cpsat.translation import Translation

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


class CpSatSearch(Backend):
    def solutions(self) -> Generator[list[int], None, None]:
        flat, exhaustive = self.model, self.context.options.exhaustive
        translation = Translation(flat, self.context)
        if translation.store.failed:
            return
        goals = [objective.handle for objective in flat.objectives[:1]]
        shown = [translation.affine(x) for x in (*flat.outputs, *goals)]
        model = self._prepared(translation)
        over = flat.over if flat.decisions is None else range(len(flat.outputs))
        if not exhaustive:
            over = None
        while True:
            with closing(self._run(model, shown, exhaustive and over is None)) as found:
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

    def _prepared(self, translation: Translation) -> Any:
        model, store = translation.model, translation.store
        for objective in self.model.objectives[:1]:
            variable, sign, _ = translation.affine(objective.handle)
            model.minimize(sign * variable)
            self.context.sink.prove(store.bounds(objective.handle)[0])
        hints = {}
        for x, value in self.model.hints.items():
            variable, sign, offset = translation.affine(x)
            low, high = store.bounds(x)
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
        solver.parameters.num_workers = 1 if listing else self.context.options.workers
        solver.parameters.enumerate_all_solutions = listing
        solver.parameters.catch_sigint_signal = False
        solver.parameters.absolute_gap_limit = 0
        solver.parameters.random_seed = (self.context.options.seed or 0) % 2**31
        if self.model.objectives:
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
                self.context.sink.offer(values, values.pop() if self.model.objectives else None)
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
            self.context.budget.check()
            try:
                return news.get(timeout=_POLL)
            except Empty:
                continue

    def _prove(self, bound: float, offset: int) -> None:
        if abs(bound) < 2**53:  # beyond that, a float is no proof
            self.context.sink.prove(math.floor(bound) + offset)

    def _add_work(self, solver: Any) -> None:
        try:
            self.context.budget.stats.add(
                {"nodes": solver.num_branches, "failures": solver.num_conflicts}
            )
        except RuntimeError:  # it failed before it began
            return
