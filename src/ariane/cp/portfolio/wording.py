"""The learning engine's facts in the user's words."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from ariane.base import Phrase
from ariane.base.phrases import joined
from ariane.cp.backend import INTRODUCED, Source
from ariane.cp.domains import Domain, domain_text, intersection, members, size_of
from ariane.cp.expressions import BoolVar, Symbol
from ariane.cp.flat.kinds import handles_of
from ariane.cp.flat.model import BOOLEAN, ENDLESS, FlatConstraint, FlatModel
from ariane.cp.printing import values_text
from ariane.cp.tracing import Reporter

_EQUAL, _NOT_EQUAL, _AT_MOST, _AT_LEAST, _BEFORE, _NOT_BEFORE = range(6)
_SIGNS = ("=", "≠", "≤", "≥")
_MOST_TERMS = 6


class NamedAtom(NamedTuple):
    """`x relation value`, or an order: x + value ≤ y. A negative x is a helper of the engine's."""

    x: int
    relation: int
    value: int
    y: int = 0


Fact: TypeAlias = tuple[tuple[int, int, int, int], ...]
"""One literal or bound, as all the `NamedAtom`s that express it. The plainest is shown."""


class Wording:
    def __init__(self, source: Source, model: FlatModel, reporter: Reporter) -> None:
        self._source, self._model, self._reporter = source, model, reporter
        self._names = source.variable_names()
        variables = zip(self._names, source.statement().variables, strict=True)
        self._own = {x: v for x, v in variables if not v.name.startswith(INTRODUCED)}
        self._helpers = source.helpers()
        self._cost = model.objectives[0].handle if model.objectives else None
        self._sizes = {task.start: model.domains[task.size][0][0] for task in model.intervals}
        self._plainest = lru_cache(1 << 16)(self._choose)
        self._text_of = lru_cache(1 << 16)(self._format)

    @property
    def handles(self) -> list[int]:
        """Every handle, those with the best names first."""
        return sorted(range(len(self._model.domains)), key=self._name_rank)

    def text(self, fact: Fact) -> str:
        return self._text_of(self._plainest(fact))

    def texts(self, facts: Iterable[Fact]) -> list[str]:
        """The texts of facts that hold together. Two bounds that meet make one equation."""
        atoms = set(map(self._plainest, facts))
        for x, relation, value, _ in list(atoms):
            if relation == _AT_LEAST and (other := NamedAtom(x, _AT_MOST, value)) in atoms:
                atoms -= {other, NamedAtom(x, relation, value)}
                atoms.add(NamedAtom(x, _EQUAL, value))
        return list(dict.fromkeys(map(self._text_of, sorted(atoms))))

    def better_than(self, objective: int) -> str:
        sign = "<" if self._source.sense > 0 else ">"
        return Phrase("cost {} {}", sign, self._reporter.cost(objective))

    def _name_rank(self, x: int) -> int:
        return 0 if x in self._own else 2 if x == self._cost else 4 if x in self._helpers else 6

    def _choose(self, fact: Fact) -> NamedAtom:
        def rank(atom: NamedAtom) -> tuple[int, int]:
            x, relation, _, y = atom
            if relation >= _BEFORE:
                return max(self._name_rank(x), self._name_rank(y), 4) + 1, relation
            is_flag = x >= 0 and self._model.domains[x] == BOOLEAN
            return self._name_rank(x) + is_flag, relation

        return min(map(NamedAtom._make, fact), key=rank)

    def _format(self, atom: NamedAtom) -> str:
        x, relation, value, y = atom
        if relation >= _BEFORE:
            return self._order(x, value, y, relation == _BEFORE)
        if x < 0:
            name: str = Phrase("helper {}", -x)
            return _truth(name, value) if x % 2 else _spaced(name, _SIGNS[relation], value)
        if x == self._cost and x not in self._own:
            relation ^= relation >= _AT_MOST and self._source.sense < 0
            return Phrase("cost {} {}", _SIGNS[relation], self._reporter.cost(value))
        variable, declared = self._own.get(x), self._model.domains[x]
        left = intersection(declared, _allowed(relation, value))
        if size_of(left) == 1 and (relation != _NOT_EQUAL or size_of(declared) == 2):
            relation, value = _EQUAL, left[0][0]
        if variable is None and declared == BOOLEAN and (text := self._condition(x, bool(value))):
            return text
        name = self._name(x)
        if isinstance(variable, BoolVar) and relation == _EQUAL:
            return _truth(name, value)
        if not isinstance(variable, Symbol):
            return _spaced(name, _SIGNS[relation], value)
        if size_of(left) + 1 == size_of(declared) and relation != _EQUAL:
            (lost,) = set(members(declared)).difference(members(left))
            return f"{name} ≠ {variable._decode(lost)!r}"
        values = values_text(variable, left)
        return f"{name} = {values}" if relation == _EQUAL else f"{name} ∈ {{{values}}}"

    def _order(self, x: int, gap: int, y: int, holds: bool) -> str:
        first, second = self._name(x), self._name(y)
        if y in self._sizes and 0 < self._sizes.get(x, 0) <= gap:
            if holds:
                return Phrase("{} before {}", first, second)
            return Phrase("{} not before {}", first, second)
        if not holds:
            first, second, gap = second, first, 1 - gap
        if gap in (0, 1):
            return _spaced(first, "<" if gap else "≤", second)
        if gap > 0:
            return _spaced(first, "+", gap, "≤", second)
        return _spaced(first, "≤", second, "+", -gap)

    def _name(self, x: int) -> str:
        if x in self._own:
            return self._names[x]
        if x == self._cost:
            return Phrase("{}{}", "-" * (self._source.sense < 0), Phrase("cost"))
        if x in self._helpers:
            return _bracketed(str(self._helpers[x]))
        if x in self._names:
            return self._names[x]
        sign, base, offset = self._model.view(x)
        if base != x:
            return Phrase(
                "({}{}{})", "-" * (sign < 0), self._name(base), f" + {offset}" * bool(offset)
            )
        constraint = self._first_uses.get(x)
        text = constraint and constraint[3] >= 0 and self._source.constraint_text(constraint[3])
        return Phrase("helper {} of {}", x, _bracketed(text)) if text else Phrase("helper {}", x)

    def _condition(self, x: int, holds: bool) -> str | None:
        """A literal, by the condition that it stands for."""
        if x in self._helpers:
            return _truth(_bracketed(str(self._helpers[x])), holds)
        match self._definitions.get(x):
            case ("equal_iff", (y, z, _), _, _):
                return _spaced(self._name(y), "=" if holds else "≠", self._name(z))
            case ("member_iff", (y, domain, _), _, _):
                return _spaced(self._name(y), "∈" if holds else "∉", f"{{{domain_text(domain)}}}")
            case ("linear_iff", (terms, relation, constant, _), _, _):
                sign = ("=≠≤" if holds else "≠=>")[relation]
                return _spaced(self._sum(terms), sign, constant)
        return None

    def _sum(self, terms: list[int]) -> str:
        shown = terms[: 2 * _MOST_TERMS]
        parts: list[str] = []
        for k, x in zip(shown[::2], shown[1::2], strict=True):
            parts += ["-" if k < 0 else "+", *[f"{abs(k)} *"] * (abs(k) != 1), self._name(x)]
        parts += ["+ …"] * (len(shown) < len(terms))
        return _spaced(*parts[parts[0] == "+" :]) if parts else "0"

    @cached_property
    def _definitions(self) -> dict[int, FlatConstraint]:
        kinds = ("equal_iff", "member_iff", "linear_iff")
        return {c[1][-1]: c for c in reversed(self._model.constraints) if c[0] in kinds}

    @cached_property
    def _first_uses(self) -> dict[int, FlatConstraint]:
        model = self._model
        return {x: c for c in reversed(model.constraints) for x in handles_of(model, c)}


def _allowed(relation: int, value: int) -> Domain:
    if relation == _NOT_EQUAL:
        return (-ENDLESS, value - 1), (value + 1, ENDLESS)
    return (
        (-ENDLESS if relation == _AT_MOST else value, ENDLESS if relation == _AT_LEAST else value),
    )


def _spaced(*parts: object) -> str:
    return joined(" ", parts)


def _truth(name: str, holds: int) -> str:
    return name if holds else Phrase("not {}", name)


def _bracketed(text: str) -> str:
    is_call = text.endswith(")") and text.partition("(")[0].isidentifier() and text.count("(") == 1
    return text if is_call or " " not in text else f"({text})"
