"""The Challenge's score, pair by pair, and the tables that sum a race up."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean, geometric_mean, median

from benchmarks.challenge.runs import LISTS, OURS, PEERS, Entry, Run, workers_of
from benchmarks.harness import Bench

_START_UP = 0.5  # seconds, added to both times
_TITLES = {"default": "ariane", "learn": "ariane, `learn`", "chuffed": "Chuffed", "cpsat": "CP-SAT"}
_TOTALS = ("Solver", "List", "Workers", "Run", "Solved", "Proofs", "Errors", "Median MB", "Peak MB")
_DUELS = ("Solver", "Against", "List", "Workers", "Both ran", "Share", "Proofs", "Its", "Memory")


def _standing(run: Run) -> tuple[bool, int, bool]:
    return run.found or run.proved, -run.sense * (run.cost or 0), run.proved


def points(ours: Run, theirs: Run) -> float:
    """The better answer takes the point. Two proofs share it by speed, and other ties evenly."""
    if _standing(ours) != _standing(theirs):
        return float(_standing(ours) > _standing(theirs))
    if not ours.proved:
        return 0.5
    return (theirs.seconds + _START_UP) / (ours.seconds + theirs.seconds + 2 * _START_UP)


def contradictions(runs: Mapping[Entry, Run]) -> list[str]:
    """The proofs that some solution refutes, whatever the time and the workers of either."""
    instances = defaultdict(list)
    for entry, run in runs.items():
        instances[entry.list, entry.problem].append((entry.solver, run))
    found = (
        f"on {problem} ({name}), a solution by {finder} refutes the proof by {prover}"
        for (name, problem), rivals in instances.items()
        for prover, proof in rivals
        for finder, other in rivals
        if proof.proved and other.found
        if not proof.found or _standing(other)[1] > _standing(proof)[1]
    )
    return list(dict.fromkeys(found))


def report(bench: Bench, runs: Mapping[Entry, Run], limit: float) -> None:
    teams: dict[tuple[str, int, str], dict[str, Run]] = defaultdict(dict)
    for entry, run in runs.items():
        if entry.limit == limit:
            teams[entry.list, entry.workers, entry.solver][entry.problem] = run
    order = sorted(teams, key=lambda t: (LISTS.index(t[0]), t[1], (OURS + PEERS).index(t[2])))
    for name, workers, solver in order:
        for peer in PEERS if solver in OURS else ():
            ours, theirs = (
                teams[name, workers, solver],
                teams[name, workers_of(peer, workers), peer],
            )
            pairs = [(ours[p], theirs[p]) for p in ours if p in theirs and not theirs[p].error]
            if pairs:
                bench.tabulate(_DUELS, _TITLES[solver], _TITLES[peer], name, workers, *_duel(pairs))
    for name, workers, solver in order:
        totals = _totals(list(teams[name, workers, solver].values()))
        bench.tabulate(_TOTALS, _TITLES[solver], name, workers, *totals)
    refuted = contradictions(runs)
    jobs = max((run.jobs for team in teams.values() for run in team.values()), default=1)
    bench.tabulate(("Seconds", "Runs at once", "Contradictions"), f"{limit:g}", jobs, len(refuted))
    if refuted:
        print(*refuted, sep="\n")
        bench.results.failure = refuted[0]


def _duel(pairs: list[tuple[Run, Run]]) -> tuple[object, ...]:
    memory = [ours.megabytes / theirs.megabytes for ours, theirs in pairs if not ours.error]
    return (
        len(pairs),
        f"{fmean(points(*pair) for pair in pairs):.2f}",
        *(sum(run.proved for run in side) for side in zip(*pairs, strict=True)),
        f"{geometric_mean(memory):.2f}" if memory else "",
    )


def _totals(runs: list[Run]) -> tuple[object, ...]:
    memory = [run.megabytes for run in runs if not run.error] or [0]
    return (
        len(runs),
        sum(run.found or run.proved for run in runs),
        sum(run.proved for run in runs),
        sum(bool(run.error) for run in runs),
        f"{median(memory):.0f}",
        f"{max(memory):.0f}",
    )
