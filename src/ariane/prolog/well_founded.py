"""The well-founded model of a propositional program, for the conditional answers of tables.

Atoms are positive integers, a negative integer is the negation of one, and 0 is false. A rule is
its head followed by its body. An atom that heads no rule is undefined.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence


def well_founded_model(rules: Sequence[Sequence[int]]) -> dict[int, bool]:
    """The truth of each atom that is not undefined.

    >>> well_founded_model([[1, -2], [2, 2], [3, -3], [4, 1, -5]])
    {2: False, 1: True}
    """
    program = _Program(rules)
    program.propagate()
    while unfounded := program.unfounded():
        for atom in unfounded:
            program.decide(atom, False)
        program.propagate()
    return program.truth


class _Program:
    def __init__(self, rules: Sequence[Sequence[int]]) -> None:
        self.truth: dict[int, bool] = {}
        self._decided: list[int] = []
        # The rules that may still hold, each with the literals that are not known to be true.
        self._rules = {n: (rule[0], set(rule[1:])) for n, rule in enumerate(rules)}
        self._support = Counter(rule[0] for rule in rules)
        self._uses: dict[int, list[int]] = defaultdict(list)
        for number, (head, body) in self._rules.items():
            for literal in body:
                self._uses[literal].append(number)
            if not body:
                self.decide(head, True)
        self._falsify(0)

    def decide(self, atom: int, value: bool) -> None:
        if atom not in self.truth:
            self.truth[atom] = value
            self._decided.append(atom if value else -atom)

    def propagate(self) -> None:
        """An atom is true once a body is, and false once all its bodies are."""
        while self._decided:
            literal = self._decided.pop()
            self._falsify(-literal)
            for number in self._uses.pop(literal, ()):
                if number in self._rules:
                    head, body = self._rules[number]
                    body.remove(literal)
                    if not body:
                        self.decide(head, True)

    def _falsify(self, literal: int) -> None:
        for number in self._uses.pop(literal, ()):
            if number in self._rules:
                head, _ = self._rules.pop(number)
                self._support[head] -= 1
                if not self._support[head]:
                    self.decide(head, False)

    def unfounded(self) -> list[int]:
        """The open atoms that cannot be derived even if every negation holds."""
        self._rules = {n: rule for n, rule in self._rules.items() if rule[0] not in self.truth}
        waiting = {head for head, _ in self._rules.values()}
        missing = {n: len(body & waiting) for n, (_, body) in self._rules.items()}
        ready = [number for number, count in missing.items() if not count]
        while ready:
            head, _ = self._rules[ready.pop()]
            if head in waiting:
                waiting.remove(head)
                for number in self._uses.get(head, ()):
                    if number in missing:
                        missing[number] -= 1
                        if not missing[number]:
                            ready.append(number)
        return list(waiting)
