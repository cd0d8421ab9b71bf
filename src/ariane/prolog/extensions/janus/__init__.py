"""Calling Python from Prolog, with the interface of SWI-Prolog's Janus."""

from collections.abc import Iterator

from ariane._core.prolog import check_limits
from ariane.prolog import errors
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.extensions.janus.calls import evaluate, perform, python_errors
from ariane.prolog.extensions.janus.results import Results
from ariane.prolog.objects import Freed
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Opaque, Term, Value, Var

_REFUSAL = "py_call/2 and its kin need an engine made with Prolog(allow_python=True)"


def _check_permission(engine: Context, call: Value) -> None:
    if not engine.allows_python:
        formal = Term("permission_error", "call", "python", call)
        raise PrologError(Term("error", formal, Term("context", Var(), _REFUSAL)))


@builtin("$py_call", 1)
@builtin("$py_call", 3)
def _py_call(engine: Context, call: Value, *options_and_result: Value) -> tuple[Value, ...]:

    _check_permission(engine, call)
    with python_errors():
        result = perform(engine, call)
        if not options_and_result:
            return ()
        return None, None, Results(options_and_result[0]).term(result)


@builtin("$py_iter", 3)
def _py_iter(engine: Context, call: Value, options: Value, _: Value) -> Iterator[tuple[Value, ...]]:

    _check_permission(engine, call)
    results = Results(options)
    with python_errors():
        for item in evaluate(engine, call):
            yield None, None, results.term(item)
            check_limits()


@builtin("$py_check", 1)
def _py_check(engine: Context, blob: Value) -> None:
    if isinstance(blob, Freed):
        raise errors.existence_error("py_object", blob)


@builtin("$py_free", 1)
def _py_free(engine: Context, blob: Value) -> None:
    _check_permission(engine, Term("py_free", blob))
    engine.objects.free(blob.value if isinstance(blob, Opaque) else blob)
