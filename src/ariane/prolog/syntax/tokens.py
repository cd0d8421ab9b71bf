"""Splits Prolog text into tokens.

A token is just its text, which keeps reading fast; where it stood is worked out again only for
an error. A name keeps the `(` that follows it at once, and a number the `-` just before it.
"""

import math
import re
from collections.abc import Iterator
from itertools import islice

from ariane.prolog.pacing import STRIDE, check_limits
from ariane.prolog.syntax.numbers import integer_value
from ariane.prolog.terms import Term, Value

END_OF_CLAUSE = "\0."
END_OF_FILE = "\0\0"
UNCLOSED = frozenset(("'", '"', "`", "/*"))

# Unicode counts U+02C6 and U+02BC as letters, but in a program they are a mangled ^ and '.
LETTERS = r"(?:[^\Wˆʼ]++|[\u0300-\u036f])"
SYMBOL = r"(?:[-+*/\\^<>=~:.?@#$&ˆʼ]|[^\x00-\x7f\w\s])"
_ESCAPE = r"\\(?:x[0-9a-fA-F]+\\?|[0-7]+\\?|u\w{4}|U\w{8}|.)"
_NUMBER = (
    rf"0'(?:{_ESCAPE}|''|.)|0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|(?:[2-9]|[12][0-9]|3[0-6])'[0-9a-zA-Z]+"
    r"|[0-9]++(?:\.[0-9]+(?:Inf|NaN|[eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+|(?:[_ ][0-9]+)*+)"
)
_QUOTED = "|".join(rf"{q}(?:[^{q}\\]++|{q}{q}|{_ESCAPE})*+{q}" for q in "'\"`")
_COMMENT = r"%[^\n]*+|/\*.*?\*/"
# The alternatives after these would find the same tokens, more slowly.
_COMMONEST = r"[,()\]|]|[a-zA-Z_][a-zA-Z0-9_]*+(?![^\0-\x7f])\(?|[0-9]++(?=[,)\]])|\[(?![\s\]])"
_TOKEN = re.compile(
    rf"\s*+({_COMMONEST}|(?![0-9]){LETTERS}++\(?|-?(?:{_NUMBER})|{_COMMENT}|/\*"
    rf"|(?:{_QUOTED}|{SYMBOL}++|[;!]|\[\s*\]|\{{\s*\}})\(?|.|\Z)",
    re.DOTALL,
)
# A clause whose end is plain to see: it has no comment, escape or `0'c` inside.
_PLAIN_CLAUSE = re.compile(
    rf"\s*+(?:(?:{_COMMENT})\s*+)*+"
    r"""((?:[^.%/'"`]++|\.(?![\s%])|/(?!\*)|(?<![0-9])'[^'\\]*+'|"[^"\\]*+")++)"""
    r"""(?<=[a-zA-Z0-9_)\]}'"!])\.(?=[\s%])""",
    re.DOTALL,
)
_ESCAPES = dict(zip("abfnrtves\\'\"`", "\a\b\f\n\r\t\v\x1b \\'\"`", strict=True))


class Malformed(Exception):
    """A token or a clause is wrong; `problem` is the argument of syntax_error/1."""

    def __init__(self, problem: Value) -> None:
        self.problem = problem


def scan(text: str, position: int) -> tuple[list[str], int, int]:
    """The tokens of the clause after `position`, where it starts, and where it ends.

    The last token is `END_OF_CLAUSE` or `END_OF_FILE`.
    """
    if plain := _PLAIN_CLAUSE.match(text, position, position + STRIDE):
        start, stop = plain.span(1)
        tokens = _TOKEN.findall(text, start, stop)
        tokens[-1] = END_OF_CLAUSE
        return tokens, start, stop + 1
    tokens = []
    for token, match in _tokens(text, position):
        if not tokens:
            start = match.start(1)
        tokens.append(token)
    return tokens, start, match.end()


def _tokens(text: str, position: int) -> Iterator[tuple[str, re.Match[str]]]:
    for count, match in enumerate(_TOKEN.finditer(text, position), 1):
        token, end = match[1], match.end()
        if not token or (token == "." and text[end : end + 1].strip() in ("", "%")):
            yield END_OF_CLAUSE if token else END_OF_FILE, match
            return
        if token[0] != "%" and (token[:2] != "/*" or token == "/*"):
            yield token, match
        if not count % STRIDE:
            check_limits()


def offset_of(text: str, start: int, index: int) -> int:
    """Where the token number `index` of the clause at `start` stands."""
    return next(islice(_tokens(text, start), index, None))[1].start(1)


def is_complete(text: str, position: int = 0) -> bool:
    """Whether a full stop, outside quotes and comments, ends a clause after `position`."""
    return ends_clause(scan(text, position)[0])


def ends_clause(tokens: list[str]) -> bool:
    return tokens[-1] == END_OF_CLAUSE and UNCLOSED.isdisjoint(tokens)


def number_value(token: str) -> int | float:
    if token[0] == "-":
        return -number_value(token[1:])
    if token.startswith("0'"):
        character = "'" if token[2] == "'" else _unescape(token[2:], "'")
        if len(character) != 1:
            raise Malformed("illegal_number")
        return ord(character)
    if token.startswith(("0x", "0o", "0b")):
        return int(token, 0)
    if "'" in token:
        base, _, digits = token.partition("'")
        try:
            return integer_value(digits, int(base))
        except ValueError:
            raise Malformed("illegal_number") from None
    if (digits := token.replace("_", "").replace(" ", "")).isdigit():
        return integer_value(digits)
    if token.endswith(("Inf", "NaN")):
        return float(token[-3:])
    if math.isinf(number := float(token)):
        raise Malformed("float_overflow")
    return number


def parse_number(text: str) -> int | float | None:
    """The number that `text` spells, with an optional sign and nothing else."""
    if text.isascii() and text.isdigit():
        return integer_value(text)
    if not re.fullmatch(rf"[-+]?(?:{_NUMBER})", text, re.DOTALL):
        return None
    try:
        return number_value(text.removeprefix("+"))
    except Malformed:
        return None


def quoted_text(token: str) -> str:
    quote = token[0]
    if len(token) == 1:
        raise Malformed(Term("end_of_file_in_quoted", quote))
    text = token[1:-1]
    return _unescape(text, quote) if "\\" in text or quote in text else text


def _unescape(text: str, quote: str) -> str:
    return re.sub(rf"(?s){quote}{quote}|\\c\s*|\\\r?\n[ \t]*|{_ESCAPE}", _escaped, text)


def _escaped(match: re.Match[str]) -> str:
    first, letter, rest = match[0][0], match[0][1], match[0][2:].rstrip("\\")
    if first != "\\":
        return first
    if letter in _ESCAPES:
        return _ESCAPES[letter]
    if letter in "c\r\n":
        return ""
    if letter not in "xuU01234567":
        raise Malformed(Term("undefined_char_escape", letter))
    try:
        return chr(int(letter + rest, 8) if letter.isdigit() else int(rest, 16))
    except (ValueError, OverflowError):
        raise Malformed(
            "Illegal \\u or \\U sequence" if letter in "uU" else "Illegal character code"
        ) from None
