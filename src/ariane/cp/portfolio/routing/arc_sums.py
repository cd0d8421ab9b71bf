"""Rewrites a sum of handles as one over arcs, through the equations that define its terms."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ariane.cp.flat.model import EQUAL
from ariane.cp.portfolio.routing.network import Function, Network

_DEEPEST = 6
_MOST_EQUATIONS_TRIED = 3


class Expansion(NamedTuple):
    """Each function and each unknown handle has its coefficient."""

    functions: list[tuple[float, Function]]
    constant: float
    unknown: list[tuple[float, int]]


class ArcSums:
    def __init__(self, network: Network) -> None:
        self._network, self._view = network, network.model.view
        self._equations = defaultdict(list)
        for kind, arguments, enforcement, _ in network.budget.paced(network.model.constraints):
            if kind == "equal":
                kind, arguments = "linear", ([1, arguments[0], -1, arguments[1]], EQUAL, 0)
            if kind == "linear" and enforcement is None and arguments[1] == EQUAL:
                for x in arguments[0][1::2]:
                    self._equations[self._view(x)[1]].append(arguments)
        self._tried: set[int] = set()

    def expanded(self, terms: Sequence[int], depth: int = _DEEPEST) -> Expansion:
        """The sum of the terms, with definitions followed at most `depth` deep."""
        self._tried.clear()
        return self._expanded(list(zip(terms[::2], terms[1::2], strict=True)), set(), depth)

    def _expanded(self, terms: list[tuple[float, int]], above: set[int], depth: int) -> Expansion:
        functions, constant, unknown = [], 0.0, []
        network = self._network
        above = above | {self._view(x)[1] for _, x in terms if len(set(network.bounds(x))) > 1}
        for weight, handle in terms:
            sign, x, offset = self._view(handle)
            weight, constant = weight * sign, constant + weight * offset
            if (function := network.function(x)) and function.key < 0:
                constant += weight * function.values[0]
            elif function and function.key < 2 * network.places:
                functions.append((weight, function))
            elif depth and (inner := self._definition(x, weight, above, depth)):
                functions += inner.functions
                constant += inner.constant
                unknown += inner.unknown
            else:
                unknown.append((weight, x))
        return Expansion(functions, constant, unknown)

    def _definition(self, x: int, weight: float, above: set[int], depth: int) -> Expansion | None:
        """Expand x by one of its equations, but not by one with a term of an enclosing sum."""
        for terms, _, total in self._equations[x][:_MOST_EQUATIONS_TRIED]:
            if id(terms) in self._tried:
                continue
            self._tried.add(id(terms))
            own, rest = 0, []
            for c, y in zip(terms[::2], terms[1::2], strict=True):
                sign, base, offset = self._view(y)
                if base == x:
                    own, total = own + c * sign, total - c * offset
                else:
                    rest.append((c, y))
            if own and above.isdisjoint(self._view(y)[1] for _, y in rest):
                found = self._expanded([(-weight * c / own, y) for c, y in rest], above, depth - 1)
                if found.functions:
                    return found._replace(constant=found.constant + weight * total / own)
        return None
