"""The manual's pictures are those that ariane draws today, and the gallery's tables are right."""

import re
import runpy

from ariane.puzzles.cryptarithm import Cryptarithm
from ariane.puzzles.french import Derivation
from tests.support import ROOT

IMAGES = ROOT / "docs" / "images"
GALLERY = (ROOT / "docs" / "gallery.md").read_text(encoding="utf-8")


def test_the_pictures_are_current():
    pictures = runpy.run_path(str(IMAGES / "draw.py"))["pictures"]()
    stale = [name for name, svg in pictures.items() if (IMAGES / name).read_text("utf-8") != svg]
    assert stale == [], "run python docs/images/draw.py, and look at these pictures"


def test_every_picture_is_shown():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    pages = "".join(file.read_text(encoding="utf-8") for file in files)
    assert [file.name for file in IMAGES.glob("*.svg") if f"images/{file.name}" not in pages] == []


def test_the_table_of_cryptarithms():
    rows = re.findall(r"^\| `(\S+=\S+)` \| (\d+) \| (\d+) \|$", GALLERY, re.MULTILINE)
    assert len(rows) == 9
    for text, strict, lenient in rows:
        assert Cryptarithm(text).count() == int(strict)
        assert Cryptarithm(text, leading_zeros=True).count() == int(lenient)


def test_the_table_of_derivations():
    rows = re.findall(r"^\| (\w+) \| (\w+) \| (\d) \|$", GALLERY, re.MULTILINE)
    assert len(rows) == 9
    for word, root, steps in rows:
        result = Derivation(word).solve()
        assert (result.solution[-1], result.cost) == (root, int(steps))
