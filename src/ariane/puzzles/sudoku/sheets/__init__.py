"""Puzzles on paper: a book as PDF, SVG or HTML."""

import os
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ariane.base import Budget, InputError, one_of, whole_number
from ariane.base.files import replacing
from ariane.puzzles.sudoku.explaining import only_solution
from ariane.puzzles.sudoku.generating import ProperPuzzle
from ariane.puzzles.sudoku.reading import GridLike, as_puzzle
from ariane.puzzles.sudoku.sheets import markup
from ariane.puzzles.sudoku.sheets.layout import MOST_PER_PAGE, PAPERS, Book
from ariane.view.language import LANGUAGES, language

_LONGEST_TITLE = 200


def write_sheet(
    puzzles: Iterable[ProperPuzzle | GridLike],
    path: str | os.PathLike[str],
    *,
    title: str = "Sudoku",
    paper: str = "a4",
    per_page: int = 4,
    solutions: bool = True,
    font: str | os.PathLike[str] | None = None,
    lang: str = "en",
) -> None:
    """Print puzzles with their levels, 1 to 6 a page, and their solutions at the back.

    The suffix picks the form: .pdf (needs the extra `ariane[pdf]`), .svg or .html. `paper` is "a4"
    or "letter". `font` is a TrueType file for a PDF's title, and `lang` is "en" or "fr". Options
    are checked before the first puzzle is taken, and an existing file is replaced only by a
    complete one. Raises `InputError`; for a grid without exactly one solution, `Improper`.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_sheet(["1..4..1..3..4..3"], f"{folder}/book.html", title="Café puzzles")
    """
    book = Book(
        _checked_title(title),
        one_of(paper.lower() if isinstance(paper, str) else paper, "paper", PAPERS),
        whole_number(per_page, "the number of grids on a page", 1, MOST_PER_PAGE),
        solutions,
    )
    one_of(lang, "language", LANGUAGES)
    render = _renderer(Path(path), book, font)
    ready = [_solved(puzzle) for puzzle in puzzles]
    if not ready:
        raise InputError("a sheet needs at least one puzzle")
    with language(lang):
        content = render(ready)
    with replacing(path) as file:
        file.write(content)


def _checked_title(title: str) -> str:
    title = " ".join(unicodedata.normalize("NFC", str(title)).split())
    if len(title) > _LONGEST_TITLE:
        raise InputError(f"the title has {len(title)} characters; at most {_LONGEST_TITLE} fit")
    for character in title:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise InputError(f"the title holds {character!r}, which cannot be printed")
    return title


def _renderer(
    path: Path, book: Book, font: str | os.PathLike[str] | None
) -> Callable[[list[ProperPuzzle]], bytes]:
    suffix = path.suffix.lower()
    if suffix not in (".pdf", ".svg", ".html", ".htm"):
        raise InputError("a sheet's name must end in .pdf, .svg or .html", str(path))
    if path.is_dir() or not path.parent.is_dir():
        cause = "this is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise InputError(cause, str(path))
    if suffix != ".pdf":
        if font is not None:
            raise InputError("a font file is for a PDF; SVG and HTML use the reader's fonts")
        return partial(markup.svg if suffix == ".svg" else markup.html, book)
    try:
        from ariane.puzzles.sudoku.sheets import pdf
    except ModuleNotFoundError:
        raise InputError(
            "a PDF needs ReportLab: pip install 'ariane[pdf]', or write .html or .svg"
        ) from None
    return partial(pdf.render, book, pdf.font_for(book.title, font))


def _solved(puzzle: ProperPuzzle | GridLike) -> ProperPuzzle:
    if isinstance(puzzle, ProperPuzzle):
        return puzzle
    grid = as_puzzle(puzzle)
    return ProperPuzzle(grid, only_solution(grid, Budget()))
