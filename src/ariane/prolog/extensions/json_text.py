"""JSON as terms: `json(Pairs)`, lists, strings, numbers, `@(true)`, `@(false)` and `@(null)`."""

import json
import math
from fractions import Fraction
from typing import Any

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import String, Term, Value, is_term


def _term(value: Any) -> Value:
    if type(value) is list:
        return list(map(_term, value))
    if type(value) is str:
        return String(value)
    return Term("@", json.dumps(value)) if value is None or type(value) is bool else value


def _object(pairs: list[tuple[str, Any]]) -> Value:
    return Term("json", [Term("=", key, _term(value)) for key, value in pairs])


def _refuse(constant: str) -> None:
    raise ValueError(constant)


@builtin("$json_parse", 2)
def _parse(engine: Context, text: Value, term: Value) -> Answer:
    try:
        value = json.loads(
            checks.text(text), object_pairs_hook=_object, parse_constant=_refuse, strict=False
        )
        return None, _term(value)
    except ValueError as error:
        formal = Term("syntax_error", Term("json", "illegal_json"))
        raise errors.PrologError(
            Term("error", formal, Term("context", "json", str(error)))
        ) from None
    except RecursionError:
        raise errors.resource_error("json_depth") from None


def _scalar(term: Value) -> str:
    if is_term(term, "@", 1):
        return checks.atom(term.args[0])
    if type(term) in (str, String):
        return json.dumps(str(term), ensure_ascii=False).replace("</", "<\\/")
    if type(term) is int or (type(term) in (float, Fraction) and math.isfinite(term)):
        return repr(term if type(term) is int else float(term))
    raise errors.type_error("json_term", term)


def _is_nested(term: Value) -> bool:
    return type(term) is list or is_term(term, "json", 1)


def _laid_out(term: Value, indent: int, width: int, step: int, tab: int) -> str:
    """On one line if it fits, and always if `width` is 0."""
    if not _is_nested(term):
        return _scalar(term)
    is_list = type(term) is list
    if not (items := term if is_list else term.args[0]):
        return "[]" if is_list else "{}"
    labels = ["" if is_list else _scalar(pair.args[0]) + ":" for pair in items]
    values = items if is_list else [pair.args[1] for pair in items]
    entries = list(zip(labels, values, strict=True))
    flat = ", ".join(
        label + " " * _is_nested(v) + _laid_out(v, 0, 0, step, tab) for label, v in entries
    )
    line = f"[{flat} ]" if is_list else f"{{{flat}}}"
    if not width or indent + len(line) <= width:
        return line

    def new_line(column: int) -> str:
        return "\n" + "\t" * (column // tab) + " " * (column % tab)

    inner = indent + step
    lines = (
        new_line(inner)
        + label
        + " " * (_is_nested(v) and not is_list)
        + _laid_out(v, inner, width, step, tab)
        for label, v in entries
    )
    return line[0] + ",".join(lines) + new_line(indent) + line[-1]


@builtin("$json_text", 3)
def _text(engine: Context, term: Value, layout: Value, text: Value) -> Answer:
    indent, width, step, tab = map(checks.natural, layout)
    try:
        return None, None, String(_laid_out(term, indent, width, step, max(tab, 1)))
    except RecursionError:
        raise errors.resource_error("json_depth") from None
