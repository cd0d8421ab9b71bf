"""Atoms, strings, and their conversions."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers, codes
from ariane.prolog.builtins.stream_io import deliver
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.syntax.tokens import parse_number
from ariane.prolog.terms import String, Value, split_list, variables

_Make = Callable[[str], Value]


def _atom_text(term: Value) -> str:
    return checks.atomic_text(term, "atom")


def _number_text(term: Value) -> str:
    if type(term) not in (int, float):
        raise checks.wrong_type("number", term)
    return checks.atomic_text(term)


def _number(text: str) -> Value:
    if (number := parse_number(text.lstrip())) is None:
        raise errors.syntax_error("illegal_number")
    return number


def _number_or_atom(text: str) -> Value:
    number = parse_number(text)
    return text if number is None else number


def _conversion(
    name: str,
    left: tuple[Callable[[Value], str], _Make],
    right: tuple[Callable[[Value], str], _Make],
) -> None:
    """Two forms of one text. Each side says how to get its text, and how to make it from one."""
    (left_text, make_left), (right_text, make_right) = left, right

    @builtin(name, 2)
    def convert(engine: Context, first: Value, second: Value) -> Answer:
        if is_var(first):
            return make_left(right_text(second)), None
        text = left_text(first)
        if (type(second) in (String, list) or right_text is checks.text) and not variables(second):
            other = right_text(second)
            return make_left(other) == first if make_left is _number else other == text
        return None, make_right(text)


_SIDES: dict[str, tuple[Callable[[Value], str], _Make]] = {
    "atom": (_atom_text, str),
    "string": (checks.text, String),
    "number": (_number_text, _number),
}
for _prefix, _side in _SIDES.items():
    _list_text = checks.text if _prefix == "string" else checks.list_text
    _conversion(f"{_prefix}_codes", _side, (_list_text, codes))
    _conversion(f"{_prefix}_chars", _side, (_list_text, list))
_conversion("name", (checks.atomic_text, _number_or_atom), (checks.list_text, codes))
_conversion("atom_string", (lambda term: checks.text(term, "atom"), str), (checks.text, String))
_conversion("string_to_atom", (checks.text, String), (checks.text, str))


@builtin("text_to_string", 2)
def _text_to_string(engine: Context, text: Value, string: Value) -> Answer:
    if type(text) in (int, float):
        raise errors.type_error("text", text)
    return None, String(checks.text(text))


@builtin("char_code", 2)
def _char_code(engine: Context, character: Value, code: Value) -> Answer:
    if is_var(character):
        return checks.code_character(checks.integer(code)), None
    return None, ord(checks.character(character))


@builtin("atom_number", 2)
def _atom_number(engine: Context, atom: Value, number: Value) -> Answer:
    if is_var(atom):
        return _number_text(number), None
    if type(atom) not in (str, String):
        raise errors.type_error("atom", atom)
    found = parse_number(str(atom))
    return found is not None and (None, found)


@builtin("number_string", 2)
def _number_string(engine: Context, number: Value, string: Value) -> Answer:
    if is_var(string):
        return None, String(_number_text(number))
    found = parse_number(checks.text(string).lstrip())
    return found is not None and (found, None)


@builtin("atom_length", 2)
@builtin("string_length", 2)
def _length(engine: Context, text: Value, length: Value) -> Answer:
    size = len(checks.text(text))
    return (None, size) if is_var(length) else checks.integer(length) == size


def _case_change(name: str, change: Callable[[str], str], make: _Make) -> None:
    @builtin(name, 2)
    def convert(engine: Context, term: Value, result: Value) -> Answer:
        text = checks.text(term)
        if text.isascii():
            return None, make(change(text))
        return None, make("".join(c if len(change(c)) > 1 else change(c) for c in text))


_case_change("upcase_atom", str.upper, str)
_case_change("downcase_atom", str.lower, str)
_case_change("string_upper", str.upper, String)
_case_change("string_lower", str.lower, String)


def _concatenate(parts: tuple[Value, Value, Value], make: _Make) -> Answer | Answers:
    front, back, whole = (None if is_var(part) else checks.atomic_text(part) for part in parts)
    if front is not None and back is not None:
        return (None, None, make(front + back)) if whole is None else front + back == whole
    if whole is None:
        raise errors.instantiation_error()
    if front is not None:
        return whole.startswith(front) and (None, make(whole[len(front) :]), None)
    if back is not None:
        return whole.endswith(back) and (make(whole.removesuffix(back)), None, None)
    return ((make(whole[:cut]), make(whole[cut:]), None) for cut in range(len(whole) + 1))


@builtin("atom_concat", 3)
def _atom_concat(engine: Context, front: Value, back: Value, whole: Value) -> Answer | Answers:
    return _concatenate((front, back, whole), str)


@builtin("string_concat", 3)
def _string_concat(engine: Context, front: Value, back: Value, whole: Value) -> Answer | Answers:
    return _concatenate((front, back, whole), String)


@builtin("atomic_list_concat", 2)
def _atomic_list_concat(engine: Context, parts: Value, whole: Value) -> Answer:
    return None, "".join([checks.atomic_text(part, "text") for part in checks.items(parts)])


@builtin("atomic_list_concat", 3)
def _join_or_split(engine: Context, parts: Value, separator: Value, whole: Value) -> Answer:
    glue = checks.atomic_text(separator, "text")
    known, tail = split_list(parts)
    if not is_var(tail) and not any(map(is_var, known)):
        texts = [checks.atomic_text(part, "text") for part in checks.items(parts)]
        return None, None, glue.join(texts)
    text = checks.atomic_text(whole, "text")
    if not glue:
        raise errors.domain_error("non_empty_atom", separator)
    return text.split(glue), None, None


def _slices(text: str, *bounds: int | None) -> Iterator[tuple[int, int]]:
    """Each start and length that agrees with the known ones among before, length and after."""
    before, length, after = bounds
    size = len(text)
    if before is None and length is not None and after is not None:
        before = size - length - after
    for start in range(size + 1) if before is None else (before,):
        known = length if after is None else size - start - after
        for taken in range(size - start + 1) if known is None else (known,):
            if start >= 0 and 0 <= taken <= size - start and length in (None, taken):
                yield start, taken


def _occurrences(text: str, part: str) -> Iterator[int]:
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start


def _sub_text(text: str, bounds: tuple[Value, ...], part: Value, make: _Make) -> Answers:
    before, length, after = (None if is_var(bound) else checks.natural(bound) for bound in bounds)
    if is_var(part):
        for start, size in _slices(text, before, length, after):
            yield None, start, size, len(text) - start - size, make(text[start : start + size])
        return
    wanted = checks.text(part, "atom" if make is str else "string")
    size = len(wanted)
    if before is None and after is None:
        starts = _occurrences(text, wanted)
    else:
        starts = (start for start, _ in _slices(text, before, size, after))
    for start in starts:
        if text.startswith(wanted, start):
            yield None, start, size, len(text) - start - size, None


@builtin("sub_atom", 5)
def _sub_atom(engine: Context, whole: Value, *rest: Value) -> Answers:
    return _sub_text(_atom_text(whole), rest[:3], rest[3], str)


@builtin("sub_string", 5)
def _sub_string(engine: Context, whole: Value, *rest: Value) -> Answers:
    return _sub_text(checks.text(whole, "string"), rest[:3], rest[3], String)


@builtin("sub_atom_icasechk", 3)
def _sub_atom_icasechk(engine: Context, whole: Value, start: Value, part: Value) -> Answer:
    for found in _occurrences(checks.text(whole).lower(), checks.text(part).lower()):
        if is_var(start) or start == found:
            return None, found, None
    return False


@builtin("string_code", 3)
def _string_code(engine: Context, index: Value, string: Value, code: Value) -> Answer:
    text, at = checks.text(string), checks.natural(index)
    return 0 < at <= len(text) and (None, None, ord(text[at - 1]))


@builtin("split_string", 4)
def _split_string(
    engine: Context, string: Value, separators: Value, padding: Value, fields: Value
) -> Answer:
    stops, pad = checks.text(separators), checks.text(padding)
    text = checks.text(string).strip(pad)
    found, start = [], 0
    while True:
        # Padding is skipped before the next separator is sought, so it may swallow separators.
        while start < len(text) and text[start] in pad:
            start += 1
        end = start
        while end < len(text) and text[end] not in stops:
            end += 1
        found.append(String(text[start:end].rstrip(pad)))
        if end == len(text):
            return None, None, None, found
        start = end + 1


@builtin("normalize_space", 2)
def _normalize_space(engine: Context, sink: Value, text: Value) -> Answer:
    return deliver(engine, sink, " ".join(checks.text(text).split())), None
