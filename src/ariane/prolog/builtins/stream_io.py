"""Opening and choosing streams, and reading and writing their characters and bytes."""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers, check_sink, codes, filled_sink
from ariane.prolog.builtins.files import file_errors
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.registry import Call, builtin
from ariane.prolog.streams import Standard, Stream, Streams
from ariane.prolog.syntax.writer import STREAM
from ariane.prolog.terms import String, Term, Value, Var

F = TypeVar("F", bound=Callable[..., Answer])

_MODES = {"read": "rb", "write": "wb", "append": "ab", "update": "r+b"}
_ENCODINGS = {
    **dict.fromkeys(("utf8", "text"), "utf-8"),
    **dict.fromkeys(("octet", "iso_latin_1"), "latin-1"),
    **dict.fromkeys(("utf16le", "unicode_le"), "utf-16-le"),
    **dict.fromkeys(("utf16be", "unicode_be"), "utf-16-be"),
    "ascii": "ascii",
}
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def on_stream(name: str, arity: int, *, reads: bool = False, meta: str = "") -> Callable[[F], F]:
    """Declare `name/arity` on the current stream, and `name/arity+1` on the one named first.

    The function gets the engine, the `Stream` and the other arguments.
    """

    def declare(function: F) -> F:
        @builtin(name, arity, meta=meta)
        def on_current(engine: Context, *arguments: Value) -> Answer:
            streams = engine.state(Streams)
            return function(engine, streams.input if reads else streams.output, *arguments)

        @builtin(name, arity + 1, meta=meta and "?" + meta)
        def on_named(engine: Context, stream: Value, *arguments: Value) -> Answer:
            streams = engine.state(Streams)
            found = streams.for_input(stream) if reads else streams.for_output(stream)
            answer = function(engine, found, *arguments)
            return (None, *answer) if type(answer) is tuple else answer

        return function

    return declare


def is_stream_name(term: Value) -> bool:
    return type(term) is not Term or (term.name == STREAM and len(term.args) == 1)


def deliver(engine: Context, sink: Value, text: str) -> Term | None:
    """Write `text` if `sink` is a stream; otherwise return the sink, filled."""
    if is_stream_name(sink):
        engine.state(Streams).for_output(sink).write(text)
        return None
    check_sink(sink)
    return filled_sink(sink, text)


def _opened(engine: Context, source: Value, mode: str, options: dict[str, Value]) -> Stream:
    streams, path = engine.state(Streams), checks.file_name(source)
    is_binary = checks.one_of(options.get("type", "text"), "type", "text", "binary") == "binary"
    named = options.get("encoding", "octet" if is_binary else "utf8")
    encoding = _ENCODINGS[checks.one_of(named, "encoding", *_ENCODINGS)]
    action = options.get("eof_action", "eof_code")
    checks.one_of(action, "eof_action", "eof_code", "error", "reset")
    if "alias" in options and checks.atom(options["alias"]) in streams.aliases:
        raise errors.permission_error("open", "source_sink", Term("alias", options["alias"]))
    with file_errors("open", "source_sink", source):
        raw = Path(path).open(_MODES[mode])  # noqa: SIM115 - the program closes it
        if isinstance(raw, io.BufferedReader) and encoding == "utf-8":
            head = raw.peek(3)
            encoding = next((_MARKS[mark] for mark in _MARKS if head.startswith(mark)), encoding)
    stream = Stream(io.TextIOWrapper(raw, encoding, newline="\n"), mode, path)
    stream.is_binary, stream.eof_action = is_binary, action
    if "alias" in options:
        streams.aliases[options["alias"]] = stream
    return streams.add(stream)


@builtin("open", 3)
@builtin("open", 4)
def _open(engine: Context, source: Value, mode: Value, stream: Value, *options: Value) -> Answer:
    settings = checks.options(options[0]) if options else {}
    if type(stream) is str:
        settings["alias"] = stream
    elif not is_var(stream):
        raise errors.uninstantiation_error(stream)
    opened = _opened(engine, source, checks.one_of(mode, "io_mode", *_MODES), settings)
    return type(stream) is str or (None, None, opened.term, *[None] * len(options))


@builtin("open_string", 2)
def _open_string(engine: Context, text: Value, stream: Value) -> Answer:
    opened = Stream(None, "read")
    opened.buffer = checks.text(text)
    return None, engine.state(Streams).add(opened).term


@builtin("open_null_stream", 1)
def _open_null_stream(engine: Context, stream: Value) -> Answer:
    import os

    return (_opened(engine, os.devnull, "write", {}).term,)


@builtin("close", 1)
@builtin("close", 2)
def _close(engine: Context, stream: Value, *options: Value) -> None:
    streams = engine.state(Streams)
    streams.close(streams.find(stream))


@builtin("current_input", 1)
@builtin("seeing", 1)
def _current_input(engine: Context, stream: Value) -> Answer:
    return (engine.state(Streams).input.term,)


@builtin("current_output", 1)
@builtin("telling", 1)
def _current_output(engine: Context, stream: Value) -> Answer:
    return (engine.state(Streams).output.term,)


