"""Reads a model that saving.py wrote. It builds plain data and expressions, and runs no code."""

import json
from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar

from ariane.base import InputError
from ariane.base.collector import without_collection
from ariane.base.text import Source, TextFile
from ariane.cp.decimals import Scale
from ariane.cp.domains import LARGEST, Codes, domain_of
from ariane.cp.evaluation import is_operation
from ariane.cp.expressions import (
    BoolVar,
    Choice,
    Constraint,
    IntVar,
    Node,
    Term,
    Variable,
)
from ariane.cp.files.saving import FORMAT, VERSION, digest_of
from ariane.cp.files.values import decoded
from ariane.cp.flat.model import BOOLEAN, SELECTIONS, VALUE_ORDERS
from ariane.cp.printing import scale_of
from ariane.cp.statement import Added, Branching, Goal, Statement, Wish
from ariane.cp.wishes import check_price

T = TypeVar("T")

_BINARY = "add sub mul floordiv mod pow eq ne lt le gt ge xor implies"
_ARITIES = dict.fromkeys(_BINARY.split(), 2) | {"if": 3}
_ARITIES |= dict.fromkeys(("neg", "abs", "not", "in", "position", "scaled"), 1)
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
_SAVE_AGAIN = "save the model again"


def _classes(base: type[Node]) -> dict[str, Any]:
    """Ariane's own subclasses of `base`, by name."""
    own = [kind for kind in base.__subclasses__() if kind.__module__.startswith("ariane.")]
    return {kind.__name__: kind for kind in own} | {
        name: kind for each in own for name, kind in _classes(each).items()
    }


