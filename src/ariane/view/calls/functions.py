"""From what a user names, be it a method or a decorated function, to the code that recurses."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from ariane.base import InputError

_MOST_LAYERS = 20


def function_of(target: Any) -> FunctionType:
    """The Python function under any binding and decorators. Raises `InputError` if none is."""
    inner = target
    for _ in range(_MOST_LAYERS):
        if (wrapped := _wrapped_by(inner)) is None:
            break
        inner = wrapped
    if not isinstance(inner, FunctionType):
        hint = "" if callable(target) else ": give its name, without calling it"
        raise InputError(f"watching needs a function written in Python, not {target!r}{hint}")
    if inner.__code__.co_flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        raise InputError(f"watching cannot follow {inner.__name__}, which is an async function")
    return inner


def codes_of(function: FunctionType) -> list[CodeType]:
    """The function's code, and that of its nested recursive functions, which users cannot name."""
    nested = [code for code in _nested(function.__code__) if code.co_name.isidentifier()]
    return [function.__code__, *(code for code in nested if _recurses(code, nested))]


def _wrapped_by(target: Any) -> Any:
    if isinstance(target, partial):
        return target.func
    for attribute in ("__func__", "__wrapped__", "fget"):
        if (inner := getattr(target, attribute, None)) is not None:
            return inner
    if isinstance(target, FunctionType):
        if target.__name__ in _names(target.__code__):
            return None
        return _recursive_among(_cells(target))
    if callable(target) and not isinstance(target, type):
        inner = _recursive_among(getattr(target, "__dict__", {}).values())
        return inner or inspect.getattr_static(target, "__call__", None)
    return None


def _cells(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # it is still empty
            yield cell.cell_contents


def _recursive_among(values: Any) -> FunctionType | None:
    """What a decorator without `functools.wraps` holds: a function that calls its own name."""
    functions = (value for value in values if isinstance(value, FunctionType))
    return next((f for f in functions if f.__name__ in _names(f.__code__)), None)


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _names(code: CodeType) -> set[str]:
    return {name for part in (code, *_nested(code)) for name in part.co_names} | {*code.co_freevars}


def _recurses(code: CodeType, others: list[CodeType]) -> bool:
    reached, waiting = set(), [code]
    while waiting:
        called = waiting.pop().co_freevars
        fresh = [other for other in others if other.co_name in called and other not in reached]
        reached.update(fresh)
        waiting += fresh
    return code in reached
