"""The public surface is that of docs/api.md, and every break of it has its upgrade step."""

import pytest

from tests import released
from tests.api import reference
from tests.support import ROOT


@pytest.fixture(scope="module")
def current():
    return reference.page()


def test_every_break_has_its_upgrade_step(current):
    now = reference.promises(current)
    unexplained = [
        (module, name, member)
        for module, name, member in reference.breaks(released.api(), now)
        # The step for a class that is gone covers its members.
        if not released.has_upgrade_step(member if member and (module, name, "") in now else name)
    ]
    assert unexplained == [], "keep these, or name them under Upgrading in CHANGELOG.md"


def test_only_the_coming_release_s_upgrade_steps_excuse_a_break():
    changelog = (
        "\n## Unreleased\n\n### Upgrading\n| `Box.open(wide=True)`, `--far-off` | Use lid |\n"
        "\n### Fixed\n`shut`\n\n## 0.1.0\n\n### Upgrading\n`top`\n"
    )
    names = ["Box", ".open", "--far-off", "--far", "pen", "lid", "shut", "top"]
    assert [name for name in names if released.has_upgrade_step(name, changelog)] == names[:3]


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
    before, now = map(reference.promises, (RELEASED, RELEASED.replace(old, new)))
    assert bool(reference.breaks(before, now)) == is_broken
