"""Any text as LaTeX that prints it, in plain ASCII and with no package.

It holds whatever the document's font encoding, and whichever characters babel has made active.
"""

import re
import unicodedata
from functools import lru_cache

_MATHEMATICS = dict(
    pair.split(":")
    for pair in r"""
    α:\alpha β:\beta γ:\gamma δ:\delta ε:\varepsilon ϵ:\epsilon ζ:\zeta η:\eta θ:\theta ι:\iota
    κ:\kappa λ:\lambda μ:\mu µ:\mu ν:\nu ξ:\xi ο:o π:\pi ρ:\rho σ:\sigma ς:\varsigma τ:\tau
    υ:\upsilon φ:\varphi ϕ:\phi χ:\chi ψ:\psi ω:\omega Γ:\Gamma Δ:\Delta Θ:\Theta Λ:\Lambda Ξ:\Xi
    Π:\Pi Σ:\Sigma Υ:\Upsilon Φ:\Phi Ψ:\Psi Ω:\Omega ∞:\infty ≤:\leq ≥:\geq ≠:\neq ≈:\approx
    ≡:\equiv −:- ±:\pm ×:\times ✗:\times ÷:\div ·:\cdot •:\bullet ○:\circ °:^\circ ∈:\in ∉:\notin
    ⊂:\subset ⊆:\subseteq ∪:\cup ∩:\cap ∅:\emptyset ¬:\neg ∧:\wedge ∨:\vee ⊕:\oplus ⊥:\bot ⊤:\top
    ∀:\forall ∃:\exists ⊢:\vdash √:\surd ←:\leftarrow →:\rightarrow ↑:\uparrow ↓:\downarrow
    ↔:\leftrightarrow ↖:\nwarrow ↗:\nearrow ↘:\searrow ↙:\swarrow ⇒:\Rightarrow ⇐:\Leftarrow
    ⇔:\Leftrightarrow ♠:\spadesuit ♣:\clubsuit ♥:\heartsuit ♦:\diamondsuit §:\mathsection
    ′:{}^\prime ⁰:^0 ¹:^1 ²:^2 ³:^3 ₀:_0 ₁:_1 ₂:_2 ₃:_3 ₄:_4 ₅:_5 ₆:_6 ₇:_7 ₈:_8 ₉:_9 ●:\bullet
    """.split()  # noqa: SIM905
)
_AMS_SYMBOLS = {"▲": 78, "▼": 72, "✓": 88, "□": 3, "■": 4, "★": 70}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0308\u030a\u030c\u0327", "`'^~=u\"rvc", strict=True)
)
_T1_ACCENTS = {"\u0307": ".", "\u030b": "H", "\u0328": "k"}
_T1_LETTERS = dict(
    zip(
        "łŁðÐþÞđĐ«»",
        ("l", "L", "dh", "DH", "th", "TH", "dj", "DJ", "guillemotleft", "guillemotright"),
        strict=True,
    )
)
_LETTERS = {
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)),
    "œ": r"\oe{}",
    "Œ": r"\OE{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "ß": r"\ss{}",
    "ı": r"\i{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "€": r"\texteuro{}",
    "£": r"\pounds{}",
    "…": r"\makebox[.8em]{.\hss.\hss.}",
    "’": "{'}",
    "‘": "{`}",
    "“": "{`}{`}",
    "”": "{'}{'}",
    "–": r"\textnormal{--}",
    "—": r"\textnormal{---}",
    "\xa0": r"\ ",
    "\u202f": r"\,",
    **{letter: f"\\{letter}" for letter in " %#&"},
    "{": r"$\lbrace$",
    "}": r"$\rbrace$",
    **{letter: f"\\string{letter}" for letter in ":;!?"},
}
# The typewriter font of plain TeX is the one that every installation has with all of ASCII.
_TYPEWRITER = {letter: ord(letter) for letter in '\\_^~<>|$"'} | {"'": 13, "`": 18}
_LIGATURE = re.compile(r"([-,])(?=\1)")


def has_glyph(letter: str) -> bool:
    return _command(letter) is not None


def is_wide(letter: str) -> bool:
    """Whether it comes from a font of symbols, which has no fixed width."""
    return letter in _MATHEMATICS or letter in _AMS_SYMBOLS


def latex(text: str) -> str:
    """Each character must be printable, and pass `has_glyph`."""
    pieces = _LIGATURE.sub("\\1\0", text).split("\0")
    return r"\kern0pt ".join("".join(_command(x) or "" for x in piece) for piece in pieces)


@lru_cache(1024)
def _command(letter: str) -> str | None:
    if letter in _LETTERS:
        return _LETTERS[letter]
    if letter in _TYPEWRITER:
        return rf"{{\usefont{{OT1}}{{cmtt}}{{m}}{{n}}\char{_TYPEWRITER[letter]}}}"
    if letter.isascii():
        return letter
    if letter in _MATHEMATICS:
        return f"${{{_MATHEMATICS[letter]}}}$"
    if letter in _AMS_SYMBOLS:
        return rf"{{\usefont{{U}}{{msa}}{{m}}{{n}}\char{_AMS_SYMBOLS[letter]}}}"
    if letter in _T1_LETTERS:
        return _in_t1(f"\\{_T1_LETTERS[letter]}")
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if len(marks) != 1 or not base.isalpha():
        return None
    if base in _MATHEMATICS and marks == ["\u0301"]:
        return rf"$\acute{{{_MATHEMATICS[base]}}}$"
    if base.isascii() and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    if base.isascii() and marks[0] in _T1_ACCENTS:
        return _in_t1(f"\\{_T1_ACCENTS[marks[0]]}{{{base}}}")
    return None


def _in_t1(command: str) -> str:
    return rf"{{\fontencoding{{T1}}\selectfont{command}}}"


def fitted(content: str) -> str:
    """LaTeX that shrinks its content, if need be, to the line's width and to a slide's height."""
    return (
        "\\noindent\\begingroup\\setbox0=\\hbox{%\n"
        f"{content}}}%\n"
        "\\ifdim\\wd0>\\linewidth\\setbox0=\\hbox{\\resizebox{\\linewidth}{!}{\\box0}}\\fi\n"
        "\\ifdim\\dimexpr\\ht0+\\dp0\\relax>.8\\textheight\n"
        "\\setbox0=\\hbox{\\resizebox*{!}{.8\\textheight}{\\box0}}\\fi\n"
        "\\box0\\endgroup\n"
    )
