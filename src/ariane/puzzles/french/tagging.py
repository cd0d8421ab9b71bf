"""Choose one tag for each word of a sentence, so that no forbidden sequence appears."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, TypeAlias

import ariane as ar
from ariane import search
from ariane.base import InputError, InputWarning
from ariane.base.cells import Columns, column_names
from ariane.base.numerals import in_ascii
from ariane.base.phrases import Phrase
from ariane.base.solutions import charged_to
from ariane.base.text import Source, TextFile
from ariane.puzzles.common.checking import (
    items_in,
    shown,
)
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.french.derivation import DATA, SIZES, rows_under
from ariane.view.reporting import brief, narrated

Tags: TypeAlias = tuple[str, ...]

# All that the rest of a sentence needs to know: its last two tags, and whether it has had a verb.
_Context: TypeAlias = tuple[Tags, bool]

VERB = "V"
MOST_WORDS = 1000

_TAG = re.compile(r"[\w+:$-]+")
_TITLES = ["first", "second", "third"]


def read_forbidden(
    source: Source | None = None, *, columns: Columns | None = None, encoding: str | None = None
) -> list[Tags]:
    """The pairs and triples in a file, one to a line; by default, the packaged 21 pairs.

    `columns` names two or three columns of a table, by title or by place from 1.
    """
    file = TextFile(
        source or DATA / "forbidden-tag-pairs.tsv", SIZES, encoding=encoding if source else None
    )
    names = None if columns is None else column_names(columns, 2, 3, ",".join(_TITLES))
    forbidden = []
    for line, written in rows_under(file, _TITLES, 2, names):
        cells = list(map(in_ascii, written))
        if number := next(filter(str.isdigit, cells), None):
            raise file.error(f"{number[:40]} is not a tag; name the columns by --columns", line)
        try:
            forbidden.append(_sequence(" ".join(cells)))
        except InputError as error:
            raise file.error(error.cause, line) from None
    if not forbidden:
        raise file.error("there is no pair of tags in it")
    return forbidden


class Tagging(Puzzle[list[str]]):
    """The readings of a sentence such as "PRO DET/PRO NOM/V", or of lists of possible tags.

    A word may come before its tags, as in "la=DET/PRO", and is then drawn above them. `forbidden`
    holds pairs and triples, and replaces `read_forbidden()`. `require_verb` asks for at least one
    V. Tags are compared in upper case.

    >>> list(Tagging("pro det/pro nom/v adv/nom").solutions())
    [['PRO', 'PRO', 'V', 'ADV'], ['PRO', 'PRO', 'V', 'NOM']]
    """

    def __init__(
        self,
        sentence: str | Iterable[str | Iterable[str]],
        *,
        forbidden: Iterable[str | Iterable[str]] | None = None,
        require_verb: bool = False,
    ) -> None:
        if isinstance(sentence, str):
            sentence = re.sub(r"\s*([/=])\s*", r"\1", sentence).split()
        self.words: list[Tags] = []
        self._spellings = []
        for word in sentence:
            spelling, _, tags = word.rpartition("=") if isinstance(word, str) else ("", "", None)
            self.words.append(
                tuple(dict.fromkeys(_tags(word if tags is None else tags.split("/"))))
            )
            self._spellings.append(spelling)
        if not 1 <= len(self.words) <= MOST_WORDS:
            raise InputError(f"a sentence has 1 to {MOST_WORDS:,} words, such as DET/PRO NOM")
        self.forbidden = set(map(_sequence, _packaged() if forbidden is None else forbidden))
        self.require_verb = require_verb
        known = {tag for tags in self.forbidden for tag in tags}
        if unknown := sorted({tag for word in self.words for tag in word} - known - {VERB}):
            cause = f"no rule mentions {brief(', '.join(unknown))}, so it is allowed anywhere"
            warnings.warn(InputWarning(cause), stacklevel=2)

    def model(self) -> tuple[ar.Model, Any]:
        m = ar.Model()
        x = [m.choice(word, name=self._name(at)) for at, word in enumerate(self.words)]
        for at, tags in product(range(len(x)), sorted(self.forbidden)):
            window = list(enumerate(tags, at))
            if at + len(tags) <= len(x) and all(tag in self.words[i] for i, tag in window):
                m.add(
                    ar.any_of(x[i] != tag for i, tag in window),
                    name=Phrase("no {}", " ".join(tags)),
                )
        if self.require_verb:
            verbs = (tag == VERB for tag, word in zip(x, self.words, strict=True) if VERB in word)
            m.add(ar.any_of(verbs), name=Phrase("a verb"))
        return m, x

    def draw(self, solution: Sequence[str]) -> str:
        """The tags, under their words if the sentence has them. The last ones may be missing."""
        if not any(self._spellings):
            return " ".join(solution)
        widths = [
            max(len(s), *map(len, w)) for s, w in zip(self._spellings, self.words, strict=True)
        ]
        widths[: len(solution)] = map(max, widths, map(len, solution))
        return "\n".join(
            " ".join(map(str.ljust, line, widths)).rstrip() for line in (self._spellings, solution)
        )

    def draw_state(self, domains: Any) -> str:
        return self.draw(["/".join(tags) for tags in domains])

    def _readings(self, query: Query) -> Iterator[list[str]]:
        """In the order of the Cartesian product. A context that led nowhere is not tried again."""
        dead_ends: set[tuple[int, _Context]] = set()
        completed = 0

        def extend(state: tuple[Tags, _Context]) -> Iterator[tuple[Tags, _Context]]:
            tags, context = state
            if len(tags) < len(self.words) and (len(tags), context) not in dead_ends:
                before = completed
                for following in self._after(context, self.words[len(tags)]):
                    yield (*tags, following[0][-1]), following
                if completed == before:
                    dead_ends.add((len(tags), context))

        def is_complete(state: tuple[Tags, _Context]) -> bool:
            nonlocal completed
            complete = len(state[0]) == len(self.words) and self._may_end(state[1])
            completed += complete
            return complete

        start: tuple[Tags, _Context] = ((), ((), False))
        limits = narrated(
            query.budget.rest(), self.draw, lambda _, s: self._step(s[0]), lambda s: s[0]
        )
        readings = search.backtrack(start, extend, is_complete, **limits)
        return (list(tags) for tags, _ in charged_to(query.budget, readings))

    def _name(self, at: int) -> str:
        return self._spellings[at] or f"word {at}"

    def _step(self, tags: Tags) -> str:
        spelling = self._spellings[len(tags) - 1]
        return f"{spelling} = {tags[-1]}" if spelling else tags[-1]

    def _counted(self, query: Query) -> int:
        ways: Counter[_Context] = Counter({((), False): 1})
        for word in self.words:
            before, ways = ways, Counter()
            for context, count in before.items():
                query.budget.visit()
                ways.update(dict.fromkeys(self._after(context, word), count))
        return sum(count for context, count in ways.items() if self._may_end(context))

    strategies = (
        Strategy("dynamic programming", count=_counted, essential=True),
        Strategy("backtracking", list=_readings, trace=True),
        *Puzzle.strategies,
    )

    def check_rules(self, candidate: Any) -> None:
        tags = items_in(candidate, "the reading", len(self.words))
        tags = [tag.upper() if isinstance(tag, str) else tag for tag in tags]
        for at, (tag, word) in enumerate(zip(tags, self.words, strict=True)):
            if not (isinstance(tag, str) and tag in word):
                raise InputError(f"{self._name(at)} is {' or '.join(word)}, not {shown(tag)}")
        for at, length in product(range(len(tags)), (2, 3)):
            if (run := tuple(tags[at : at + length])) in self.forbidden:
                raise InputError(f"{' '.join(run)}, from word {at} on, is forbidden")
        if self.require_verb and VERB not in tags:
            raise InputError(f"no word is a {VERB}")

    def _after(self, context: _Context, word: Tags) -> Iterator[_Context]:
        last, has_verb = context
        for tag in word:
            run = (*last, tag)
            if run not in self.forbidden and run[-2:] not in self.forbidden:
                yield run[-2:], has_verb or tag == VERB

    def _may_end(self, context: _Context) -> bool:
        return context[1] or not self.require_verb


@cache
def _packaged() -> list[Tags]:
    return read_forbidden()


def _tags(given: Iterable[str]) -> Tags:
    tags = tuple(given)
    for tag in tags or ("",):
        if not isinstance(tag, str) or not _TAG.fullmatch(tag):
            raise InputError(f"{brief(repr(tag))} is not a tag; write a word's tags as DET/PRO")
    return tuple(tag.upper() for tag in tags)


def _sequence(given: str | Iterable[str]) -> Tags:
    tags = _tags(given.replace(",", " ").split() if isinstance(given, str) else given)
    if len(tags) not in (2, 3):
        raise InputError(f"forbid two or three tags in a row, not {brief(' '.join(tags))!r}")
    return tags
