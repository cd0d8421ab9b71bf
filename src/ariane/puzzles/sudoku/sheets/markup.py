"""A book as SVG, its pages one under another, or as HTML that prints page by page."""

import unicodedata
from collections.abc import Sequence

from ariane.puzzles.sudoku.generating import ProperPuzzle
from ariane.puzzles.sudoku.sheets.layout import Book
from ariane.view.language import current_language
from ariane.view.scene.model import Group, Scene
from ariane.view.scene.svg import document
from ariane.view.style import escaped

_HTML = """\
<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
@page {{ size: {paper}; margin: 0 }}
body {{ margin: 0 }}
svg {{ display: block; margin: auto }}
@media print {{ svg {{ width: 100%; height: 99.9vh }} svg + svg {{ break-before: page }} }}
@media screen {{
  body {{ background: #d8d8d8 }}
  svg {{ max-width: 100%; height: auto; margin: 1.5em auto; box-shadow: 0 1px 6px #0005 }}
}}
</style>
</head>
<body>
{pages}
</body>
</html>
"""


def _widest(title: str) -> float:
    """The reader's font is unknown, so this errs on the wide side."""
    return sum(
        1.0
        if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%—…"
        else (0.8 if character.isupper() else 0.62)
        for character in title
    )


def svg(book: Book, puzzles: Sequence[ProperPuzzle]) -> bytes:
    pages = list(book.pages(puzzles, _widest))
    width, height = pages[0].width, pages[0].height
    column = [Group(page.shapes, y=at * height, classes="page") for at, page in enumerate(pages)]
    return document(Scene(width, height * len(pages), column, title=book.title)).encode()


def html(book: Book, puzzles: Sequence[ProperPuzzle]) -> bytes:
    pages = "\n".join(map(document, book.pages(puzzles, _widest)))
    title, lang = escaped(book.title), current_language()
    return _HTML.format(title=title, paper=book.paper, pages=pages, lang=lang).encode()
