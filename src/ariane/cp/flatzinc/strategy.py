"""Turns the annotations of the solve item into the stages and hints of a flat model."""

from collections.abc import Callable

from ariane.base import InputError
from ariane.cp.flat.model import FlatModel, Stage
from ariane.cp.flatzinc.annotations import ARRAY, Term
from ariane.cp.flatzinc.symbols import Symbols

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
_SEQUENCES = ("seq_search", "warm_start_array")
_RESTARTS = ("restart_constant", "restart_linear", "restart_geometric", "restart_luby")


def read_strategy(
    terms: list[Term], symbols: Symbols, model: FlatModel, warn: Callable[[str], None]
) -> None:
    waiting = terms[::-1]
    while waiting:
        term = waiting.pop()
        if term.head == ARRAY or term.head in _SEQUENCES:
            waiting += term.parts[::-1]
        elif term.head in _SEARCHES:
            model.stages.append(_stage(term, symbols, warn))
        elif term.head == "warm_start":
            model.hints.update(_hints(term, symbols))
        elif term.head in _RESTARTS:
            model.restarts = True
        elif term.head != "restart_none":
            warn(f"the search annotation {term.head} is ignored")


def _stage(search: Term, symbols: Symbols, warn: Callable[[str], None]) -> Stage:
    if len(search.parts) not in (3, 4):
        raise InputError(f"{search.head} takes 4 arguments, not {len(search.parts)}")
    variables, select, value = (part.text for part in search.parts[:3])
    for word, known in ((select, _SELECTIONS), (value, _VALUES)):
        if word not in known:
            warn(f"{word} is not supported, so ariane makes that choice its own way")
    xs = symbols.tables[_SEARCHES[search.head]][variables]
    return Stage(xs, _SELECTIONS.get(select, "auto"), _VALUES.get(value, "auto"))


def _hints(start: Term, symbols: Symbols) -> list[tuple[int, int]]:
    if len(start.parts) != 2:
        raise InputError(f"warm_start takes 2 arguments, not {len(start.parts)}")
    variables, values = (part.text for part in start.parts)
    boolean = values in symbols.tables["bool[]"] or values.startswith(("[true", "[false"))
    kind = "bool[]" if boolean else "int[]"
    return list(
        zip(symbols.tables[f"var {kind}"][variables], symbols.tables[kind][values], strict=False)
    )
