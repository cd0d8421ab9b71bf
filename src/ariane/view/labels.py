"""What each kind of tree writes on its nodes: which facts go on the branch, inside and beneath."""

import re
import textwrap
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from ariane.base import Outcome
from ariane.view.language import tr
from ariane.view.record import Facts, Node
from ariane.view.style import printable
from ariane.view.wording import LINKS, fact_lines, fact_text, name_of, named_facts, tightened_bound

Lines = tuple[str, ...]

_WIDTH = 28
_GOAL_WIDTH = 38
_REASON_WIDTH = 16
_TAG_WIDTH = 24
_MOST_LINES = 4
_LONGEST_NOGOOD = 6
_SPACED_SIGN = re.compile(" ([=≠<>≤≥]) ")
_JOINT = re.compile(r" (?=and |then |cannot |et |alors |ne peu)")
_CLASH = re.compile(r" (cannot (both |all )?hold|ne peu\w+ pas être vrais?( ensemble)?)$")


class Labels(NamedTuple):
    """What is written on a node at one moment.

    `shape` is "plain", "max", "min" or "connector"; `status` is an outcome, "open" or "frontier".
    `state` and `summary` repeat what a drawing of the state shows, and give way to one.
    `name` is a label written inside the node, which a drawing sends back to the branch.
    `nogood` stands in a note under the failure that taught it. A window is α and β.
    """

    shape: str = "plain"
    status: str = "open"
    above: Lines = ()
    name: Lines = ()
    state: Lines = ()
    head: Lines = ()
    summary: Lines = ()
    inside: Lines = ()
    below: Lines = ()
    order: str = ""
    chosen: bool = False
    cut: bool = False
    nogood: Lines = ()
    has_window: bool = False


def labels_of(node: Node, outcome: Outcome | None, facts: Facts) -> Labels:
    cut = _fact(facts, "cut")
    below = cut or _wrapped(facts, "reason", width=_REASON_WIDTH)
    if outcome is Outcome.UNFINISHED and not below:
        below = (tr("goes on"),)
    title = _fact(facts, "title")
    label = _line(printable(node.label))
    labels = Labels(
        status=outcome.value if outcome else "open",
        above=() if label == title else label,
        state=title,
        below=below,
        chosen=bool(facts.get("chosen")),
        cut=bool(cut),
    )
    labels = _KINDS.get(node.search.kind, _generic)(labels, facts)
    if node.search.blank and labels.order:  # nobody could write on the badge
        return labels._replace(order="", below=(f"#{labels.order}",))
    return labels


def masked(node: Node, keep_value: bool) -> Labels:
    """A node of a game tree, before the search: it does not betray whether it will be pruned."""
    head = _fact(node.facts, "value") if keep_value else ("?",)
    return Labels(_player(node.facts), above=_move(_line(printable(node.label))), head=head)


def tag_of(labels: Labels) -> Lines:
    """The little that is still said of a node from afar. Its first line matters most."""
    if labels.shape == "connector":
        return ()
    if labels.cut or (labels.status == "unfinished" and labels.shape == "plain"):
        lines = labels.below[-1:]
    elif labels.has_window and not labels.below:  # a leaf has its order there
        lines = labels.head + labels.above[-2:]
    elif labels.name or labels.state:
        lines = (labels.name or labels.above or labels.state)[:1] + labels.inside[-1:]
    elif labels.status == "solution" and labels.shape == "plain" and labels.head:
        lines = (labels.below or labels.head)[:1]
    else:
        lines = (labels.head if labels.shape != "plain" else labels.head or labels.above)[:1]
    return tuple(map(_tag_line, filter(None, lines)))


@lru_cache(4096)
def _tag_line(line: str) -> str:
    return _line(_SPACED_SIGN.sub(r"\1", line), _TAG_WIDTH)[0]


def _generic(labels: Labels, facts: Facts) -> Labels:
    if not facts:
        return labels
    told = ("title", "reason", "cut", "chosen", *LINKS)
    rest = named_facts({name: value for name, value in facts.items() if name not in told})
    return labels._replace(inside=_few([f"{name} {text}" for name, text in rest]))


def _constraints(labels: Labels, facts: Facts) -> Labels:
    narrowed = fact_lines("narrowed", facts.get("narrowed") or [])
    failed = facts.get("failed")
    is_clash = isinstance(failed, str) and _CLASH.search(failed)
    below = (
        _clauses(facts, "failed", _MOST_LINES) if is_clash else _wrapped(facts, "failed", most=2)
    )
    return labels._replace(
        above=tuple(tr("so {}", line) for line in labels.above)
        if facts.get("forced")
        else labels.above,
        summary=_few([line for line in narrowed if line not in labels.above]),
        inside=_fact(facts, "cost", tr("cost")),
        below=below or labels.below,
        nogood=_clauses(facts, "learnt", _LONGEST_NOGOOD),
    )


def _clauses(facts: Facts, name: str, most: int) -> Lines:
    """A sentence with each of its conditions on a line. Its end is never left out."""
    if facts.get(name) is None:
        return ()
    lines = _JOINT.split(fact_text(name, facts[name]))
    if len(lines) > most:
        lines[most - 2 : -1] = [tr("and {} more", len(lines) - most + 1)]
    return tuple(clipped for line in lines for clipped in _line(line, _GOAL_WIDTH))


