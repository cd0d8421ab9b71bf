"""Follows the frames of some functions through `sys.settrace`, and reports them to a listener.

A profiler is not told of exceptions, and `cProfile`'s could not be put back, so none is used.
"""

import dis
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, TypeVar

from ariane.base import InputError, Listener, Outcome
from ariane.view.calls.arguments import Arguments, arguments_of, draw, text_of
from ariane.view.calls.functions import codes_of, function_of

L = TypeVar("L", bound=Listener)

_OWN_FRAMES = 100  # added to the recursion limit, for the watcher's work at the deepest call
_MOST_YIELDS_SHOWN = 3
_RETURNS = {code for name, code in dis.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")}
_YIELDS = {dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"]}  # the latter from Python 3.13


@dataclass(slots=True, eq=False)
class _Call:
    node: int
    arguments: Arguments
    caller: "_Call | None"
    has_children: bool = False
    has_success_below: bool = False
    raised: str = ""
    raised_at: int = -1
    raised_below: str = ""
    yields: list[str] = field(default_factory=list)


@contextmanager
def watching(listener: L, targets: Sequence[Callable[..., Any]]) -> Iterator[L]:
    functions = [function_of(target) for target in targets]
    if not functions:
        raise InputError("watching needs a function, as in trace.watching(solve)")
    listener.begin("calls", ", ".join(dict.fromkeys(f.__name__ for f in functions)), draw)
    earlier, limit = sys.gettrace(), sys.getrecursionlimit()
    watcher = _Watcher(listener, [code for f in functions for code in codes_of(f)], earlier)
    sys.setrecursionlimit(limit + _OWN_FRAMES)
    sys.settrace(watcher)
    try:
        yield listener
    finally:
        sys.settrace(earlier)
        if sys.getrecursionlimit() == limit + _OWN_FRAMES:
            sys.setrecursionlimit(limit)
        watcher.finish()


class _Watcher:
    def __init__(self, listener: Listener, codes: list[CodeType], earlier: Any) -> None:
        self._listener = listener
        self._codes = {id(code): code for code in codes}
        self._outer = earlier if isinstance(earlier, _Watcher) else None
        self._running: list[_Call] = []
        self._open: dict[FrameType, _Call] = {}
        self._gave_none: list[_Call] = []
        self._gave_something: list[_Call] = []
        self._has_failed = self._is_done = False

    def __call__(self, frame: FrameType, event: str, value: Any) -> Any:
        """Python calls this as any frame starts, or as a generator's goes on."""
        if id(frame.f_code) not in self._codes:
            return self._outer(frame, event, value) if self._outer else None
        if (call := self._open.get(frame)) is None:
            if self._listener.full:
                return None
            caller = self._running[-1] if self._running else None
            try:
                arguments = arguments_of(frame, caller.arguments if caller else None)
            except RecursionError:  # an endless recursion must end in the user's own code
                return None
            node = self._listener.node(caller.node if caller else None, arguments.label, arguments)
            call = self._open[frame] = _Call(node, arguments, caller)
            if caller:
                caller.has_children = True
        self._running.append(call)
        call.raised_at = -1
        frame.f_trace_lines = False
        return self._follow

    def _follow(self, frame: FrameType, event: str, value: Any) -> Any:
        call = self._open.get(frame)
        if self._is_done or call is None:
            return None
        if event == "exception":
            call.raised, call.raised_at = _exception_text(value[1]), frame.f_lasti
        elif event == "return":
            if self._running and self._running[-1] is call:
                self._running.pop()
            self._leave(frame, call, value)
        return self._follow

    def _leave(self, frame: FrameType, call: _Call, value: Any) -> None:
        """A return, a yield and an exception all come as one event; the instruction tells which."""
        instruction = frame.f_code.co_code[frame.f_lasti]
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        is_thrown = call.raised_at == frame.f_lasti and value is None
        if is_generator and instruction in _YIELDS and not is_thrown:
            self._yielded(call, value)
            return
        del self._open[frame]
        if instruction not in _RETURNS:
            self._raised(call)
        elif not is_generator:
            self._returned(call, value)
        elif value is not None:
            self._listener.update(call.node, None, returned=text_of(value))
        elif not call.yields and not call.has_children:
            self._listener.update(call.node, Outcome.FAILURE)

    def _yielded(self, call: _Call, value: Any) -> None:
        """A value is a solution where it is first yielded, and not where it is passed on."""
        outcome = None if call.has_success_below else Outcome.SOLUTION
        if call.caller:
            call.caller.has_success_below = True
        if len(call.yields) <= _MOST_YIELDS_SHOWN:
            call.yields.append(text_of(value) if len(call.yields) < _MOST_YIELDS_SHOWN else "…")
            self._listener.update(call.node, outcome, yielded=", ".join(call.yields))

    def _raised(self, call: _Call) -> None:
        if call.raised == "GeneratorExit":
            self._suspended(call)
            return
        is_origin = call.raised != call.raised_below
        self._listener.update(call.node, Outcome.FAILURE if is_origin else None, raised=call.raised)
        if call.caller:
            call.caller.raised_below = call.raised

    def _suspended(self, call: _Call) -> None:
        if not call.yields and not call.has_children:
            self._listener.update(call.node, Outcome.UNFINISHED)

    def _returned(self, call: _Call, value: Any) -> None:
        outcome = None
        if value is True and not call.has_success_below:
            outcome = Outcome.SOLUTION
        elif value is False and not call.has_children:
            outcome, self._has_failed = Outcome.FAILURE, True
        elif not isinstance(value, bool):
            (self._gave_none if value is None else self._gave_something).append(call)
        if call.caller and value is not None and value is not False:
            call.caller.has_success_below = True
        self._listener.update(call.node, outcome, returned=text_of(value))

    def finish(self) -> None:
        """None means failure, and a value success, only in contrast to what other calls gave."""
        self._is_done = True
        inner = [call for call in self._gave_something if call.caller]
        dead_ends = [call for call in self._gave_none if not call.has_children]
        if inner and (dead_ends or self._has_failed):
            for call in dead_ends:
                self._listener.update(call.node, Outcome.FAILURE)
            for call in inner:
                if not call.has_success_below:
                    self._listener.update(call.node, Outcome.SOLUTION)
        for call in self._open.values():
            self._suspended(call)
        self._open.clear()


def _exception_text(error: BaseException) -> str:
    arguments = ", ".join(map(text_of, error.args))
    return f"{type(error).__name__}({arguments})" if arguments else type(error).__name__
