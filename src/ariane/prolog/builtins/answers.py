"""What built-ins return."""

from collections.abc import Iterator
from typing import TypeAlias

from ariane.prolog.registry import Call
from ariane.prolog.terms import Value

Answer: TypeAlias = "bool | tuple[Value, ...] | Call | None"
Answers: TypeAlias = "Iterator[Answer]"


def codes(text: str) -> list[int]:
    return list(map(ord, text))
