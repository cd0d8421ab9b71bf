"""Pictures and tables as LaTeX, PDF and PNG."""

import re
import subprocess
import sys
import unicodedata

import pytest
from PIL import Image
from pypdf import PdfReader

import ariane as ar
from ariane import InputWarning, Outcome, Trace
from ariane.view import Board, Cell, Diagram, Point, forms, latex
from ariane.view.scene import tikz
from tests.support import program
from tests.view import samples

TYPESET = [
    "a_b %c $d #e &f",
    "{g} }h{ \\i ^j ~k",
    "<l> |m| <<n>> --o",
    "\\input{/absent}",
    "\\end{tikzpicture}",
    "[p] *q ^^5cr",
    "\"s\" 't' `u` !`v",
    "w:x;y!z?",
    "αβγΩ ≤ ∞ ≠ ∈",
    "été œuf Ça naïve",
    "Łódź « e\u0301 »",
]
UNTYPESET = ["皇后 \U0001f9e9", "two\nlines\n\npar", "שלום", "long " * 2000]
GLYPHS = "".join(filter(latex.has_glyph, map(chr, range(0xA0, 0x2700))))


def labelled(labels):
    trace = Trace()
    trace.begin("backtrack", "a_b & {")
    root = trace.node(None, "root")
    for label in labels:
        trace.update(trace.node(root, label), Outcome.FAILURE)
    return trace


def compiled(folder, preamble, body):
    """The text of the document, which must compile with every glyph and nothing overfull."""
    (folder / "main.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}\n")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "main"]
    subprocess.run(command, cwd=folder, capture_output=True, timeout=200)
    log = (folder / "main.log").read_text(errors="replace")
    assert re.findall(r"^(?:!|Missing character|Overfull).*", log, re.MULTILINE) == []
    return text_of(folder / "main.pdf")


