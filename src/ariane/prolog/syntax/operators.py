"""The operator table."""

from collections.abc import Iterator
from typing import NamedTuple

from ariane.prolog import errors

KINDS = ("fx", "fy", "xfx", "xfy", "yfx", "xf", "yf")

_STANDARD = (
    (1200, "xfx", ":- --> =>"),
    (1200, "fx", ":- ?-"),
    (1150, "fx", "dynamic discontiguous initialization meta_predicate module_transparent"),
    (1150, "fx", "multifile public volatile thread_local thread_initialization table"),
    (1105, "xfy", "|"),
    (1100, "xfy", ";"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", "\\+"),
    (800, "xfx", ":="),
    (700, "xfx", "< = =.. =@= \\=@= =:= =< == =\\= > >= @< @=< @> @>= \\= \\== as is >:< :<"),
    (600, "xfy", ":"),
    (500, "yfx", "+ - /\\ \\/"),
    (400, "yfx", "* / // mod rdiv << >> rem div xor"),
    (200, "xfx", "**"),
    (200, "xfy", "^"),
    (200, "fy", "- + \\"),
    (1, "fx", "$"),
)


class Operator(NamedTuple):
    """`left` and `right` are the highest priorities that its operands may have."""

    priority: int
    left: int
    right: int
    kind: str


class Operators:
    """Starts as SWI-Prolog's table."""

    def __init__(self) -> None:
        self.prefix: dict[str, Operator] = {}
        self.infix: dict[str, Operator] = {}
        self.postfix: dict[str, Operator] = {}
        for priority, kind, names in _STANDARD:
            self._table(kind).update(dict.fromkeys(names.split(), _operator(priority, kind)))

    def __contains__(self, name: str) -> bool:
        # SWI-Prolog's dot is an operator too, for its dicts.
        return name in self.infix or name in self.prefix or name in self.postfix or name == "."

    def __iter__(self) -> Iterator[tuple[int, str, str]]:
        for table in (self.prefix, self.infix, self.postfix):
            for name, operator in table.items():
                yield operator.priority, operator.kind, name

    def define(self, priority: int, kind: str, name: str) -> None:
        """As op/3: priority 0 removes the operator."""
        if not 0 <= priority <= 1200:
            raise errors.domain_error("operator_priority", priority)
        if kind not in KINDS:
            raise errors.domain_error("operator_specifier", kind)
        if name == ",":
            raise errors.permission_error("modify", "operator", name)
        if name == "|" and (len(kind) < 3 or 0 < priority <= 1000):
            raise errors.permission_error("create", "operator", name)
        if priority:
            self._table(kind)[name] = _operator(priority, kind)
        else:
            self._table(kind).pop(name, None)

    def copy(self) -> "Operators":
        twin = Operators()
        twin.prefix, twin.infix, twin.postfix = {**self.prefix}, {**self.infix}, {**self.postfix}
        return twin

    def _table(self, kind: str) -> dict[str, Operator]:
        return self.infix if len(kind) == 3 else self.prefix if kind[0] == "f" else self.postfix


def _operator(priority: int, kind: str) -> Operator:
    return Operator(priority, priority - (kind[0] != "y"), priority - (kind[-1] != "y"), kind)


STANDARD = Operators()
