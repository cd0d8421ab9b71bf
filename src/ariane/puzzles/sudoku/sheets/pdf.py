"""A book as PDF, with its fonts embedded, as printers ask.

ReportLab paints the pages. Matplotlib, which paints other scenes, takes many times longer over the
digits of a large book.
"""

import os
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from ariane.base import InputError
from ariane.puzzles.sudoku.generating import ProperPuzzle
from ariane.puzzles.sudoku.sheets.layout import PAPERS, Book
from ariane.view.language import current_language
from ariane.view.scene.flat import SHIFTS, Speller, Stroke, flattened
from ariane.view.scene.model import POINTS_PER_PIXEL, Scene

_PLAIN, _BOLD = "Vera.ttf", "VeraBd.ttf"  # they come with ReportLab
_WIDE_RANGING = ("DejaVuSans-Bold", "NotoSans-Bold", "arialbd", "Arial Bold", "Arial Unicode")
_FONT_FOLDERS = ("/usr/share/fonts", "/System/Library/Fonts", *rl_config.TTFSearchPath)
_DAMAGE = (TTFError, OSError, ValueError, LookupError, struct.error)


def _title_fonts() -> Iterator[str]:
    """The best first. The disk is searched only if ReportLab's own font will not do."""
    yield _BOLD
    folders = filter(Path.is_absolute, (Path(folder).expanduser() for folder in _FONT_FOLDERS))
    found = {str(file) for folder in folders for file in folder.rglob("*.tt[fc]")}
    yield from sorted(found, key=lambda file: (Path(file).stem not in _WIDE_RANGING, file))


def _load(file: str) -> TTFont:
    if file not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(file, file))
    return pdfmetrics.getFont(file)


def _missing(title: str, file: str) -> list[str]:
    glyphs = _load(file).face.charToGlyph
    return [character for character in title if not glyphs.get(ord(character))]


def font_for(title: str, given: str | os.PathLike[str] | None) -> str:
    """A font that has every character of the title: nothing is ever printed as a blank box."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in title):
        raise InputError("a PDF's title cannot run right to left; write .html and print that")
    if given is not None:
        try:
            lacking = _missing(title, file := str(Path(given).resolve()))
        except _DAMAGE:
            raise InputError("cannot read it as a TrueType font", os.fspath(given)) from None
        if lacking:
            raise InputError(f"this font has no {lacking[0]!r}", os.fspath(given))
        return file
    lacking = list(title)
    for file in _title_fonts():
        with suppress(*_DAMAGE):
            if not (left := _missing(title, file)):
                return file
            lacking = min(lacking, left, key=len)
    raise InputError(
        f"no installed font has the title's {lacking[0]!r}; "
        "give a TrueType font that does (--font), or write .html and print that"
    )


def render(book: Book, title_font: str, puzzles: Sequence[ProperPuzzle]) -> bytes:
    fonts = {"plain": _load(_PLAIN), "bold": _load(_BOLD), "title": _load(title_font)}
    size = PAPERS[book.paper]
    canvas = Canvas(None, size, invariant=True, initialFontName=_PLAIN, lang=current_language())
    canvas.setTitle(book.title)
    canvas.setCreator("ariane")
    canvas.setAuthor("")
    canvas.setSubject("Sudoku")
    for page in book.pages(puzzles, lambda title: fonts["title"].stringWidth(title, 1)):
        _paint(canvas, page, size[1], fonts)
        canvas.showPage()
    return bytes(canvas.getpdfdata())


def _paint(canvas: Canvas, page: Scene, height: float, fonts: dict[str, TTFont]) -> None:
    """Only what a sheet has: text and straight lines, in shades of grey."""
    spell = Speller(has_glyph=lambda _: True)  # `font_for` has made sure of it
    canvas.setLineCap(2)  # square
    pen, style = canvas.beginText(), None
    for mark in flattened(page, POINTS_PER_PIXEL, spell):
        if isinstance(mark, Stroke):
            ends = [(x, height - y) for _, spots in mark.segments for x, y in spots]
            canvas.setLineWidth(mark.style.weight)
            canvas.setStrokeGray(_grey(mark.style.stroke))
            canvas.lines(start + end for start, end in zip(ends[::2], ends[1::2], strict=True))
            continue
        text, x, y, size, colour, bold, anchor = mark.text
        font = fonts.get(mark.font) or fonts["bold" if bold else "plain"]
        if style != (font, size, colour):  # setting them for every digit would be slow
            style = font, size, colour
            pen.setFont(font.fontName, size)
            pen.setFillGray(_grey(colour))
        pen.setTextOrigin(x - SHIFTS[anchor] * font.stringWidth(text, size), height - y)
        pen.textOut(text)
    canvas.drawText(pen)


def _grey(colour: str) -> float:
    """A press prints a grey with black ink alone, but would mix its red, green and blue."""
    return int(colour[-2:], 16) / 255
