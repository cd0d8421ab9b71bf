"""The benchmarks' harness and page, on contenders that report made-up times."""

import sys
from importlib import import_module
from xml.etree import ElementTree

import pytest

from benchmarks import __main__ as command
from benchmarks import chart, page, results, suites
from benchmarks.harness import Bench, Timed, total
from benchmarks.processes import execute
from benchmarks.results import Group, Ratio, Results, Row, Time, goal_is_met
from benchmarks.wording import ratio_text
from tests.support import ROOT

GROUP = Group("Sorting", "a <peer>", goal=3, headline=True)


def taking(*seconds, answer=42):
    rounds = iter(seconds)
    return lambda: Timed(answer, next(rounds))


def row(work, ours, theirs, over=False):
    return Row(work, Time(ours), Time(theirs, over))


def measured(*rows, group=GROUP):
    return Results({group: list(rows)}, machine="a machine", day="2000-01-01")


@pytest.fixture
def race(tmp_path):
    def race(ours, peer, **length):
        bench = Bench(tmp_path)
        bench.race("work", ours, {GROUP: peer}, **length)
        return bench.results.groups[GROUP][0]

    return race


def test_the_best_round_of_the_best_setting_counts(race):
    settings = {"plain": taking(0.9), "tuned": taking(0.6, 0.4), "stuck": taking(0.1, answer=None)}
    assert race(taking(0.1, 0.2), settings, rounds=2) == Row("work", Time(0.1), Time(0.4), "tuned")


def test_a_long_race_gives_both_sides_one_round(race):
    assert race(taking(1, 0.5), taking(9, 8)).ratio == Ratio(9)


def test_a_peer_that_gives_up_runs_once_and_bounds_the_ratio(race):
    bounded = race(taking(0.2, 0.1), taking(1, answer=None), rounds=2)
    assert (ratio_text(bounded.ratio), bounded.remark) == ("over 10.0", "")


def test_a_setting_with_another_answer_voids_the_row(race):
    voided = race(taking(1), {"fast": taking(2), "wrong": taking(3, answer=41)})
    assert voided.ratio is None
    assert "the answers differ on work" in voided.remark


@pytest.mark.parametrize(
    "peer", [lambda: execute("/nowhere/absent_peer"), lambda: import_module("absent_peer")]
)
def test_a_missing_peer_is_named(race, peer):
    assert race(taking(1), peer, rounds=1).remark == "not run: absent_peer is not installed"


def test_a_failure_names_no_folder(race, capsys, tmp_path):
    remark = race(taking(1), (tmp_path / "absent.txt").read_text).remark
    assert "absent.txt" in remark
    for folder in (tmp_path, ROOT):
        assert str(folder) not in remark + capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="the unit of peak memory differs")
def test_a_programs_peak_memory_is_its_own():
    ballast = b"x" * 150_000_000
    ran = execute(sys.executable, "-S", "-c", "b'x' * 50_000_000", weigh=True)
    assert 45 < ran.megabytes < len(ballast) / 2**20


def test_goals():
    rows = [row("a", 1, 2), row("b", 1, 8)]
    assert goal_is_met(GROUP, rows) is True
    assert goal_is_met(Group("", "", 3, each=True), rows) is False
    assert goal_is_met(GROUP, [*rows, Row("c", Time(1), None)]) is None
    assert goal_is_met(GROUP, [Row("stopped", Time(1, over=True), Time(9))]) is False
    assert goal_is_met(GROUP, [row("open", 1, 2, over=True)]) is None
    assert total("both", rows).ratio == Ratio(5)


def test_the_page_marks_losses_bounds_and_absences():
    rows = row("a|b", 1, 0.999), row("c", 1, 4, over=True), Row("d", Time(1), None, "not run: no")
    text = page.render({"sat": measured(*rows)})
    assert r"| a\|b | 1.00 s | 999 ms | **0.99 ▼ loss** |" in text
    assert "| over 4.00 s | over 4.00 |" in text
    assert r"| a \<peer> | over 1.99 | 1 of 3 | 3: not measured |" in text
    assert "| not run: no |" in text
    assert "slower on 1 of the 2 rows" in text


