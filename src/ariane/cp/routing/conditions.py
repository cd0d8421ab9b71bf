"""Decompositions of the routing constraints. Their arguments start with successors."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

from ariane.cp.constraints import all_different, parts
from ariane.cp.flat.kinds.routing import amount_of
from ariane.cp.flat.model import FREELY, NEVER
from ariane.cp.functions import all_of, any_of, count, element, if_else, implies, maximum, minimum


def _lowest_ahead(successors: Sequence[Any]) -> list[Any]:
    """The lowest position that each one leads to, by pointer doubling."""
    lowest: list[Any] = list(range(len(successors)))
    jumps = successors
    for _ in range(len(successors).bit_length()):
        lowest = [minimum(own, element(lowest, x)) for own, x in zip(lowest, jumps, strict=True)]
        jumps = [element(jumps, x) for x in jumps]
    return lowest


def subcircuit(_: None, successors: Sequence[Any]) -> Iterator[Any]:
    places = len(successors)
    leader = minimum(places, *(if_else(x != i, i, places) for i, x in enumerate(successors)))
    yield all_different(successors)
    for i, (x, lowest) in enumerate(zip(successors, _lowest_ahead(successors), strict=True)):
        yield any_of(x == i, lowest == leader)


def routes(vehicles: int, args: Sequence[Any]) -> Iterator[Any]:
    successors, firsts = parts(args, 2)
    yield sum(firsts) <= vehicles
    for i, lowest in list(enumerate(_lowest_ahead(successors)))[1:]:
        yield firsts[i] + count(successors, i) == 1
        yield any_of(successors[i] == i, lowest == 0)


def _arcs(successors: Sequence[Any], firsts: Sequence[Any]) -> Iterator[tuple[int, int, Any]]:
    for i in range(1, len(successors)):
        yield 0, i, firsts[i]
        yield from ((i, j, successors[i] == j) for j in range(len(successors)))


def accumulate(rule: tuple[Any, Any, int, int], args: Sequence[Any]) -> Iterator[Any]:
    """The domains keep each value to its opening."""
    amounts, opens, limit, waiting = rule
    successors, firsts, values = parts(args, 3)
    for i, j, driven in _arcs(successors, firsts):
        reached = values[i] + amount_of(amounts, len(opens), i, j)
        if i == j:
            yield implies(driven, values[i] == opens[i])
        elif j == 0:
            yield implies(driven, reached <= limit)
        elif waiting == FREELY:
            yield implies(driven, values[j] >= reached)
        else:
            yield implies(
                driven, values[j] == (reached if waiting == NEVER else maximum(reached, opens[j]))
            )


def vehicles(fleet: tuple[int, bool], args: Sequence[Any]) -> Iterator[Any]:
    successors, firsts, labels = parts(args, 3)
    for i, j, driven in _arcs(successors, firsts):
        if i == j:
            yield driven == (labels[i] == -1)
        elif i and j:
            yield implies(driven, labels[i] == labels[j])
    for i, j in combinations(range(1, len(labels)), 2):
        yield implies(all_of(firsts[i], firsts[j]), labels[i] != labels[j])
    for i in range(1, len(labels)) if fleet[1] else ():
        yield labels[i] <= maximum(labels[:i]) + 1


CONDITIONS: dict[str, Callable[[Any, Sequence[Any]], Iterator[Any]]] = {
    "subcircuit": subcircuit,
    "routes": routes,
    "accumulate": accumulate,
    "vehicles": vehicles,
}
