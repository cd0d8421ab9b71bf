"""Facts and counts in words, the same in every form."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from ariane.base import Outcome, Phrase
from ariane.view.language import current_language, grouped, tr, tr_count, translated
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
TABLE = "_table"
"""The fact that holds what only a table of steps shows."""

_NAMES = {
    "alpha": "α",
    "beta": "β",
    "backjump": Phrase("back to level"),
    "backjump_to": Phrase("back to node"),
    "same_as": Phrase("same as node"),
    "answer": Phrase("answer"),
    "because": Phrase("because"),
    "bound": Phrase("bound"),
    "chosen": Phrase("chosen"),
    "clause": Phrase("clause"),
    "conflict": Phrase("conflict"),
    "connector": Phrase("connector"),
    "cost": Phrase("cost"),
    "counted": Phrase("counted"),
    "cut": Phrase("cut"),
    "cycle": Phrase("cycle"),
    "depth": Phrase("depth"),
    "domains": Phrase("domains"),
    "expanded": Phrase("expanded"),
    "failed": Phrase("failed"),
    "forced": Phrase("forced"),
    "frontier": Phrase("frontier"),
    "goals": Phrase("goals"),
    "implied": Phrase("implied"),
    "improved": Phrase("improved"),
    "learnt": Phrase("learnt"),
    "level": Phrase("level"),
    "marked": Phrase("marked"),
    "narrowed": Phrase("narrowed"),
    "negation": Phrase("negation"),
    "order": Phrase("order"),
    "player": Phrase("player"),
    "plies": Phrase("plies"),
    "proved": Phrase("proved"),
    "reason": Phrase("reason"),
    "reopened": Phrase("reopened"),
    "solved": Phrase("solved"),
    "step": Phrase("step"),
    "subproof": Phrase("subproof"),
    "title": Phrase("title"),
    "total": Phrase("total"),
    "unifier": Phrase("unifier"),
    "unsatisfiable": Phrase("unsatisfiable"),
    "value": Phrase("value"),
    "returned": Phrase("returned"),
    "yielded": Phrase("yielded"),
    "raised": Phrase("raised"),
}
_CUTS = {"alpha": Phrase("α cut"), "beta": Phrase("β cut"), "!": Phrase("cut by !")}
_COUNTS: dict[str, Callable[[float], str]] = {
    "nodes": lambda count: tr_count(count, "{} node", "{} nodes"),
    "leaves": lambda count: tr_count(count, "{} leaf", "{} leaves"),
    "cuts": lambda count: tr_count(count, "{} cut", "{} cuts"),
    "solutions": lambda count: tr_count(count, "{} solution", "{} solutions"),
    "failures": lambda count: tr_count(count, "{} failure", "{} failures"),
    "expanded": lambda count: tr_count(count, "{} expanded", "{} expanded"),
    "generated": lambda count: tr_count(count, "{} generated", "{} generated"),
    "pruned": lambda count: tr_count(count, "{} pruned", "{} pruned"),
    "repeated": lambda count: tr_count(count, "{} repeated", "{} repeated"),
    "unfinished": lambda count: tr_count(count, "{} unfinished", "{} unfinished"),
}


def name_of(fact: str) -> str:
    """A fact that no engine of ours reports keeps the user's name for it."""
    return _name_in(current_language(), fact)


@lru_cache(256)
def _name_in(language: str, fact: str) -> str:
    """`language` is the current one, and only keys the cache."""
    return translated(_NAMES.get(fact)) or printable(fact.replace("_", " "))


def fact_text(name: str, value: Any) -> str:
    """A fact's value on one line. A value of an unexpected type is shown as it is."""
    if type(value) is int:
        return str(value)
    if isinstance(value, str):
        return printable(translated(_CUTS.get(value, value) if name == "cut" else value))
    if isinstance(value, list | tuple) and name in ("implied", "conflict", "learnt"):
        if name == "implied":
            return " ".join(map(_literal, value))
        return " ∨ ".join(map(_literal, value)) or "⊥"
    if isinstance(value, dict | list | tuple):
        return ", ".join(fact_lines(name, value))
    return _plain(value)