def test_a_long_table_keeps_its_losses_missed_goals_and_absences():
    wins = [row(f"win {n}", 1, n) for n in range(3, 33)]
    rows = [*wins, row("lost", 2, 1), row("short", 1, 2), Row("absent", Time(1), None, "not run")]
    text = page.render({"sat": Results({Group("work", "peer", 3, each=True): rows})})
    assert "| lost | 2.00 s | 1.00 s | **0.50 ▼ loss**, **goal missed** |" in text
    assert "| short | 1.00 s | 2.00 s | 2.00, **goal missed** |" in text
    assert "| absent | 1.00 s | not run |" in text
    assert "| the other 30 rows |  |  | 3.00 to 32.0 |" in text
    assert "win 7" not in text


def test_the_chart_is_logarithmic():
    stored = {"sat": measured(row("a", 1, 0.1), row("b", 1, 1), row("c", 1, 10))}
    picture = ElementTree.fromstring(chart.draw(stored))
    *_, loss, level, win = picture.iterfind("{*}circle")
    a, b, c = (float(dot.get("cx")) for dot in (loss, level, win))
    assert b - a == pytest.approx(c - b, abs=0.2)
    assert picture.find("{*}path[@class='level']").get("d").startswith(f"M{b} ")
    assert (loss.get("class"), win.get("class")) == ("row loss", "row win")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """With stored rows for two suites. `sat` then measures a ratio of 7, and `games` fails."""

    def measure(name, options):
        if name == "games":
            raise OSError(f"cannot open {tmp_path}/file")
        return measured(row("new", 1, 7))

    monkeypatch.setattr(command, "measure_apart", measure)
    (tmp_path / "docs/images").mkdir(parents=True)
    (tmp_path / "benchmarks").mkdir()
    (tmp_path / "README.md").write_text(f"before\n{page.START}\nstale\n{page.END}\nafter\n")
    stored = {name: measured(row(f"old {name}", 1, 2)) for name in ("sat", "games")}
    results.save(tmp_path / "benchmarks/results.json", stored)
    assert command.main(["--redraw"], tmp_path) == 0
    return tmp_path


def text_of(path):
    return path.read_text(encoding="utf-8")


def test_a_suite_replaces_its_own_rows_and_a_failure_loses_none(project):
    assert command.main(["games", "sat"], project) == 1
    text, readme = text_of(project / "docs/performance.md"), text_of(project / "README.md")
    assert ("| new |" in text, "old sat" in text, "old games" in text) == (True, False, True)
    assert "**Failed in the last run:** [games](#games)" in text
    assert str(project) not in text + text_of(project / "benchmarks/results.json")
    assert (readme[:7], readme[-6:], "stale" in readme) == ("before\n", "after\n", False)
    assert "| 7.00 |" in readme


@pytest.mark.parametrize("trial", [["--only", "new"], ["--quick"], ["--rounds", "1"]])
def test_a_trial_is_saved_only_on_request_and_then_says_so(project, trial):
    path = project / "docs/performance.md"
    before = text_of(path)
    command.main(["sat", *trial], project)
    assert text_of(path) == before
    command.main(["sat", *trial, "--save"], project)
    assert "not a full run:** [sat](#sat)" in text_of(path)
    assert "(a trial run)" in text_of(project / "README.md")


def test_the_published_figures_are_the_stored_ones():
    stored = results.load(ROOT / "benchmarks/results.json")
    stored = {name: stored.get(name, Results()) for name in suites.NAMES}
    readme = text_of(ROOT / "README.md")
    assert text_of(ROOT / "docs/performance.md") == page.render(stored), "run --redraw"
    assert page.START in readme
    assert readme == page.with_headlines(readme, stored)


def test_every_suite_is_listed():
    found = (ROOT / "benchmarks/suites").glob("[a-z]*.py")
    assert sorted(path.stem for path in found) == sorted(suites.NAMES)
