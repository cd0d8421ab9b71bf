"""The constraint that the contributing page shows, put where it says."""

import re
from importlib import import_module
from itertools import pairwise, product

import pytest

import ariane as ar
from ariane.base.arguments import whole_number
from ariane.cp.flat.decomposition.rules import DECOMPOSITIONS
from ariane.cp.flat.kinds import KINDS
from tests.support import ROOT


def names_in(path):
    module = import_module(f"ariane.{path.replace('/', '.')}")
    return {**vars(module), "pairwise": pairwise, "whole_number": whole_number}


@pytest.fixture
def increasing(monkeypatch):
    page = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    for table in (KINDS, DECOMPOSITIONS):
        monkeypatch.setitem(table, "increasing", None)  # so that the decorators' entries go again
    for path, table, entry in re.findall(r"^# (cp/\S+)\.py, in (\w+)\n(.*)", page, re.MULTILINE):
        names = names_in(path)
        monkeypatch.setitem(names[table], "increasing", eval(f"{{{entry}}}", names)["increasing"])
    modules = {}
    for path, source in re.findall(r"```python\n# (cp/\S+)\.py\n(.*?)```", page, re.DOTALL):
        modules[path] = names_in(path)
        exec(source, modules[path])
    return modules["cp/constraints"]["increasing"]


@pytest.mark.parametrize("method", ["auto", *ar.cp.METHODS])
@pytest.mark.parametrize("holds", [True, False])
def test_the_new_constraint_agrees_with_brute_force(increasing, method, holds):
    m = ar.Model()
    xs = m.ints(3, range(6))
    m.add(increasing(xs, by=2) if holds else ~increasing(xs, by=2))
    truth = [[a, b, c] for a, b, c in product(range(6), repeat=3) if (a + 2 <= b <= c - 2) == holds]
    assert sorted(solution[xs] for solution in m.solutions(method=method)) == truth
    assert m.solve(method=method).solution[xs] in truth
