"""Catches `x in {1, 2}`, which asks whether the variable itself is in the set.

A list would compare `x` with its items, and the comparison refuses to be a truth value. A set or a
dictionary only hashes `x`, and answers with a plain False. Variables must stay hashable, so each
hash that code outside ariane asks for comes here, to see whether an `in` is running.
"""

import dis
import sys
import threading
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ariane.base.errors import MisuseError

_CONTAINS = dis.opmap["CONTAINS_OP"]


class _Test(NamedTuple):
    """An `in` whose answer was kept as a value."""

    node: Any
    file: str
    line: int


class _Seen(threading.local):
    test: _Test | None = None
    keyed: object = None  # the owner of the last expression that was used as a key


_seen = _Seen()


def hashed(node: Any) -> None:
    frame = sys._getframe(1)
    code, offset = frame.f_code, frame.f_lasti
    if code.co_code[offset] != _CONTAINS:
        _seen.keyed = node._owner
        return
    constant, branching = _tests_in(code)
    if offset in constant:
        raise _mistake(node)
    if offset not in branching:
        _seen.test = _Test(node, code.co_filename, frame.f_lineno)


def check_truth_value() -> None:
    """Refuse a plain True or False as a condition, if it may be the answer of such an `in`."""
    test, _seen.test = _seen.test, None
    # Where variables are used as keys, an `in` of an earlier statement may well have been meant.
    if test and (test.node._owner is not _seen.keyed or _is_running(test)):
        raise _mistake(test.node)


def check_arguments() -> None:
    """Refuse a call that uses such an answer as a number, as `m.add(y == (x in allowed))` does."""
    if test := _seen.test:
        forget()
        if test.node._owner is not _seen.keyed and _is_running(test):
            raise _mistake(test.node)


def forget() -> None:
    _seen.test = None


@lru_cache(maxsize=256)
def _tests_in(code: CodeType) -> tuple[set[int], set[int]]:
    """The offsets of each `in` that looks into a constant, and of each that only picks a branch."""
    steps = [step for step in dis.get_instructions(code) if step.opcode != dis.EXTENDED_ARG]
    constant = {
        test.offset
        for load, test in pairwise(steps)
        if test.opcode == _CONTAINS and load.opname == "LOAD_CONST" and not test.is_jump_target
    }
    return constant, {test.offset for test, use in pairwise(steps) if "POP_JUMP" in use.opname}


def _is_running(test: _Test) -> bool:
    """Whether `test` is written among the arguments of a call that is under way."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename == test.file:
            first, last, *_ = list(frame.f_code.co_positions())[frame.f_lasti // 2]
            if first and last and first <= test.line <= last:
                return True
        frame = frame.f_back
    return False


def _mistake(node: Any) -> MisuseError:
    return MisuseError(
        f"`{node} in ...` looks for the expression itself in a set or dictionary, not for its "
        "value. Write\n"
        "  x.is_in({1, 2})    for  x in {1, 2}\n"
        "  ~x.is_in({1, 2})   for  x not in {1, 2}"
    )
