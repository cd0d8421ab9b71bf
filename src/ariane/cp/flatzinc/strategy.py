"""Turns the annotations of the solve item into stages of the native search."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ariane._core import fd
from ariane.base import InputError
from ariane.cp.flatzinc.annotations import ARRAY, Term
from ariane.cp.flatzinc.symbols import Symbols

if TYPE_CHECKING:
    from ariane.cp.engine import Stage

_SELECTIONS = {
    "input_order": fd.Select.INPUT_ORDER,
    "first_fail": fd.Select.FIRST_FAIL,
    "anti_first_fail": fd.Select.ANTI_FIRST_FAIL,
    "smallest": fd.Select.SMALLEST,
    "largest": fd.Select.LARGEST,
    "occurrence": fd.Select.OCCURRENCE,
    "most_constrained": fd.Select.MOST_CONSTRAINED,
    "max_regret": fd.Select.MAX_REGRET,
    "dom_w_deg": fd.Select.DOM_WDEG,
    "random": fd.Select.RANDOM,
    "random_order": fd.Select.RANDOM,
}
_VALUES = {
    "indomain": fd.Value.MIN,
    "indomain_min": fd.Value.MIN,
    "indomain_max": fd.Value.MAX,
    "indomain_middle": fd.Value.MIDDLE,
    "indomain_median": fd.Value.MEDIAN,
    "indomain_random": fd.Value.RANDOM,
    "indomain_split": fd.Value.SPLIT,
    "indomain_reverse_split": fd.Value.REVERSE_SPLIT,
    "indomain_split_random": fd.Value.RANDOM_SPLIT,
    "indomain_interval": fd.Value.FIRST_INTERVAL,
    "outdomain_min": fd.Value.ABOVE_MIN,
    "outdomain_max": fd.Value.BELOW_MAX,
}
_SEARCHES = {"int_search": "var int[]", "bool_search": "var bool[]"}
_SEQUENCES = ("seq_search", "warm_start_array")
_RESTARTS = ("restart_constant", "restart_linear", "restart_geometric", "restart_luby")


class Strategy:
    def __init__(self) -> None:
        self.stages: list[Stage] = []
        self.hints: list[tuple[int, int]] = []
        self.restarts = False


def read_strategy(terms: list[Term], symbols: Symbols, warn: Callable[[str], None]) -> Strategy:
    strategy = Strategy()
    waiting = terms[::-1]
    while waiting:
        term = waiting.pop()
        if term.head == ARRAY or term.head in _SEQUENCES:
            waiting += term.parts[::-1]
        elif term.head in _SEARCHES:
            strategy.stages.append(_stage(term, symbols, warn))
        elif term.head == "warm_start":
            strategy.hints += _hints(term, symbols)
        elif term.head in _RESTARTS:
            strategy.restarts = True
        elif term.head != "restart_none":
            warn(f"the search annotation {term.head} is ignored")
    return strategy


def _stage(search: Term, symbols: Symbols, warn: Callable[[str], None]) -> "Stage":
    if len(search.parts) not in (3, 4):
        raise InputError(f"{search.head} takes 4 arguments, not {len(search.parts)}")
    variables, select, value = (part.text for part in search.parts[:3])
    for word, known in ((select, _SELECTIONS), (value, _VALUES)):
        if word not in known:
            warn(f"{word} is not supported, so ariane makes that choice its own way")
    xs = symbols.tables[_SEARCHES[search.head]][variables]
    return xs, _SELECTIONS.get(select, fd.Select.AUTO), _VALUES.get(value, fd.Value.AUTO), False


def _hints(start: Term, symbols: Symbols) -> list[tuple[int, int]]:
    if len(start.parts) != 2:
        raise InputError(f"warm_start takes 2 arguments, not {len(start.parts)}")
    variables, values = (part.text for part in start.parts)
    boolean = values in symbols.tables["bool[]"] or values.startswith(("[true", "[false"))
    kind = "bool[]" if boolean else "int[]"
    return list(
        zip(symbols.tables[f"var {kind}"][variables], symbols.tables[kind][values], strict=False)
    )
