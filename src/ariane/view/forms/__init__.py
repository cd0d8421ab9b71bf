"""The forms of a record. Those that are not pictures each have a module with `render(record)`."""

import os
from functools import partial
from importlib import import_module

from ariane.base.collector import without_collection
from ariane.view.language import current_language
from ariane.view.record import Record
from ariane.view.scene import saving
from ariane.view.scene.tikz import TooLarge

MOST_PRINTED = 2500
"""The nodes of a picture for print. A page shows far fewer legibly."""

_SUFFIXES = {
    ".html": "html",
    ".htm": "html",
    **saving.SUFFIXES,
    ".dot": "dot",
    ".gv": "dot",
    ".json": "json",
    ".txt": "text",
    "-": "text",
}
TEXTUAL = ("html", "svg", "tex", "dot", "json", "text")


def form_of(path: str | os.PathLike[str]) -> str:
    """Raises `InputError` for an unknown suffix, or if the form needs a missing library."""
    return saving.form_named(path, _SUFFIXES)


def encoded(record: Record, form: str) -> bytes:
    """The record's file, in the current language."""
    with without_collection():
        # A saved record can be opened in any language.
        if current_language() != "en" and form != "json":
            record = record.translated()
        if form in saving.SUFFIXES.values():
            return _picture(record, form)
        text: str = import_module(f"{__name__}.{form}").render(record)
    return text.encode()


def _picture(record: Record, form: str) -> bytes:
    """A tree that is too large for print loses the drawings of its states, then its last nodes."""
    from ariane.view.picture import MOST_PICTURED, picture_of

    printed, total = form in saving.PRINTED, len(record.nodes)
    shown = record.first(MOST_PRINTED) if printed and total > MOST_PRINTED else record
    is_pictured = total <= MOST_PICTURED
    while True:
        try:
            content = saving.encoded(partial(picture_of, shown, printed), form)
            break
        except TooLarge as error:
            if is_pictured:
                saving.warn("TeX's memory cannot hold the boards, so they are left out; .pdf can")
            else:
                shown = shown.first(int(0.95 * error.share * len(shown.nodes)))
            shown, is_pictured = shown.without_drawings(), False
    if len(shown.nodes) < total:
        saving.warn(f"a .{form} file holds only the first {len(shown.nodes):,} nodes of this tree")
    return content
