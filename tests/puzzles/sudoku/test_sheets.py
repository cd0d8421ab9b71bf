import sys
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from ariane import InputError
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku import sheets
from ariane.puzzles.sudoku.sheets.layout import PAPERS, Book
from ariane.view.scene.flat import Speller, Stroke, flattened
from ariane.view.scene.model import POINTS_PER_PIXEL

TITLE = 'Été <b>&amp; "Noël"</b> (\\) {0} </title><script>'
PUZZLES = list(sudoku.generate_many(7, seed=1))
SVG = "{http://www.w3.org/2000/svg}"


def digits(grids):
    return [str(value) for grid in grids for value in grid.cells if value]


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("Letter", 612)])
def test_pdf(tmp_path, paper, width):
    sudoku.write_sheet(PUZZLES, tmp_path / "book.pdf", title=TITLE, paper=paper, per_page=6)
    pages = PdfReader(tmp_path / "book.pdf").pages
    texts = [page.extract_text() for page in pages]
    assert len(pages) == 3
    assert round(pages[0].mediabox.width) == width
    assert all(TITLE in text for text in texts)
    assert "Puzzle 7" in texts[1]
    assert PUZZLES[6].level.title() in texts[1]
    assert "Solution 7" in texts[2]
    assert all(
        "/FontDescriptor" in font.get_object() for font in pages[0]["/Resources"]["/Font"].values()
    )


def test_svg_holds_the_puzzles_then_their_solutions(tmp_path):
    sudoku.write_sheet(PUZZLES, tmp_path / "book.svg", title=TITLE)
    pages = ElementTree.parse(tmp_path / "book.svg").getroot().findall(f"{SVG}g")
    texts = [[text.text for text in page.iter(f"{SVG}text")] for page in pages]
    assert [page[:2] for page in texts] == [[TITLE, "1"], [TITLE, "2"], [TITLE, "3"]]
    printed = [text for page in texts for text in page[2:] if text.isdigit()]
    assert printed == digits(p.grid for p in PUZZLES) + digits(p.solution for p in PUZZLES)


def test_html_keeps_a_title_as_text(tmp_path):
    sudoku.write_sheet(PUZZLES, tmp_path / "book.html", title=TITLE, per_page=1, solutions=False)
    page = (tmp_path / "book.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 7
    assert "<script" not in page
    assert "Été &lt;b&gt;&amp;amp;" in page


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("per_page", range(1, 7))
def test_grids_stay_on_the_page_and_apart(paper, per_page):
    book = Book("", paper, per_page, solutions=False)
    marks = flattened(next(book.pages(PUZZLES, len)), POINTS_PER_PIXEL, Speller(bool))
    heavy = [m for m in marks if isinstance(m, Stroke) and m.style.stroke == "#000000"]
    top_edges = ([spot for _, (spot,) in lattice.segments[:2]] for lattice in heavy)
    frames = [(left, top, right - left) for (left, top), (right, _) in top_edges]
    assert len(frames) == per_page
    for index, (x, y, side) in enumerate(frames):
        assert 45 < x < x + side < PAPERS[paper][0] - 45
        assert 95 < y < y + side < PAPERS[paper][1] - 55
        assert all(max(abs(x - a), abs(y - b)) > side + 20 for a, b, _ in frames[:index])


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("book.doc", {}, "must end in .pdf"),
        ("absent/book.pdf", {}, "no folder"),
        ("book.pdf", {"per_page": 7}, "at most 6"),
        ("book.pdf", {"paper": "a3"}, "unknown paper"),
        ("book.pdf", {"title": "a\x07"}, "cannot be printed"),
        ("book.pdf", {"font": __file__}, "TrueType"),
    ],
)
def test_options_are_checked_before_a_puzzle_is_made(tmp_path, name, options, cause):
    puzzles = iter(PUZZLES)
    with pytest.raises(InputError, match=cause):
        sudoku.write_sheet(puzzles, tmp_path / name, **options)
    assert next(puzzles) is PUZZLES[0]


def test_a_character_that_no_font_has_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("ariane.puzzles.sudoku.sheets.pdf._FONT_FOLDERS", ())
    with pytest.raises(InputError, match="'数'"):
        sudoku.write_sheet(PUZZLES, tmp_path / "book.pdf", title="数独")


def test_without_reportlab_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.delattr(sheets, "pdf", raising=False)
    monkeypatch.delitem(sys.modules, "ariane.puzzles.sudoku.sheets.pdf", raising=False)
    monkeypatch.setitem(sys.modules, "reportlab", None)
    with pytest.raises(InputError, match=r"ariane\[pdf\]"):
        sudoku.write_sheet(PUZZLES, tmp_path / "book.pdf")


def test_a_failure_leaves_the_old_file(tmp_path):
    (path := tmp_path / "book.pdf").write_text("old")
    with pytest.raises(sudoku.Improper):
        sudoku.write_sheet([PUZZLES[0], sudoku.Grid.empty(3)], path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]
