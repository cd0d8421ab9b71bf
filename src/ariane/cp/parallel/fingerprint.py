"""A digest of a model as its user wrote it, by which a journal knows its problem.

Journals outlive releases, so a model must keep its digest: tests/parallel/test_journal.py pins that
of every operation. What changes no answer is left out: names, the order and grouping of
constraints, strengths, branchings, hints and the seed.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

from ariane.base import Budget, InputError
from ariane.cp.domains import FIRST_CODE
from ariane.cp.expressions import Node
from ariane.cp.statement import Statement, nodes_of
from ariane.parallel.job import stable_text


def fingerprints(statement: Statement, budget: Budget) -> tuple[str, str]:
    """The fingerprint, and its former version, which also covered other questions' values.

    Writing `choice != "Wed"` gives "Wed" a code for good, though only one question may assume it.
    """
    digests: dict[Node, str] = {}
    values, used = statement.owner._values, 0
    for node in nodes_of(statement, budget):
        args = (f"{x:x}" if isinstance(x, int) else f"#{digests[x]}" for x in node._args)
        digests[node] = _digest([node._op, stable_text(_constants(node)), *args])[:32]
        if used < len(values):
            codes = (x - FIRST_CODE for x in _integers([node._args, _constants(node)]))
            used = max([used, *(code + 1 for code in codes if code < len(values))])
    constraints = {digests[node] for added in statement.groups for node in added[0]}
    objective, over = statement.objective, statement.over
    before = [_digest(digests[x] for x in statement.variables), _digest(sorted(constraints))]
    after = [
        "" if objective is None else f"{statement.sense} {digests[objective]}",
        "" if over is None else stable_text(set(over)),
    ]
    present, former = (
        _digest([*before, _digest(map(stable_text, known)), *after])
        for known in (values[:used], values)
    )
    return present, former


def _integers(data: Any) -> Iterator[int]:
    if isinstance(data, int):
        yield data
    elif isinstance(data, tuple | list | set | frozenset | dict):
        for item in data.items() if isinstance(data, dict) else data:
            yield from _integers(item)


def _digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode(errors="backslashreplace")).hexdigest()


def _constants(node: Any) -> Any:
    data = node._data
    match node._op:
        case "var":
            return data, node._domain
        case "all_different" | "interval":
            return None
        case "table":
            return set(data)
        case "regular":
            return data.moves, data.accepting
        case "predicate" if data.key is None:
            raise InputError(
                f"a checkpoint cannot tell whether the function in `{node}` has changed; name it, "
                'as in ar.predicate(function, x, y, key="no squares, version 1")'
            )
        case "predicate":
            return data.key, [None if x is None else x.shape for x in data.layout or ()]
    return data
