"""A scene as PDF or PNG, by Matplotlib, which brings fonts that have Greek and mathematics."""

import io
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path as File
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import FigureCanvasPdf
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from ariane.view.scene.flat import SHIFTS, Lettering, Speller, Stroke, flattened
from ariane.view.scene.model import POINTS_PER_PIXEL, Scene, Text

_PAGE = (523, 770)  # A4 in points, less its margins; it may be turned
_DOTS_PER_PIXEL = 2.5
_MOST_DOTS = 25_000_000
_LONGEST_SIDE = 16_000
_SMALLEST_TYPE = 1  # Matplotlib sets none smaller
_FAMILIES = {
    "mono": ("DejaVu Sans Mono", "DejaVu Sans"),
    "sans": ("DejaVu Sans", "DejaVu Sans Mono"),
}
_SETTINGS: Any = {
    "pdf.fonttype": 42,
    "pdf.use14corefonts": False,
    "path.simplify": False,
    "path.snap": False,
    "text.usetex": False,
}
_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
_CAPS = {"round": "round", "butt": "butt", "square": "projecting"}


def has_glyph(letter: str) -> bool:
    return _family_with(letter) is not None


def render(scene: Scene, spell: Speller, form: str) -> bytes:
    short, long = sorted((scene.width, scene.height))
    scale = min(POINTS_PER_PIXEL, _PAGE[0] / short, _PAGE[1] / long)
    dots = min(_DOTS_PER_PIXEL, _LONGEST_SIDE / long, math.sqrt(_MOST_DOTS / (short * long)))
    dpi = 72 if form == "pdf" else 72 * dots / scale
    least = 3 if form == "pdf" else 72 / dpi * 2
    width, height = max(scene.width * scale, least), max(scene.height * scale, least)
    content = io.BytesIO()
    with matplotlib.rc_context(_SETTINGS):
        size = (width / 72, height / 72)
        figure = Figure(size, dpi, facecolor="white", linewidth=0, frameon=True, layout="none")
        figure.add_artist(_Marks(flattened(scene, scale, spell), height, as_text=form == "pdf"))
        if form == "pdf":
            metadata = {"Creator": "ariane", "CreationDate": None}
            FigureCanvasPdf(figure).print_pdf(content, metadata=metadata)
        else:
            FigureCanvasAgg(figure).print_png(content, metadata={"Software": "ariane"})
    return content.getvalue()


class _Marks(Artist):  # type: ignore[misc]
    """One artist paints them all, since an artist for each would be many times slower."""

    def __init__(self, marks: Iterable[Stroke | Lettering], height: float, as_text: bool) -> None:
        super().__init__()
        self._marks, self._height, self._as_text = marks, height, as_text

    def draw(self, renderer: Any) -> None:
        to_dots = Affine2D().scale(renderer.points_to_pixels(1))
        upright = Affine2D().scale(1, -1).translate(0, self._height) + to_dots
        for mark in self._marks:
            pen = renderer.new_gc()
            if isinstance(mark, Stroke):
                self._stroke(renderer, pen, mark, upright)
            else:
                self._write(renderer, pen, *mark, to_dots)
            pen.restore()

    def _stroke(self, renderer: Any, pen: Any, stroke: Stroke, upright: Any) -> None:
        style = stroke.style
        pen.set_linewidth(style.weight if style.stroke else 0)
        pen.set_foreground(to_rgba(style.stroke or "black", style.opacity))
        pen.set_capstyle(_CAPS[style.cap])
        pen.set_joinstyle("round")
        if stroke.dashes:
            pen.set_dashes(0, stroke.dashes * 2)
        steps = [
            (spot, _CODES[command])
            for command, spots in stroke.segments
            for spot in spots or [(0, 0)]
        ]
        path = Path([spot for spot, _ in steps], [code for _, code in steps])
        renderer.draw_path(
            pen, path, upright, to_rgba(style.fill, style.opacity) if style.fill else None
        )

    def _write(self, renderer: Any, pen: Any, text: Text, font: str, to_dots: Any) -> None:
        # The monospaced sign of infinity is too small to read.
        runs = [(run, "sans" if run == "∞" else font) for run in re.split("(∞)", text.text) if run]
        widths = [_measured(*run, text.bold)[1] * text.size for run in runs]
        x, y = text.x - SHIFTS[text.anchor] * sum(widths), self._height - text.y
        pen.set_foreground(text.colour)
        pen.set_linewidth(0)
        for run, width in zip(runs, widths, strict=True):
            if self._as_text and text.size >= _SMALLEST_TYPE:
                properties = _measured(*run, text.bold)[0].copy()
                properties.set_size(text.size)
                renderer.draw_text(pen, x, y, run[0], properties, 0)
            elif run[0].strip():
                place = Affine2D().scale(text.size).translate(x, y) + to_dots
                renderer.draw_path(pen, _outline(*run, text.bold), place, to_rgba(text.colour))
            x += width


@lru_cache(4096)
def _measured(text: str, font: str, bold: bool) -> tuple[FontProperties, float]:
    """The fonts that a text needs, and its width at size 1."""
    others = filter(None, map(_family_with, text))
    families = list(dict.fromkeys([*_FAMILIES[font], *others]))
    bold = bold and len(families) == len(_FAMILIES[font])  # other fonts may have one weight only
    properties = _properties(families, "bold" if bold else "normal")
    # Between two bars, so that the spaces at its ends count.
    widths = [
        text_to_path.get_text_width_height_descent(sample, properties, False)[0]
        for sample in (f"|{text}|", "||")
    ]
    return properties, widths[0] - widths[1]


def _properties(families: list[str], weight: str) -> FontProperties:
    """All are named, so that the user's own settings of Matplotlib change nothing."""
    plain = dict.fromkeys(("style", "variant", "stretch"), "normal")
    return FontProperties(family=families, weight=weight, size=1, **plain)


@lru_cache(4096)
def _outline(text: str, font: str, bold: bool) -> Path:
    vertices, codes = text_to_path.get_text_path(_measured(text, font, bold)[0], text, ismath=False)
    shrink = Affine2D().scale(1 / text_to_path.FONT_SCALE)
    return Path(vertices, codes if len(codes) else None).transformed(shrink)


@cache
def _family_with(letter: str) -> str | None:
    if unicodedata.bidirectional(letter) in ("R", "AL"):  # it would be set from left to right
        return None
    for family, file in _fonts():
        if font_manager.get_font(file).get_char_index(ord(letter)):
            return family
    return None


@cache
def _fonts() -> list[tuple[str, str]]:
    """Of Matplotlib's own, only DejaVu: the others hold symbols under the codes of letters."""
    own = File(matplotlib.get_data_path())
    installed = {
        (font.name, font.fname)
        for font in font_manager.fontManager.ttflist
        if (font.style, font.weight) == ("normal", 400)
        and File(font.fname).is_file()
        and not File(font.fname).is_relative_to(own)
    }
    first = [
        (name, font_manager.findfont(_properties([name], "normal"))) for name in _FAMILIES["sans"]
    ]
    return [*first, *sorted(installed)]
