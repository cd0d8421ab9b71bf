"""Checks on the arguments of built-ins: each returns a Python value or raises the ISO error."""

from collections.abc import Iterator
from numbers import Rational

from ariane.prolog import errors
from ariane.prolog.errors import PrologError
from ariane.prolog.syntax.cycles import is_cyclic
from ariane.prolog.syntax.writer import write
from ariane.prolog.terms import String, Term, Value, Var, is_term, split_list

LARGEST_ARITY = 1024
_LAST_CODE = 0x10FFFF


def wrong_type(kind: str, culprit: Value) -> PrologError:
    return errors.instantiation_error() if is_var(culprit) else errors.type_error(kind, culprit)


def is_var(term: Value) -> bool:
    return type(term) is Var


def finite(term: Value) -> Value:
    if is_cyclic(term):
        raise errors.type_error("acyclic_term", term)
    return term


def atom(term: Value) -> str:
    if type(term) is not str:
        raise wrong_type("atom", term)
    return term


def integer(term: Value) -> int:
    if type(term) is not int:
        raise wrong_type("integer", term)
    return term


def natural(term: Value) -> int:
    if (number := integer(term)) < 0:
        raise errors.domain_error("not_less_than_zero", number)
    return number


def boolean(term: Value) -> bool:
    if term not in ("true", "false", "on", "off"):
        raise wrong_type("bool", term)
    return term in ("true", "on")


def one_of(term: Value, domain: str, *choices: str) -> str:
    if (name := atom(term)) not in choices:
        raise errors.domain_error(domain, name)
    return name


def items(term: Value) -> list[Value]:
    if type(term) is not list:
        raise wrong_type("list", split_list(term)[1] if is_var(split_list(term)[1]) else term)
    return term


def character(term: Value) -> str:
    """A one-letter atom or string, or a character code."""
    if type(term) is int:
        return code_character(term)
    if type(term) in (str, String) and len(str(term)) == 1:
        return str(term)
    raise wrong_type("character", term)


def code_character(term: Value) -> str:
    if type(term) is not int or term < 0:
        raise wrong_type("character_code", term)
    if term > _LAST_CODE:
        raise errors.representation_error("character_code")
    return chr(term)


def atomic_text(term: Value, kind: str = "atomic") -> str:
    """The text of an atom, a string or a number; `kind` names the type in the error."""
    if type(term) is str:
        return term
    if type(term) is String:
        return term.text
    if isinstance(term, float | Rational):
        return write(term)
    raise wrong_type(kind, term)


def list_text(term: Value) -> str:
    """The text of a list of characters or codes, or of a string."""
    if type(term) is String:
        return term.text
    parts = items(term)
    is_chars = bool(parts) and type(parts[0]) is str and len(parts[0]) == 1
    return "".join(map(character if is_chars else code_character, parts))


def text(term: Value, kind: str = "text") -> str:
    """The text of anything that has one."""
    if type(term) in (str, String):
        return str(term)
    if type(term) is not list:
        return atomic_text(split_list(term)[1] if is_var(split_list(term)[1]) else term, kind)
    try:
        return list_text(term)
    except PrologError:
        raise wrong_type(kind, next(filter(is_var, term), term)) from None


def options(term: Value) -> dict[str, Value]:
    """`name(Value)` and `name = Value`, by name; the first of a name wins."""
    found: dict[str, Value] = {}
    for option in items(term):
        if is_term(option, "=", 2):
            found.setdefault(atom(option.args[0]), option.args[1])
        elif type(option) is Term and len(option.args) == 1:
            found.setdefault(option.name, option.args[0])
        else:
            raise wrong_type("option", option)
    return found


def unqualified(term: Value, module: str = "user") -> tuple[str, Value]:
    """As strip_module/3."""
    seen = set()
    while is_term(term, ":", 2) and type(term.args[0]) is str and id(term) not in seen:
        seen.add(id(term))
        module, term = term.args
    return module, term


def functor(head: Value) -> tuple[str, int]:
    if type(head) is Term:
        return head.name, len(head.args)
    if type(head) is not str:
        raise wrong_type("callable", head)
    return head, 0


def compound(name: str, arguments: list[Value]) -> Value:
    return Term(name, *arguments) if arguments else name


def members(term: Value, module: str, *, with_options: bool = False) -> Iterator[tuple[str, Value]]:
    """The parts of a declaration, joined by commas or in lists, each with its module.

    `Parts as Options` stays whole `with_options`; otherwise the options are dropped.
    """
    pending = [(module, finite(term))]
    while pending:
        module, term = unqualified(*reversed(pending.pop()))
        if type(term) is list or is_term(term, ",", 2):
            parts = term if type(term) is list else term.args
            pending.extend((module, part) for part in reversed(parts))
        elif not with_options and is_term(term, "as", 2) and not is_var(term.args[0]):
            pending.append((module, term.args[0]))
        else:
            yield module, term


def indicator(term: Value, module: str = "user") -> tuple[str, str, int]:
    """The module, name and arity of `Name/Arity` or of a grammar rule's `Name//Arity`."""
    module, term = unqualified(term, module)
    if not (is_term(term, "/", 2) or is_term(term, "//", 2)):
        raise wrong_type("predicate_indicator", term)
    module, name = unqualified(term.args[0], module)
    if natural(term.args[1]) > LARGEST_ARITY:
        raise errors.representation_error("max_procedure_arity")
    return module, atom(name), term.args[1] + 2 * (term.name == "//")


def joined(name: str, goals: list[Value], empty: Value = "true") -> Value:
    """`a, b, c` from `[a, b, c]`, when `name` is the comma."""
    whole = goals[-1] if goals else empty
    for goal in reversed(goals[:-1]):
        whole = Term(name, goal, whole)
    return whole


def operands(name: str, term: Value) -> list[Value]:
    """The inverse of `joined`, however the term is bracketed."""
    found, pending = [], [term]
    while pending:
        if is_term(term := pending.pop(), name, 2):
            pending.extend(reversed(term.args))
        else:
            found.append(term)
    return found


def file_name(name: Value) -> str:
    """A file's name: a text, or `directory/file` written with atoms."""
    path = "/".join(text(part) for part in operands("/", finite(name)))
    if "\0" in path or any("\ud800" <= letter < "\udc80" for letter in path):
        raise errors.domain_error("file_name", name)
    return path
