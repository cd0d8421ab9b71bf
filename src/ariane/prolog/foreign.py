"""A user's Python functions and generators, as built-ins of the machine.

The machine polls by counting calls, and these may be slow, so a poll comes before each.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from ariane._core.prolog import check_limits
from ariane.base import whole_number
from ariane.base.errors import InputError
from ariane.prolog import errors
from ariane.prolog.registry import Builtin
from ariane.prolog.terms import Value, Var


def signature(
    function: Callable[..., Any], name: str | None, arity: int | None, outputs: int
) -> tuple[str, int]:
    """The name and arity that were asked for, or else those that the function suggests."""
    import inspect

    if not callable(function):
        raise InputError(f"expected a function, not {function!r}; a name is given as name=")
    name = getattr(function, "__name__", "<lambda>") if name is None else name
    if name == "<lambda>" or not isinstance(name, str):
        raise InputError("this function has no name of its own: give it one with name=")
    if arity is not None:
        return name, whole_number(arity, "arity", outputs)
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        parameters = None
    if parameters is None or any(p.kind is p.VAR_POSITIONAL for p in parameters):
        raise InputError(f"cannot tell how many arguments {name} takes: give arity=")
    positional = [p for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]
    return name, outputs + sum(p.default is p.empty for p in positional)


def as_predicate(function: Callable[..., Any], name: str, arity: int) -> Builtin:
    is_procedure = _gives_only_none(function)

    def answer(result: Any, yielded: bool = False) -> Value:
        if (result is None and is_procedure) or (
            isinstance(result, tuple) and len(result) == arity
        ):
            return result
        if type(result).__name__ in ("bool", "bool_"):  # NumPy has its own
            return bool(result)
        if yielded and arity == 1 and result is not None:
            return (result,)
        raise InputError(
            f"{name}/{arity} answered {result!r}; a predicate answers True, False "
            f"or a tuple of {arity} values. For a test, return bool(...); after a side effect, "
            "return True; to return a value, use Prolog.function"
        )

    def run(_: object, *args: Value) -> Any:
        check_limits()
        result = function(*args)
        if isinstance(result, Iterator):
            return _each(result, lambda item: answer(item, yielded=True))
        return answer(result)

    return Builtin(run, lookahead=False)


def _gives_only_none(function: Callable[..., Any]) -> bool:
    """Whether its None can only mean "done". From `re.match` or `dict.get` it means "no"."""
    import dis
    import inspect

    while isinstance(function, partial):
        function = function.func
    if not (code := getattr(inspect.unwrap(function), "__code__", None)):
        return False
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname in ("RETURN_VALUE", "YIELD_VALUE"):
            if step.is_jump_target or (before.opname, before.argval) != ("LOAD_CONST", None):
                return False
        elif step.opname == "RETURN_CONST" and step.argval is not None:
            return False
    return True


def as_function(function: Callable[..., Any], arity: int) -> Builtin:
    def answer(result: Any) -> Value:
        return result is not None and (*[None] * (arity - 1), result)

    def run(_: object, *args: Value) -> Any:
        if any(isinstance(arg, Var) for arg in args[:-1]):
            raise errors.instantiation_error()
        check_limits()
        result = function(*args[:-1])
        return _each(result, answer) if isinstance(result, Iterator) else answer(result)

    return Builtin(run, lookahead=False)


def _each(results: Iterator[Any], answer: Callable[[Any], Value]) -> Iterator[Value]:
    try:
        for result in results:
            yield answer(result)
            check_limits()
    finally:
        if hasattr(results, "close"):
            results.close()
