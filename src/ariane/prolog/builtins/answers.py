"""What built-ins return."""

from collections.abc import Iterator
from typing import TypeAlias

from ariane.prolog import checks
from ariane.prolog.registry import Call
from ariane.prolog.terms import String, Term, Value, make_list

Answer: TypeAlias = "bool | tuple[Value, ...] | Call | None"
Answers: TypeAlias = "Iterator[Answer]"


def codes(text: str) -> list[int]:
    return list(map(ord, text))


def check_sink(sink: Value) -> None:
    """A place for text: `atom(A)`, `string(S)`, `codes(Cs)`, `chars(Cs)`, or these with a tail."""
    arities = {"atom": (1,), "string": (1,), "codes": (1, 2), "chars": (1, 2)}
    if type(sink) is not Term or len(sink.args) not in arities.get(sink.name, ()):
        raise checks.wrong_type("output", sink)


def filled_sink(sink: Term, text: str) -> Term:
    if sink.name in ("atom", "string"):
        return Term(sink.name, text if sink.name == "atom" else String(text))
    items: list[Value] = codes(text) if sink.name == "codes" else list(text)
    tail = sink.args[1:]
    return Term(sink.name, make_list(items, tail[0] if tail else []), *tail)
