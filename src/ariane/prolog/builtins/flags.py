"""Prolog flags."""

from __future__ import annotations

import os
import sys

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value

_FIXED: dict[str, Value] = {
    "bounded": "false",
    "max_integer": 2**63 - 1,
    "min_integer": -(2**63),
    "max_tagged_integer": 2**60 - 1,
    "min_tagged_integer": -(2**60),
    "max_arity": "unbounded",
    "max_char_code": sys.maxunicode,
    "integer_rounding_function": "toward_zero",
    "float_max": sys.float_info.max,
    "float_min": sys.float_info.min,
    "dialect": "swi",
    "version": 90004,
    "version_data": Term("swi", 9, 0, 4, []),
    "ariane": "true",
    "threads": "false",
    "windows" if os.name == "nt" else "unix": "true",
}
_CHOICES = {
    "double_quotes": ("string", "codes", "chars", "atom"),
    "back_quotes": ("codes", "chars", "string"),
    "unknown": ("error", "fail", "warning"),
    "occurs_check": ("false", "true", "error"),
    "verbose": ("normal", "silent"),
}
_SWITCHES = {"autoload": "true", "gc": "true", "debug": "false", "optimise": "false"}


def defaults() -> dict[str, Value]:
    answer_options = {"quoted": "true", "portray": "true", "max_depth": 10}
    return {
        **_FIXED,
        **_SWITCHES,
        **{name: choices[0] for name, choices in _CHOICES.items()},
        "argv": [],
        "encoding": "utf8",
        "pid": os.getpid(),
        "cpu_count": os.cpu_count() or 1,
        "answer_write_options": [
            *(Term(*option) for option in answer_options.items()),
            Term("spacing", "next_argument"),
        ],
    }


@builtin("current_prolog_flag", 2)
def _current_prolog_flag(engine: Context, name: Value, value: Value) -> Answer | Answers:
    if is_var(name):
        return iter(list(engine.flags.items()))
    return checks.atom(name) in engine.flags and (None, engine.flags[name])


@builtin("set_prolog_flag", 2)
def _set_prolog_flag(engine: Context, flag: Value, value: Value) -> None:
    name = checks.atom(checks.unqualified(flag)[1])
    if name in _FIXED:
        raise errors.permission_error("modify", "flag", name)
    if is_var(value):
        raise errors.instantiation_error()
    if name in _CHOICES:
        checks.one_of(value, name, *_CHOICES[name])
    elif name in _SWITCHES:
        value = "true" if checks.boolean(value) else "false"
    elif name == "stack_limit":
        checks.natural(value)
    elif name == "answer_write_options":
        checks.options(value)
    engine.flags.set(name, value)


@builtin("create_prolog_flag", 3)
def _create_prolog_flag(engine: Context, name: Value, value: Value, options: Value) -> None:
    keeps = checks.boolean(checks.options(options).get("keep", "false"))
    if not (keeps and checks.atom(name) in engine.flags):
        _set_prolog_flag(engine, name, value)
