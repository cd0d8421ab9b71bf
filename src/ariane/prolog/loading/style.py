"""Warnings about variables that are probably misspelt."""

from collections import defaultdict
from collections.abc import Iterator

from ariane.prolog.terms import Term, Value, Var, is_term, subterms

_CONTROL = (",", "->", "*->")
_DEEPEST_CHECKED = 50
_MOST_OCCURRENCES_CHECKED = 50

# For each disjunction or negation around a goal: which one it is, and which branch.
_Place = tuple[tuple[int, int], ...]
_NEGATED = -1


def variable_warnings(clause: Value, names: dict[str, Var], alone: list[str]) -> Iterator[str]:
    """`alone` are the names that occur once."""
    repeated = names.keys() - alone
    if singletons := [name for name in alone if name[0] != "_"]:
        yield f"Singleton variables: [{','.join(singletons)}]"
    marked = [name for name in names if name[0] == "_" and name in repeated and _is_marked(name)]
    if marked and not is_term(clause, ":-", 1):
        yield "\n".join(f"Singleton-marked variable appears more than once: {n}" for n in marked)
    if repeated and is_term(clause, ":-", 2) and (places := _places(*clause.args)):
        found = (
            f"Singleton variable in {where}: {name}"
            for name, variable in names.items()
            if name in repeated and name[0] != "_" and (where := _alone_in(places[variable]))
        )
        if text := "\n".join(found):
            yield text


def _is_marked(name: str) -> bool:
    return name[1:2].isupper() or name.startswith("__")


def _places(head: Value, body: Value) -> dict[Var, list[_Place]] | None:
    """Where each variable occurs; None if the body has no branches."""
    goals: list[tuple[Value, _Place]] = [(head, ())]
    pending: list[tuple[Value, _Place]] = [(body, ())]
    while pending:
        goal, place = pending.pop()
        if type(goal) is not Term or len(place) > _DEEPEST_CHECKED:
            goals.append((goal, place))
        elif goal.name in _CONTROL and len(goal.args) == 2:
            pending += (goal.args[1], place), (goal.args[0], place)
        elif goal.name == ";" and len(goal.args) == 2:
            pending += ((goal.args[side], (*place, (id(goal), side))) for side in (1, 0))
        elif goal.name == "\\+" and len(goal.args) == 1:
            pending.append((goal.args[0], (*place, (id(goal), _NEGATED))))
        else:
            goals.append((goal, place))
    if not any(place for _, place in goals):
        return None
    places = defaultdict(list)
    for goal, place in goals:
        for part in subterms(goal):
            if type(part) is Var:
                places[part].append(place)
    return places


def _alone_in(places: list[_Place]) -> str | None:
    """The kind of construct in which an occurrence can meet no other."""
    if not places[0] or len(places) > _MOST_OCCURRENCES_CHECKED:
        return None
    for index, place in enumerate(places):
        others = places[:index] + places[index + 1 :]
        if place and all(_are_alternatives(place, other) for other in others):
            return "branch"
    for step in places[0]:
        if step[1] == _NEGATED and not any(step in other for other in places[1:]):
            return "\\+"
    return None


def _are_alternatives(one: _Place, other: _Place) -> bool:
    parting = next(((a, b) for a, b in zip(one, other, strict=False) if a != b), None)
    return parting is not None and parting[0][0] == parting[1][0]
