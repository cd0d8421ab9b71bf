"""The native searches for schedules as a strategy. The learning engine completes their plans."""

from collections.abc import Sequence
from dataclasses import replace

from ariane._core import schedule
from ariane.base import Budget
from ariane.cp.portfolio.completion import offer_solutions, solver_with
from ariane.cp.portfolio.learning import stages_for
from ariane.cp.portfolio.scheduling.problem import Problem, problem_of
from ariane.cp.portfolio.scheduling.project import FAR, Activity, Arc, Mode, Project, Use
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy

_TICKS_TO_READ = 500  # for each constraint
_MOST_REJECTIONS = 4
_PATIENCE = 2000  # ticks without a gain, per pair of activities, that halve the priority
_PROVABLE = 80  # activities; in larger schedules proofs are unlikely, so the priority rises
_LEAST_PRIORITY, _GREATEST_PRIORITY = 0.1, 4
# Tabu search may start from a makespan this many times the one that meets all deadlines.
_MOST_LATENESS = 1.25
_LATEST = 2**58


class Scheduling(Strategy):
    name = "scheduling"

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self._searches: _Searches | None = None
        self._improvements = self._rejections = self._idle = 0

    def run(self, work: int) -> int:
        shared = self.shared
        problem = shared.once(Problem, lambda: problem_of(shared.model, self.budget))
        if problem is None or (shared.values is not None and not problem.project.has_costs):
            self.retired = True
            return 0
        done = 0
        if self._searches is None:
            self._searches = _Searches(problem, self.seed)
            done = _TICKS_TO_READ * len(shared.model.constraints)
        improvements, values = shared.improvements, shared.values
        if values is not None and improvements != self._improvements:
            self._searches.adopt(values)
        self._improvements = improvements
        plan = self._searches.run(self.budget, work)
        self.budget.check()
        self._idle = self._idle + work if plan is None else self._idle // 4
        size = len(problem.project.activities)
        patience, favour = _PATIENCE * size**2, min(max(size / _PROVABLE, 1), _GREATEST_PRIORITY)
        self.priority = max(favour * patience / (patience + self._idle), _LEAST_PRIORITY)
        if plan is not None and not plan.lateness:
            done += self._propose(problem.assignment(plan), work)
        self.retired = self._rejections >= _MOST_REJECTIONS
        return done + work

    def _propose(self, assignment: list[tuple[int, int]], work: int) -> int:
        """Have the engine complete a plan, and return the work that it took."""
        shared = self.shared
        solver = solver_with(assignment, shared, self.budget)
        solver.set_stages(shared.once(stages_for, lambda: stages_for(shared.model)))
        end = 3 * solver.ticks + work
        self._rejections += 1
        for is_kept in offer_solutions(solver, shared, self.budget, end):
            self._rejections = 0
            self._improvements += is_kept
        return solver.ticks


class _Searches:
    """The searches that suit a problem take turns, and each goes on from the best plan."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self._problem = problem
        project = self._project = _with_an_objective(problem.project)
        self._native = native = schedule.Project(
            [
                (a.weight, [(m.release, min(m.deadline, _LATEST), m.cost, m.uses) for m in a.modes])
                for a in project.activities
            ],
            project.arcs,
            project.resources,
        )
        self._general = native.skyline_search(seed) if problem.strip else native.annealing(seed)
        self._tabu = native.tabu_search(seed) if not problem.strip and _is_shop(project) else None
        self._has_setups = any(resource.setup for resource in project.resources)
        self._safe_makespan = min(
            mode.deadline + tail
            for activity, tails in zip(project.activities, project.tails, strict=True)
            for mode, tail in zip(activity.modes, tails, strict=True)
        )
        """A plan with at most this makespan meets every deadline."""
        self._best: schedule.Plan | None = None
        self._up_to_date: schedule.Search | None = None
        """The search that has the best plan already."""
        self._slices = 0

    def adopt(self, values: Sequence[int]) -> None:
        activities = self._problem.project.activities
        if (modes := self._problem.modes(values)) is None:
            return
        starts = [a.modes[0].release if a.start is None else values[a.start] for a in activities]
        if len(activities) == len(self._project.activities) and max(starts) <= _LATEST:
            plan = self._native.plan(starts, modes)
            if self._best is None or _rank(plan) < _rank(self._best):
                self._best, self._up_to_date = plan, None

    def run(self, budget: Budget, work: int) -> schedule.Plan | None:
        """A better plan, if it finds one."""
        best, search = self._best, self._general
        self._slices += 1
        is_repairable = best and (
            not self._problem.project.has_costs
            or best.starts[-1] <= _MOST_LATENESS * self._safe_makespan
        )
        if (
            self._tabu
            and is_repairable
            and self._slices > 1
            and not (self._has_setups and self._slices % 2)
        ):
            search = self._tabu
        if best and self._up_to_date is not search:
            search.adopt(best)
        self._up_to_date = search
        plan = search.run(budget, work)
        if plan is None or (best and _rank(best) <= _rank(plan)):
            return None
        self._best = plan
        return plan


def _rank(plan: schedule.Plan) -> tuple[float, float]:
    return plan.lateness, plan.cost


def _is_shop(project: Project) -> bool:
    def is_operation(uses: Sequence[Use]) -> bool:
        return (
            len(uses) == 1
            and uses[0].offset == 0
            and 2 * uses[0].demand > project.resources[uses[0].resource].capacity
        )

    return (
        project.is_makespan
        and all(min(arc.lags) >= 0 for arc in project.arcs)
        and all(
            all(is_operation(mode.uses) for mode in a.modes)
            or (len(a.modes) == 1 and not a.modes[0].uses)
            for a in project.activities
        )
    )


def _with_an_objective(project: Project) -> Project:
    """Without costs, the goal is that the latest of the activities be as early as it can."""
    if project.has_costs:
        return project
    activities = [replace(activity, weight=0) for activity in project.activities]
    deadlines = [[min(mode.deadline, FAR) for mode in a.modes] for a in activities]
    latest, goal = max(map(max, deadlines)), len(activities)
    arcs = [
        Arc(n, goal, [latest - deadline for deadline in own]) for n, own in enumerate(deadlines)
    ]
    activities.append(Activity(None, [Mode(None, -FAR, _LATEST)], 1))
    return Project(activities, sorted(project.arcs + arcs), project.resources, has_costs=False)
