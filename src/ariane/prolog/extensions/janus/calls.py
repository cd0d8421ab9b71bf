"""The Python call that a term describes, and its arguments as Python values."""

import builtins
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from numbers import Number
from typing import Any

from ariane._core.prolog import check_limits
from ariane.base.errors import Stopped
from ariane.prolog import checks, errors
from ariane.prolog.context import Context
from ariane.prolog.errors import Halt, PrologError
from ariane.prolog.objects import Freed
from ariane.prolog.terms import Dict, Opaque, String, Term, Value, Var, is_term

_CONSTANTS = {"none": None, "true": True, "false": False}


@contextmanager
def python_errors() -> Iterator[None]:
    """Turns Python's exceptions into balls. Limits and Ctrl-C still end the query."""
    check_limits()
    try:
        yield
    except (PrologError, Halt, Stopped):
        raise
    except Exception as error:
        formal = Term("python_error", type(error).__name__, Opaque(error))
        raise PrologError(Term("error", formal, Var())) from error


def perform(engine: Context, call: Value) -> Any:
    """As `evaluate`; or, for `Target:name = Value`, sets an attribute."""
    if not is_term(call, "=", 2):
        return evaluate(engine, call)
    *steps, name = _steps(call.args[0])
    if not steps:
        raise errors.type_error("py_attribute", name)
    setattr(_followed(engine, steps), checks.atom(name), value_of(engine, call.args[1]))
    return None


def evaluate(engine: Context, call: Value) -> Any:
    """`Target:Action:...`, where an atom is an attribute and a compound term is a call."""
    return _followed(engine, _steps(call))


def _steps(call: Value) -> list[Value]:
    return checks.operands(":", checks.finite(call))


def _followed(engine: Context, steps: list[Value]) -> Any:
    target: Any = builtins
    if type(steps[0]) is str:
        target = import_module(steps.pop(0))
    elif type(steps[0]) is not Term:
        target = _object(steps.pop(0), "py_target")
    for step in steps:
        if type(step) is Term:
            target = _called(engine, getattr(target, step.name), step.args)
        else:
            target = getattr(target, checks.atom(step))
    return target


def _called(engine: Context, function: Any, arguments: tuple[Value, ...]) -> Any:
    positional, keywords = [], {}
    for argument in arguments:
        if is_term(argument, "=", 2):
            keywords[checks.atom(argument.args[0])] = value_of(engine, argument.args[1])
        elif keywords:
            raise errors.domain_error("py_keyword_arg", argument)
        else:
            positional.append(value_of(engine, argument))
    return function(*positional, **keywords)


def value_of(engine: Context, term: Value) -> Any:
    match term:
        case str() | int() | float() | Number():
            return term
        case String(text):
            return text
        case list():
            return [value_of(engine, item) for item in term]
        case Dict():
            return {key: value_of(engine, value) for key, value in term.items()}
        case Term("@", (str(name),)) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case Term("-", items):
            return tuple(value_of(engine, item) for item in items)
        case Term("py_set", (items,)):
            return set(value_of(engine, checks.items(items)))
        case Term("py", ("{}",)):
            return {}
        case Term("py", (Term("{}", (entries,)),)) | Term("{}", (entries,)):
            return dict(_entry(engine, entry) for entry in checks.operands(",", entries))
        case Term("string", (text,)):
            return checks.text(text)
        case Term("#", (str() | String() as text,)):
            return str(text)
        case Term("#", (other,)):
            answer = engine.once(Term("format", Term("string", Var()), "~k", [other]))
            return str(answer.args[0].args[0]) if answer else ""
        case Term("prolog", (other,)):
            return other
        case Term("eval", (call,)):
            return evaluate(engine, call)
    return _object(term, "py_data")


def _entry(engine: Context, entry: Value) -> tuple[Any, Any]:
    if not is_term(entry, ":", 2):
        raise checks.wrong_type("py_key_value", entry)
    return value_of(engine, entry.args[0]), value_of(engine, entry.args[1])


def _object(term: Value, kind: str) -> Any:
    if isinstance(term, Term | Var | String | Number | list):
        raise checks.wrong_type(kind, term)
    if isinstance(term, Freed):
        raise errors.existence_error("py_object", term)
    return term.value if isinstance(term, Opaque) else term
