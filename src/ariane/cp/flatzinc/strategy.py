"""Turns the annotations of the solve item into the stages and hints of a flat model."""

from collections.abc import Callable
from typing import Any, TypeAlias

from ariane._core import flatzinc
from ariane.base import InputError
from ariane.cp.flat.model import FlatModel, Stage

Term: TypeAlias = tuple[str, list["Term"], int]
"""A name, or "[]" for an array; the arguments or items; and the place in the file."""

_SELECTIONS = {
    "input_order": "input_order",
    "first_fail": "first_fail",
    "anti_first_fail": "anti_first_fail",
    "smallest": "smallest",
    "largest": "largest",
    "occurrence": "occurrence",
    "most_constrained": "most_constrained",
    "max_regret": "max_regret",
    "dom_w_deg": "dom_wdeg",
    "random": "random",
    "random_order": "random",
}
_VALUES = {
    "indomain": "min",
    "indomain_min": "min",
    "indomain_max": "max",
    "indomain_middle": "middle",
    "indomain_median": "median",
    "indomain_random": "random",
    "indomain_split": "split",
    "indomain_reverse_split": "reverse_split",
    "indomain_split_random": "random_split",
    "indomain_interval": "first_interval",
    "outdomain_min": "above_min",
    "outdomain_max": "below_max",
}
_SEARCHES = {"int_search": "var int[]", "bool_search": "var bool[]"}
_SEQUENCES = ("[]", "seq_search", "warm_start_array")
_RESTARTS = ("restart_constant", "restart_linear", "restart_geometric", "restart_luby")


def read_strategy(
    terms: list[Term], parser: flatzinc.Parser, model: FlatModel, warn: Callable[[str], None]
) -> None:
    waiting = terms[::-1]
    while waiting:
        head, parts, _ = waiting.pop()
        if head in _SEQUENCES:
            waiting += parts[::-1]
        elif head in _SEARCHES:
            model.stages.append(_stage(head, parts, parser, warn))
        elif head == "warm_start":
            model.hints.update(_hints(parts, parser))
        elif head in _RESTARTS:
            model.restarts = True
        elif head != "restart_none":
            warn(f"the search annotation {head} is ignored")


def value_of(parser: flatzinc.Parser, place: int, first: str, otherwise: str) -> Any:
    """The value of an argument that may be of either of two types."""
    try:
        return parser.value(first, place)
    except flatzinc.Mistake:
        return parser.value(otherwise, place)


def _stage(
    search: str, parts: list[Term], parser: flatzinc.Parser, warn: Callable[[str], None]
) -> Stage:
    if len(parts) not in (3, 4):
        raise InputError(f"{search} takes 4 arguments, not {len(parts)}")
    select, value = parts[1][0], parts[2][0]
    for word, known in ((select, _SELECTIONS), (value, _VALUES)):
        if word not in known:
            warn(f"{word} is not supported, so ariane makes that choice its own way")
    xs = parser.value(_SEARCHES[search], parts[0][2])
    return Stage(xs, _SELECTIONS.get(select, "auto"), _VALUES.get(value, "auto"))


def _hints(parts: list[Term], parser: flatzinc.Parser) -> list[tuple[int, int]]:
    if len(parts) != 2:
        raise InputError(f"warm_start takes 2 arguments, not {len(parts)}")
    xs = value_of(parser, parts[0][2], "var bool[]", "var int[]")
    return list(zip(xs, value_of(parser, parts[1][2], "bool[]", "int[]"), strict=False))