@without_collection()
def read(source: Source) -> tuple[Statement, set[int]]:
    """The model, with the goals as they were given, and the numbers of its definitions."""
    file = TextFile(source, verbatim=True)
    text = file.read()
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise file.error(_not_a_model(file)) from None
        cause = f"the file is damaged ({error.msg}); {_SAVE_AGAIN}"
        raise file.error(cause, error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise file.error(_not_a_model(file))
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise file.error(
            f"this model is of version {version}, and this ariane reads up to version {VERSION}; "
            "upgrade it with pip install --upgrade ariane"
        )
    if version != VERSION:
        raise file.error(f"the file is damaged at its version; {_SAVE_AGAIN}")
    model = _Reader(document, file).model()
    if document.get("sha256") != digest_of(document):
        raise file.error(f"the file has changed since it was saved; {_SAVE_AGAIN}")
    return model


def _not_a_model(file: TextFile) -> str:
    if ".fzn" in file.name[-8:]:
        return "FlatZinc does not load as a Model; solve it with: ariane flatzinc FILE"
    return 'this is not a model of ariane; write one with m.save("model.json")'


def _require(condition: object, cause: str = "") -> None:
    if not condition:
        raise InputError(cause)


class _Reader:
    def __init__(self, document: dict[str, Any], file: TextFile) -> None:
        self._document, self._file = document, file
        self._owner, self._kinds = Codes(), _classes(Node)
        self._constants: list[Any] = []
        self._nodes: list[Node] = []
        self._domains: dict[int, Any] = {}

    def model(self) -> tuple[Statement, set[int]]:
        self._each("values", lambda value: self._owner.encode(decoded(value)))
        self._constants = self._each("constants", decoded)
        variables = self._each("variables", self._variable)
        self._each("nodes", self._node)
        statement = Statement(
            self._owner,
            variables,
            self._each("groups", self._group),
            self._each("branchings", self._branching),
            goals=self._each("objectives", self._goal),
            wishes=self._each("wishes", self._wish),
        )
        groups = enumerate(self._document["groups"])
        return statement, {number for number, group in groups if group.get("definition")}

    def _each(self, key: str, build: Callable[[Any], T]) -> list[T]:
        items, built = self._document.get(key), list[T]()
        if not isinstance(items, list):
            raise self._file.error(f'the file is damaged: it lists no "{key}"; {_SAVE_AGAIN}')
        try:
            for item in items:
                built.append(build(item))
        except _DAMAGE as error:
            why = f" ({error.cause})" if isinstance(error, InputError) and error.cause else ""
            cause = f"the file is damaged at {key}[{len(built)}]{why}; {_SAVE_AGAIN}"
            raise self._file.error(cause) from None
        return built

    def _constant(self, number: int) -> Any:
        _require(type(number) is int and number >= 0)
        return self._constants[number]

    def _earlier(self, number: int, kind: Any = Node) -> Any:
        _require(0 <= number < len(self._nodes), f"no node {number} comes before it")
        _require(isinstance(self._nodes[number], kind))
        return self._nodes[number]

    def _variable(self, row: list[Any]) -> Variable:
        kind, name, number = row
        _require(issubclass(self._kinds[kind], Variable))
        x: Variable = self._kinds[kind]("var", (), self._owner, len(self._nodes))
        values = self._constant(number)
        if number not in self._domains:
            self._domains[number] = _domain(values)
        _require(isinstance(name, str) and isinstance(values, dict) == isinstance(x, Choice))
        x.name, x._domain = name, self._domains[number]
        if isinstance(x, Choice):
            x._values = values
        _require(not isinstance(x, BoolVar) or {*x._domain[0], *x._domain[-1]} <= {*BOOLEAN[0]})
        self._nodes.append(x)
        return x

    def _node(self, row: list[Any]) -> None:
        kind, op, given, *constant = row
        _require(is_operation(op) and op != "predicate", f"this ariane has no operation {op!r}")
        _require(len(given) == _ARITIES.get(op, len(given)) and len(constant) <= 1)
        args = [x if isinstance(x, int) else self._earlier(*x) for x in given]
        data = self._constant(*constant) if constant else None
        _require(not issubclass(self._kinds[kind], Variable))
        owner = self._owner if any(isinstance(x, Node) and x._owner for x in args) else None
        self._nodes.append(node := self._kinds[kind](op, tuple(args), owner, data))
        if scale := scale_of(node):
            _scale(scale)

    def _group(self, entry: dict[str, Any]) -> Added:
        name, file, line = entry["name"], entry["file"], entry["line"]
        _require(isinstance(name, str | None) and isinstance(file, str) and isinstance(line, int))
        return tuple(self._earlier(n, Constraint) for n in entry["constraints"]), name, file, line

    def _wish(self, entry: dict[str, Any]) -> Wish:
        check_price(price := decoded(entry["penalty"]), "penalty")
        return Wish(self._group(entry), price)

    def _goal(self, entry: dict[str, Any]) -> Goal:
        term, sense = self._earlier(entry["term"], Term | Constraint | IntVar), entry["sense"]
        _require(sense == 1 or (sense == -1 and term._op == "sub"))
        return Goal(term, int(sense), _scale(entry["scale"]))

    def _branching(self, entry: dict[str, Any]) -> Branching:
        _require(entry["select"] in SELECTIONS and entry["value"] in VALUE_ORDERS)
        targets = list(map(self._earlier, entry["targets"]))
        return Branching(targets, entry["select"], entry["value"])


def _scale(pair: Any) -> Scale:
    denominator, is_decimal = pair
    _require(type(denominator) is int and 1 <= denominator <= LARGEST)
    _require(not is_decimal or 10**62 % denominator == 0)
    return denominator, bool(is_decimal)


def _domain(values: Any) -> Any:
    domain = (domain_of(values) or ((0, 0),)) if isinstance(values, dict) else values
    ends = [end for low, high in domain for end in (low, high)]
    _require(all(type(end) is int and abs(end) <= LARGEST for end in ends) and ends)
    _require(all(low <= high for low, high in domain))
    _require(all(before[1] < after[0] for before, after in pairwise(domain)))
    return domain