@builtin("set_input", 1)
def _set_input(engine: Context, stream: Value) -> None:
    streams = engine.state(Streams)
    streams.input = streams.for_input(stream)


@builtin("set_output", 1)
def _set_output(engine: Context, stream: Value) -> None:
    streams = engine.state(Streams)
    streams.output = streams.for_output(stream)


def _edinburgh_stream(engine: Context, name: Value, mode: str) -> Stream:
    """see/1 and tell/1 take a stream, or a file that they open unless it is open already."""
    streams = engine.state(Streams)
    if type(name) is Term or name == "user" or (type(name) is str and name in streams.aliases):
        return streams.for_input(name) if mode == "read" else streams.for_output(name)
    for stream in streams.open.values():
        if (stream.name, stream.mode) == (checks.file_name(name), mode):
            return stream
    return _opened(engine, name, mode, {})


@builtin("see", 1)
def _see(engine: Context, source: Value) -> None:
    engine.state(Streams).input = _edinburgh_stream(engine, source, "read")


@builtin("tell", 1)
def _tell(engine: Context, target: Value) -> None:
    engine.state(Streams).output = _edinburgh_stream(engine, target, "write")


@builtin("append", 1)
def _append(engine: Context, target: Value) -> None:
    engine.state(Streams).output = _edinburgh_stream(engine, target, "append")


@builtin("seen", 0)
def _seen(engine: Context) -> None:
    _close(engine, "current_input")


@builtin("told", 0)
def _told(engine: Context) -> None:
    _close(engine, "current_output")


@builtin("is_stream", 1)
def _is_stream(engine: Context, term: Value) -> Answer:
    try:
        return bool(engine.state(Streams).find(term))
    except errors.PrologError:
        return False


@builtin("set_stream", 2)
def _set_stream(engine: Context, name: Value, setting: Value) -> None:
    streams = engine.state(Streams)
    stream = streams.find(name)
    ((key, value),) = checks.options([setting]).items()
    if key == "alias":
        streams.aliases[checks.atom(value)] = stream
    elif key == "eof_action":
        stream.eof_action = checks.one_of(value, key, "eof_code", "error", "reset")
    elif key == "line_position":
        stream.column = checks.natural(value)
    elif key == "encoding":
        encoding = _ENCODINGS[checks.one_of(value, key, *_ENCODINGS)]
        is_fresh = not stream.is_input or not (stream.buffer or stream.count)
        if is_fresh and isinstance(stream.file, io.TextIOWrapper):
            stream.file.reconfigure(encoding=encoding, errors=stream.file.errors)
    elif key not in ("buffer", "tty", "type", "newline", "close_on_abort", "record_position"):
        raise errors.domain_error("stream_property", setting)


def _properties(streams: Streams, stream: Stream, wanted: str | None) -> Iterator[Value]:
    if stream.name:
        yield Term("file_name", stream.name)
    yield Term("mode", stream.mode)
    yield "input" if stream.is_input else "output"
    yield from (Term("alias", alias) for alias, named in streams.aliases.items() if named is stream)
    place = Term("$stream_position", stream.count, stream.line, stream.column, stream.count)
    yield Term("position", place)
    if stream.is_input:
        may_block = isinstance(stream, Standard) and wanted != "end_of_stream"
        end = "past" if stream.is_past_end else "not" if may_block or stream.peek() else "at"
        yield Term("end_of_stream", end)
    yield Term("eof_action", stream.eof_action)
    yield Term("type", "binary" if stream.is_binary else "text")
    yield Term("encoding", "octet" if stream.is_binary else "utf8")
    if isinstance(stream, Standard):
        yield Term("file_no", stream.number - 1)
        if stream.file.isatty():
            yield Term("tty", "true")


@builtin("stream_property", 2)
def _stream_property(engine: Context, name: Value, wanted: Value) -> Answers:
    streams = engine.state(Streams)
    key = None if is_var(wanted) else checks.functor(wanted)[0]
    for stream in [*streams.open.values()] if is_var(name) else [streams.find(name)]:
        for found in _properties(streams, stream, None if is_var(name) else key):
            if key in (None, checks.functor(found)[0]):
                yield stream.term if is_var(name) else None, found


def _counter(name: str, attribute: str) -> None:
    @builtin(name, 2)
    def count(engine: Context, stream: Value, number: Value) -> Answer:
        return None, getattr(engine.state(Streams).find(stream), attribute)


_counter("line_count", "line")
_counter("line_position", "column")
_counter("character_count", "count")


def _character_input(suffix: str, make: Callable[[str], Value], at_end: Value) -> None:
    @on_stream(f"get_{suffix}", 1, reads=True)
    def get(engine: Context, stream: Stream, result: Value) -> Answer:
        return (make(character) if (character := stream.take()) else at_end,)

    @on_stream(f"peek_{suffix}", 1, reads=True)
    def peek(engine: Context, stream: Stream, result: Value) -> Answer:
        return (make(character) if (character := stream.peek()) else at_end,)


_character_input("char", str, "end_of_file")
_character_input("code", ord, -1)
_character_input("byte", ord, -1)


