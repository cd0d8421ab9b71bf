"""Completes the modelling language, by filling in hooks.py. Whatever makes a node imports it."""

from collections.abc import Callable
from typing import Any

from ariane.cp import arrays, functions, hooks, numpy_calls, pickling, printing


def _restored(rebuild: Callable[..., Any], *arguments: Any) -> Any:
    """Pickles name this function, so that a new process imports the whole language too."""
    return rebuild(*arguments)


def _through_here(reduce: Callable[[Any], tuple[Any, ...]]) -> Callable[[Any], tuple[Any, ...]]:
    def reduced(item: Any) -> tuple[Any, ...]:
        rebuild, arguments, *state = reduce(item)
        return _restored, (rebuild, *arguments), *state

    return reduced


def _labelled_as(*arguments: Any) -> Any:
    from ariane.cp.series import labelled_as  # which needs pandas

    return labelled_as(*arguments)


hooks.text_of = printing.text_of
hooks.reduced_node = _through_here(pickling.reduced_node)
hooks.reduced_statement = _through_here(pickling.reduced_statement)
hooks.elementwise = arrays.elementwise
hooks.call_ufunc = numpy_calls.call_ufunc
hooks.call_function = numpy_calls.call_function
hooks.labelled_as = _labelled_as
hooks.functions = functions
