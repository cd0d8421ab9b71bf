"""A record as one self-contained page: the files of view/page/, and the data that they show.

The data travels as gzipped JSON in base 64, so no user's text is ever read as markup.
"""

import base64
import gzip
import html
import json
import re
from functools import cache
from importlib.resources import files

from ariane.view.forms.page_data import page_data
from ariane.view.language import current_language, tr
from ariane.view.record import Record
from ariane.view.style import DARK, LIGHT, MONO, SANS, escaped

_SCRIPTS = (
    *("words", "elements", "tree", "layout", "timeline", "camera", "headings", "pens", "tags"),
    *("branches", "frame", "printing", "frontier", "panel", "viewer", "controls", "main"),
)
_MODULE_SYNTAX = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)
_WORDS_IN_MARKUP = re.compile(r"\[\[(.+?)\]\]", re.DOTALL)
_WORDS_IN_SCRIPTS = re.compile(r'\btr\("([^"]+)"|\btrCount\(\w+, "([^"]+)", "([^"]+)"')


def render(record: Record) -> str:
    words = {template: _local(template) for template in _scripts_words()}
    data = page_data(record) | {"words": words}
    text = json.dumps(data, separators=(",", ":"), allow_nan=False, check_circular=False)
    packed = base64.b64encode(gzip.compress(text.encode(), 3, mtime=0)).decode()
    methods = ", ".join(dict.fromkeys(search.method for search in record.searches))
    slots = {
        "title": escaped(methods[:100]),
        "style": f"<style>{_theme()}{_source('page.css')}{_source('sizes.css')}</style>",
        "data": f'<script id="data" type="text/plain">{packed}</script>',
        "script": f'<script type="module">{_script()}</script>',
    }
    page = _source("page.html").replace('lang="en"', f'lang="{current_language()}"')
    page = _WORDS_IN_MARKUP.sub(lambda found: escaped(_local(" ".join(found[1].split()))), page)
    return re.sub(r"<!-- (\w+) -->", lambda slot: slots[slot[1]], page)


def templates() -> list[str]:
    """The English of all that the page says in its own words."""
    in_markup = _WORDS_IN_MARKUP.findall(_source("page.html"))
    return [" ".join(text.split()) for text in in_markup] + _scripts_words()


def framed(page: str) -> str:
    """A page inside a notebook, shut off from it."""
    return (
        f'<div><iframe title="Search tree" sandbox="allow-scripts" allow="fullscreen" '
        f'style="width:100%;height:620px;border:1px solid {LIGHT["faint"]};border-radius:8px" '
        f'srcdoc="{html.escape(page)}"></iframe></div>'
    )


@cache
def _source(name: str) -> str:
    return files("ariane.view").joinpath("page", name).read_text("utf-8")


def _script() -> str:
    """The modules as one, in the order of their imports; their top-level names are distinct."""
    return "".join(_MODULE_SYNTAX.sub("", _source(f"{name}.js")) for name in _SCRIPTS)


def _theme() -> str:
    light, dark = ("".join(f"--{n}:{c};" for n, c in theme.items()) for theme in (LIGHT, DARK))
    return f":root{{{light}--sans:{SANS};--mono:{MONO}}}:root[data-theme=dark]{{{dark}}}"


@cache
def _scripts_words() -> list[str]:
    return [text for texts in _WORDS_IN_SCRIPTS.findall(_script()) for text in texts if text]


def _local(template: str) -> str:
    """In the current language, with its blanks still open."""
    return tr(template, *["{}"] * template.count("{}"))
