"""Letters, digits and the numbers that they spell."""

import string
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from ariane.base import InputError

T = TypeVar("T")

FIGURES = string.digits
_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE"})
_END_OF_GREEK = "\u03ff"


def folded(text: str) -> str:
    """In capitals, and without the accents of Latin and Greek letters: `élève` is `ELEVE`.

    Other scripts keep their marks, which make different letters there.
    """
    if text.isascii():
        return text.upper()
    kept: list[str] = []
    for character in unicodedata.normalize("NFD", text):
        if not (unicodedata.combining(character) and kept and kept[-1] <= _END_OF_GREEK):
            kept.append(character)
    return unicodedata.normalize("NFC", "".join(kept).upper().translate(_LIGATURES))


def letter_indices(*words: str) -> dict[str, int]:
    """A number from 0 for each different letter, in order of appearance.

    >>> letter_indices("two", "two", "four")
    {'T': 0, 'W': 1, 'O': 2, 'F': 3, 'U': 4, 'R': 5}
    """
    if not all(isinstance(word, str) for word in words):
        raise InputError('give each word as an argument, as in letter_indices("SEND", "MORE")')
    letters = dict.fromkeys(filter(str.isalpha, folded("".join(words))))
    return {letter: index for index, letter in enumerate(letters)}


def word_value(word: str, digits: Mapping[str, int], base: int = 10) -> int:
    """The number that `word` spells. Figures stand for themselves; case and accents are ignored.

    Raises `InputError` for a letter that has no digit.

    >>> word_value("Send", {"S": 9, "E": 5, "N": 6, "D": 7})
    9567
    """
    digits = {folded(letter): digit for letter, digit in digits.items()}
    try:
        value: int = spelt(folded(word), digits, base)
    except KeyError as letter:
        raise InputError(f"no digit is given for the letter {letter} of {word!r}") from None
    return value


def spelt(word: str, digits: Mapping[str, Any], base: int) -> Any:
    """The value of a folded word, whose letters stand for numbers or for a model's variables."""
    return sum(
        (int(sign) if sign in FIGURES else digits[sign]) * base**place
        for place, sign in enumerate(reversed(word))
    )


def next_permutation(items: Iterable[T]) -> list[T] | None:
    """The arrangement that follows `items` in lexicographic order, or None after the last.

    >>> next_permutation([0, 2, 3, 1]), next_permutation([2, 1, 0])
    ([0, 3, 1, 2], None)
    """
    row: list[Any] = list(items)
    pivot = len(row) - 2
    while pivot >= 0 and row[pivot] >= row[pivot + 1]:
        pivot -= 1
    if pivot < 0:
        return None
    row[pivot + 1 :] = row[:pivot:-1]  # the tail is now in increasing order
    larger = bisect_right(row, row[pivot], pivot + 1)
    row[pivot], row[larger] = row[larger], row[pivot]
    return row
