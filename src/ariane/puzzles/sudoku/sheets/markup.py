"""A book as SVG, its pages one under another, or as HTML that prints page by page."""

import unicodedata
from collections.abc import Sequence
from html import escape

from ariane.puzzles.sudoku.generating import ProperPuzzle
from ariane.puzzles.sudoku.sheets.layout import Book, Mark, Rule
from ariane.view.language import current_language

_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}pt" height="{1:.2f}pt" '
    'viewBox="0 0 {0:g} {1:.2f}" font-family="Helvetica, Arial, sans-serif" '
    'text-anchor="middle" stroke-linecap="square">'
)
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
svg {{ display: block; margin: auto; background: white }}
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


def _element(mark: Mark) -> str:
    colour = "#" + f"{round(mark.grey * 255):02x}" * 3
    if isinstance(mark, Rule):
        return (
            f'<path d="M{mark.x1:.2f} {mark.y1:.2f}L{mark.x2:.2f} {mark.y2:.2f}" '
            f'stroke="{colour}" stroke-width="{mark.width:.2f}"/>'
        )
    style = f' fill="{colour}"' if mark.grey else ""
    style += ' font-weight="bold"' if mark.face != "plain" else ""
    style += f' text-anchor="{mark.anchor}"' if mark.anchor != "middle" else ""
    place = f'x="{mark.x:.2f}" y="{mark.y:.2f}" font-size="{mark.size:.2f}"'
    return f"<text {place}{style}>{escape(mark.text)}</text>"


def _pages(book: Book, puzzles: Sequence[ProperPuzzle]) -> list[str]:
    return ["\n".join(map(_element, marks)) for marks in book.pages(puzzles, _widest)]


def svg(book: Book, puzzles: Sequence[ProperPuzzle]) -> str:
    width, height = book.page_size
    pages = _pages(book, puzzles)
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            _SVG.format(width, height * len(pages)),
            f"<title>{escape(book.title)}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            *(
                f'<g class="page" transform="translate(0 {index * height:.2f})">\n{page}\n</g>'
                for index, page in enumerate(pages)
            ),
            "</svg>\n",
        ]
    )


def html(book: Book, puzzles: Sequence[ProperPuzzle]) -> str:
    opening = _SVG.format(*book.page_size)
    pages = "\n".join(f"{opening}\n{page}\n</svg>" for page in _pages(book, puzzles))
    return _HTML.format(
        title=escape(book.title), paper=book.paper, pages=pages, lang=current_language()
    )
