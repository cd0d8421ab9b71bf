"""Halting, time, the environment, messages and the random generator's state."""

from __future__ import annotations

import os
import time

from ariane._core.prolog import check_limits
from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, codes
from ariane.prolog.complaints import Complaints
from ariane.prolog.context import Context
from ariane.prolog.nesting import nested_once
from ariane.prolog.registry import Call, builtin
from ariane.prolog.terms import String, Term, Value, Var, is_term

_NAP = 0.02


def usual_status(engine: Context) -> int:
    """That of halt/0: 1 if an error or a warning was shown whose flag says `status`, else 0."""
    shown = engine.state(Complaints).shown
    if not any(count and engine.flags[f"on_{kind}"] == "status" for kind, count in shown.items()):
        return 0
    from ariane.prolog.messages import emit

    counts = f"{shown['error']} errors and {shown['warning']} warnings"
    emit(engine, "warning", f"Halting with status 1 due to {counts}")
    return 1


@builtin("halt", 0)
def _halt_as_usual(engine: Context) -> None:
    raise errors.Halt(usual_status(engine))


@builtin("halt", 1)
def _halt(engine: Context, status: Value) -> None:
    raise errors.Halt(checks.integer(status))


@builtin("abort", 0)
def _abort(engine: Context) -> None:
    raise errors.PrologError("$aborted")


@builtin("get_time", 1)
def _get_time(engine: Context, now: Value) -> Answer:
    return (time.time(),)


@builtin("sleep", 1)
def _sleep(engine: Context, seconds: Value) -> None:
    from ariane.prolog.builtins.stream_io import evaluated

    engine.machine.perform("$flush_all")
    wake = time.monotonic() + min(evaluated(engine, seconds), 1e18)
    while (left := wake - time.monotonic()) > 0:
        time.sleep(min(left, _NAP))
        check_limits()


@builtin("getenv", 2)
def _getenv(engine: Context, name: Value, value: Value) -> Answer:
    found = dict(os.environ).get(checks.text(name))
    return found is not None and (None, found)


@builtin("set_random", 1)
def _set_random(engine: Context, option: Value) -> Call:
    from random import Random

    if is_term(option, "state", 1):
        return _setrand(engine, option.args[0])
    if not is_term(option, "seed", 1):
        raise checks.wrong_type("random_option", option)
    seed = option.args[0]
    source = Random(None if seed == "random" else checks.text(seed))
    return Call(Term("$random_state", source.getrandbits(32), source.getrandbits(32)))


@builtin("getrand", 1)
def _getrand(engine: Context, state: Value) -> Call:
    halves = Term("$random_state", Var(), Var())
    return Call(Term(",", halves, Term("=", state, halves)))


@builtin("random_property", 1)
def _random_property(engine: Context, wanted: Value) -> Answer:
    return Call(Term(",", Term("=", wanted, Term("state", state := Var())), Term("getrand", state)))


@builtin("setrand", 1)
def _setrand(engine: Context, state: Value) -> Call:
    if is_term(state, "$random_state", 2) and all(type(half) is int for half in state.args):
        return Call(state)
    raise checks.wrong_type("random_state", state)


@builtin("print_message", 2)
def _print_message(engine: Context, kind: Value, message: Value) -> None:
    from ariane.prolog.loading.loader import Loader
    from ariane.prolog.messages import emit, message_text

    kind = checks.functor(kind)[0]
    text = message_text(engine, message)
    if engine.database.predicate("user", "message_hook", 3):
        lines = [Term("-", "~w", [line]) for line in text.split("\n")]
        parts = [part for line in lines for part in (line, "nl")][:-1]
        if nested_once(engine, Term("message_hook", message, kind, parts)) is not None:
            return
    loads = engine.state(Loader).loads
    is_placed = loads and kind in ("error", "warning")
    emit(engine, kind, text, f"{loads[-1].name}:{loads[-1].line}" if is_placed else "")


@builtin("print_message_lines", 3)
def _print_message_lines(engine: Context, stream: Value, prefix: Value, lines: Value) -> None:
    from ariane.prolog.messages import PREFIXES, lines_text, prefixed

    start = PREFIXES.get(prefix.args[0], "") if is_term(prefix, "kind", 1) else checks.text(prefix)
    text = lines_text(engine, lines).removesuffix("\n")
    engine.machine.perform("write", stream, String(prefixed(start, text)))


@builtin("message_to_codes", 3)
def _message_to_codes(engine: Context, kind: Value, message: Value, result: Value) -> Answer:
    from ariane.prolog.messages import message_text

    return None, None, codes(message_text(engine, message))


@builtin("message_to_string", 2)
def _message_to_string(engine: Context, message: Value, result: Value) -> Answer:
    from ariane.prolog.messages import message_text

    return None, String(message_text(engine, message))


@builtin("at_halt", 1, meta="0")
def _at_halt(engine: Context, goal: Value) -> Answer:
    return Call(Term("assertz", Term(":", "system", Term("$at_halt", goal))))


def run_halt_hooks(engine: Context) -> None:
    if engine.database.predicate("system", "$at_halt", 1):
        goal = Var()
        hooks = Term("retract", Term("$at_halt", goal))
        engine.once(Term("forall", hooks, Term("ignore", goal)), "system")


@builtin("variant_sha1", 2)
@builtin("variant_hash", 2)
def _variant_hash(engine: Context, term: Value, digest: Value) -> Answer:
    from hashlib import sha1

    from ariane.prolog.builtins.term_io import canonical

    return None, sha1(canonical(engine, term).encode(errors="surrogatepass")).hexdigest()