@on_stream("get0", 1, reads=True)
def _get0(engine: Context, stream: Stream, result: Value) -> Answer:
    return (ord(character) if (character := stream.take()) else -1,)


@builtin("get_single_char", 1)
def _get_single_char(engine: Context, result: Value) -> Answer:
    """On a terminal, a key, with no echo and no wait for Enter."""
    streams = engine.state(Streams)
    stream = streams.aliases["user_input"]
    if isinstance(stream, Standard) and stream.file.isatty():
        import click

        streams.flush()
        try:
            # An arrow key is several characters. What is left of a line typed earlier is not a key.
            stream.keys = stream.keys or click.getchar()
        except EOFError:
            return (-1,)
        key, stream.keys = stream.keys[:1], stream.keys[1:]
        return (ord(key) if key else -1,)
    return _get0(engine, stream, result)


@on_stream("get", 1, reads=True)
def _get(engine: Context, stream: Stream, result: Value) -> Answer:
    while (character := stream.take()).isspace():
        pass
    return (ord(character) if character else -1,)


@on_stream("skip", 1, reads=True)
def _skip(engine: Context, stream: Stream, stop: Value) -> None:
    while stream.take() not in ("", checks.character(stop)):
        pass


@on_stream("at_end_of_stream", 0, reads=True)
def _at_end_of_stream(engine: Context, stream: Stream) -> Answer:
    return not stream.peek()


def _line_input(name: str, make: Callable[[str], Value]) -> None:
    @builtin(name, 2)
    def read_line(engine: Context, stream: Value, result: Value) -> Answer:
        line = engine.state(Streams).for_input(stream).take_line()
        return None, make(line.removesuffix("\n").removesuffix("\r")) if line else "end_of_file"


_line_input("read_line_to_string", String)
_line_input("read_line_to_codes", codes)


@builtin("read_string", 3)
def _read_string(engine: Context, name: Value, length: Value, result: Value) -> Answer:
    stream = engine.state(Streams).for_input(name)
    text = stream.take(sys.maxsize if is_var(length) else checks.natural(length))
    return None, len(text) if is_var(length) else None, String(text)


@builtin("read_string", 5)
def _read_field(engine: Context, name: Value, stops: Value, padding: Value, *_: Value) -> Answer:
    stream, ends = engine.state(Streams).for_input(name), checks.text(stops)
    field = []
    while (character := stream.take()) and character not in ends:
        field.append(character)
    text = "".join(field).strip(checks.text(padding))
    return None, None, None, ord(character) if character else -1, String(text)


@builtin("peek_string", 3)
def _peek_string(engine: Context, name: Value, length: Value, result: Value) -> Answer:
    return None, None, String(engine.state(Streams).for_input(name).peek(checks.natural(length)))


@builtin("prompt", 2)
def _prompt(engine: Context, old: Value, new: Value) -> Answer:
    terminal = engine.state(Streams).standard["user_input"]
    earlier = terminal.prompt
    if new is not old:
        terminal.prompt = checks.text(new)
    return earlier, None


@on_stream("nl", 0)
def _nl(engine: Context, stream: Stream) -> None:
    stream.write("\n")


@on_stream("put", 1)
@on_stream("put_char", 1)
@on_stream("put_code", 1)
def _put(engine: Context, stream: Stream, character: Value) -> None:
    stream.write(checks.character(character))


@on_stream("put_byte", 1)
def _put_byte(engine: Context, stream: Stream, byte: Value) -> None:
    if type(byte) is not int or not 0 <= byte < 256:
        raise checks.wrong_type("byte", byte)
    stream.write(chr(byte))


def evaluated(engine: Context, expression: Value) -> int | float:
    if type(expression) not in (int, float):
        answer = engine.once(Term("is", Var(), expression))
        assert answer is not None
        expression = answer.args[0]
    number: int | float = expression
    return number


def repeated(text: str, times: int) -> str:
    try:
        return text * times
    except (MemoryError, OverflowError):
        raise errors.resource_error("memory") from None


@on_stream("tab", 1)
def _tab(engine: Context, stream: Stream, width: Value) -> None:
    stream.write(repeated(" ", checks.integer(evaluated(engine, width))))


@on_stream("flush_output", 0)
def _flush_output(engine: Context, stream: Stream) -> None:
    stream.flush()


@builtin("ttyflush", 0)
def _ttyflush(engine: Context) -> None:
    engine.state(Streams).aliases["user_output"].flush()


@builtin("with_output_to", 2, meta="?0")
def _with_output_to(engine: Context, sink: Value, goal: Value) -> Answer:
    check_sink(sink)
    filled = Term(sink.name, Var(), *sink.args[1:])
    capture = Term(
        "setup_call_cleanup", "$start_capture", Term("once", goal), Term("$end_capture", filled)
    )
    return Call(Term(",", capture, Term("=", sink, filled)))


@builtin("$start_capture", 0)
def _start_capture(engine: Context) -> None:
    engine.state(Streams).start_capture()


@builtin("$end_capture", 1)
def _end_capture(engine: Context, sink: Value) -> Answer:
    return (filled_sink(sink, engine.state(Streams).end_capture()),)
