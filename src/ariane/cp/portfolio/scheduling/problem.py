"""A model's project, and how its plans and the model's solutions stand for each other."""

from collections.abc import Sequence
from typing import NamedTuple

from ariane._core import schedule
from ariane.base import Budget
from ariane.cp.flat.model import FlatModel
from ariane.cp.portfolio.scheduling.project import Project, Resource
from ariane.cp.portfolio.scheduling.reading import read_project
from ariane.cp.portfolio.scheduling.summary import ModelSummary

FEWEST_TASKS = 6


class Strip(NamedTuple):
    """Where rectangles lie across the axis that is their time."""

    positions: list[int]
    """By row, the handles of their starts."""
    edge: int


class Problem(NamedTuple):
    project: Project
    strip: Strip | None = None

    def assignment(self, plan: schedule.Plan) -> list[tuple[int, int]]:
        """Handles with their values: the modes, and the places of what uses a resource."""
        pairs, positions = [], plan.positions
        chosen = zip(self.project.activities, plan.starts, plan.modes, strict=False)
        for number, (activity, start, k) in enumerate(chosen):
            mode = activity.modes[k]
            if mode.key:
                pairs.append(mode.key)
            if mode.uses and activity.start is not None:
                pairs.append((activity.start, start))
            if mode.uses and self.strip:
                pairs.append(
                    (self.strip.positions[mode.uses[0].row], self.strip.edge + positions[number])
                )
        return pairs

    def modes(self, values: Sequence[int]) -> list[int] | None:
        modes = []
        for activity in self.project.activities:
            keys = enumerate(mode.key for mode in activity.modes)
            k = next((k for k, key in keys if key is None or values[key[0]] == key[1]), None)
            if k is None:
                return None
            modes.append(k)
        return modes


def problem_of(model: FlatModel, budget: Budget) -> Problem | None:
    """None if the model is no schedule. Rectangles are read only as a pure strip packing."""
    if len(model.intervals) < FEWEST_TASKS:
        return None
    summary = ModelSummary(model, budget)
    if not summary.kinds["no_overlap_2d"]:
        project = read_project(summary, budget)
        return None if project is None else Problem(project)
    projects = [read_project(summary, budget, axis) for axis in (0, 1)]
    axis = 0 if projects[0] and projects[0].has_costs else 1
    along, across = projects[axis], projects[1 - axis]
    if along is None or across is None or not _is_packing(along):
        return None
    extents = [(mode, use) for a in across.activities for mode in a.modes for use in mode.uses]
    edge = min(mode.release + use.offset for mode, use in extents)
    width = max(mode.deadline + use.offset + use.duration for mode, use in extents) - edge
    along.resources = [Resource(min(width, along.resources[0].capacity), 0, [])]
    for number, activity in enumerate(along.activities):
        fitting = [
            k
            for k, mode in enumerate(activity.modes)
            if all(use.demand <= width for use in mode.uses)
        ]
        if not fitting:
            return None
        along.keep_modes(number, fitting)
    numbers = summary.kinds["no_overlap_2d"][0][1 - axis]
    return Problem(along, Strip([model.intervals[number].start for number in numbers], edge))


def _is_packing(project: Project) -> bool:
    """Nothing but the height depends on the rectangles, and they all stand on one floor."""
    count = len(project.activities) - project.has_costs
    modes = [mode for activity in project.activities[:count] for mode in activity.modes]
    return (
        len(project.resources) == 1
        and (project.is_makespan or not project.has_costs)
        and not any(mode.uses for activity in project.activities[count:] for mode in activity.modes)
        and all(arc.head == count for arc in project.arcs)
        and all(len(mode.uses) == 1 and mode.uses[0].offset == 0 for mode in modes)
        and len({mode.release for mode in modes}) == 1
    )
