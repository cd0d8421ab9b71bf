"""format/1, format/2 and format/3."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, check_sink, filled_sink
from ariane.prolog.builtins.stream_io import evaluated, is_stream_name, repeated
from ariane.prolog.builtins.term_io import canonical, printed, text_with_options
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.nesting import nested_once
from ariane.prolog.notation import Notation
from ariane.prolog.registry import builtin
from ariane.prolog.streams import Stream, Streams, column_after
from ariane.prolog.syntax.numbers import integer_text, integer_value
from ariane.prolog.syntax.writer import WRITE, WRITEQ
from ariane.prolog.terms import String, Term, Value, Var

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_DEFAULT_COLUMN_WIDTH = 8
_SIMPLE = frozenset("wadq")


def _fault(message: str) -> PrologError:
    return PrologError(Term("error", Term("format", message), Var()))


def _wrong_argument(letter: str, culprit: Value) -> PrologError:
    return PrologError(Term("error", Term("format_argument_type", letter, culprit), Var()))


@lru_cache(maxsize=512)
def _directives(template: str) -> list[tuple[str, str, str]]:
    """Plain text, or a directive's numeric argument and letter."""
    found = re.findall(r"(?s)([^~]+)|~([0-9]+|\*|`.|):?(.?)", template)
    return [("\n", "", "") if directive == ("", "", "n") else directive for directive in found]


class _Formatter:
    """Builds the text in `pieces`. `fills` are the places where the next column stop may pad.

    Most templates have no columns, so `column` and `stop` are brought up to date only on demand.
    """

    def __init__(self, engine: Context, arguments: Value, column: int) -> None:
        self.engine = engine
        self.module, arguments = checks.unqualified(arguments)
        self.arguments = iter(arguments if type(arguments) is list else [arguments])
        self.pieces: list[str] = []
        self.column = column
        self.measured = self.stop = 0
        self.fills: list[tuple[int, str]] = []

    def run(self, template: str) -> None:
        add = self.pieces.append
        for plain, count, letter in _directives(template):
            if plain:
                add(plain)
            elif letter in "t|+nN~" and letter:
                self._lay_out(letter, self._count(count))
            else:
                add(self._convert(letter, self._count(count) if count else None))
        if next(self.arguments, None) is not None:
            raise _fault("too many arguments")

    def _measure(self) -> None:
        text = "".join(self.pieces[self.measured :])
        self.measured = len(self.pieces)
        self.column = column_after(self.column, text)
        if "\n" in text:
            self.stop, self.fills = 0, []

    def _next(self) -> Value:
        if (argument := next(self.arguments, None)) is None:
            raise _fault("not enough arguments")
        return argument

    def _count(self, text: str) -> int | None:
        if text != "*":
            return None if not text else ord(text[1]) if text[0] == "`" else integer_value(text)
        if type(count := self._next()) is not int or count < 0:
            raise _fault("no or negative integer for `*' argument")
        return count

    def _lay_out(self, letter: str, count: int | None) -> None:
        self._measure()
        if letter == "t":
            fill = " " if count is None else checks.code_character(count)
            self.fills.append((len(self.pieces), fill))
            self.pieces.append("")
        elif letter == "|":
            self._pad_to(self.column if count is None else count)
        elif letter == "+":
            self._pad_to(self.stop + (_DEFAULT_COLUMN_WIDTH if count is None else count))
        elif letter == "~":
            self.pieces.append("~")
        elif letter == "n" or self.column:
            self.pieces.append(repeated("\n", 1 if count is None else count))

    def _pad_to(self, column: int) -> None:
        if not self.fills:
            self._lay_out("t", None)
        share, extra = divmod(max(column - self.column, 0), len(self.fills))
        for rank, (index, fill) in enumerate(reversed(self.fills)):
            self.pieces[index] = repeated(fill, share + (rank < extra))
        self.column = self.stop = max(column, self.column)
        self.measured, self.fills = len(self.pieces), []

    def _convert(self, letter: str, count: int | None) -> str:
        if letter not in "wqpkWi@ascdDIrRefg" or not letter:
            raise errors.existence_error("format_character", letter or "\0")
        engine, argument = self.engine, self._next()
        match letter:
            case "w":
                return engine.state(Notation).write(argument, WRITE)
            case "q":
                return engine.state(Notation).write(argument)
            case "p":
                return printed(engine, argument)
            case "k":
                return canonical(engine, argument)
            case "W":
                return text_with_options(engine, argument, checks.options(self._next()))
            case "i":
                return ""
            case "@":
                with engine.state(Streams).captured() as text:
                    nested_once(engine, argument, self.module)
                return text[0]
            case "a":
                return _checked(checks.atomic_text, letter, argument)
            case "s":
                return _checked(checks.text, letter, argument)
            case "c":
                character = _checked(checks.code_character, letter, argument)
                return repeated(character, 1 if count is None else count)
        number = evaluated(engine, argument)
        if letter in "efg":
            return _real(number, 6 if count is None else count, letter)
        if type(number) is not int:
            raise _wrong_argument(letter, argument)
        if letter in "rR":
            digits = _in_base(number, 8 if count is None else count)
            return digits.upper() if letter == "R" else digits
        if letter == "I":
            return _decimal(number, 0, "_", count or 3)
        return _decimal(number, count or 0, "," if letter == "D" else "", 3)


