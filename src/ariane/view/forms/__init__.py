"""The forms of a record. Those that are not pictures each have a module with `render(record)`."""

import os
from functools import partial
from importlib import import_module

from ariane.base.arguments import one_of
from ariane.base.collector import without_collection
from ariane.view.language import language
from ariane.view.record import Record
from ariane.view.scene import saving

MOST_PRINTED = 2500
"""The nodes of a picture for print. TeX's memory holds little more, and a page far fewer."""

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


def encoded(record: Record, form: str, lang: str) -> bytes:
    one_of(form, "form", dict.fromkeys(_SUFFIXES.values()))
    with without_collection(), language(lang):
        if form in saving.PRINTED and len(record.nodes) > MOST_PRINTED:
            saving.warn(f"a picture for print holds only the first {MOST_PRINTED:,} nodes")
            record = record.first(MOST_PRINTED)
        if lang != "en" and form != "json":  # a saved record can be opened in any language
            record = record.translated()
        if form in saving.SUFFIXES.values():
            from ariane.view.picture import picture_of

            return saving.encoded(partial(picture_of, record, form in saving.PRINTED), form)
        text: str = import_module(f"{__name__}.{form}").render(record)
    return text.encode()
