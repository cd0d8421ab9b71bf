"""Writes a model as JSON. docs/tables.md describes the file.

It knows no operation but `predicate`: each is written by its name, arguments and constant.
"""

import hashlib
import json
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import PurePath
from typing import Any

from ariane.base import InputError
from ariane.base.collector import without_collection
from ariane.cp.expressions import Choice, Node, Variable, bottom_up
from ariane.cp.files.tabulating import as_table
from ariane.cp.files.values import encoded, encoded_price
from ariane.cp.statement import Added, Goal, Statement, place_of

FORMAT, VERSION = "ariane model", 1


@without_collection()
def json_of(statement: Statement, goals: Sequence[Goal], definitions: Collection[int]) -> bytes:
    document = _Writer(statement).document(goals, definitions)
    try:
        document["sha256"] = digest_of(document)
    except ValueError:
        raise InputError("a number of this model has too many digits to be saved") from None
    return ("{\n" + ",\n".join(map(_entry, document.items())) + "\n}\n").encode()


def digest_of(document: dict[str, Any]) -> str:
    """It does not depend on the layout of the file."""
    content = {key: value for key, value in document.items() if key != "sha256"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _entry(entry: tuple[str, Any]) -> str:
    """An item to a line, so that files can be read and compared."""
    key, value = entry
    write = json.JSONEncoder(separators=(",", ":")).encode
    if not isinstance(value, list) or not value:
        return f'"{key}": {write(value)}'
    return f'"{key}": [\n' + ",\n".join(map(write, value)) + "\n]"


class _Writer:
    """Variables and then nodes are numbered in one sequence."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._numbers: dict[Node, int] = {x: x._data for x in statement.variables}
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._known: dict[Any, tuple[int, Any]] = {}
        self._place = cache(place_of)

    def document(self, goals: Sequence[Goal], definitions: Collection[int]) -> dict[str, Any]:
        statement = self._statement
        return {
            "format": FORMAT,
            "version": VERSION,
            "values": list(map(encoded, statement.owner._values)),
            "constants": self._constants,
            "variables": list(map(self._variable, statement.variables)),
            "nodes": self._nodes,
            "groups": [
                self._group(added) | ({"definition": True} if number in definitions else {})
                for number, added in enumerate(statement.groups)
            ],
            "wishes": [
                self._group(added) | {"penalty": encoded_price(price)}
                for added, price in statement.wishes
            ],
            "objectives": [
                {"term": self._number(term), "sense": sense, "scale": list(scale)}
                for term, sense, scale in goals
            ],
            "branchings": [
                {"targets": list(map(self._number, targets)), "select": select, "value": value}
                for targets, select, value in statement.branchings
            ],
        }

    def _variable(self, x: Variable) -> list[Any]:
        values = x._values if isinstance(x, Choice) else x._domain
        return [type(x).__name__, x.name, self._constant(values)]

    def _constant(self, value: Any) -> int:
        """Its place among the constants. One that many share is written once."""
        key = value if isinstance(value, str) else id(value)
        if key not in self._known:
            self._known[key] = (
                len(self._constants),
                value,
            )  # holding it stops its id from being reused
            self._constants.append(encoded(value))
        return self._known[key][0]

    def _group(self, added: Added) -> dict[str, Any]:
        file, line = self._place(*added[2:])
        constraints = [self._number(constraint, added) for constraint in added[0]]
        name = None if added[1] is None else str(added[1])
        # A saved model should not reveal the folders of the machine that wrote it.
        return {"name": name, "file": PurePath(file).name, "line": line, "constraints": constraints}

    def _number(self, root: Node, added: Added | None = None) -> int:
        numbers = self._numbers
        for node in () if root in numbers else bottom_up(root, numbers.__contains__):
            said = as_table(node, added) if node._op == "predicate" else node
            args = [x if isinstance(x, int) else [numbers[x]] for x in said._args]
            constant = [] if said._data is None else [self._constant(said._data)]
            numbers[node] = len(numbers)
            self._nodes.append([type(said).__name__, said._op, args, *constant])
        return numbers[root]