def _sat(labels: Labels, facts: Facts) -> Labels:
    below = (
        *_wrapped(facts, "conflict", tr("conflict"), most=2),
        *_wrapped(facts, "learnt", tr("learn"), most=2),
        *_fact(facts, "backjump", tr("back to level")),
    )
    verdict = (tr("unsatisfiable"),) * bool(facts.get("unsatisfiable"))
    return labels._replace(
        inside=_wrapped(facts, "implied", "⇒"), below=(below or labels.below) + verdict
    )


def _path(labels: Labels, facts: Facts) -> Labels:
    costs = _fact(facts, "g", "g")
    if facts.get("h") is not None:
        costs = ("  ".join(costs + _fact(facts, "h", "h")), *_fact(facts, "f", "f"))
    if "bound" in facts:
        costs += _fact(facts, "bound", tr("bound"))
    waiting = labels.status == "open" and not facts.get("expanded")
    return _named(
        labels,
        status="frontier" if waiting else labels.status,
        inside=costs,
        below=(tr("reopened"), *labels.below) if facts.get("reopened") else labels.below,
        order="".join(_fact(facts, "expanded")),
    )


def _andor(labels: Labels, facts: Facts) -> Labels:
    if facts.get("connector"):
        costs = _fact(facts, "cost", tr("cost")) + _fact(facts, "total", tr("total"))
        marked = (tr("marked"),) * bool(facts.get("marked"))
        return labels._replace(shape="connector", above=costs + marked)
    return _named(
        labels,
        chosen=False,  # a shared state may stand under a connector that is not
        status="solution" if facts.get("solved") and labels.status == "open" else labels.status,
        inside=_fact(facts, "h", "h") + _fact(facts, "cost", tr("cost")),
        order="".join(_fact(facts, "expanded")),
    )


def _game(labels: Labels, facts: Facts) -> Labels:
    order = tuple(f"#{order}" for order in _fact(facts, "order"))
    return labels._replace(
        shape=_player(facts),
        above=_move(labels.above) + _bound(facts, "alpha") + _bound(facts, "beta"),
        has_window="alpha" in facts,
        state=(),
        head=_fact(facts, "value"),
        below=order + labels.below + _fact(facts, "because"),
    )


def _bound(facts: Facts, name: str) -> Lines:
    """α or β on entry, then what the node's own moves made of it."""
    entry = _fact(facts, name, name_of(name))
    if name != tightened_bound(facts):
        return entry
    return _line(f"{entry[0]} → {fact_text('value', facts['value'])}")


def _prolog(labels: Labels, facts: Facts) -> Labels:
    is_aside = facts.get("negation") or facts.get("subproof")
    label = tuple(tr("inside {}", line) for line in labels.above) if is_aside else labels.above
    proved = (tr("proved"),) * bool(facts.get("proved"))
    return labels._replace(
        above=label + _few(fact_lines("unifier", facts.get("unifier") or [])),
        head=_wrapped(facts, "goals", width=_GOAL_WIDTH),
        inside=_few(fact_lines("domains", facts.get("domains") or [])),
        below=_wrapped(facts, "answer", width=_GOAL_WIDTH) or labels.below or proved,
    )


def _call(labels: Labels, facts: Facts) -> Labels:
    results = _fact(facts, "returned", "→") + _wrapped(facts, "yielded", "yield", most=2)
    return _named(labels, inside=results, below=_fact(facts, "raised") or labels.below)


_KINDS: dict[str, Callable[[Labels, Facts], Labels]] = {
    "constraints": _constraints,
    "sat": _sat,
    "path": _path,
    "andor": _andor,
    "game": _game,
    "prolog": _prolog,
    "calls": _call,
}


def _player(facts: Facts) -> str:
    return str(facts["player"]) if facts.get("player") in ("max", "min") else "plain"


def _move(label: Lines) -> Lines:
    """A bare number would be taken for a value."""
    return tuple(tr("move {}", line) if line.isdigit() else line for line in label)


def _named(labels: Labels, **changes: Any) -> Labels:
    """With these changes. Without a title, the label is what names the state."""
    if not labels.state:
        changes = {"above": (), "name": labels.above, **changes}
    return labels._replace(**changes)


def _line(text: str, width: int = _WIDTH) -> Lines:
    if len(text) > width:
        return (f"{text[: width - 1]}…",)
    return (text,) if text else ()


def _fact(facts: Facts, name: str, prefix: str = "") -> Lines:
    value = facts.get(name)
    return () if value is None else _line(_prefixed(prefix, fact_text(name, value)))


def _prefixed(prefix: str, text: str) -> str:
    return f"{prefix} {text}" if prefix else text


def _few(lines: list[str]) -> Lines:
    if len(lines) > _MOST_LINES:
        lines = [*lines[: _MOST_LINES - 1], tr("and {} more", len(lines) - _MOST_LINES + 1)]
    return tuple(clipped for line in lines for clipped in _line(line))


def _wrapped(
    facts: Facts, name: str, prefix: str = "", width: int = _WIDTH, most: int = _MOST_LINES
) -> Lines:
    if facts.get(name) is None or not (text := fact_text(name, facts[name])):
        return ()
    text = _prefixed(prefix, text)
    return (text,) if len(text) <= width else _wrap(text[: (width + 1) * (most + 1)], width, most)


@lru_cache(4096)
def _wrap(text: str, width: int, most: int) -> Lines:
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    return (*lines[: most - 1], f"{lines[most - 1]} …") if len(lines) > most else tuple(lines)
