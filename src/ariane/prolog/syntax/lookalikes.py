"""Characters that typesetting puts in the place of Prolog's."""

TWINS = {
    **dict.fromkeys("ˆ∧＾\u0302", "^"),
    **dict.fromkeys("‘’‚‛′´ʼ", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("−–—‐‑‒", "-"),
    **dict.fromkeys("×∗·⋅", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("˜∼", "~"),
    **dict.fromkeys("∣｜¦", "|"),
    **dict.fromkeys("∶：", ":"),
    **dict.fromkeys("≤⩽", "=<"),
    **dict.fromkeys("≥⩾", ">="),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\xad", ""),
    **dict(zip("（），；．∖", "(),;.\\", strict=True)),
    **dict(zip("ﬀﬁﬂﬃﬄ", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
    "≠": "\\=",
    "¬": "\\+",
    "→": "->",
    "←": ":-",
    "…": "...",
}


def advice(character: str) -> str:
    """Names the character, and what to type instead."""
    import unicodedata

    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()
    if twin := TWINS.get(character):
        return f"{character} ({name}) is not the ASCII {twin}; type {twin} instead"
    return f"there is an invisible {name} here; delete it"
