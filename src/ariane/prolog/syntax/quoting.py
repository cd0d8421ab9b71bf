"""Atoms and strings, written so that they read back."""

import re
from functools import lru_cache

from ariane.prolog.syntax.tokens import LETTERS, SYMBOL

_PLAIN = re.compile(rf"(?![0-9_]){LETTERS}++|(?!/\*|\.\Z){SYMBOL}++|[;!]|\{{\}}")
_NAMED = {"\\": "\\\\", **{c: "\\" + n for c, n in zip("\a\b\t\n\v\f\r", "abtnvfr", strict=True)}}


@lru_cache(maxsize=4096)
def atom_text(atom: str) -> str:
    if _PLAIN.fullmatch(atom) and not atom[0].isupper() and atom.isprintable():
        return atom
    return quote(atom, "'")


def quote(text: str, mark: str) -> str:
    if "\\" in text or not text.isprintable():
        text = "".join(
            _NAMED.get(c) or (c if c.isprintable() else f"\\x{ord(c):X}\\") for c in text
        )
    return mark + text.replace(mark, "\\" + mark) + mark
