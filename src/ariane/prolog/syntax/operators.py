"""SWI-Prolog's standard operators. The tables themselves are the machine's."""

from ariane._core.prolog import Machine
from ariane.prolog import errors

STANDARD = "$standard"
"""The module whose table stays as it was at the start."""

_KINDS = ("fx", "fy", "xfx", "xfy", "yfx", "xf", "yf")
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
    (100, "yfx", "."),
    (1, "fx", "$"),
)


def define_standard(machine: Machine) -> None:
    for priority, kind, names in _STANDARD:
        machine.perform("$define_operators", STANDARD, priority, kind, names.split())
    machine.perform("$copy_operators", STANDARD, "user")


def check(priority: int, kind: str, names: list[str]) -> None:
    """Raise op/3's error, if there is one."""
    if not 0 <= priority <= 1200:
        raise errors.domain_error("operator_priority", priority)
    if kind not in _KINDS:
        raise errors.domain_error("operator_specifier", kind)
    if "," in names:
        raise errors.permission_error("modify", "operator", ",")
    if "|" in names and (len(kind) < 3 or 0 < priority <= 1000):
        raise errors.permission_error("create", "operator", "|")
