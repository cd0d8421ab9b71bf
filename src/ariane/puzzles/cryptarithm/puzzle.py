"""A cryptarithm's model, and the search through all permutations to compare it with."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from typing import Any

import ariane as ar
from ariane.base import InputError, Outcome, Phrase, whole_number
from ariane.puzzles.common.checking import first_repeat, number_in, values_for
from ariane.puzzles.common.model_search import by_model
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.cryptarithm.digits import FIGURES, folded, spelt
from ariane.puzzles.cryptarithm.parsing import ARITHMETIC, SIGNS, evaluate, is_linear, parse
from ariane.view import Figure
from ariane.view.reporting import BranchTracer

NUMERALS = "0123456789abcdefghijklmnopqrstuvwxyz"
_WIDEST = 2**60  # what the engine's integers hold with room to spare


class Cryptarithm(Puzzle[dict[str, int]]):
    """An equation between words; a solution maps each letter, in capitals, to its digit.

    Words are joined by `+`, `-`, `*` and brackets. A figure stands for itself, and a letter may
    stand for it too. Unless `leading_zeros`, no word of two or more places starts with a letter
    that is 0. Raises `InputError` for text that is no equation, or has more letters than digits.

    >>> puzzle = Cryptarithm("send + more = money")
    >>> puzzle.filled(puzzle.solve().solution)
    '9567 + 1085 = 10652'
    """

    methods = ("auto", "permutations", "propagate")

    def __init__(self, text: str, *, base: int = 10, leading_zeros: bool = False) -> None:
        self.base = whole_number(base, "the base", 2, len(NUMERALS))
        tokens, sides = parse(text)
        self._text = " ".join(tokens).replace("( ", "(").replace(" )", ")")
        self._equations = [[*left, *right, "-"] for left, right in pairwise(sides)]
        words = [token for token in tokens if token not in SIGNS]
        signs = dict.fromkeys("".join(words))
        self.letters = self.notation = [sign for sign in signs if sign not in FIGURES]
        initials = {word[0] for word in words if len(word) > 1 and not leading_zeros}
        self._nonzero = [letter for letter in self.letters if letter in initials]
        if len(self.letters) > self.base:
            raise InputError(
                f"there are {len(self.letters)} different letters ({''.join(self.letters)}) "
                f"but base {self.base} has only {self.base} digits"
            )
        for sign in signs:
            if sign in FIGURES and int(sign) >= self.base:
                raise InputError(f"{sign} is not a digit in base {self.base}")

    def __str__(self) -> str:
        return self._text

    def model(self) -> tuple[ar.Model, Any]:
        m = ar.Model()
        digit = {
            letter: m.int(range(letter in self._nonzero, self.base), name=letter)
            for letter in self.letters
        }
        m.add(ar.all_different(digit.values()), name=Phrase("different digits"))
        for equation in self._equations:
            if not is_linear(equation):
                self._add_last_digits(m, equation, digit)
            if self._fits(equation):
                m.add(self._value(equation, digit) == 0, name=Phrase("the equation"))
            elif is_linear(equation):
                self._add_columns(m, equation, digit)
            else:
                self._add_predicate(m, equation, digit)
        return m, digit

    def _add_columns(self, m: ar.Model, equation: list[str], digit: dict[str, Any]) -> None:
        """A sum too long for machine integers is done as at school, with carries."""
        constant, weights = self._weights(equation)
        terms = [(constant, 1), *zip(weights, digit.values(), strict=True)]
        most = len(terms) * self.base
        carry: Any = 0
        while any(weight for weight, _ in terms):
            column = carry
            for at, (weight, variable) in enumerate(terms):
                higher, units = divmod(abs(weight), self.base)
                sign = -1 if weight < 0 else 1
                column += sign * units * variable
                terms[at] = (sign * higher, variable)
            carry = m.int(range(-most, most + 1), name="carry")
            m.add(column == self.base * carry, name=Phrase("a column"))
        m.add(carry == 0, name=Phrase("the last carry"))

    def _add_last_digits(self, m: ar.Model, equation: list[str], digit: dict[str, Any]) -> None:
        """The last digits of a product depend on the last digits of its factors alone."""
        for places in range(1, max(map(len, equation))):
            endings = [token[-places:] for token in equation]
            if not self._fits(endings) or self.base**places >= _WIDEST:
                break
            remainder = self._value(endings, digit) % self.base**places
            m.add(remainder == 0, name=Phrase("the last digits"))

    def _add_predicate(self, m: ar.Model, equation: list[str], digit: dict[str, Any]) -> None:
        """A product too long for machine integers is worked out by Python."""

        def holds(*values: int) -> bool:
            return not self._value(equation, self._digits(values))

        key = f"{equation!r} in base {self.base}, over {''.join(digit)}"
        m.add(ar.predicate(holds, *digit.values(), key=key), name=Phrase("the equation"))

    def check_rules(self, candidate: Any) -> None:
        if isinstance(candidate, Mapping):
            candidate = {folded(k) if isinstance(k, str) else k: v for k, v in candidate.items()}
        values = values_for(candidate, self.letters, "letter", "digit")
        digits = {
            letter: number_in(value, f"the digit of {letter}", range(self.base))
            for letter, value in zip(self.letters, values, strict=True)
        }
        if repeat := first_repeat(digits.values()):
            one, other = (self.letters[place] for place in repeat)
            raise InputError(f"{one} and {other} both stand for {digits[one]}")
        for letter in self._nonzero:
            if not digits[letter]:
                raise InputError(f"{letter} starts a word, so it cannot be 0")
        if any(self._value(equation, digits) for equation in self._equations):
            raise InputError(f"{self.filled(digits)} is false")

    def filled(self, solution: Mapping[str, int]) -> str:
        """The equation in figures. Digits past 9 are written a, b, c, ..."""
        return "".join(NUMERALS[solution[c]] if c in solution else c for c in self._text)

    def draw(self, solution: Mapping[str, int]) -> Figure:
        """The equation in letters, above the same in figures."""
        return f"{self}\n{self.filled(solution)}"

    def draw_state(self, domains: Any) -> Figure:
        known = {letter: left[0] for letter, left in domains.items() if len(left) == 1}
        unknown = (
            f"{letter}: {' '.join(NUMERALS[digit] for digit in left)}"
            for letter, left in domains.items()
            if letter not in known
        )
        return "\n".join([str(self.draw(known)), *unknown])

    def _digits(self, values: Iterable[int]) -> dict[str, int]:
        return dict(zip(self.letters, values, strict=True))

    def _value(self, equation: list[str], digits: Mapping[str, Any]) -> Any:
        return evaluate(equation, lambda word: spelt(word, digits, self.base))

    def _fits(self, equation: list[str]) -> bool:
        """Whether every partial result fits in the engine's integers."""
        worst_case = {**ARITHMETIC, "-": operator.add}
        return bool(evaluate(equation, lambda word: self.base ** len(word), worst_case) < _WIDEST)

    def _weights(self, equation: list[str]) -> tuple[int, list[int]]:
        """A linear equation's constant, and the coefficient of each letter."""
        zeros = dict.fromkeys(self.letters, 0)
        constant = self._value(equation, zeros)
        return constant, [self._value(equation, zeros | {c: 1}) - constant for c in self.letters]

    def _is_easy_in_order(self) -> bool:
        return self.base <= 10 and all(map(self._fits, self._equations))

    def _permutations(self, query: Query) -> Iterator[dict[str, int]]:
        """Try every way to give the letters different digits, in lexicographic order."""
        budget = query.budget
        may_hold = self._quick_test(self._equations[0])
        tracer = BranchTracer(budget, "backtrack", query.method, self.draw, {})
        for values in permutations(range(self.base), len(self.letters)):
            budget.visit()
            if tracer.listening:
                tracer.node(1, "".join(NUMERALS[value] for value in values), self._digits(values))
            if (
                may_hold(values)
                and all(map((digits := self._digits(values)).get, self._nonzero))
                and not any(self._value(equation, digits) for equation in self._equations)
            ):
                tracer.end(1, Outcome.SOLUTION)
                yield digits
            else:
                budget.stats.failures += 1
                if tracer.listening:
                    tracer.end(1, Outcome.FAILURE)

    def _quick_test(self, equation: list[str]) -> Callable[[Sequence[int]], bool]:
        """Rules out most permutations cheaply: by a sum's weights, or a product's last digits."""
        if is_linear(equation):
            constant, weights = self._weights(equation)
            return lambda values: not sum(map(operator.mul, weights, values), constant)
        units = [token[-1] for token in equation]
        return lambda values: not self._value(units, self._digits(values)) % self.base

    strategies = (
        *by_model(least_first=_is_easy_in_order),
        Strategy("permutations", list=_permutations, trace=True),
    )
