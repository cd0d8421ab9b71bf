"""The race's score, its reading of answers, and its log."""

import pytest

from benchmarks.challenge import race, runs, scoring, solvers
from benchmarks.challenge.runs import Entry, Run
from benchmarks.processes import Finished

PROOF, GOOD, POOR = Run(1, True, True, 7, 1.5), Run(1, True, False, 7), Run(1, True, False, 9)


def entry(solver, problem="p"):
    return Entry("small", problem, solver, 1, 10)


@pytest.mark.parametrize(
    ("ours", "theirs", "points"),
    [
        (PROOF, GOOD, 1),
        (POOR, GOOD, 0),
        (POOR, Run(1), 1),
        (Run(-1, True, False, 9), Run(-1, True, False, 7), 1),
        (Run(error="crashed"), POOR, 0),
        (GOOD, GOOD, 0.5),
        (PROOF, Run(1, True, True, 7, 5.5), 0.75),
    ],
)
def test_points(ours, theirs, points):
    assert (scoring.points(ours, theirs), scoring.points(theirs, ours)) == (points, 1 - points)


def test_a_solution_refutes_a_false_optimum_and_a_false_refutation():
    assert scoring.contradictions({entry("learn"): PROOF, entry("cpsat"): POOR}) == []
    for false in (Run(1, True, True, 8), Run(1, False, True)):
        (said,) = scoring.contradictions({entry("learn"): false, entry("cpsat"): GOOD})
        assert "by cpsat refutes the proof by learn" in said


def test_a_solution_that_was_cut_short_does_not_count():
    done = Finished(137, "z = 9;\n----------\nz = 8;\n", 1, 5)
    assert solvers.read_answer(done, 1, "z", 2) == Run(1, True, False, 9, 2, 5)


def test_partial_races_add_up_and_survive_a_broken_line(tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(solvers, "instances", lambda _: {"p": [], "q": []})
    monkeypatch.setattr(solvers, "version_of", lambda *_: "1")
    monkeypatch.setattr(solvers, "attempt", lambda wanted, _: made.append(wanted) or GOOD)
    plan = race.Plan(["small"], ["learn"], only=["p"], log=tmp_path / "log")
    race.race(plan)
    plan.log.write_text(plan.log.read_text() + '\n{"entry": {"li')
    plan.only = [""]
    race.race(plan)
    assert made == list(runs.load(plan.log)) == [entry("learn"), entry("learn", "q")]
