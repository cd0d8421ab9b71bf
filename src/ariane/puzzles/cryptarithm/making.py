"""New cryptarithms from a list of words."""

from collections.abc import Generator, Iterable, Iterator
from itertools import combinations_with_replacement
from random import Random
from typing import Unpack

from ariane.base import Budget, InputError, Limits, Solutions, whole_number
from ariane.base.cells import Columns
from ariane.base.numerals import is_number
from ariane.base.text import Sizes, Source, TextFile
from ariane.base.word_lists import entries_of
from ariane.puzzles.cryptarithm.digits import folded
from ariane.puzzles.cryptarithm.puzzle import NUMERALS, Cryptarithm

MOST_WORDS = 5_000_000
MOST_TERMS = 10
LONGEST_WORD = 100
SIZES = Sizes(megabytes=128, lines=MOST_WORDS)
_TITLES = {"word", "words", "mot", "mots", "lemma", "term"}


def read_words(
    source: Source, *, columns: Columns | None = None, encoding: str | None = None
) -> list[str]:
    """The different words of a file, in capitals and without accents.

    Spaces, commas and semicolons part the words, `#` starts a comment, and numbers (ranks,
    frequencies) are ignored. Other entries that are not all letters are left out with a warning.
    Of a table, the `columns` are read, or else the one titled `word`. Raises `InputError` if there
    is no word, or if a word may be a title.

    >>> import io
    >>> read_words(io.StringIO("élève, leçon  # school\\nEleve 12"))
    ['ELEVE', 'LECON']
    """
    file = TextFile(source, SIZES, encoding=encoding)
    words: dict[str, None] = {}
    odd: list[tuple[int, str]] = []
    for line, entry in entries_of(file, _TITLES, columns):
        if _is_word(word := folded(entry.strip("'‘’«».:!?"))):
            words[word] = None
        elif word and not is_number(word):
            odd.append((line, entry[:40]))
        if len(words) + len(odd) > MOST_WORDS:
            raise file.error(f"there are more than {MOST_WORDS:,} words", line)
    if not words:
        raise file.error("there are no words in it")
    if odd:
        others = f", and {len(odd) - 1:,} more like it" if odd[1:] else ""
        cause = f"left out {odd[0][1]!r}, which is not a word of letters{others}"
        file.warn(cause, odd[0][0])
    return list(words)


def _is_word(text: str) -> bool:
    return text.isalpha() and len(text) <= LONGEST_WORD


def generate(
    words: Iterable[str],
    *,
    terms: int = 2,
    base: int = 10,
    leading_zeros: bool = False,
    seed: int | None = None,
    limit: int | None = None,
    **limits: Unpack[Limits],
) -> Solutions[str]:
    """Every sum of `terms` words that equals a word in exactly one way, each sum once.

    `seed` decides their order. Raises `InputError` for an entry that is not a word.

    >>> list(generate(["send", "more", "money"]))
    ['MORE+SEND=MONEY']
    """
    terms = whole_number(terms, "the number of terms", 2, MOST_TERMS)
    base = whole_number(base, "the base", 2, len(NUMERALS))
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise InputError("words must be a list of words; read_words() reads a file")
    entries = list(words)
    for entry in entries:
        if not isinstance(entry, str) or not _is_word(folded(entry)):
            raise InputError(f"{entry!r} is not a word of at most {LONGEST_WORD} letters")
    usable = sorted(word for word in set(map(folded, entries)) if len(set(word)) <= base)
    Random(0 if seed is None else whole_number(seed, "seed")).shuffle(usable)
    budget = Budget(**limits)

    def search() -> Generator[str, None, None]:
        for addends, total in _sums(usable, terms, base, budget):
            if leading_zeros or _is_plausible(addends, total, base):
                text = f"{'+'.join(sorted(addends))}={total}"
                puzzle = Cryptarithm(text, base=base, leading_zeros=leading_zeros)
                count = puzzle.count(limit=2, **budget.rest())
                work = {name: count.stats[name] for name in ("nodes", "failures")}
                budget.stats.add({**work, "candidates": 1})
                if count == 1:
                    yield text

    return Solutions(search(), budget, limit)


def _sums(
    words: list[str], terms: int, base: int, budget: Budget
) -> Iterator[tuple[tuple[str, ...], str]]:
    """The sums with few enough letters; all those of the first k words before any of the next."""
    letters: dict[str, frozenset[str]] = {}
    for known, newest in enumerate(words, 1):
        letters[newest] = frozenset(newest)
        for addends in combinations_with_replacement(words[:known], terms):
            budget.check()
            used = frozenset(newest).union(*map(letters.__getitem__, addends))
            if len(used) <= base:
                for total in words[:known] if addends[-1] == newest else [newest]:
                    if len(used | letters[total]) <= base:
                        yield addends, total


def _is_plausible(addends: tuple[str, ...], total: str, base: int) -> bool:
    """Whether the lengths allow the sum, when no word starts with 0."""
    largest = sum(base ** len(word) - 1 for word in addends)
    return max(map(len, addends)) <= len(total) and base ** (len(total) - 1) <= largest
