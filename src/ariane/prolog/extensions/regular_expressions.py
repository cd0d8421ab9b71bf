"""Python's regular expressions, written as PCRE's where the two differ most."""

import re
import string
import warnings
from functools import lru_cache

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answers
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value

_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": re.escape(string.punctuation),
    "space": r"\s",
    "upper": "A-Z",
    "word": r"\w",
    "xdigit": "0-9a-fA-F",
}
_ESCAPES = {r"\z": r"\Z", r"\Z": r"(?=\n?\Z)", r"\R": r"(?:\r\n|[\n-\r])", r"\e": r"\x1b"}
_DIFFERENT = re.compile(
    r"\\Q(.*?)(?:\\E|\Z)|\\k<(\w+)>|\\.|\[:([a-z]+):\]|(\(\?<)(?![=!])", re.DOTALL
)


def _translated(match: re.Match[str]) -> str:
    quoted, reference, posix, group = match.groups()
    if quoted is not None:
        return re.escape(quoted)
    if posix:
        return _CLASSES[posix]
    return (
        f"(?P={reference})" if reference else "(?P<" if group else _ESCAPES.get(match[0], match[0])
    )


@lru_cache(maxsize=256)
def _compiled(pattern: str, letters: str) -> re.Pattern[str]:
    flags = re.NOFLAG if "u" in letters else re.ASCII
    for letter in set(letters) & set("imsx"):
        flags |= re.RegexFlag[letter.upper()]
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            return re.compile(_DIFFERENT.sub(_translated, pattern), flags)
    except (re.error, KeyError, OverflowError, RecursionError) as error:
        raise errors.syntax_error(str(error)) from None


@builtin("$regex_match", 5, lookahead=False)
def _match(
    engine: Context, pattern: Value, letters: Value, text: Value, start: Value, _: Value
) -> Answers:
    """Each match, as a list of `group(NameOrNumber, Start, Length)`. The letter A anchors it."""
    regex = _compiled(checks.text(pattern), flags := checks.text(letters))
    names = {number: name for name, number in regex.groupindex.items()}
    subject = checks.text(text)
    position = min(checks.natural(start), len(subject))
    for match in regex.finditer(subject, position):
        if "A" in flags and match.start() != position:
            return
        position = match.end()
        spans = [match.span(number) for number in range(regex.groups + 1)]
        while spans[-1][0] < 0:
            spans.pop()
        groups = [
            Term("group", names.get(n, n), max(a, 0), b - a) for n, (a, b) in enumerate(spans)
        ]
        yield None, None, None, None, groups
