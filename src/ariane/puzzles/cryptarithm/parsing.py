"""Reads a cryptarithm into postfix order, by Dijkstra's shunting yard. Nothing is run as Python."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from ariane.base import InputError
from ariane.puzzles.cryptarithm.digits import FIGURES, folded

LONGEST_TEXT = 10_000
MOST_DIGITS = 1000

Operations = Mapping[str, Callable[[Any, Any], Any]]

# How the operators combine degrees of polynomials, and likewise numbers of digits.
_DEGREES: Operations = {"+": max, "-": max, "*": operator.add}
ARITHMETIC: Operations = {"+": operator.add, "-": operator.sub, "*": operator.mul}
SIGNS = frozenset("+-*()=")
_BEFORE_A_WORD = frozenset("+-*(=")
_AFTER_A_WORD = frozenset("+-*)=")
_PRECEDENCE = {"(": 0, "+": 1, "-": 1, "*": 2}
_SPELLINGS = str.maketrans("×·⋅−–", "***--")
_TOKEN = re.compile(r"==?|[-+*()]|[^-+*()=\s]+")
_EXAMPLE = "as in SEND+MORE=MONEY"


def parse(text: str) -> tuple[list[str], list[list[str]]]:
    """The tokens as written, and each side of the equation as words and operators in postfix."""
    if not isinstance(text, str):
        raise InputError(f"a cryptarithm is text, {_EXAMPLE}, not {text!r}")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"the text has {len(text):,} characters; the limit is {LONGEST_TEXT:,}")
    tokens: list[str] = []
    sides: list[list[str]] = [[]]
    waiting: list[tuple[str, int]] = []  # operators and open brackets, with their columns
    previous = "="  # the first side starts as the others do

    def flush(down_to: int) -> None:
        while waiting and _PRECEDENCE[waiting[-1][0]] >= down_to:
            sides[-1].append(waiting.pop()[0])

    def end_side() -> None:
        flush(1)
        if waiting:
            raise InputError("this bracket is never closed", column=waiting[-1][1])

    for match in _TOKEN.finditer(text.translate(_SPELLINGS)):
        token, column = match[0].replace("==", "="), match.start() + 1
        if token not in SIGNS:
            token = _word(match[0], column)
        wants_word = previous in _BEFORE_A_WORD
        if token == "-" and previous in ("(", "="):
            sides[-1].append("0")  # -A is read as 0 - A
        elif wants_word == (token in _AFTER_A_WORD):
            expected = "a word" if wants_word else "+, -, * or ="
            raise InputError(f"expected {expected} before {match[0]!r}", column=column)
        if token == "(":
            waiting.append((token, column))
        elif token == ")":
            flush(1)
            if not waiting:
                raise InputError("this bracket was never opened", column=column)
            waiting.pop()
        elif token == "=":
            end_side()
            sides.append([])
        elif token in ARITHMETIC:
            flush(_PRECEDENCE[token])
            waiting.append((token, column))
        else:
            sides[-1].append(token)
        tokens.append(token)
        previous = token
    if tokens and previous in _BEFORE_A_WORD:
        raise InputError(f"expected a word after the last {previous!r}", column=len(text) + 1)
    end_side()
    if len(sides) < 2:
        raise InputError(f"a cryptarithm needs an equals sign, {_EXAMPLE}")
    if max(evaluate(side, len, _DEGREES) for side in sides) > MOST_DIGITS:  # carries aside
        raise InputError(f"a word or a product has more than {MOST_DIGITS:,} digits")
    return tokens, sides


def _word(written: str, column: int) -> str:
    for sign in (word := folded(written)):
        if not (sign.isalpha() or sign in FIGURES):
            raise InputError(
                f"{sign!r} is not a letter, a figure or one of + - * ( ) =",
                column=column + max(0, written.find(sign)),
            )
    return word


def evaluate(
    side: list[str], value: Callable[[str], Any], operations: Operations = ARITHMETIC
) -> Any:
    """The value of a side, given the `value` of each word."""
    stack: list[Any] = []
    for token in side:
        if token in operations:
            right = stack.pop()
            stack[-1] = operations[token](stack[-1], right)
        else:
            stack.append(value(token))
    return stack[0]


def is_linear(side: list[str]) -> bool:
    """Whether no letter is multiplied by a letter."""
    return bool(evaluate(side, lambda word: int(not word.isdigit()), _DEGREES) <= 1)