def fact_lines(name: str, value: Any) -> list[str]:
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
    return [fact_text(name, value)]


def named_facts(facts: Facts) -> list[tuple[str, str]]:
    """The names and values of the facts that say something."""
    return [
        (name_of(name), text)
        for name, value in facts.items()
        if value is not None
        and value is not False
        and name != TABLE
        and (text := fact_text(name, value))
    ]


def link_of(record: Record, node: Node) -> tuple[int | None, bool]:
    """The node that this one points to, and whether that arrow is always worth its ink."""
    for name in LINKS:
        target = node.facts.get(name)
        if type(target) is int and 0 <= target < len(record.nodes):
            return target, name == "backjump_to"
    return None, False


def tightened_bound(facts: Facts) -> str | None:
    """The bound that an inner node of a game tree has moved to its value: "alpha" or "beta"."""
    name = "alpha" if facts.get("player") == "max" else "beta"
    entry, value = facts.get(name), facts.get("value")
    if "order" in facts or not (isinstance(entry, int | float) and isinstance(value, int | float)):
        return None
    return name if (value > entry if name == "alpha" else value < entry) else None


def titles(record: Record) -> dict[Search, str]:
    """Each search's method, numbered where one method ran several times."""
    totals = Counter(search.method for search in record.searches)
    seen: Counter[str] = Counter()
    named = {}
    for search in record.searches:
        method = search.method
        seen[method] += 1
        rank = tr("{} of {}", grouped(seen[method]), grouped(totals[method]))
        named[search] = printable(f"{method} {rank}" if totals[method] > 1 else method)
    return named


def verdict(search: Search) -> str:
    """What a search concluded, where its counts do not say so."""
    if search.nodes and search.nodes[0].facts.get("unsatisfiable"):
        return tr("unsatisfiable")
    if search.partial:
        return ""
    outcomes = {node.outcome for node in search.nodes}
    is_fruitless = Outcome.SOLUTION not in outcomes and Outcome.FAILURE in outcomes
    return optimum(search) or (
        tr("no solution found") if is_fruitless and search.kind != "game" else ""
    )


def optimum(search: Search) -> str:
    """The value of a game, or the cost of the best solution found, if it has one."""
    roots = [node.facts for node in search.nodes if node.parent is None]
    if search.kind == "game":
        values = [facts["value"] for facts in roots if "value" in facts]
        return tr("value {}", fact_text("value", values[-1])) if values else ""
    if search.kind == "andor":
        solved = [facts for facts in roots if facts.get("solved")]
    else:
        solved = [node.facts for node in search.nodes if node.outcome is Outcome.SOLUTION]
    cost = solved[-1].get("g" if search.kind == "path" else "cost") if solved else None
    return "" if cost is None else tr("cost {}", fact_text("cost", cost))


def summary(search: Search) -> str:
    return ", ".join(counted(search.counts))


def counted(counts: Mapping[str, float]) -> list[str]:
    names = {"nodes": "expanded"} if "generated" in counts else {}
    return [_COUNTS[names.get(name, name)](count) for name, count in counts.items()]


def partial_notice(record: Record, search: Search) -> str:
    """What a picture must say of a search that it does not show whole."""
    if not search.partial:
        return ""
    recorded = grouped(record.limit)
    if search.stats.get("nodes", 0) > record.limit:
        recorded = tr("{} of {}", recorded, grouped(search.stats["nodes"]))
    return tr("partial: recording stopped at {} nodes, and the search went on", recorded)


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
        return tr("yes") if value else tr("no")
    if isinstance(value, float):
        if math.isinf(value):
            return "+∞" if value > 0 else "−∞"
        return f"{value:.15g}" if value.is_integer() else f"{value:.6g}"
    return printable(str(value))