def _checked(convert: Callable[[Value], str], letter: str, argument: Value) -> str:
    try:
        return convert(argument)
    except PrologError:
        raise _wrong_argument(letter, argument) from None


def _real(number: int | float, places: int, letter: str) -> str:
    if isinstance(number, int) and letter == "f":
        return integer_text(number) + ("." + repeated("0", places) if places else "")
    try:
        return format(float(number), f".{places}{letter}")
    except OverflowError:
        raise errors.evaluation_error("float_overflow") from None
    except (ValueError, MemoryError):
        raise errors.resource_error("memory") from None


def _decimal(number: int, places: int, separator: str, group: int) -> str:
    """With a point before the last `places` digits."""
    digits = integer_text(abs(number))
    digits = repeated("0", places + 1 - len(digits)) + digits
    whole, fraction = (digits[:-places], "." + digits[-places:]) if places else (digits, "")
    if separator:
        ends = range(len(whole), 0, -group)
        whole = separator.join(whole[max(end - group, 0) : end] for end in reversed(ends))
    return "-" * (number < 0) + whole + fraction


def _in_base(number: int, base: int) -> str:
    if not 2 <= base <= len(_DIGITS):
        raise errors.domain_error("radix", base)
    digits, rest = [], abs(number)
    while rest:
        rest, digit = divmod(rest, base)
        digits.append(_DIGITS[digit])
    return "-" * (number < 0) + ("".join(reversed(digits)) or "0")


@lru_cache(maxsize=512)
def _simple_form(template: str) -> tuple[str, str] | None:
    """For a template of text, `~w`, `~a`, `~d`, `~q` and `~n` alone: a `%` pattern, and letters."""
    directives = _directives(template)
    if not all(plain or (not count and letter in _SIMPLE) for plain, count, letter in directives):
        return None
    pattern = "".join(plain.replace("%", "%%") or "%s" for plain, _, _ in directives)
    return pattern, "".join(letter for _, _, letter in directives)


def _simply_formatted(engine: Context, template: str, arguments: Value) -> str | None:
    """The text, if it needs no `_Formatter`: there are no columns, and there can be no error."""
    form = _simple_form(template)
    if type(arguments) is Term and arguments.name == ":" and len(arguments.args) == 2:
        arguments = arguments.args[1] if type(arguments.args[0]) is str else None
    if form is None or type(arguments) is not list or len(arguments) != len(form[1]):
        return None
    texts: list[int | str] = []
    for index, letter in enumerate(form[1]):
        argument = arguments[index]
        if type(argument) is int:
            texts.append(argument if argument.bit_length() < 64 else integer_text(argument))
        elif type(argument) is str and letter in "wa":
            texts.append(argument)
        elif letter in "wq":
            texts.append(engine.state(Notation).write(argument, WRITE if letter == "w" else WRITEQ))
        else:
            return None
    return form[0] % tuple(texts)


def formatted(engine: Context, template: Value, arguments: Value) -> str:
    template = checks.text(template)
    if (text := _simply_formatted(engine, template, arguments)) is not None:
        return text
    formatter = _Formatter(engine, arguments, 0)
    formatter.run(template)
    return "".join(formatter.pieces)


def _format_to(engine: Context, stream: Stream, template: Value, arguments: Value) -> None:
    template = template.text if type(template) is String else checks.text(template)
    if (text := _simply_formatted(engine, template, arguments)) is not None:
        stream.write(text)
        return
    formatter = _Formatter(engine, arguments, stream.column)
    try:
        formatter.run(template)
    finally:
        stream.write("".join(formatter.pieces))


@builtin("format", 1)
@builtin("format", 2, meta="?:")
def _format(engine: Context, template: Value, *arguments: Value) -> None:
    _format_to(engine, engine.state(Streams).output, template, arguments[0] if arguments else [])


@builtin("format", 3, meta="??:")
def _format_into(engine: Context, sink: Value, template: Value, arguments: Value) -> Answer:
    if is_stream_name(sink):
        _format_to(engine, engine.state(Streams).for_output(sink), template, arguments)
        return True
    check_sink(sink)
    return filled_sink(sink, formatted(engine, template, arguments)), None, None
