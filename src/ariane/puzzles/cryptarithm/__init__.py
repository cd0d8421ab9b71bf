"""Sums and products in which different letters stand for different digits."""

from ariane.puzzles.cryptarithm.digits import letter_indices, next_permutation, word_value
from ariane.puzzles.cryptarithm.making import generate, read_words
from ariane.puzzles.cryptarithm.puzzle import Cryptarithm

__all__ = [
    "Cryptarithm",
    "generate",
    "letter_indices",
    "next_permutation",
    "read_words",
    "word_value",
]
