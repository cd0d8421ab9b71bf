"""Sets of tasks that exclude each other, though no one resource says so."""

from collections.abc import Iterator

from ariane.cp.portfolio.scheduling.project import FAR, Project

_MOST_CLIQUES = 4
_MOST_RESOURCES = 30
_MOST_STEPS = 150_000


def cliques(project: Project) -> Iterator[list[tuple[int, int]]]:
    """Starts and sizes of tasks that exclude each other, by any resource or by precedence."""
    activities = project.activities
    sizes = {
        number: min(use.duration for use in uses)
        for number, a in enumerate(activities)
        if a.start is not None and len(a.modes) == 1 and (uses := a.modes[0].uses)
        if all(use.offset == 0 < use.duration for use in uses)
    }
    # Machines are cliques already, and many resources take long to compare.
    if all(r.capacity == 1 for r in project.resources) or len(project.resources) > _MOST_RESOURCES:
        return
    exclusions = _exclusions(project, sizes)
    longest_first = sorted(sizes, key=lambda number: -sizes[number])
    found: dict[frozenset[int], int] = {}
    for seed in longest_first[: 1 + _MOST_STEPS // (1 + len(sizes)) ** 2]:
        clique, candidates = [seed], [n for n in longest_first if exclusions[seed] >> n & 1]
        while candidates:
            among = sum(1 << n for n in candidates)
            best = max(
                candidates, key=lambda n: sizes[n] * (1 + (exclusions[n] & among).bit_count()) ** 2
            )
            clique.append(best)
            candidates = [n for n in candidates if exclusions[best] >> n & 1]
        found[frozenset(clique)] = sum(sizes[n] for n in clique)
    # A clique that takes less time than the critical path bounds nothing.
    path = project.heads[-1] - min(project.heads)
    chosen: list[frozenset[int]] = []
    for members in sorted(found, key=lambda members: -found[members]):
        is_new = all(4 * len(members - other) >= len(members) for other in chosen)
        if len(chosen) < _MOST_CLIQUES and len(members) > 3 and found[members] > path and is_new:
            chosen.append(members)
            yield [
                (start, sizes[n])
                for n in sorted(members)
                if (start := activities[n].start) is not None
            ]


def _exclusions(project: Project, sizes: dict[int, int]) -> dict[int, int]:
    """For each of these activities, as bits, those that it cannot overlap."""
    reached, later = [0] * len(project.activities), [0] * len(project.activities)
    for tail, head, lags in reversed(project.arcs):
        if min(lags) >= 0:
            reached[tail] |= reached[head] | 1 << head
            later[tail] |= reached[head] | 1 << head if min(lags) >= sizes.get(tail, FAR) else 0
    exclusions = {n: later[n] | sum(1 << m for m in sizes if later[m] >> n & 1) for n in sizes}
    users: list[list[tuple[int, int]]] = [[] for _ in project.resources]
    for number in sizes:
        for use in project.activities[number].modes[0].uses:
            users[use.resource].append((use.demand, number))
    for resource, uses in zip(project.resources, users, strict=True):
        for demand, number in uses:
            exclusions[number] |= sum(
                {1 << n for need, n in uses if n != number and need + demand > resource.capacity}
            )
    return exclusions
