"""Reduced ordered binary decision diagrams (Bryant, 1986). A variable is its level, from 0."""

from collections.abc import Container, Iterator, Sequence
from math import inf
from random import Random

from ariane._core.prolog import check_limits

FALSE, TRUE = 0, 1
_NODES_BETWEEN_CHECKS = 4096


class Diagrams:
    """Nodes are numbers, and a node's children are smaller than it."""

    def __init__(self, levels: int) -> None:
        self.levels = levels
        self.nodes = [(levels, FALSE, FALSE), (levels, TRUE, TRUE)]
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._choices: dict[tuple[int, int, int], int] = {}

    def node(self, level: int, low: int, high: int) -> int:
        if low == high:
            return low
        key = level, low, high
        if key not in self._numbers:
            self._numbers[key] = len(self.nodes)
            self.nodes.append(key)
        return self._numbers[key]

    def variable(self, level: int) -> int:
        return self.node(level, FALSE, TRUE)

    def negation(self, node: int) -> int:
        return self.choice(node, FALSE, TRUE)

    def choice(self, test: int, then: int, otherwise: int) -> int:
        """If-then-else, of which every connective is a case."""
        nodes, known = self.nodes, self._choices
        results: list[int] = []
        pending: list[tuple[int, int, int, int | None]] = [(test, then, otherwise, None)]
        while pending:
            f, g, h, level = pending.pop()
            if level is not None:
                low = results.pop()
                known[f, g, h] = results[-1] = self.node(level, low, results[-1])
                if not len(known) % _NODES_BETWEEN_CHECKS:
                    check_limits()
            elif f <= TRUE or g == h:
                results.append(g if f else h)
            elif (g, h) == (TRUE, FALSE):
                results.append(f)
            elif (f, g, h) in known:
                results.append(known[f, g, h])
            else:
                (fv, f0, f1), (gv, g0, g1), (hv, h0, h1) = nodes[f], nodes[g], nodes[h]
                top = min(fv, gv, hv)
                f0, f1 = (f0, f1) if fv == top else (f, f)
                g0, g1 = (g0, g1) if gv == top else (g, g)
                h0, h1 = (h0, h1) if hv == top else (h, h)
                pending += (f, g, h, top), (f0, g0, h0, None), (f1, g1, h1, None)
        return results[0]

    def below(self, root: int) -> list[int]:
        """The inner nodes of a diagram, children first."""
        seen, pending = {FALSE, TRUE}, [root]
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                pending += self.nodes[node][1:]
        return sorted(seen)[2:]

    def packed(self, root: int) -> list[int]:
        """The level, low child and high child of each node in turn, and last the root."""
        inner = self.below(root)
        place = {node: index for index, node in enumerate([FALSE, TRUE, *inner])}
        triples = (self.nodes[node] for node in inner)
        numbers = [n for level, low, high in triples for n in (level, place[low], place[high])]
        return [*numbers, place[root]]

    def unpacked(self, numbers: Sequence[int], arguments: Sequence[int]) -> int:
        """A packed diagram, with a diagram in place of each of its variables."""
        nodes, made = self.nodes, [FALSE, TRUE]
        for at in range(0, len(numbers) - 1, 3):
            test, low, high = arguments[numbers[at]], made[numbers[at + 1]], made[numbers[at + 2]]
            level, if_false, if_true = nodes[test]
            if (if_false, if_true) == (FALSE, TRUE) and level < min(nodes[low][0], nodes[high][0]):
                made.append(self.node(level, low, high))
            else:
                made.append(self.choice(test, high, low))
        return made[numbers[-1]]

    def exists(self, root: int, hidden: Container[int]) -> int:
        made = {FALSE: FALSE, TRUE: TRUE}
        for node in self.below(root):
            level, low, high = self.nodes[node]
            if level in hidden:
                made[node] = self.choice(made[low], TRUE, made[high])
            else:
                made[node] = self.node(level, made[low], made[high])
        return made[root]

    def branch(self, node: int, level: int, value: int) -> int:
        """What remains when the variable at `level`, which is not below the node's, has `value`."""
        return self.nodes[node][1 + value] if self.nodes[node][0] == level else node

    def forced(self, root: int) -> dict[int, int]:
        """The variables that have the same value in every solution."""
        values: list[set[int]] = [set() for _ in range(self.levels)]
        reach = [0] * (self.levels + 1)  # by level: edges from above it skip all levels before this
        reach[0] = self.nodes[root][0]
        for node in self.below(root):
            level, *children = self.nodes[node]
            for value, child in enumerate(children):
                if child != FALSE:
                    values[level].add(value)
                    reach[level + 1] = max(reach[level + 1], self.nodes[child][0])
        found, skipped = {}, 0
        for level in range(self.levels):
            skipped = max(skipped, reach[level])
            if level >= skipped and len(values[level]) == 1:
                found[level] = values[level].pop()
        return found

    def equal_pairs(self, root: int, levels: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Variables that agree in every solution. Sample solutions leave few pairs to prove."""
        generator, samples = Random(0), dict.fromkeys(levels, 0)
        for _ in range(24):
            node = root
            for level in range(self.levels):
                value = generator.getrandbits(1)
                value ^= self.branch(node, level, value) == FALSE
                node = self.branch(node, level, value)
                if level in samples:
                    samples[level] = 2 * samples[level] + value
        alike: dict[int, list[int]] = {}
        for level, sample in samples.items():
            this = self.variable(level)
            for other in alike.setdefault(sample, []):
                differ = self.choice(self.variable(other), self.negation(this), this)
                if self.choice(root, differ, FALSE) == FALSE:
                    yield other, level
                    break
            else:
                alike[sample].append(level)

    def counts(self, root: int) -> dict[int, int]:
        """For each node, how many assignments of all the variables satisfy it."""
        found = {FALSE: 0, TRUE: 1 << self.levels}
        for node in self.below(root):
            _, low, high = self.nodes[node]
            found[node] = (found[low] + found[high]) // 2
        return found

    def best_solutions(self, root: int, weights: dict[int, int]) -> Iterator[list[int]]:
        """The heaviest assignments, in order. `weights` has each level in use, in rising order."""
        # What a node loses against giving every variable its better value.
        loss: dict[int, float] = {FALSE: inf, TRUE: 0}

        def loss_after(node: int, level: int, value: int) -> float:
            own = max(weights[level], 0) - value * weights[level]
            return own + loss[self.branch(node, level, value)]

        for node in self.below(root):
            loss[node] = min(loss_after(node, self.nodes[node][0], value) for value in (0, 1))
        levels = list(weights)
        pending: list[tuple[int, list[int]]] = [(root, [])] if root != FALSE else []
        while pending:
            node, values = pending.pop()
            if len(values) == len(levels):
                yield values
                continue
            level = levels[len(values)]
            for value in (1, 0):
                if loss_after(node, level, value) == loss[node]:
                    pending.append((self.branch(node, level, value), [*values, value]))

    def monomials(self, root: int) -> set[tuple[int, ...]]:
        """The algebraic normal form: the diagram is the exclusive or of these products."""
        found: dict[int, set[tuple[int, ...]]] = {FALSE: set(), TRUE: {()}}
        for node in self.below(root):
            level, low, high = self.nodes[node]
            found[node] = found[low] | {(level, *rest) for rest in found[low] ^ found[high]}
        return found[root]
