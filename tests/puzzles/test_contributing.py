"""The puzzle and the command that the contributing page shows, put where it says."""

import re
import sys
from itertools import permutations

import pytest

from ariane import Stopped, puzzles
from ariane.cli import commands
from tests.support import ROOT


@pytest.fixture
def _hats(tmp_path, monkeypatch):
    page = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    for package in (puzzles, commands):
        name = package.__name__.replace(".", "/")
        [source] = re.findall(rf"```python\n# src/{name}/hats.py\n(.*?)```", page, re.DOTALL)
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "hats.py").write_text(source, encoding="utf-8")
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path / name)])
    monkeypatch.setitem(commands.SUMMARIES, "hats", "Hand back hats.")
    yield
    for package in (puzzles, commands):
        del sys.modules[f"{package.__name__}.hats"], package.hats


@pytest.mark.usefixtures("_hats")
def test_the_new_puzzle_answers_every_question(cli, tmp_path):
    truth = [list(p) for p in permutations(range(5)) if all(p[i] != i for i in range(5))]
    assert sorted(cli("hats", 5, "--all", "--json").solutions) == truth
    assert all(map(puzzles.hats.Hats(5).is_solution, truth))
    for options in ([], ["--method", "backtrack"], ["--tree", tmp_path / "tree.json"]):
        assert cli("hats", 5, "--count", *options).out == f"{len(truth)}\n"
    assert cli("hats", 20, "--count").out == "895014631192902121\n"
    with pytest.raises(Stopped):
        puzzles.hats.Hats(5).count(node_limit=0)
    assert cli("hats", 1).out == "No solution: the only hat is its owner's.\n"
    resumable = ["--checkpoint", tmp_path / "journal", "--output", tmp_path / "hats.txt"]
    assert "44 solutions" in cli("hats", 5, "--all", "--workers", 2, *resumable).err
