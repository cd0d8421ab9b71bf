"""Prolog flags."""

from __future__ import annotations

import os
import sys
import time

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value, Var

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
    "address_bits": sys.maxsize.bit_length() + 1,
    "max_procedure_arity": checks.LARGEST_ARITY,
    "float_max_integer": float(2**53),
    "emulated_dialect": "swi",
    **({"apple": "true"} if sys.platform == "darwin" else {}),
    "windows" if os.name == "nt" else "unix": "true",
}
_CHOICES = {
    "double_quotes": ("string", "codes", "chars", "atom"),
    "back_quotes": ("codes", "chars", "string"),
    "unknown": ("error", "fail", "warning"),
    "occurs_check": ("false", "true", "error"),
    "verbose": ("normal", "silent"),
    "on_error": ("print", "halt", "status"),
    "on_warning": ("print", "halt", "status"),
}
_ON = (
    "autoload debug_on_error fileerrors gc generate_debug_info last_call_optimisation "
    "optimise_unify report_error toplevel_print_anon warn_override_implicit_import"
)
_OFF = "char_conversion debug optimise protect_static_code trace_gc tty_control verbose_autoload"
_SWITCHES = {**dict.fromkeys(_ON.split(), "true"), **dict.fromkeys(_OFF.split(), "false")}
# In SWI-Prolog these change what a program means. Here they have one value.
UNCHANGEABLE = {
    "allow_dot_in_atom": "false",
    "allow_variable_name_as_functor": "false",
    "character_escapes": "true",
    "rational_syntax": "compatibility",
    "toplevel_mode": "backtracking",
    "traditional": "false",
    "var_prefix": "false",
}


def defaults() -> dict[str, Value]:
    answer_options = {"quoted": "true", "portray": "true", "max_depth": 10}
    return {
        **_FIXED,
        **_SWITCHES,
        **UNCHANGEABLE,
        **{name: choices[0] for name, choices in _CHOICES.items()},
        "argv": [],
        "os_argv": list(sys.argv),
        "executable": sys.argv[0] if sys.argv else "",
        "encoding": "utf8",
        "timezone": time.timezone,
        "toplevel_goal": "default",
        "verbose_load": "silent",
        "table_space": 1 << 30,
        "pid": os.getpid(),
        "cpu_count": os.cpu_count() or 1,
        "answer_write_options": [
            *(Term(*option) for option in answer_options.items()),
            Term("spacing", "next_argument"),
        ],
    }


@builtin("$prolog_flag", 2)
def _current_prolog_flag(engine: Context, name: Value, value: Value) -> Answer | Answers:
    if is_var(name):
        return iter(list(engine.flags.items()))
    if (name := checks.atom(checks.unqualified(name)[1])) not in engine.flags:
        return False
    return None, engine.flags[name]


@builtin("set_prolog_flag", 2)
def _set_prolog_flag(engine: Context, flag: Value, value: Value) -> None:
    name = checks.atom(checks.unqualified(flag)[1])
    if name in _FIXED:
        raise errors.permission_error("modify", "flag", name)
    if is_var(value):
        raise errors.instantiation_error()
    if UNCHANGEABLE.get(name, value) != value:
        from ariane.prolog.unsupported import NOT_SUPPORTED

        formal = Term("permission_error", "modify", "flag", name)
        raise errors.PrologError(Term("error", formal, Term("context", Var(), NOT_SUPPORTED)))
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
