"""Search and constraint solving at native speed, with a view of the search."""

from importlib import import_module

TYPE_CHECKING = False  # `typing` takes longer to import than Python takes to start

if TYPE_CHECKING:
    from typing import Any

    from ariane.base import (
        ArianeError,
        Busy,
        Count,
        InputError,
        InputWarning,
        Listener,
        Outcome,
        Result,
        Solutions,
        Stats,
        Status,
        Stopped,
    )
    from ariane.cp import (
        Array,
        Constraint,
        Expression,
        Model,
        Solution,
        all_different,
        all_of,
        alternative,
        any_of,
        at_most_one,
        bin_packing,
        circuit,
        count,
        cumulative,
        element,
        exactly_one,
        global_cardinality,
        if_else,
        implies,
        inverse,
        lex_less,
        maximum,
        minimum,
        n_values,
        negate,
        no_overlap,
        no_overlap_2d,
        precede,
        predicate,
        regular,
        table,
    )
    from ariane.view import Trace

__version__ = "0.1.0"

__all__ = [
    "ArianeError",
    "Array",
    "Busy",
    "Constraint",
    "Count",
    "Expression",
    "InputError",
    "InputWarning",
    "Listener",
    "Model",
    "Outcome",
    "Result",
    "Solution",
    "Solutions",
    "Stats",
    "Status",
    "Stopped",
    "Trace",
    "all_different",
    "all_of",
    "alternative",
    "any_of",
    "at_most_one",
    "bin_packing",
    "circuit",
    "count",
    "cumulative",
    "element",
    "exactly_one",
    "global_cardinality",
    "if_else",
    "implies",
    "inverse",
    "lex_less",
    "maximum",
    "minimum",
    "n_values",
    "negate",
    "no_overlap",
    "no_overlap_2d",
    "precede",
    "predicate",
    "regular",
    "table",
]

_PACKAGES = ("cp", "games", "graphs", "parallel", "prolog", "puzzles", "sat", "search", "view")
_HOMES = ("base", "view", "cp")


def load_ipython_extension(shell: "Any") -> None:
    """`%load_ext ariane` calls this, to give a notebook `%%prolog`."""
    from ariane.prolog.magic import PrologMagics

    shell.register_magics(PrologMagics)


def _load(name: str) -> object:
    """Import a top-level name on first use, so that `import ariane` costs next to nothing."""
    if name in _PACKAGES:
        return import_module(f"ariane.{name}")
    if name in __all__:
        for home in _HOMES:
            module = import_module(f"ariane.{home}")
            if name in module.__all__:
                globals()[name] = found = getattr(module, name)
                return found
    raise AttributeError(f"module 'ariane' has no attribute {name!r}")


if not TYPE_CHECKING:  # hidden from type checkers, which would accept any misspelt name
    __getattr__ = _load


def __dir__() -> list[str]:
    return [*__all__, *_PACKAGES]
