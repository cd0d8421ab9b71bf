"""Runs CP-SAT on a thread of its own, so that limits and Ctrl-C act at once, and pauses it between
solutions."""

import math
from collections.abc import Generator, Mapping
from contextlib import closing
from operator import mul
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Any

from ortools.sat.python import cp_model

from ariane.base import ArianeError, InputError, Stopped
from ariane.cp.backend import Backend
from ariane.cp.cpsat.translation import Translation, translated
from ariane.cp.cpsat.variables import TooLarge
from ariane.cp.domains import contains

_POLL = 0.02
_OUR_PARAMETERS = {
    "enumerate_all_solutions": "call solutions() or count()",
    "catch_sigint_signal": "Ctrl-C always stops the search",
}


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
    _offset = 0
    """The constant to add to CP-SAT's objective to get ours."""

    def solutions(self) -> Generator[list[int], None, None]:
        flat = self.model
        _set(cp_model.CpSolver().parameters, self.context.options.parameters)
        if (translation := translated(flat, self.context)) is None:
            return
        terms = flat.objectives[0].terms if flat.objectives else []
        shown = [translation.affine(x) for x in (*flat.outputs, *terms[1::2])]
        self._prepare(translation)
        if not self.context.options.exhaustive:
            yield from self._improving(translation.model, shown)
        elif flat.decisions is None and flat.over is None:
            yield from self._run(translation.model, shown, listing=True)
        else:
            yield from self._projected(translation, shown)

    def _prepare(self, translation: Translation) -> None:
        model = translation.model
        for handle, terms, constant in self.model.objectives[:1]:
            self.context.sink.prove(translation.bounds(handle)[0])
            try:
                total, offset, _, _ = translation.weighted(terms)
            except TooLarge as reason:
                raise InputError(f"the objective cannot go to CP-SAT: {reason}") from None
            model.minimize(0 if total is None else total)
            self._offset = offset + constant
        hints = {}
        for x, value in self.model.hints.items():
            if contains(translation.flat.domains[x], value):
                variable, sign, offset = translation.affine(x)
                hints[variable.index] = variable, sign * (value - offset)
        for variable, value in hints.values():
            model.add_hint(variable, value)
        if complaint := model.validate():
            raise InputError(f"CP-SAT refuses the model: {complaint.splitlines()[0]}")

    def _improving(
        self, model: Any, shown: list[tuple[Any, int, int]]
    ) -> Generator[list[int], None, None]:
        outputs = len(self.model.outputs)
        with closing(self._run(model, shown, listing=False)) as found:
            for values in found:
                cost = None
                for _, terms, constant in self.model.objectives[:1]:
                    cost = sum(map(mul, terms[::2], values[outputs:])) + constant
                if self.context.sink.offer(values := values[:outputs], cost):
                    yield values

    def _projected(
        self, translation: Translation, shown: list[tuple[Any, int, int]]
    ) -> Generator[list[int], None, None]:
        """One search for each solution, which is then forbidden."""
        model, flat = translation.model, self.model
        over = flat.outputs if flat.over is None else flat.over
        places = {x: place for place, x in enumerate(flat.outputs)}
        columns = {shown[places[x]][0].index: places[x] for x in over}.values()
        while True:
            with closing(self._run(model, shown, listing=False)) as found:
                values = next(found, None)
            if values is None:
                return
            yield values
            if not columns:
                return
            seen = [shown[i][1] * (values[i] - shown[i][2]) for i in columns]
            model.add_forbidden_assignments([shown[i][0] for i in columns], [seen])

    def _solver(self, listing: bool) -> Any:
        options = self.context.options
        solver: Any = cp_model.CpSolver()
        solver.parameters.num_workers = options.workers
        solver.parameters.absolute_gap_limit = 0
        solver.parameters.random_seed = (options.seed or 0) % 2**31
        _set(solver.parameters, options.parameters)
        solver.parameters.enumerate_all_solutions = listing
        solver.parameters.catch_sigint_signal = False
        if self.model.objectives:
            solver.best_bound_callback = self._prove
        return solver

    def _run(
        self, model: Any, shown: list[tuple[Any, int, int]], listing: bool
    ) -> Generator[list[int], None, None]:
        solver = self._solver(listing)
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
                yield [sign * x + offset for x, (_, sign, offset) in zip(news, shown, strict=True)]
                handover.go_on.release()
        finally:
            handover.unwanted = True
            while thread.is_alive():
                solver.stop_search()
                handover.go_on.release()
                thread.join(_POLL)
            self._add_work(solver)
        self._check_the_ending(solver, news)

    def _check_the_ending(self, solver: Any, status: Any) -> None:
        """Parameters may end a search early, which CP-SAT calls optimal if they set a gap."""
        if status == cp_model.MODEL_INVALID:
            raise InputError(f"CP-SAT refuses to search: {solver.solution_info()}")
        if isinstance(status, Exception):
            raise ArianeError(f"CP-SAT ended without an answer: {status}")
        if status == cp_model.INFEASIBLE:
            return
        if self.model.objectives and status != cp_model.UNKNOWN:
            self._prove(solver.best_objective_bound)
        if status != cp_model.OPTIMAL or solver.best_objective_bound < solver.objective_value:
            raise Stopped("solver_limit", stats=self.context.budget.stats)

    def _await(self, news: SimpleQueue[Any]) -> Any:
        while True:
            self.context.budget.check()
            try:
                return news.get(timeout=_POLL)
            except Empty:
                continue

    def _prove(self, bound: float) -> None:
        if abs(bound) < 2**53:  # beyond that, a float is no proof
            self.context.sink.prove(math.floor(bound) + self._offset)

    def _add_work(self, solver: Any) -> None:
        try:
            work = {"nodes": solver.num_branches, "failures": solver.num_conflicts}
        except RuntimeError:  # it failed before it began
            return
        self.context.budget.stats.add(work)


def _set(parameters: Any, given: Mapping[str, Any]) -> None:
    """An enumeration's value goes by its name, and a repeated field takes a list."""
    if not isinstance(given, Mapping):
        raise InputError(
            f"parameters is a dictionary, as in {{'symmetry_level': 0}}, not {given!r}"
        )
    for name, value in given.items():
        if name in _OUR_PARAMETERS:
            raise InputError(f"the parameter {name} cannot be set: {_OUR_PARAMETERS[name]}")
        present = getattr(parameters, str(name), None)
        if present is None or callable(present) or name.startswith("_"):
            raise InputError(f"CP-SAT has no parameter {name!r}; see its sat_parameters.proto")
        try:
            if hasattr(present, "extend") and not isinstance(value, str):
                present.extend(list(value))
            elif isinstance(value, str) and hasattr(present, "name"):
                setattr(parameters, name, getattr(type(present), value))
            else:
                setattr(parameters, name, value)
        except (AttributeError, TypeError, ValueError):
            raise InputError(f"CP-SAT's parameter {name} cannot be {value!r}") from None
