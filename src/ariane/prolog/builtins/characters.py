"""char_type/2 and code_type/2."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answers
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value


def _is_graph(c: str) -> bool:
    return c.isprintable() and not c.isspace()


def _single(changed: str, original: str) -> str:
    return changed if len(changed) == 1 else original


_CLASSES: dict[str, Callable[[str], bool]] = {
    "alnum": str.isalnum,
    "alpha": str.isalpha,
    "csym": lambda c: c.isalnum() or c == "_",
    "csymf": lambda c: c.isalpha() or c == "_",
    "prolog_var_start": lambda c: c.isupper() or c == "_",
    "prolog_atom_start": lambda c: c.isalpha() and not c.isupper(),
    "prolog_identifier_continue": lambda c: c.isalnum() or c == "_",
    "prolog_symbol": lambda c: c in "+-*/\\^<>=~:.?@#$&",
    "decimal": str.isdecimal,
    "ascii": str.isascii,
    "white": lambda c: c in " \t",
    "cntrl": lambda c: c < " " or "\x7f" <= c <= "\x9f",
    "digit": lambda c: "0" <= c <= "9",
    "print": str.isprintable,
    "space": lambda c: c.isspace() and c not in "\x1c\x1d\x1e\x1f\xa0",
    "graph": _is_graph,
    "lower": str.islower,
    "upper": str.isupper,
    "punct": lambda c: _is_graph(c) and not c.isalnum(),
    "end_of_file": lambda c: False,
    "end_of_line": lambda c: c in "\n\r",
    "newline": lambda c: c == "\n",
    "period": lambda c: c in ".!?",
    "quote": lambda c: c in "'\"`",
    "paren": lambda c: c in "()[]{}",
}
# The argument of a class such as upper(Lower), given the character; None if it is not in the class.
_PARTNERS: dict[str, Callable[[str], str | int | None]] = {
    "lower": lambda c: _single(c.upper(), c) if c.islower() else None,
    "upper": lambda c: _single(c.lower(), c) if c.isupper() else None,
    "to_lower": lambda c: _single(c.upper(), c),
    "to_upper": lambda c: _single(c.lower(), c),
    "digit": lambda c: int(c) if "0" <= c <= "9" else None,
    "xdigit": lambda c: int(c, 16) if c in "0123456789abcdefABCDEF" else None,
}
_WEIGHTS = ("digit", "xdigit")


def _classify(subject: Value, kind: Value, make: Callable[[str], Value]) -> Answers:
    if subject in (-1, "end_of_file"):
        yield None, "end_of_file"
        return
    if is_var(kind):
        character = checks.character(subject)
        yield from ((None, name) for name, holds in _CLASSES.items() if holds(character))
        for name, partner_of in _PARTNERS.items():
            if (partner := partner_of(character)) is not None:
                yield None, Term(name, make(partner) if isinstance(partner, str) else partner)
        return
    name, arity = checks.functor(kind)
    if arity > 1 or name not in (_PARTNERS if arity else _CLASSES):
        raise errors.type_error("char_type", kind)
    if is_var(subject) and arity and not is_var(kind.args[0]):
        yield from ((make(character), None) for character in _inverse(name, kind.args[0]))
        return
    characters: Iterable[str]
    characters = map(chr, range(0x110000)) if is_var(subject) else checks.character(subject)
    for character in characters:
        found = make(character) if is_var(subject) else None
        if not arity:
            if _CLASSES[name](character):
                yield found, None
        elif (partner := _PARTNERS[name](character)) is not None:
            if not isinstance(partner, str):
                yield found, Term(name, partner)
            elif is_var(kind.args[0]):
                yield found, Term(name, make(partner))
            elif checks.character(kind.args[0]) == partner:
                yield found, None


def _inverse(name: str, argument: Value) -> str:
    """The character, if any, that is in the class `name(argument)`."""
    if name in _WEIGHTS:
        weight = checks.integer(argument)
        return f"{weight:x}" if 0 <= weight < (10 if name == "digit" else 16) else ""
    other = checks.character(argument)
    character = _single(other.lower() if name.endswith("lower") else other.upper(), other)
    return character if name.startswith("to_") or character != other else ""


@builtin("char_type", 2)
def _char_type(engine: Context, subject: Value, kind: Value) -> Answers:
    return _classify(subject, kind, str)


@builtin("code_type", 2)
def _code_type(engine: Context, subject: Value, kind: Value) -> Answers:
    return _classify(subject, kind, ord)