def text_of(pdf):
    command = [program("pdftotext"), "-raw", pdf, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def squeezed(text):
    return "".join(unicodedata.normalize("NFC", text).split())


def figures():
    m = ar.Model()
    tasks = [m.interval(0, 3, name="cut_1"), m.interval(3, 5, name="sand & oil")]
    m.minimize(m.int(range(3, 9)))
    best = m.solve()
    return {
        "board": Board([[Cell("Q"), Cell("N", "clash"), Cell(notes="19")]], chequered=True),
        "diagram": Diagram([Point(0, 0, "x", 1), Point(2, 1, "y")], [(0, 1)], caption="50%"),
        "gantt": ar.view.gantt(best.solution, {"bench": tasks}),
        "map": ar.view.RouteMap([(0, 0), (1, 1), (2, 0), (3, 3)], [[1], [2]], list("abcd")),
        "curves": ar.view.progress(best),
    }


def test_an_article_in_french_prints_every_label_as_typed(tmp_path):
    trace = labelled(TYPESET)
    trace.save(tmp_path / "tree.tex")
    trace.steps().save(tmp_path / "steps.tex")
    labelled(re.findall(".{1,20}", GLYPHS)).steps().save(tmp_path / "glyphs.tex")
    with pytest.warns(InputWarning, match="LaTeX has no glyph for 皇 后"):
        labelled(UNTYPESET).save(tmp_path / "foreign.tex")
    with pytest.warns(InputWarning, match="LaTeX has no glyph for 皇 后"):
        labelled(UNTYPESET).steps().save(tmp_path / "long.tex")
    for name, figure in figures().items():
        figure.save(tmp_path / f"{name}.tex", lang="fr")
    inputs = [f"\\input{{{path.stem}}}\\par" for path in sorted(tmp_path.iterdir())]
    assert all(path.read_bytes().isascii() for path in tmp_path.iterdir())
    preamble = r"\documentclass{article}\usepackage[french]{babel}\usepackage{tikz}"
    text = compiled(tmp_path, preamble, "\n".join(inputs))
    for label in [*TYPESET[:6], TYPESET[7]]:
        assert squeezed(text).count(squeezed(label)) == 2, label
    assert text.count("w:x;y!z?") == 2  # babel has put no space before the marks
    assert squeezed(text).count("[U+7687][U+540E][U+1F9E9]") == 2
    assert text.count("long") >= 2000
    assert "sand & oil" in text


def test_trees_and_tables_fit_the_slides_of_beamer(tmp_path):
    wide = labelled(["a label of some length"] * 120)
    traces = [samples.course_game(), samples.four_queens(), samples.chain(100), wide]
    for number, trace in enumerate(traces):
        trace.save(tmp_path / f"tree{number}.tex", blank=number == 0)
    samples.reopening().steps(blank=True).save(tmp_path / "blank.tex")
    labelled(TYPESET).steps().save(tmp_path / "steps.tex")
    frames = [
        f"\\begin{{frame}}{{Title}}\\input{{{path.stem}}}\\end{{frame}}"
        for path in tmp_path.iterdir()
    ]
    preamble = r"\documentclass{beamer}\usepackage[french]{babel}\usepackage{tikz}"
    assert compiled(tmp_path, preamble, "\n".join(frames)).count("\f") == len(frames)


def test_a_pdf_fits_a_page_and_holds_its_text(tmp_path):
    labelled(TYPESET).save(tmp_path / "labels.pdf")
    samples.course_game().save(tmp_path / "game.pdf", lang="fr")
    samples.chain(100).save(tmp_path / "deep.pdf")
    for path in tmp_path.iterdir():
        (page,) = PdfReader(path).pages
        short, long = sorted((page.mediabox.width, page.mediabox.height))
        assert (short <= 595, long <= 842) == (True, True)
    text = squeezed(text_of(tmp_path / "labels.pdf"))
    assert [label for label in TYPESET if squeezed(label) not in text] == []
    game = text_of(tmp_path / "game.pdf")
    assert ("coupure α" in game, "alphabeta" in game) == (True, False)


def test_a_png_is_white_and_the_same_each_time(tmp_path):
    for name in ("first.png", "second.png"):
        samples.reopening().save(tmp_path / name)
    assert (tmp_path / "first.png").read_bytes() == (tmp_path / "second.png").read_bytes()
    with Image.open(tmp_path / "first.png") as image:
        assert image.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
        assert image.convert("L").getextrema() == (0, 255)
        assert image.info["dpi"][0] >= 239


def test_figures_save_as_pdf_and_png(tmp_path):
    for name, figure in figures().items():
        figure.save(tmp_path / f"{name}.pdf")
    assert "sand & oil" in text_of(tmp_path / "gantt.pdf")
    Board([]).save(tmp_path / "empty.png")
    Trace().save(tmp_path / "empty.pdf")


def test_nothing_is_lost_in_silence(tmp_path, monkeypatch):
    with pytest.warns(InputWarning, match="code point"):
        labelled(["\U0010fffd ש"]).save(tmp_path / "tree.pdf")
    assert "[U+10FFFD] [U+05E9]" in text_of(tmp_path / "tree.pdf")
    own = type("Own", (), {"_repr_svg_": lambda self: "<svg/>"})
    (trace := Trace()).node(None, "root", own())
    with pytest.warns(InputWarning, match="your own SVG"):
        trace.render("tex")
    monkeypatch.setattr(forms, "MOST_PRINTED", 5)
    with pytest.warns(InputWarning, match="only the first 5 nodes"):
        assert "partial" in samples.four_queens().render("tex")


def test_what_tex_cannot_hold_is_cut_down_or_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tikz, "MOST_MARKS", 100)
    with pytest.warns(InputWarning, match="cannot hold the boards"):
        assert "(1,\\ 3,\\ 0,\\ 2)" in samples.four_queens().render("tex")
    with pytest.warns(InputWarning, match="only the first 2. nodes"):
        assert samples.chain(200).render("tex").count("\\node") < 100
    with pytest.raises(ar.InputError, match="includegraphics"):
        Board([[Cell("1")] * 11] * 11).save(tmp_path / "board.tex")


def test_a_missing_library_is_named_before_the_search(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    ran = cli("queens", 4, "--tree", tmp_path / "tree.png")
    assert (ran.status, ran.out) == (2, "")
    assert "pip install 'ariane[pdf]'" in ran.err
