"""Rewrites the options of an alternative in terms of their task."""

from collections import Counter

from ariane.cp.domains import LARGEST, intersection
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.kinds import KINDS, Role, handles_of

_RESOURCES = ("no_overlap", "cumulative", "no_overlap_2d")


def share_starts(b: Builder) -> list[tuple[int, int]]:
    """An option takes its task's start, so that the task's window tells whether it has room.

    Returns the starts that nothing else mentions, each with the start that it now equals.
    """
    model = b.model
    alternatives = [
        arguments for kind, arguments, _, _ in model.constraints if kind == "alternative"
    ]
    apart = [
        (option, model.intervals[task].start)
        for task, options in alternatives
        for option in options
        if model.intervals[option].start != model.intervals[task].start
    ]
    if not apart:
        return []
    mentions = Counter(model.view(x)[1] for task in model.intervals for x in task if x is not None)
    for constraint in b.budget.paced(model.constraints):
        if constraint[0] not in (*_RESOURCES, "alternative"):
            mentions.update(model.view(x)[1] for x in handles_of(model, constraint))
        else:
            parts = zip(KINDS[constraint[0]].roles, constraint[1], strict=True)
            for role, argument in parts:
                handles = argument if role is Role.HANDLES else [argument] * (role is Role.HANDLE)
                mentions.update(model.view(x)[1] for x in handles)
    mentions.update(
        model.view(x)[1] for goal in model.objectives for x in [goal.handle, *goal.terms[1::2]]
    )
    mentions.update(base for _, base, _ in model.views.values())
    shared, merged = {}, []
    for option, start in apart:
        own, size, _, presence = model.intervals[option]
        values = model.domains[start]
        is_private = mentions[own] == 1 and own not in model.views
        if is_private and intersection(model.domains[own], values) == values:
            b.post("equal", own, start)
            merged.append((own, start))
        elif max(map(abs, b.bounds(start))) + max(map(abs, b.bounds(size))) <= LARGEST:
            shared[option] = b.interval(start, size, None, presence)
    # The alternative keeps the old intervals, and so still ties their starts.
    for place, (kind, arguments, enforcement, origin) in enumerate(model.constraints):
        if shared and kind in ("no_overlap", "cumulative"):
            tasks = [shared.get(number, number) for number in arguments[0]]
            model.constraints[place] = kind, (tasks, *arguments[1:]), enforcement, origin
    return merged
