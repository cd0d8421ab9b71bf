"""Link a word to a root by undoing suffixes and prefixes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from ariane.base import InputError, Phrase, brief, cells
from ariane.base.cells import Columns, Row, column_names
from ariane.base.numerals import integer_in, is_number
from ariane.base.text import MB, Sizes, Source, TextFile
from ariane.base.word_lists import entries_of
from ariane.puzzles.common.path_puzzle import PathPuzzle

_DATA = Path(__file__).with_name("data")
LONGEST_WORD = 200
SIZES = Sizes(megabytes=64, lines=2_000_000, line_bytes=MB)

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_COLUMNS = ["group", "ending", "strip", "append"]
_TITLES = {"word", "mot", "root", "roots", "racine", "prefix", "prefixes", "préfixe"}
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})
_MOST_GROWTH = 20  # letters; a user's rules may lengthen a word for ever

_Rule: TypeAlias = tuple[str, int, str]  # an ending, how many letters to strip, and what to append


def fold(word: str) -> str:
    """In lower case and without accents."""
    letters = unicodedata.normalize("NFKD", word.strip().lower().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Lexicon:
    """Roots, prefixes and suffix rules: each from a file of yours, or else the packaged one.

    `columns` names those of the group, ending, strip and append among the `rules`; or, if it is
    one name, the column of the roots and prefixes. `encoding` is that of your files.
    """

    def __init__(
        self,
        *,
        roots: Source | None = None,
        prefixes: Source | None = None,
        rules: Source | None = None,
        columns: Columns | None = None,
        encoding: str | None = None,
    ) -> None:
        names = [] if columns is None else column_names(columns, 1, 4, ",".join(_COLUMNS))
        if len(names) in (2, 3) or (names and not (rules if names[1:] else roots or prefixes)):
            raise InputError("columns names four columns of your rules, or one of your word lists")
        of_words, of_rules = (None, names) if names[1:] else (names or None, None)
        file = opened(roots, "roots.txt", encoding)
        self.roots = frozenset(_read_words(file, of_words if roots else None))
        if not self.roots:
            raise file.error("there is no root in it")
        file = opened(prefixes, "prefixes.txt", encoding)
        self.prefixes = _read_words(file, of_words if prefixes else None)
        self._groups = _read_rules(opened(rules, "suffix-rules.tsv", encoding), of_rules)

    def steps(self, word: str) -> Iterator[tuple[str, str]]:
        """Each form one step nearer to a root, with the step in words. Suffixes come first."""
        rules = next((rules for name, rules in self._groups.items() if word.endswith(name)), [])
        for ending, strip, append in rules:
            if word.endswith(ending) and len(word) > strip:
                stem, suffix = word[: len(word) - strip], word[len(word) - strip :]
                step = f"-{suffix} → -{append}" if append else Phrase("without {}", f"-{suffix}")
                yield stem + append, step
        for prefix in self.prefixes:
            if word.startswith(prefix) and word != prefix:
                yield word[len(prefix) :], Phrase("without {}", f"{prefix}-")


class Derivation(PathPuzzle[str]):
    """A chain from `word`, with its accents folded, to a root. The cost is the number of steps.

    If the rules only make the word grow, `solve` is `STOPPED`, and `solutions` and `count` raise
    `Stopped`. The reason is "length".

    >>> Derivation("désinformation").solve().solution
    ['desinformation', 'desinformer', 'desinforme', 'informe', 'forme']
    """

    methods = ("bfs", "deepening", "dfs")
    equal_costs = True

    def __init__(self, word: str, lexicon: Lexicon | None = None) -> None:
        if not isinstance(word, str) or not _WORD.fullmatch(fold(word)):
            raise InputError(f"expected one word, made of letters, not {brief(repr(word))}")
        if len(word) > LONGEST_WORD:
            raise InputError(f"a word may have {LONGEST_WORD} letters at most")
        self.start = fold(word)
        self.lexicon = lexicon or Lexicon()

    def read_state(self, written: Any) -> Any:
        return fold(written) if isinstance(written, str) else written

    def successors(self, state: str) -> Iterator[tuple[str, int]]:
        for form in dict(self.lexicon.steps(state)):
            if len(form) <= len(self.start) + _MOST_GROWTH:
                yield form, 1
            else:
                self._cutoff = "length"

    def is_goal(self, state: str) -> bool:
        return state in self.lexicon.roots

    def draw_state(self, state: str) -> str:
        return state

    def describe(self, before: str, after: str) -> str:
        return next(step for form, step in self.lexicon.steps(before) if form == after)


def opened(source: Source | None, packaged: str, encoding: str | None) -> TextFile:
    """The user's file in their encoding, or else the packaged file."""
    return TextFile(source or _DATA / packaged, SIZES, encoding=encoding if source else None)


def _read_words(file: TextFile, columns: Columns | None) -> list[str]:
    words = []
    for line, word in entries_of(file, _TITLES, columns):
        if _WORD.fullmatch(folded := fold(word).strip("-")):
            words.append(folded)
        elif not is_number(word):
            raise file.error(f"{brief(word)!r} is not a word", line)
    return words


def rows_under(
    file: TextFile, titles: list[str], needed: int, columns: list[str] | None
) -> list[Row]:
    """A table's `columns`; by default its `titles`, if a header has the first `needed` of them."""
    table = cells.trimmed_table(file, list(file.filled_lines()))
    if columns:
        return cells.picked(file, table, columns)
    for row in table.rows[: cells.MOST_TITLE_ROWS]:
        if set(titles[:needed]) <= (found := set(map(cells.title_in, row.cells))):
            row.cells.extend(title for title in titles if title not in found)  # these come last
            return cells.picked(file, table, titles)
    return cells.below_title(table.rows)


def _read_rules(file: TextFile, columns: list[str] | None) -> dict[str, list[_Rule]]:
    groups: dict[str, list[_Rule]] = {}
    for row in rows_under(file, _COLUMNS, 4, columns):
        line, (group, ending, strip, append) = row.line, map(fold, row.pick(range(4)))
        if len(row.cells) > 4 or not (_WORD.fullmatch(group) and _WORD.fullmatch(ending)):
            cause = f"expected the four columns {', '.join(_COLUMNS)}; --columns names yours"
            raise file.error(cause, line)
        if (count := integer_in(strip)) is None or count < 0:
            raise file.error(f"strip must be a number of letters, not {brief(strip)!r}", line)
        if (append := append.strip("-–—")) and not _WORD.fullmatch(append):
            raise file.error(f"append must be letters or -, not {brief(append)!r}", line)
        groups.setdefault(group, []).append((ending, count, append))
    if not groups:
        raise file.error("there is no rule in it")
    return groups
