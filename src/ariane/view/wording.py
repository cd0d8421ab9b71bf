"""Facts and counts in words, the same in every form."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ariane.base import Outcome
from ariane.view.record import Facts, Node, Record, Search
from ariane.view.style import printable

SIGNS = {
    Outcome.SOLUTION: "✓",
    Outcome.FAILURE: "✗",
    Outcome.PRUNED: "✂",
    Outcome.REPEATED: "=",
    Outcome.UNFINISHED: "…",
}
LINKS = ("same_as", "backjump_to")
"""The facts that hold the number of another node."""

_NAMES = {
    "alpha": "α",
    "beta": "β",
    "backjump": "back to level",
    "backjump_to": "back to node",
    "same_as": "same as node",
}
_CUTS = {"alpha": "α cut", "beta": "β cut", "!": "cut by !"}
_SINGULARS = {f"{noun}s": noun for noun in ("node", "solution", "failure", "cut")}
_SINGULARS["leaves"] = "leaf"


@lru_cache
def name_of(fact: str) -> str:
    return _NAMES.get(fact) or printable(fact.replace("_", " "))


def said(name: str, value: Any) -> str:
    """A fact's value on one line. A value of an unexpected type is shown as it is."""
    if type(value) is int:
        return str(value)
    if isinstance(value, str):
        return _CUTS.get(value, printable(value)) if name == "cut" else printable(value)
    if isinstance(value, list | tuple) and name in ("implied", "conflict", "learnt"):
        if name == "implied":
            return " ".join(map(_literal, value))
        return " ∨ ".join(map(_literal, value)) or "⊥"
    if isinstance(value, dict | list | tuple):
        return ", ".join(listed(name, value))
    return _plain(value)


def listed(name: str, value: Any) -> list[str]:
    """A fact's value as one line for each of its items."""
    if isinstance(value, dict):
        return [
            _binding(name, key, item)
            if type(key) is type(item) is str
            else _binding(name, _plain(key), _plain(item))
            for key, item in value.items()
        ]
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return [said(name, value)]


def stated(facts: Facts) -> list[tuple[str, str]]:
    """The names and values of the facts that say something."""
    return [
        (name_of(name), text)
        for name, value in facts.items()
        if value is not None and value is not False and (text := said(name, value))
    ]


def link_of(record: Record, node: Node) -> tuple[int | None, bool]:
    """The node that this one points to, and whether that arrow is always worth its ink."""
    for name in LINKS:
        target = node.facts.get(name)
        if type(target) is int and 0 <= target < len(record.nodes):
            return target, name == "backjump_to"
    return None, False


def summary(search: Search) -> str:
    return ", ".join(counted(search.counts))


def counted(counts: Mapping[str, float]) -> list[str]:
    names = {"nodes": "expanded"} if "generated" in counts else {}
    return [
        f"{count:,} {names.get(name) or (_SINGULARS.get(name, name) if count == 1 else name)}"
        for name, count in counts.items()
    ]


def caution(record: Record, search: Search) -> str:
    """What a picture must say of a search that it does not show whole."""
    if not search.partial:
        return ""
    total = f" of {search.stats['nodes']:,}" if search.stats.get("nodes", 0) > record.limit else ""
    return f"partial: recording stopped at {record.limit:,}{total} nodes, and the search went on"


@lru_cache(1 << 14)
def _binding(fact: str, name: str, value: str) -> str:
    name, value = printable(name), printable(value)
    if fact not in ("narrowed", "domains"):
        return f"{name} = {value}"
    values = value[1:-1] if value.startswith("{") and value.endswith("}") else value
    if "," in values:
        return f"{name} ∈ {{{values}}}"
    if ".." in values or "\\/" in values or values in ("", "∅"):
        return f"{name} ∈ {values or '∅'}"
    return f"{name} = {values}"


def _literal(literal: Any) -> str:
    if type(literal) is not int:
        return _plain(literal)
    return f"x{literal}" if literal > 0 else f"¬x{-literal}"


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        if math.isinf(value):
            return "+∞" if value > 0 else "−∞"
        return f"{value:.15g}" if value.is_integer() else f"{value:.6g}"
    return printable(str(value))
