"""Reads a FlatZinc file, item by item, into a flat model."""

import re
import warnings
from collections.abc import Callable
from functools import cache
from operator import getitem
from typing import Any

from ariane.base import InputError, InputWarning
from ariane.base.budget import Budget
from ariane.cp.flat.builder import Builder
from ariane.cp.flat.model import BOOLEAN, STRENGTHS, UNBOUNDED, Objective
from ariane.cp.flatzinc import annotations, globals, primitives  # noqa: F401 (they register)
from ariane.cp.flatzinc.problem import Problem
from ariane.cp.flatzinc.registry import PREDICATES, Phase, Predicate
from ariane.cp.flatzinc.strategy import read_strategy
from ariane.cp.flatzinc.symbols import FLOAT, NAME, NO_FLOATS, Symbols, Table, quoted

_COMMENT_OR_STRING = re.compile(r'%[^\n]*+|"(?:[^"\\\n]|\\.)*+"')
_CONSTRAINT = re.compile(rf"\s*+constraint\s++({NAME})\s*+\(")
_ARGUMENT = r"\s*+(\[[^\]]*+\]|\{[^}]*+\}|[^,()\[\]{}]++)\s*+"
_DECLARATION = re.compile(
    r"\s*+(?:array\s*+\[(?P<index>[^\]]*+)\]\s*+of\b\s*+)?+(?P<var>var\b)?+(?P<type>[^:]++)"
    rf":\s*+(?P<name>{NAME})(?P<notes>[^=]*+)(?:=(?P<value>.*+))?+",
    re.DOTALL,
)
_KEYWORD = re.compile(r"\s*+(predicate|solve|constraint)\b")
_PREDICATE = re.compile(rf"\s*+predicate\s++{NAME}\s*+\([^()]*+\)\s*+")
_GOAL = re.compile(r"\b(?:satisfy|(minimize|maximize)\b(.*))\s*+$", re.DOTALL)
_STRENGTH = re.compile(r"::\s*+(domain|bounds|value)(?:_propagation|[DRZ])?\b")
_OUTPUT = re.compile(r"::\s*+output_(?:var\b|array\s*+\(([^)]*+)\))")
_ITEMS_BETWEEN_CHECKS = 1000
_ELSEWHERE = "flatten the model for ariane, with `minizinc --solver ariane -c`"

_Overload = tuple[Callable[[str, int], re.Match[str] | None], list[Table[Any]], Predicate]


def read(text: str, file: str, budget: Budget) -> Problem:
    """Raises `InputError`, with the line of the item at fault, or `Stopped`."""
    return _Reader(text, file, budget).read()


