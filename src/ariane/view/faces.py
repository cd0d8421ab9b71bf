"""What each kind of tree writes on its nodes: which facts go on the branch, inside and beneath."""

import re
import textwrap
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ariane.base import Outcome
from ariane.view.record import Facts, Node
from ariane.view.style import printable
from ariane.view.wording import LINKS, listed, said, stated

Lines = tuple[str, ...]

_WIDTH = 28
_GOAL_WIDTH = 38
_REASON_WIDTH = 16
_MOST_LINES = 4
_LONGEST_NOGOOD = 6
_JOINT = re.compile(r" (?=and |then |cannot )")


class Face(NamedTuple):
    """A node at one moment.

    `shape` is "plain", "max", "min" or "connector"; `tone` is an outcome, "open" or "frontier".
    `state` and `summary` repeat what a drawing of the state shows, and give way to one.
    `name` is a label written inside the node, which a drawing sends back to the branch.
    `lesson` is a nogood, which stands in a note under the failure that taught it.
    """

    shape: str = "plain"
    tone: str = "open"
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
    lesson: Lines = ()


def face_of(node: Node, outcome: Outcome | None, facts: Facts) -> Face:
    cut = _fact(facts, "cut")
    below = cut or _wrapped(facts, "reason", width=_REASON_WIDTH)
    if outcome is Outcome.UNFINISHED and not below:
        below = ("goes on",)
    title = _fact(facts, "title")
    label = _line(printable(node.label))
    face = Face(
        tone=outcome.value if outcome else "open",
        above=() if label == title else label,
        state=title,
        below=below,
        chosen=bool(facts.get("chosen")),
        cut=bool(cut),
    )
    return _KINDS.get(node.search.kind, _generic)(face, facts)


def masked(node: Node, keep_value: bool) -> Face:
    """A node of a game tree, before the search: it does not betray whether it will be pruned."""
    head = _fact(node.facts, "value") if keep_value else ("?",)
    return Face(_player(node.facts), above=_move(_line(printable(node.label))), head=head)


def _generic(face: Face, facts: Facts) -> Face:
    if not facts:
        return face
    told = ("title", "reason", "cut", "chosen", *LINKS)
    rest = stated({name: value for name, value in facts.items() if name not in told})
    return face._replace(inside=_few([f"{name} {text}" for name, text in rest]))


def _constraints(face: Face, facts: Facts) -> Face:
    narrowed = listed("narrowed", facts.get("narrowed") or [])
    failed = facts.get("failed")
    is_clash = isinstance(failed, str) and failed.endswith(" hold") and " cannot " in failed
    below = (
        _clauses(facts, "failed", _MOST_LINES) if is_clash else _wrapped(facts, "failed", most=2)
    )
    return face._replace(
        above=tuple(f"so {line}" for line in face.above) if facts.get("forced") else face.above,
        summary=_few([line for line in narrowed if line not in face.above]),
        inside=_fact(facts, "cost", "cost "),
        below=below or face.below,
        lesson=_clauses(facts, "learnt", _LONGEST_NOGOOD),
    )


def _clauses(facts: Facts, name: str, most: int) -> Lines:
    """A sentence with each of its conditions on a line. Its end is never left out."""
    if facts.get(name) is None:
        return ()
    lines = _JOINT.split(said(name, facts[name]))
    if len(lines) > most:
        lines[most - 2 : -1] = [f"and {len(lines) - most + 1} more"]
    return tuple(clipped for line in lines for clipped in _line(line, _GOAL_WIDTH))


def _sat(face: Face, facts: Facts) -> Face:
    below = (
        *_wrapped(facts, "conflict", "conflict ", most=2),
        *_wrapped(facts, "learnt", "learn ", most=2),
        *_fact(facts, "backjump", "back to level "),
    )
    return face._replace(inside=_wrapped(facts, "implied", "⇒ "), below=below or face.below)


