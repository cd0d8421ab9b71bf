"""The colours and the type of every picture, and how a user's text enters one."""

import re
import unicodedata

SANS = "Inter, system-ui, 'Segoe UI', 'Liberation Sans', sans-serif"
MONO = "ui-monospace, Menlo, 'DejaVu Sans Mono', Consolas, monospace"
ADVANCE = 0.61
"""The width of a character of `MONO`, as a part of its size."""

# Light and dark. The page darkens a figure by its colours' values, so no two light ones are equal.
_COLOURS = {
    "paper": ("#fbfaf7", "#15171c"),
    "card": ("#ffffff", "#20242c"),
    "ink": ("#22262e", "#e8eaee"),
    "soft": ("#5f6775", "#a0a8b6"),
    "edge": ("#a9b0bc", "#596273"),
    "faint": ("#e3e2de", "#2f3540"),
    "shade": ("#ece4d4", "#353b48"),
    "wall": ("#454b57", "#8791a3"),
    "thread": ("#e3a008", "#f2bb3c"),
    "focus": ("#fde7a9", "#66501a"),
    "open": ("#4a5466", "#b3bccb"),
    "open-tint": ("#fefefe", "#232832"),
    "solution": ("#12805a", "#4cd0a0"),
    "solution-tint": ("#e0f5ea", "#15372d"),
    "failure": ("#c8402f", "#f58a7c"),
    "failure-tint": ("#fdebe7", "#3e2322"),
    "pruned": ("#747c8a", "#8d96a6"),
    "pruned-tint": ("#f4f3f0", "#1a1d23"),
    "repeated": ("#7655c2", "#b7a0f2"),
    "repeated-tint": ("#f1ecfc", "#2c2642"),
    "unfinished": ("#ad5a0c", "#f0a860"),
    "unfinished-tint": ("#fdf0dd", "#3c2c19"),
    "frontier": ("#2563c9", "#7fb0ff"),
    "frontier-tint": ("#e6effd", "#1b2b47"),
}
LIGHT = {name: light for name, (light, _) in _COLOURS.items()}
DARK = {name: dark for name, (_, dark) in _COLOURS.items()}
PRINT = LIGHT | {
    "paper": "#ffffff",
    "ink": "#000000",
    "soft": "#30343c",
    "edge": "#767d8a",
    "faint": "#cfcfcb",
    "shade": "#ded6c4",
    "thread": "#7d5000",
    "open": "#2b313c",
    "open-tint": "#ffffff",
    "pruned": "#5f6775",
    "solution": "#0b6646",
    "failure": "#a52a1b",
}
"""Darker, so that lines and small type survive a photocopy."""

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line that XML, UTF-8 and a terminal all accept: control characters are spelt out."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def escaped(text: str) -> str:
    """Text for HTML or SVG, between tags or between quotes."""
    import html  # its table of entities would delay the start of every command

    return html.escape(printable(text))


def columns(text: str) -> int:
    """The width of a text, in characters of `MONO`."""
    if text.isascii() or max(text) < "\u2e80":
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
