"""Opening files as streams, and the properties and positions of streams."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterator
from typing import TypeVar

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.devices import ENCODINGS, File, Standard
from ariane.prolog.registry import Call, builtin
from ariane.prolog.streams import Stream, Streams
from ariane.prolog.terms import Term, Value, Var, is_term, split_list

F = TypeVar("F", bound=Callable[..., Answer])

_MODES = {"read": "r", "write": "w", "append": "a", "update": "r+"}
_EOF_ACTIONS = ("eof_code", "error", "reset")
_CAPACITIES = {"full": 1 << 14, "line": 0, "false": 0}
_IGNORED = ("tty", "newline", "close_on_abort", "close_on_exec", "record_position", "buffer_size")
_POSITION = "$stream_position"


def on_stream(name: str, arity: int, *, meta: str = "") -> Callable[[F], F]:
    """Declare `name/arity` on the current output, and `name/arity+1` on the stream named first.

    The function gets the engine, the `Stream` and the other arguments.
    """

    def declare(function: F) -> F:
        @builtin(name, arity, meta=meta)
        def on_current(engine: Context, *arguments: Value) -> Answer:
            return function(engine, engine.state(Streams).output, *arguments)

        @builtin(name, arity + 1, meta=meta and "?" + meta)
        def on_named(engine: Context, stream: Value, *arguments: Value) -> Answer:
            return function(engine, engine.state(Streams).for_output(stream), *arguments)

        return function

    return declare


def evaluated(engine: Context, expression: Value) -> int | float:
    if type(expression) not in (int, float):
        answer = engine.once(Term("is", Var(), expression))
        assert answer is not None
        expression = answer.args[0]
    number: int | float = expression
    return number


def _options(options: Value) -> dict[str, Value]:
    """The options before a wrong tail are checked first."""
    listed, _ = split_list(options)
    settings = checks.options(listed[::-1])
    checks.items(options)
    return settings


def _choice(settings: dict[str, Value], name: str, *choices: str) -> str:
    """The first is the default."""
    if (value := checks.atom(settings.get(name, choices[0]))) not in choices:
        raise errors.domain_error("stream_option", Term(name, value))
    return value


def _raw_file(source: Value, mode: str) -> io.FileIO:
    if type(source) in (int, float):
        raise errors.type_error("text", source)
    path = checks.file_name(source)
    try:
        return io.FileIO(
            path, "w" if mode == "update" and not os.path.lexists(path) else _MODES[mode]
        )
    except OSError as error:
        if isinstance(error, FileNotFoundError | NotADirectoryError | IsADirectoryError):
            formal = Term("existence_error", "source_sink", source)
        else:
            formal = Term("permission_error", "open", "source_sink", source)
        raise errors.PrologError(
            Term("error", formal, Term("context", Var(), error.strerror))
        ) from None


def _opened(engine: Context, source: Value, mode: str, settings: dict[str, Value]) -> Stream:
    streams = engine.state(Streams)
    is_binary = _choice(settings, "type", "text", "binary") == "binary"
    encoding = settings.get("encoding", "octet" if is_binary else "utf8")
    checks.one_of(encoding, "encoding", *ENCODINGS)
    eof_action = _choice(settings, "eof_action", *_EOF_ACTIONS)
    capacity = _CAPACITIES[_choice(settings, "buffer", *_CAPACITIES)]
    is_unicode = ENCODINGS[encoding][0].startswith("utf")
    has_mark = checks.boolean(settings.get("bom", "true" if mode == "read" else "false"))
    alias = checks.atom(settings["alias"]) if "alias" in settings else None
    if alias is not None and any(alias in stream.aliases for stream in streams.open):
        raise errors.permission_error("open", "source_sink", Term("alias", alias))
    file = File(_raw_file(source, mode), checks.file_name(source), mode, encoding)
    file.is_binary, file.eof_action = is_binary, eof_action
    stream = streams.add(file)
    if mode == "read" and has_mark and is_unicode and (skipped := file.skip_mark()):
        stream.set("position", Term(_POSITION, 0, 1, 0, skipped))
    elif mode == "append" and file.raw.seekable():
        stream.set("position", Term(_POSITION, 0, 1, 0, file.raw.tell()))
    elif mode == "write" and has_mark and is_unicode:
        file.write("\ufeff", flushes=True)
    if settings or file.encoding != "utf8":  # otherwise the machine's defaults are right
        stream.set("encoding", ENCODINGS[file.encoding][1])
        stream.set("eof_action", eof_action)
        stream.set("capacity", capacity)
    if alias is not None:
        stream.set("alias", alias)
    return stream


@builtin("open", 3)
@builtin("open", 4)
def _open(engine: Context, source: Value, mode: Value, stream: Value, *options: Value) -> Answer:
    if is_var(source):
        raise errors.instantiation_error()
    settings = _options(options[0]) if options else {}
    checks.one_of(mode, "io_mode", *_MODES)
    if not is_var(stream):
        raise errors.uninstantiation_error(stream)
    return None, None, _opened(engine, source, mode, settings).term


@builtin("open_null_stream", 1)
def _open_null_stream(engine: Context, stream: Value) -> Answer:
    return (_opened(engine, os.devnull, "write", {}).term,)


def _edinburgh(name: str, mode: str) -> None:
    @builtin(name, 1)
    def choose(engine: Context, target: Value) -> None:
        """It takes a stream, or a file that it opens unless that is open already."""
        streams = engine.state(Streams)
        if (
            is_term(target, "$stream", 1)
            or target == "user"
            or any(target in s.aliases for s in streams.open)
        ):
            (streams.for_input if mode == "read" else streams.for_output)(target).make_current()
            return
        wanted = checks.file_name(target), mode
        same = (s for s in streams.open if s.device and (s.device.name, s.device.mode) == wanted)
        (next(same, None) or _opened(engine, target, mode, {})).make_current()


_edinburgh("see", "read")
_edinburgh("tell", "write")
_edinburgh("append", "append")


def _change_encoding(stream: Stream, encoding: str) -> None:
    if stream.device is None:
        return
    unread = ""
    if not stream.is_input:
        stream.flush()
    elif isinstance(stream.device, File):
        unread = stream.peek(stream.unread)
        stream.set("position", stream.position)
    stream.device.change_encoding(encoding, unread)
    stream.set("encoding", ENCODINGS[stream.device.encoding][1])


@builtin("set_stream", 2)
def _set_stream(engine: Context, name: Value, setting: Value) -> None:
    stream = engine.state(Streams).find(name)
    ((key, value),) = checks.options([setting]).items()
    if key == "alias":
        stream.set(key, checks.atom(value))
    elif key == "eof_action":
        stream.set(key, checks.one_of(value, key, *_EOF_ACTIONS))
        if stream.device:
            stream.device.eof_action = value
    elif key == "line_position":
        stream.set("column", checks.natural(value))
    elif key == "buffer":
        stream.set("capacity", _CAPACITIES[checks.one_of(value, key, *_CAPACITIES)])
    elif key == "encoding":
        _change_encoding(stream, checks.one_of(value, key, *ENCODINGS))
    elif key == "type":
        is_binary = checks.one_of(value, key, "text", "binary") == "binary"
        if stream.device and stream.device.is_binary != is_binary:
            stream.device.is_binary = is_binary
            _change_encoding(stream, "octet" if is_binary else "utf8")
    elif key not in _IGNORED:
        raise errors.domain_error("stream_property", setting)


def _can_move(stream: Stream) -> bool:
    if stream.device is None:
        return stream.is_input
    return isinstance(stream.device, File) and stream.device.raw.seekable()


def _move(engine: Context, name: Value, position: Term) -> None:
    stream = engine.state(Streams).find(name)
    if not _can_move(stream):
        raise errors.permission_error("reposition", "stream", name)
    if isinstance(stream.device, File):
        if not stream.is_input:
            stream.flush()
        try:
            stream.device.seek(position.args[3])
        except (OSError, OverflowError):
            raise errors.domain_error("position", position.args[3]) from None
    stream.set("position", position)


@builtin("set_stream_position", 2)
def _set_stream_position(engine: Context, name: Value, position: Value) -> None:
    engine.state(Streams).find(name)
    if is_var(position):
        raise errors.instantiation_error()
    if not is_term(position, _POSITION, 4) or not all(
        type(n) is int and n >= 0 for n in position.args
    ):
        raise errors.domain_error("stream_position", position)
    _move(engine, name, position)


@builtin("seek", 4)
def _seek(engine: Context, name: Value, offset: Value, method: Value, _: Value) -> Answer:
    stream = engine.state(Streams).find(name)
    _, line, _, here = stream.position.args
    target = checks.integer(offset)
    if checks.one_of(method, "seek_method", "bof", "current", "eof") == "current":
        target += here
    elif method == "eof" and isinstance(stream.device, File):
        if not stream.is_input:
            stream.flush()
        target += os.fstat(stream.device.raw.fileno()).st_size
    elif method == "eof":
        target += here + stream.unread
    if target < 0:
        raise errors.domain_error("position", offset)
    if (method, offset) != ("current", 0):
        _move(engine, name, Term(_POSITION, target, line, 0, target))
    return None, None, None, target


def _device_properties(stream: Stream, may_wait: bool) -> Iterator[Value]:
    device, is_input = stream.device, stream.is_input
    if device and device.name:
        yield Term("file_name", device.name)
    yield Term("mode", device.mode if device else "read" if is_input else "write")
    if is_input:
        may_block = not may_wait and not _can_move(stream)
        end = "past" if stream.is_past_end else "not" if may_block or stream.peek() else "at"
        yield Term("end_of_stream", end)
    yield Term("eof_action", device.eof_action if device else "eof_code")
    yield Term("reposition", "true" if _can_move(stream) else "false")
    yield Term("type", "binary" if device and device.is_binary else "text")
    yield Term("encoding", device.encoding if device else "utf8")
    if device:
        yield Term(
            "file_no", stream.number - 1 if isinstance(device, Standard) else device.raw.fileno()
        )
    if stream.is_terminal:
        yield Term("tty", "true")


@builtin("$device_property", 3)
def _device_property(engine: Context, name: Value, may_wait: str, wanted: Value) -> Answers:
    """Only a question about the end of one stream may wait for its input."""
    waits = may_wait == "true" and is_term(wanted, "end_of_stream", 1)
    found = _device_properties(engine.state(Streams).find(name), waits)
    return ((None, None, answer) for answer in found)


@builtin("get_single_char", 1)
def _get_single_char(engine: Context, result: Value) -> Answer:
    """On a terminal, a key, with no echo and no wait for Enter."""
    streams = engine.state(Streams)
    device = streams.for_input("user_input").device
    if not (isinstance(device, Standard) and device.raw.isatty()):
        return Call(Term("get_code", "user_input", result))
    import click

    streams.flush()
    try:
        # An arrow key is several characters. What is left of a line typed earlier is not a key.
        device.keys = device.keys or click.getchar()
    except EOFError:
        return (-1,)
    key, device.keys = device.keys[:1], device.keys[1:]
    return (ord(key) if key else -1,)


@builtin("prompt", 2)
def _prompt(engine: Context, old: Value, new: Value) -> Answer:
    terminal = engine.state(Streams).standard_input.device
    assert isinstance(terminal, Standard)
    earlier = terminal.prompt
    if new is not old:
        terminal.prompt = checks.text(new)
    return earlier, None
