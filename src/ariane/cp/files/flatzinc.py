"""Writes a model as FlatZinc, with none but the standard predicates that every solver has."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from ariane.base import Budget, InputError
from ariane.cp.arrays import Array
from ariane.cp.domains import LARGEST, Domain, intersection, members, size_of
from ariane.cp.expressions import BoolVar
from ariane.cp.files.portable import portable
from ariane.cp.flat.decomposition import Unsupported, decomposed
from ariane.cp.flat.model import BOOLEAN, TRUNCATE, FlatConstraint, FlatModel, Stage
from ariane.cp.lowering.program import Program
from ariane.cp.lowering.source import ModelSource
from ariane.cp.naming import families, members_of
from ariane.cp.routing.canonical import with_canonical_routes
from ariane.cp.statement import Statement

_MOST_LISTED = 10_000  # values of a set
_RELATIONS = ("eq", "ne", "le")
_SELECTIONS = {"auto": "first_fail", "random": "input_order", "dom_wdeg": "dom_w_deg"}
_RESERVED = frozenset(
    [
        "ann",
        "annotation",
        "any",
        "array",
        "bool",
        "case",
        "constraint",
        "default",
        "diff",
        "div",
        "else",
        "elseif",
        "endif",
        "enum",
        "false",
        "float",
        "function",
        "if",
        "in",
        "include",
        "infinity",
        "int",
        "intersect",
        "let",
        "list",
        "maximize",
        "minimize",
        "mod",
        "not",
        "of",
        "op",
        "opt",
        "output",
        "par",
        "predicate",
        "record",
        "satisfy",
        "set",
        "solve",
        "string",
        "subset",
        "superset",
        "symdiff",
        "test",
        "then",
        "true",
        "tuple",
        "type",
        "union",
        "var",
        "variant_record",
        "where",
        "xor",
        "bounds",
        "complete",
        "domain",
        "first_fail",
        "largest",
        "smallest",
        "occurrence",
        "impact",
        "indomain",
        "input_order",
        "output_var",
        "objective",
    ]
)


def flatzinc_of(statement: Statement) -> bytes:
    statement, legend = portable(statement)
    source = _Source(_with_every_variable(statement))
    try:
        model = decomposed(source.flatten(Budget()), _KINDS, Budget(), _declines)
    except Unsupported as error:
        raise source.refusal(error.origin, f"cannot go to FlatZinc: {error.cause}") from None
    notes = [f"{number} stands for {value!a}" for number, value in legend.items()]
    if len(statement.goals) > 1:
        notes.append("The objectives are weighed into one, in their order of priority")
    elif statement.goals and statement.scale[0] > 1:
        notes.append(f"The objective is {statement.scale[0]} times the cost")
    lines = _Writer(model, statement).lines()
    return "".join([*(f"% {note}\n" for note in notes), *(f"{x};\n" for x in lines)]).encode()


def _with_every_variable(statement: Statement) -> Statement:
    """Routes may leave the numbers of their vehicles to Python, which the file cannot."""
    derived = with_canonical_routes(statement)
    return statement if derived.derived else derived


class _Program(Program):
    """FlatZinc has one objective: each is weighed above all that the later ones can differ by."""

    def lower(self) -> FlatModel:
        model, b, goals = super().lower(), self.builder, self.statement.goals
        if len(goals) < 2:
            return model
        terms, weight = list[int](), 1
        for goal in reversed(goals):
            self._begin(goal.term)
            terms += weight, (x := self.terms.handle(goal.term))
            self._require_defined()
            low, high = b.bounds(x)
            weight *= high - low + 1
        if weight > LARGEST or not b.fits(total := b.sum(terms)):
            raise InputError(
                "FlatZinc has one objective, and these span too much to be weighed into one; "
                "keep the first alone, or save the model as JSON"
            )
        model.objectives[0] = model.objectives[0]._replace(handle=total)
        return model


class _Source(ModelSource):
    program = _Program


def _is_listable(domain: Domain) -> bool:
    return len(domain) < 2 or size_of(domain) <= _MOST_LISTED


def _declines(model: FlatModel, constraint: FlatConstraint) -> bool:
    kind, arguments, enforcement, _ = constraint
    if kind in ("quotient", "remainder") and arguments[3] != TRUNCATE:
        return any(model.domains[x][0][0] < 0 for x in arguments[:2])
    return enforcement is not None or (kind.startswith("member") and not _is_listable(arguments[1]))


def _array(items: Iterable[object]) -> str:
    return f"[{','.join(map(str, items))}]"


def _set(domain: Domain) -> str:
    if len(domain) == 1:
        return f"{domain[0][0]}..{domain[0][1]}"
    return f"{{{','.join(map(str, members(domain)))}}}"


class _Writer:
    """A handle is declared when it is first used: as an integer, as a Boolean, or as both."""

    def __init__(self, model: FlatModel, statement: Statement) -> None:
        self._model, self._statement = model, statement
        self._variables: list[str] = []
        self._constraints: list[str] = []
        self._integers: dict[int, str] = {}
        self._booleans: dict[int, str] = {}
        self._taken: set[str] = set()

    def lines(self) -> Iterator[str]:
        arrays = self._declare_outputs()
        for kind, arguments, _, _ in self._model.constraints:
            getattr(self, f"_{kind}")(*arguments)
        goal = self._goal()
        yield from (*self._variables, *arrays, *self._constraints, goal)

    def _declare_outputs(self) -> list[str]:
        arrays = []
        for given, family in families(self._statement.variables):
            name, xs = self._identifier(given), members_of(family)
            is_one, is_truth = xs[0] is family, all(isinstance(x, BoolVar) for x in xs)
            names = [name if is_one else f"X_{x._data}" for x in xs]
            for x, own in zip(xs, names, strict=True):
                (self._booleans if is_truth else self._integers)[x._data] = own
                self._declare(own, None if is_truth else x._domain, " :: output_var" * is_one)
                if is_truth and x._domain != BOOLEAN:
                    self._post("bool_eq", own, self._truth(x._domain[0][0]))
            if not is_one:
                shape = family.shape if isinstance(family, Array) else [len(xs)]
                arrays.append(
                    f"array [1..{len(xs)}] of var {'bool' if is_truth else 'int'}: {name} :: "
                    f"output_array({_array(f'1..{n}' for n in shape)}) = {_array(names)}"
                )
        return arrays

    def _identifier(self, name: str) -> str:
        name = re.sub(r"[^A-Za-z0-9_]", "_", name)
        if not name[:1].isalpha() or name.startswith("X_"):
            name = f"v_{name}"
        if name in _RESERVED or name in self._taken:
            name += f"_{len(self._taken)}"
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name

    def _declare(
        self, name: str, domain: Domain | None, notes: str = " :: var_is_introduced"
    ) -> str:
        if domain is None:
            kind = "bool"
        elif max(-domain[0][0], domain[-1][1]) > LARGEST:
            kind = "int"
        else:
            kind = _set(domain if _is_listable(domain) else ((domain[0][0], domain[-1][1]),))
        self._variables.append(f"var {kind}: {name}{notes}")
        for before, after in () if domain is None or _is_listable(domain) else pairwise(domain):
            hole = _set(((before[1] + 1, after[0] - 1),))
            self._post("set_in_reif", name, hole, "false")
        return name

    def _helper(self, domain: Domain | None) -> str:
        return self._declare(f"X_h{len(self._variables)}", domain)

    def _post(self, predicate: str, *arguments: object) -> None:
        self._constraints.append(f"constraint {predicate}({','.join(map(str, arguments))})")

    def _value(self, x: int) -> int | None:
        domain = self._model.domains[x]
        return domain[0][0] if domain[0][0] == domain[-1][1] else None

    def _truth(self, value: int) -> str:
        return "true" if value else "false"

    def _integer(self, x: int) -> str:
        if x in self._integers:
            return self._integers[x]
        if (value := self._value(x)) is not None:
            return str(value)
        self._integers[x] = name = self._helper(self._model.domains[x])
        if x in self._booleans:
            self._post("bool2int", self._booleans[x], name)
        elif x in self._model.views:
            sign, base, offset = self._model.views[x]
            self._post("int_lin_eq", f"[1,{-sign}]", f"[{name},{self._integer(base)}]", offset)
        return name

    def _boolean(self, x: int) -> str:
        if x in self._booleans:
            return self._booleans[x]
        if (value := self._value(x)) is not None:
            return self._truth(value)
        name = self._helper(None)
        if (opposite := self._opposite(x)) is not None:
            self._post("bool_not", self._boolean(opposite), name)
        elif x in self._integers or x in self._model.views or self._model.domains[x] != BOOLEAN:
            self._post("bool2int", name, self._integer(x))
        self._booleans[x] = name
        return name

    def _opposite(self, x: int) -> int | None:
        sign, base, offset = self._model.view(x)
        return base if (sign, offset) == (-1, 1) and self._model.domains[base] == BOOLEAN else None

    def _all(self, xs: Iterable[int]) -> str:
        return _array(map(self._integer, xs))

    def _among(self, x: int, domain: Domain) -> str:
        own = self._model.domains[x]
        return _set(intersection(domain, ((own[0][0], own[-1][1]),)))

    def _sum(self, terms: Sequence[int], constant: int) -> tuple[str, str, int]:
        weights: dict[int, int] = {}
        for weight, x in zip(terms[::2], terms[1::2], strict=True):
            sign, base, offset = self._model.view(x)
            weights[base] = weights.get(base, 0) + sign * weight
            constant -= weight * offset
        weights = {x: weight for x, weight in weights.items() if weight}
        # Beyond the reach of the sum any constant is as good, and a small one suits more solvers.
        domains = self._model.domains
        sizes = (abs(w) * max(-domains[x][0][0], domains[x][-1][1]) for x, w in weights.items())
        if (reach := sum(sizes) + 1) <= LARGEST:
            constant = max(-reach, min(constant, reach))
        if not weights:
            return "[1]", "[0]", constant
        return _array(weights.values()), self._all(weights), constant

    def _goal(self) -> str:
        searches = [self._search(stage) for stage in self._model.stages if stage.handles]
        solve = f"solve :: seq_search({_array(searches)})" if searches else "solve"
        if not self._model.objectives:
            return f"{solve} satisfy"
        sense = self._statement.sense if len(self._statement.goals) == 1 else 1
        x, name = self._model.objectives[0].handle, "objective"
        low, high = sorted(sense * self._model.domains[x][at][at] for at in (0, -1))
        self._declare(name, ((low, high),), " :: output_var")
        self._post("int_lin_eq", f"[1,{-sense}]", f"[{name},{self._integer(x)}]", 0)
        return f"{solve} {'minimize' if sense > 0 else 'maximize'} {name}"

    def _search(self, stage: Stage) -> str:
        select = _SELECTIONS.get(stage.select, stage.select)
        value = "min" if stage.value == "auto" else stage.value
        return f"int_search({self._all(stage.handles)},{select},indomain_{value},complete)"

    # The kinds that FlatZinc has.

    def _linear(self, terms: Sequence[int], relation: int, constant: int) -> None:
        self._post(f"int_lin_{_RELATIONS[relation]}", *self._sum(terms, constant))

    def _linear_iff(self, terms: Sequence[int], relation: int, constant: int, literal: int) -> None:
        predicate = f"int_lin_{_RELATIONS[relation]}_reif"
        self._post(predicate, *self._sum(terms, constant), self._boolean(literal))

    def _clause(self, literals: Sequence[int]) -> None:
        opposites = list(map(self._opposite, literals))
        positive = [x for x, base in zip(literals, opposites, strict=True) if base is None]
        sides = positive, [base for base in opposites if base is not None]
        self._post("bool_clause", *(_array(map(self._boolean, side)) for side in sides))

    def _any_iff(self, literals: Sequence[int], literal: int) -> None:
        self._post("array_bool_or", _array(map(self._boolean, literals)), self._boolean(literal))

    def _member(self, x: int, domain: Domain) -> None:
        self._post("set_in", self._integer(x), self._among(x, domain))

    def _member_iff(self, x: int, domain: Domain, literal: int) -> None:
        self._post("set_in_reif", self._integer(x), self._among(x, domain), self._boolean(literal))

    def _product(self, *xs: int) -> None:
        self._post("int_times", *map(self._integer, xs))

    def _quotient(self, *arguments: int) -> None:
        self._post("int_div", *map(self._integer, arguments[:3]))

    def _remainder(self, *arguments: int) -> None:
        self._post("int_mod", *map(self._integer, arguments[:3]))

    def _absolute(self, *xs: int) -> None:
        self._post("int_abs", *map(self._integer, xs))

    def _maximum(self, xs: Sequence[int], z: int) -> None:
        self._post("array_int_maximum", self._integer(z), self._all(xs))

    def _minimum(self, xs: Sequence[int], z: int) -> None:
        self._post("array_int_minimum", self._integer(z), self._all(xs))

    def _element(self, xs: Sequence[int], index: int, z: int) -> None:
        if not xs:
            self._clause(())
            return
        position = self._helper(((1, len(xs)),))  # FlatZinc counts from 1
        self._post("int_lin_eq", "[1,-1]", f"[{position},{self._integer(index)}]", 1)
        values: list[Any] = list(map(self._value, xs))
        if None in values:
            self._post("array_var_int_element", position, self._all(xs), self._integer(z))
        else:
            self._post("array_int_element", position, _array(values), self._integer(z))


_KINDS = frozenset(
    [
        "linear",
        "linear_iff",
        "clause",
        "any_iff",
        "member",
        "member_iff",
        "product",
        "quotient",
        "remainder",
        "absolute",
        "maximum",
        "minimum",
        "element",
    ]
)
