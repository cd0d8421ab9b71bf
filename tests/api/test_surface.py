"""The public surface is that of docs/api.md, and what was released keeps working."""

import pytest

from tests.api import reference
from tests.support import ROOT


@pytest.fixture(scope="module")
def current():
    return reference.page()


def test_nothing_released_is_broken(current):
    assert reference.breaks(reference.PAGE.read_text(encoding="utf-8"), current) == []


def test_the_reference_is_up_to_date(current):
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written.splitlines() == current.splitlines(), "run: python -m tests.api.reference"


def test_every_public_name_has_a_docstring(current):
    assert [line for line in current.splitlines() if "UNDOCUMENTED" in line] == []


def test_the_reference_and_not_an_underscore_says_what_is_private():
    paths = (ROOT / "src/ariane").rglob("_[!_]*.py")
    assert [path.name for path in paths] == []


RELEASED = """\
## ariane
- `f(a, b=1, *, c=(), **Limits) -> int`: Does it.
- `Box(size)`: Holds it.
  - Has `.lid`.
  - `.open(wide=False)`: Opens it.
"""


@pytest.mark.parametrize(
    ("old", "new", "is_broken"),
    [
        ("Does it", "Does it well", False),
        ("c=()", "d=2, c=()", False),
        ("b=1", "b=1, d=2", False),
        ("*, c=()", "c=()", False),
        ("size", "size=3", False),
        ("`f(", "`g(", True),
        ("(a, b", "(x, b", True),
        ("b=1", "b=2", True),
        ("b=1", "b", True),
        ("b=1", "d=2, b=1", True),
        ("b=1, *", "*, b=1", True),
        ("c=()", "c=(), d", True),
        (", **Limits", "", True),
        ("Box(size)", "Box", True),
        (".lid", ".top", True),
        ("wide", "far", True),
    ],
)
def test_a_break_is_told_from_an_addition(old, new, is_broken):
    assert bool(reference.breaks(RELEASED, RELEASED.replace(old, new))) == is_broken
