"""Each engine and each kind of packaged file, once: what a wheel is tested by, on any platform."""

import json
import subprocess
import sys
import tomllib

import pytest

import ariane as ar
from ariane import sat
from ariane.prolog import Prolog
from tests.support import ROOT


def run(*arguments):
    command = [sys.executable, "-m", "ariane", *map(str, arguments)]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_the_version_is_the_package_s():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["version"] in run("--version")


@pytest.mark.parametrize(
    ("command", "count"),
    [
        ("queens 10 --count", 724),
        ("queens 8 --count --method propagate --workers 2", 92),
        ("magic square 3 --count", 8),
        ("sudoku solve 1..4..1..3..4..3 --count", 1),
        ("french derive désinformation", 1),
    ],
)
def test_commands(command, count):
    assert json.loads(run(*command.split(), "--json").splitlines()[-1])["count"] == count


def test_predicates_on_processes_with_a_journal(tmp_path):
    m = ar.Model()
    x, y = m.ints(2, range(30))
    m.add(ar.predicate(lambda a, b: a * b == 24, x, y, key="product"))
    assert m.count(workers=2, checkpoint=tmp_path / "journal") == 8


def test_sat():
    assert sat.solve([[-1, 2], [1, 2, -3], [-2]]).solution == [-1, -2, -3]


def test_prolog_with_its_libraries():
    prolog = Prolog()
    prolog.consult_text(":- use_module(library(clpfd)).")
    assert prolog.once("X * X #= 144, X #> 0, label([X]), Y is 2 ** 100")["X"] == 12


def test_the_viewer_s_page(tmp_path):
    run("queens", 4, "--tree", tmp_path / "tree.html")
    assert "<canvas" in (tmp_path / "tree.html").read_text("utf-8")


def test_minizinc_s_files(tmp_path):
    run("flatzinc", "--install", tmp_path)
    assert list(tmp_path.rglob("*.msc"))