def _path(face: Face, facts: Facts) -> Face:
    if facts.get("h") is None:
        costs = _fact(facts, "g", "g ")
    else:
        parts = "  ".join(_fact(facts, "g", "g ") + _fact(facts, "h", "h "))
        costs = (parts, *_fact(facts, "f", "f "))
    waiting = face.tone == "open" and not facts.get("expanded")
    return _named(face)._replace(
        tone="frontier" if waiting else face.tone,
        inside=costs + _fact(facts, "bound", "bound "),
        below=("reopened",) * bool(facts.get("reopened")) + face.below,
        order="".join(_fact(facts, "expanded")),
    )


def _andor(face: Face, facts: Facts) -> Face:
    if facts.get("connector"):
        costs = _fact(facts, "cost", "cost ") + _fact(facts, "total", "total ")
        marked = ("marked",) * bool(facts.get("marked"))
        return face._replace(shape="connector", above=costs + marked)
    return _named(face)._replace(
        chosen=False,  # a shared state may stand under a connector that is not
        tone="solution" if facts.get("solved") and face.tone == "open" else face.tone,
        inside=_fact(facts, "h", "h ") + _fact(facts, "cost", "cost "),
        order="".join(_fact(facts, "expanded")),
    )


def _game(face: Face, facts: Facts) -> Face:
    return face._replace(
        shape=_player(facts),
        above=_move(face.above) + _fact(facts, "alpha", "α ") + _fact(facts, "beta", "β "),
        state=(),
        head=_fact(facts, "value"),
        below=_fact(facts, "order", "#") + face.below,
    )


def _prolog(face: Face, facts: Facts) -> Face:
    label = ("inside \\+",) if facts.get("negation") else face.above
    proved = ("proved",) * bool(facts.get("proved"))
    return face._replace(
        above=label + _few(listed("unifier", facts.get("unifier") or [])),
        head=_wrapped(facts, "goals", width=_GOAL_WIDTH),
        inside=_few(listed("domains", facts.get("domains") or [])),
        below=_wrapped(facts, "answer", width=_GOAL_WIDTH) or face.below or proved,
    )


_KINDS: dict[str, Callable[[Face, Facts], Face]] = {
    "constraints": _constraints,
    "sat": _sat,
    "path": _path,
    "andor": _andor,
    "game": _game,
    "prolog": _prolog,
}


def _player(facts: Facts) -> str:
    return str(facts["player"]) if facts.get("player") in ("max", "min") else "plain"


def _move(label: Lines) -> Lines:
    """A bare number would be taken for a value."""
    return tuple(f"move {line}" if line.isdigit() else line for line in label)


def _named(face: Face) -> Face:
    """Without a title, the label is what names the state."""
    return face if face.state else face._replace(above=(), name=face.above)


def _line(text: str, width: int = _WIDTH) -> Lines:
    if len(text) > width:
        return (f"{text[: width - 1]}…",)
    return (text,) if text else ()


def _fact(facts: Facts, name: str, prefix: str = "") -> Lines:
    value = facts.get(name)
    return () if value is None else _line(prefix + said(name, value))


def _few(lines: list[str]) -> Lines:
    if len(lines) > _MOST_LINES:
        lines = [*lines[: _MOST_LINES - 1], f"and {len(lines) - _MOST_LINES + 1} more"]
    return tuple(clipped for line in lines for clipped in _line(line))


def _wrapped(
    facts: Facts, name: str, prefix: str = "", width: int = _WIDTH, most: int = _MOST_LINES
) -> Lines:
    if facts.get(name) is None or not (text := said(name, facts[name])):
        return ()
    text = prefix + text
    return (text,) if len(text) <= width else _wrap(text[: (width + 1) * (most + 1)], width, most)


@lru_cache(4096)
def _wrap(text: str, width: int, most: int) -> Lines:
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    return (*lines[: most - 1], f"{lines[most - 1]} …") if len(lines) > most else tuple(lines)
