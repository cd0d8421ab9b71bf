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
from ariane.base import InputError, InputWarning, Phrase, brief
from ariane.base.cells import Columns, column_names
from ariane.base.numerals import in_ascii
from ariane.base.solutions import charged_to
from ariane.base.text import Source
from ariane.puzzles.common.checking import items_in, shown
from ariane.puzzles.common.puzzle import Puzzle
from ariane.puzzles.common.strategy import Query, Strategy
from ariane.puzzles.french.derivation import opened, rows_under
from ariane.view.reporting import narrated

Tags: TypeAlias = tuple[str, ...]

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
    file = opened(source, "forbidden-tag-pairs.tsv", encoding)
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
            spelling, tags = "", word
            if isinstance(word, str):
                spelling, _, written = word.rpartition("=")
                tags = written.split("/")
            self.words.append(tuple(dict.fromkeys(_tags(tags))))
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
                avoided = ar.any_of(x[i] != tag for i, tag in window)
                m.add(avoided, name=Phrase("no {}", " ".join(tags)))
        if self.require_verb:
            verbs = (tag == VERB for tag, word in zip(x, self.words, strict=True) if VERB in word)
            m.add(ar.any_of(verbs), name=Phrase("a verb"))
        return m, x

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

    def _name(self, at: int) -> str:
        return self._spellings[at] or f"word {at}"

    def _describe(self, before: Tags, after: Tags) -> str:
        spelling = self._spellings[len(before)]
        return f"{spelling} = {after[-1]}" if spelling else after[-1]

    def _extended(self, tags: Tags, word: Tags) -> Iterator[Tags]:
        """`tags`, followed by each tag of `word` that completes no forbidden sequence."""
        for tag in word:
            longer = (*tags, tag)
            if longer[-3:] not in self.forbidden and longer[-2:] not in self.forbidden:
                yield longer

    def _is_reading(self, tags: Tags) -> bool:
        return len(tags) == len(self.words) and (not self.require_verb or VERB in tags)

    # How a reading can go on depends only on its context: its last two tags, and whether it has had
    # a verb. The listing remembers the contexts that fail, and the count merges those that agree.

    def _readings(self, query: Query) -> Iterator[list[str]]:
        """In the order of the Cartesian product."""
        dead_ends = set()
        found = 0

        def extend(tags: Tags) -> Iterator[Tags]:
            context = len(tags), tags[-2:], VERB in tags
            if len(tags) < len(self.words) and context not in dead_ends:
                before = found
                yield from self._extended(tags, self.words[len(tags)])
                if found == before:
                    dead_ends.add(context)

        limits = narrated(query.budget.rest(), self.draw, self._describe)
        start: Tags = ()
        readings = search.backtrack(start, extend, self._is_reading, **limits)
        for tags in charged_to(query.budget, readings):
            found += 1
            yield list(tags)

    def _counted(self, query: Query) -> int:
        ways: Counter[tuple[Tags, bool]] = Counter({((), False): 1})
        for word in self.words:
            before, ways = ways, Counter()
            for (last, has_verb), count in before.items():
                query.budget.visit()
                for tags in self._extended(last, word):
                    ways[tags[-2:], has_verb or VERB in tags] += count
        return sum(n for (_, has_verb), n in ways.items() if has_verb or not self.require_verb)

    strategies = (
        Strategy("dynamic programming", count=_counted, essential=True),
        Strategy("backtracking", list=_readings, trace=True),
        *Puzzle.strategies,
    )


@cache
def _packaged() -> list[Tags]:
    return read_forbidden()


def _tags(given: Iterable[str]) -> Tags:
    tags = tuple(given) if isinstance(given, Iterable) else (given,)
    for tag in tags or ("",):
        if not isinstance(tag, str) or not _TAG.fullmatch(tag):
            raise InputError(f"{brief(repr(tag))} is not a tag; write a word's tags as DET/PRO")
    return tuple(tag.upper() for tag in tags)


def _sequence(given: str | Iterable[str]) -> Tags:
    tags = _tags(given.replace(",", " ").split() if isinstance(given, str) else given)
    if len(tags) not in (2, 3):
        raise InputError(f"forbid two or three tags in a row, not {brief(' '.join(tags))!r}")
    return tags
