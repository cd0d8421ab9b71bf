"""The forms of a record. Each is a module with `render(record)`, imported when it is asked for."""

import os
from importlib import import_module

from ariane.base import InputError
from ariane.base.arguments import one_of
from ariane.base.collector import without_collection
from ariane.view.language import language
from ariane.view.record import Record

_SUFFIXES = {
    ".html": "html",
    ".htm": "html",
    ".svg": "svg",
    ".dot": "dot",
    ".gv": "dot",
    ".json": "json",
    ".txt": "text",
}


def form_of(path: str | os.PathLike[str]) -> str:
    name = os.fspath(path)
    if name == "-":
        return "text"
    for suffix, form in _SUFFIXES.items():
        if name.lower().endswith(suffix):
            return form
    raise InputError(
        f"cannot tell the form of {name!r}: end the name in .html, .svg, .dot, .json or .txt, "
        "or give - for the terminal"
    )


def render(record: Record, form: str, lang: str) -> str:
    one_of(form, "form", dict.fromkeys(_SUFFIXES.values()))
    with without_collection(), language(lang):
        if lang != "en" and form != "json":  # a saved record can be opened in any language
            record = record.translated()
        text: str = import_module(f"{__name__}.{form}").render(record)
    return text