class _Reader:
    def __init__(self, text: str, file: str, budget: Budget) -> None:
        if "%" in text or '"' in text:  # strings occur in annotations only, and mean nothing there
            text = _COMMENT_OR_STRING.sub(lambda found: '""' * (found[0][0] == '"'), text)
        *self._items, self._tail = text.split(";")
        self._file = file
        self._problem = Problem(file)
        self._problem.items = [*self._items, self._tail]
        self._model = self._problem.model
        self._builder = Builder(budget, self._model)
        self._symbols = Symbols(self._builder)
        self._place = 0
        self._overloads: dict[str, list[_Overload]] = {}
        self._types: dict[str, tuple[str, Any]] = {}
        self._calls: list[list[tuple[int, Callable[..., object], tuple[Any, ...]]]]
        self._calls = [[] for _ in Phase]
        self._solved = False

    def read(self) -> Problem:
        try:
            self._read_items()
            self._post()
        except InputError as error:
            raise InputError(self._naming(error.cause), self._file, self._line()) from None
        except OverflowError as error:
            raise InputError(self._naming(str(error)), self._file, self._line()) from None
        finally:
            self._symbols.forget()
        return self._problem

    def _naming(self, cause: str) -> str:
        call = _CONSTRAINT.match(self._item())
        return f"{call[1]}: {cause}" if call and call[1] not in cause else cause

    def _item(self) -> str:
        return self._items[self._place] if self._place < len(self._items) else self._tail

    def _line(self) -> int:
        return self._problem.line(self._place)

    def _warn(self, cause: str) -> None:
        warnings.warn(InputWarning(cause, self._file, self._line()), stacklevel=1)

    def _read_items(self) -> None:
        for self._place, item in enumerate(self._items):  # noqa: B020
            if not self._place % _ITEMS_BETWEEN_CHECKS:
                self._builder.budget.check()
            if self._solved:
                raise InputError(f"the solve item must be the last, but {quoted(item)} follows")
            if call := _CONSTRAINT.match(item):
                self._constraint(item, call[1], call.end())
            elif not (keyword := _KEYWORD.match(item)):
                self._declaration(item)
            elif keyword[1] == "solve":
                self._solve(item[keyword.end() :])
            elif not _PREDICATE.fullmatch(item):
                raise _not_flatzinc(f"{keyword[1]} name(...);", item)
        self._place = len(self._items)
        if self._tail.strip():
            raise InputError(f"expected ';' after {quoted(self._tail)}")
        if not self._solved:
            raise InputError("the file ends without a solve item, such as `solve satisfy;`")

    def _post(self) -> None:
        builder = self._builder
        for calls in self._calls:
            self._problem.constraints += len(calls)
            for self._place, post, arguments in calls:
                builder.tick()
                builder.origin = self._place
                post(builder, *arguments)
            calls.clear()

    def _constraint(self, item: str, name: str, start: int) -> None:
        for match, tables, predicate in self._overloads.get(name) or self._look_up(name):
            if call := match(item, start):
                arguments = tuple(map(getitem, tables, call.groups()))
                if notes := item[call.end() :]:
                    annotations.check(notes)
                if predicate.graded:
                    asked = _STRENGTH.search(notes)
                    arguments += (STRENGTHS.index(asked[1] if asked else "auto"),)
                self._calls[predicate.phase].append((self._place, predicate.post, arguments))
                return
        forms = " or ".join(f"{name}({', '.join(known.types)})" for known in PREDICATES[name])
        raise InputError(f"expected {forms}, not {quoted(name + item[start - 1 :])}")

    def _look_up(self, name: str) -> list[_Overload]:
        if name not in PREDICATES:
            if "float" in name:
                raise InputError(f"{name} is a constraint on floats; {NO_FLOATS}")
            raise InputError(f"the constraint {name} is unknown; {_ELSEWHERE}")
        self._overloads[name] = [
            (
                _arguments(len(known.types)).match,
                [self._symbols.tables[t] for t in known.types],
                known,
            )
            for known in PREDICATES[name]
        ]
        return self._overloads[name]

    def _declaration(self, item: str) -> None:
        if not (match := _DECLARATION.fullmatch(item)):
            raise _not_flatzinc("a declaration, a constraint or a solve item", item)
        index, var, spelling, name, notes, value = match.groups()
        kind, domain = self._types.get(spelling) or self._type(spelling, item)
        annotations.check(notes)
        self._symbols.declare(name)
        self._builder.origin = self._place
        if var and kind == "float":
            raise InputError(f"{name} is a float variable; {NO_FLOATS}")
        if var and kind == "set":
            raise InputError(f"{name} is a set variable; to have it made of Booleans, {_ELSEWHERE}")
        if value is None and (index is not None or not var):
            raise InputError(f"{name} needs a value")
        if kind == "float":
            return
        table = self._symbols.tables[
            ("var " if var else "") + kind + ("" if index is None else "[]")
        ]
        meaning: Any
        meaning = table[name] = (
            self._variable(name, domain, notes) if value is None else table[value]
        )
        if index is not None and self._symbols.sets[index] != ((1, len(meaning)),) * bool(meaning):
            raise InputError(f"{name} has {len(meaning)} elements, but is indexed by {index}")
        if not var:
            return
        xs = [meaning] if index is None else meaning
        if value is not None and kind == "int" and domain is not None:
            for x in xs:
                self._builder.restrict(x, domain)
        if "output_" in notes and (shown := _OUTPUT.search(notes)):
            shape = () if index is None else self._shape(name, shown[1], len(xs))
            self._problem.output.add(name, xs, kind == "bool", shape)

    def _type(self, spelling: str, item: str) -> tuple[str, Any]:
        """The kind of value, and its domain if it has one."""
        words = spelling.split()
        if words == ["bool"]:
            found: tuple[str, Any] = "bool", BOOLEAN
        elif words == ["int"]:
            found = "int", None
        elif words[:2] == ["set", "of"]:
            found = "set", None
        elif words == ["float"] or FLOAT.search(spelling):
            found = "float", None
        elif words and (words[0][0] in "{-+0123456789" or words[0] in self._symbols.sets):
            found = "int", self._symbols.sets[spelling]
        else:
            raise _not_flatzinc("a declaration, a constraint or a solve item", item)
        self._types[spelling] = found
        return found

    def _variable(self, name: str, domain: Any, notes: str) -> int:
        problem = self._problem
        x = self._builder.variable(UNBOUNDED if domain is None else domain)
        problem.names[x] = name
        if domain is None:
            self._model.unbounded[x] = name
        if "var_is_introduced" not in notes and "is_defined_var" not in notes:
            assert self._model.decisions is not None
            self._model.decisions.append(x)
        problem.variables += 1
        return x

    def _shape(self, name: str, index_sets: str | None, length: int) -> list[str]:
        ranges = self._symbols.tables["set[]"][index_sets] if index_sets else [((1, length),)]
        cells = 1
        for pieces in ranges:
            cells *= sum(high - low + 1 for low, high in pieces)
        if not ranges or cells != length or any(len(pieces) > 1 for pieces in ranges):
            raise InputError(f"the ranges of output_array do not fit the {length} cells of {name}")
        return ["{}..{}".format(*pieces[0]) if pieces else "1..0" for pieces in ranges]

    def _solve(self, text: str) -> None:
        if not (goal := _GOAL.search(text)):
            raise InputError("a solve item ends with satisfy, minimize x or maximize x")
        problem, tables = self._problem, self._symbols.tables
        terms = annotations.parse(text[: goal.start()])
        read_strategy(terms, self._symbols, self._model, self._warn)
        self._model.outputs = problem.output.handles
        if goal[1]:
            name = goal[2].strip()
            x = tables["var bool" if name in tables["var bool"] else "var int"][name]
            problem.sense = sense = -1 if goal[1] == "maximize" else 1
            self._model.objectives.append(Objective(self._builder.view(x, sense, 0), [sense, x], 0))
        self._solved = True


@cache
def _arguments(count: int) -> re.Pattern[str]:
    return re.compile(",".join([_ARGUMENT] * count) + r"\)")


def _not_flatzinc(expected: str, item: str) -> InputError:
    return InputError(
        f"expected {expected}, not {quoted(item)}. If this is a MiniZinc model, "
        "run it with `minizinc --solver ariane`"
    )
