"""docs/commands.md tells of the commands as they are, and every removal has its upgrade step."""

import re

from ariane.cli.exits import Exit
from ariane.cli.options import SHARED
from tests import released
from tests.cli.reference import MARKER, PAGE, TREE, page, promises
from tests.support import ROOT

TEXT = PAGE.read_text(encoding="utf-8")
HEAD = TEXT.partition(MARKER)[0]


def test_the_reference_is_current():
    """Run `python -m tests.cli.reference`."""
    assert page() == TEXT


def test_every_removal_has_its_upgrade_step():
    gone = released.commands() - promises(page())
    # The step for a command that is gone covers its options.
    removed = [words for words in gone if words.rpartition(" ")[0] not in gone]
    unexplained = [words for words in removed if not released.has_upgrade_step(words.split()[-1])]
    assert unexplained == [], "keep these, or name them under Upgrading in CHANGELOG.md"


def test_a_renamed_option_or_method_is_a_broken_promise():
    renamed = TEXT.replace("`--narrate`", "`--tell`").replace("`wipe-out`", "`wipeout`")
    assert promises(TEXT) - promises(renamed) == {"river --narrate", "queens wipe-out"}


def test_every_shared_option_and_status_has_its_row():
    rows = re.findall(r"^\| `?([-\w]+)", HEAD, re.MULTILINE)
    assert set(rows) >= {*SHARED, *TREE, *(str(status.value) for status in Exit)}


def test_every_environment_variable_has_its_row():
    sources = [*ROOT.glob("src/ariane/**/*.py"), *ROOT.glob("native/**/*.cpp")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    read = set(re.findall(r'(?:environ\.get|getenv)\("(ARIANE_\w+)', text))
    assert read == set(re.findall(r"^\| `(ARIANE_\w+)", HEAD, re.MULTILINE))
