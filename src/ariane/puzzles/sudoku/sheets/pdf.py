"""A book as PDF, by ReportLab. Fonts are embedded, as printers ask."""

import io
import os
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from ariane.base import InputError
from ariane.puzzles.sudoku.generating import ProperPuzzle
from ariane.puzzles.sudoku.sheets.layout import Book, Rule
from ariane.view.language import current_language

_PLAIN, _BOLD = "Vera.ttf", "VeraBd.ttf"  # they come with ReportLab
_WIDE_RANGING = ("DejaVuSans-Bold", "NotoSans-Bold", "arialbd", "Arial Bold", "Arial Unicode")
_FONT_FOLDERS = ("/usr/share/fonts", "/System/Library/Fonts", *rl_config.TTFSearchPath)
_DAMAGE = (TTFError, OSError, ValueError, LookupError, struct.error)


def _installed_fonts() -> Iterator[str]:
    folders = [Path(folder).expanduser() for folder in _FONT_FOLDERS]
    found = {
        str(file) for folder in folders if folder.is_absolute() for file in folder.rglob("*.tt[fc]")
    }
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
    if not (lacking := _missing(title, _BOLD)):
        return _BOLD
    for file in _installed_fonts():
        try:
            if not (left := _missing(title, file)):
                return file
            lacking = min(lacking, left, key=len)
        except _DAMAGE:
            continue
    raise InputError(
        f"no installed font has the title's {lacking[0]!r}; "
        "give a TrueType font that does (--font), or write .html and print that"
    )


def render(book: Book, puzzles: Sequence[ProperPuzzle], title_font: str) -> bytes:
    files = {"plain": _PLAIN, "bold": _BOLD, "title": title_font}
    fonts = {face: _load(file) for face, file in files.items()}
    content = io.BytesIO()
    canvas = Canvas(
        content, book.page_size, invariant=True, initialFontName=_PLAIN, lang=current_language()
    )
    canvas.setTitle(book.title)
    canvas.setCreator("ariane")
    canvas.setAuthor("")
    canvas.setSubject("Sudoku")
    write = {
        "start": canvas.drawString,
        "middle": canvas.drawCentredString,
        "end": canvas.drawRightString,
    }
    height = book.page_size[1]
    for marks in book.pages(puzzles, lambda title: fonts["title"].stringWidth(title, 1)):
        canvas.setLineCap(2)
        for mark in marks:
            if isinstance(mark, Rule):
                canvas.setLineWidth(mark.width)
                canvas.setStrokeGray(mark.grey)
                canvas.line(mark.x1, height - mark.y1, mark.x2, height - mark.y2)
            else:
                canvas.setFont(fonts[mark.face].fontName, mark.size)
                canvas.setFillGray(mark.grey)
                write[mark.anchor](mark.x, height - mark.y, mark.text)
        canvas.showPage()
    canvas.save()
    return content.getvalue()
