"""From a scene to a file, by the back end that its form needs."""

import os
import warnings
from collections.abc import Callable, Mapping
from importlib import import_module

from ariane.base import InputError, InputWarning
from ariane.view import latex
from ariane.view.scene import svg, tikz
from ariane.view.scene.flat import Speller, has_images
from ariane.view.scene.model import Scene

PRINTED = ("tex", "pdf", "png")
SUFFIXES = {f".{form}": form for form in ("svg", *PRINTED)}

_MOST_NAMED = 8


def form_named(path: str | os.PathLike[str], suffixes: Mapping[str, str]) -> str:
    """The form that a file's suffix names. Raises `InputError` if it cannot be written."""
    name = os.fspath(path)
    for suffix, form in suffixes.items():
        if name == "-" == suffix or (suffix != "-" and name.lower().endswith(suffix)):
            if form in ("pdf", "png"):
                _require_matplotlib(form)
            return form
    usual = {form: suffix for suffix, form in reversed(list(suffixes.items())) if suffix != "-"}
    *others, last = (suffix for suffix in suffixes if suffix in usual.values())
    terminal = ", or give - for the terminal" if "-" in suffixes else ""
    raise InputError(
        f"cannot tell the form of {name!r}: end the name in {', '.join(others)} or {last}{terminal}"
    )


def _require_matplotlib(form: str) -> None:
    try:
        import_module("matplotlib")
    except ModuleNotFoundError:
        raise InputError(
            f"a {form.upper()} picture needs Matplotlib: pip install 'ariane[pdf]', "
            "or write .svg or .tex"
        ) from None


def encoded(draw: Callable[[Callable[[str], str]], Scene], form: str) -> bytes:
    """A picture's file. `draw` is told how texts will be spelt, so that it can leave them room."""
    if form == "svg":
        return svg.document(draw(str)).encode()
    if form == "tex":
        scene = draw(spell := Speller(latex.has_glyph))
        content = tikz.render(scene, spell)
    else:
        from ariane.view.scene import pdf

        scene = draw(spell := Speller(pdf.has_glyph))
        content = pdf.render(scene, spell, form)
    warn_of_missing(spell, form)
    if has_images(scene.shapes):
        warn(f"a .{form} file cannot hold your own SVG pictures, so they are left out")
    return content


def warn_of_missing(spell: Speller, form: str) -> None:
    if spell.missing:
        named = " ".join(list(spell.missing)[:_MOST_NAMED])
        more = " and others" * (len(spell.missing) > _MOST_NAMED)
        fonts = "LaTeX has no glyph" if form == "tex" else "no installed font can be used"
        warn(f"{fonts} for {named}{more}: each is written as its code point, [U+...]")


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)
