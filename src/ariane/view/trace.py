"""`Trace`: the listener that records a search, to be looked at afterwards."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from math import inf
from typing import TYPE_CHECKING, Any, Self

from ariane.base import InputError, Listener, Outcome, Phrase, one_of, whole_number
from ariane.view import forms
from ariane.view.language import language
from ariane.view.record import Node, Record, Search
from ariane.view.reporting import snapshot

if TYPE_CHECKING:
    from ariane.base.text import Source
    from ariane.view.steps import Steps

DEFAULT_LIMIT = 100_000
_UNRECORDED = -1
_LARGEST_STILL = 300


class Trace:
    """Records the searches that it is given to as `trace=`, and changes none of them.

    Recording stops after `limit` nodes for each method, while the search goes on. Several searches
    stand side by side. `draw(state)` returns a `Board`, a `Diagram`, a text or anything with a
    `_repr_svg_`; it replaces the engine's drawing, and is called when the trace is saved.

    >>> from ariane import search
    >>> trace = Trace()
    >>> list(search.backtrack("a", lambda s: [s + "a", s + "b"][: 4 - 2 * len(s)],
    ...                       lambda s: s == "ab", trace=trace))
    ['ab']
    >>> print(trace)
    backtrack: 3 nodes, 1 solution, 1 failure
    a
    ├─ aa  ✗
    └─ ab  ✓
    """

    def __init__(
        self, limit: int = DEFAULT_LIMIT, *, draw: Callable[[Any], Any] | None = None
    ) -> None:
        if draw is not None and not callable(draw):
            raise InputError(f"draw must be a function from a state to a figure, not {draw!r}")
        self._record = Record(whole_number(limit, "limit", least=1))
        self._draw = draw
        self._current: Search | None = None
        self._method: str | None = None
        self._used: Counter[str] = Counter()

    @classmethod
    def load(cls, source: "Source") -> Self:
        """Read a trace that was saved as `.json`. Raises `InputError` if the file is damaged."""
        from ariane.view.forms.json import read

        trace = cls()
        trace._record = read(source)
        return trace

    @property
    def nodes(self) -> Sequence[Node]:
        """The nodes, in the order reached.

        Each has `number`, `parent`, `label`, `state`, `outcome` and `facts`.
        """
        return self._record.nodes

    @property
    def searches(self) -> Sequence[Search]:
        """The searches, each with `kind`, `method`, `nodes`, `counts` and `partial`."""
        return self._record.searches

    @property
    def counts(self) -> Counter[str]:
        """The recorded nodes, solutions, failures, cuts and so on, of all searches together."""
        total: Counter[str] = Counter()
        for search in self.searches:
            total.update(search.counts)
        return total

    @property
    def partial(self) -> bool:
        """True if the limit left nodes out."""
        return any(search.partial for search in self.searches)

    def render(self, form: str, *, blank: bool = False, lang: str = "en") -> str:
        """The trace as "html", "svg", "tex", "dot", "json" or "text"."""
        one_of(form, "form", forms.TEXTUAL)
        return self._encoded(form, blank, lang).decode()

    def save(self, path: str | os.PathLike[str], *, blank: bool = False, lang: str = "en") -> None:
        """Write the form that the suffix names: .html, .svg, .tex, .pdf, .png, .dot, .json or .txt.

        "-" prints it. `blank` leaves out what a student must find, and `lang` is "en" or "fr".
        Raises `InputError` for another suffix. An older file stays until the new one is complete.
        """
        from ariane.base.files import writing

        form = forms.form_of(path)
        content = self._encoded(form, blank, lang)
        with writing(path) as write:
            write(content)

    def steps(self, *, blank: bool = False, lang: str = "en") -> "Steps":
        """The textbook's table of steps, for each search. `blank` leaves the answers out.

        >>> from ariane import search
        >>> trace = Trace()
        >>> _ = search.bfs(1, lambda n: [n + 1, 2 * n], 3, trace=trace)
        >>> trace.steps().rows[2]
        ('2', '2', '1', '3 (2), 4 (2)', '1, 2')
        """
        from ariane.view.steps import steps_of

        return steps_of(self._with_every_branch() if blank else self._record, blank, lang)

    def watching(self, *functions: Callable[..., Any]) -> AbstractContextManager[Self]:
        """Record, as a tree, the calls of these functions inside a `with` block.

        >>> def fib(n):
        ...     return n if n < 2 else fib(n - 1) + fib(n - 2)
        >>> with Trace().watching(fib) as trace:
        ...     _ = fib(2)
        >>> print(trace)
        fib: 3 nodes
        fib(2)  returned 1
        ├─ fib(1)  returned 1
        └─ fib(0)  returned 0
        """
        from ariane.view.calls import watching

        return watching(self, functions)

    def _encoded(self, form: str, blank: bool, lang: str) -> bytes:
        from ariane.view.blanks import blanked

        with language(lang):  # a blank draws its states, and so their captions, at once
            record = blanked(self._with_every_branch()) if blank else self._record
            return forms.encoded(record, form)

    def _with_every_branch(self) -> Record:
        """The record; or, if stubs would show where a game was pruned, that of a full search."""
        from ariane.view.blanks import betrays_its_cuts

        if not any(map(betrays_its_cuts, self.searches)):
            return self._record
        whole = Trace(self._record.limit, draw=self._draw)
        for search in self.searches:
            if not search._unpruned:
                raise InputError(
                    "this tree lacks the branches that were pruned, so its blank would give them "
                    "away; make the blank straight from a search by alphabeta or minimax"
                )
            root = len(whole.nodes)
            with whole._named(search.method):
                search._unpruned(whole, self._record.limit + 1)
            if root < len(whole.nodes) and search.nodes and "alpha" in search.nodes[0].facts:
                whole.update(root, alpha=-inf, beta=inf)  # so that the blank asks for them
        return whole._record

    def __str__(self) -> str:
        return self.render("text").removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Trace of {len(self.nodes):,} nodes{', partial' * self.partial}>"

    def _repr_html_(self) -> str:
        from ariane.view.forms.html import framed

        return framed(self.render("html"))

    def _repr_svg_(self) -> str | None:
        """For notebook viewers that run no scripts."""
        return self.render("svg") if len(self.nodes) <= _LARGEST_STILL else None

    @contextmanager
    def _named(self, method: str | None) -> Iterator[None]:
        """File the searches of the block under this name, whatever their engine calls them."""
        self._method, self._current = method, None
        try:
            yield
        finally:
            self._method = None

    def _convert_when_read(self, convert: Callable[[Any], Any]) -> None:
        """The search that has just begun reports its engine's states, not its puzzle's."""
        if self._current and not self._current.nodes:
            self._current._convert = convert

    def _unpruned_by(self, search: Callable[[Listener, int], object]) -> None:
        """`search(listener, node_limit)` walks the whole tree of the game that has just begun."""
        if self._current and not self._current.nodes:
            self._current._unpruned = search

    # The listener's side: see ariane.Listener.

    @property
    def full(self) -> bool:
        """True once the current method has used up the limit."""
        search = self._current
        if search is None or self._used[search.method] < self._record.limit:
            return False
        search.partial = True  # an engine asks when it has a node to report
        return True

    def begin(self, kind: str, method: str, draw: Callable[[Any], Any] | None = None) -> None:
        """Start recording another search."""
        if self._record.drawings:
            raise InputError("a trace that was loaded from a file cannot record; make a new one")
        method = self._method or str(method)
        if self._used[method] < self._record.limit:
            self._current = Search(kind, method, self._draw or draw)
            self._record.searches.append(self._current)
        else:  # a long batch must not pile up empty searches
            self._current = next(old for old in reversed(self.searches) if old.method == method)

    def node(self, parent: int | None, label: str, state: Any = None, /, **facts: Any) -> int:
        """Record a node under `parent`, and return its number.

        The state and the facts are copied, so the caller may go on changing them.
        """
        if self._current is None:
            self.begin("backtrack", "search")
        if self.full or parent == _UNRECORDED:
            return _UNRECORDED
        if not _is_called_by_an_engine():
            state, facts = snapshot(state), snapshot(facts)
        record = self._record
        search = self._current if parent is None else record.nodes[parent].search
        assert search
        self._used[search.method] += 1
        node = record.add(search, parent, label if isinstance(label, Phrase) else str(label), state)
        record.update(node, None, facts)
        return node.number

    def update(self, node: int, outcome: Outcome | None = None, /, **facts: Any) -> None:
        """Record a node's outcome, or more facts about it."""
        if node != _UNRECORDED:
            known = None if outcome is None else Outcome(outcome)
            facts = facts if _is_called_by_an_engine() else snapshot(facts)
            self._record.update(self._record.nodes[node], known, facts)


def _is_called_by_an_engine() -> bool:
    """Our engines never change a state once reported, so it need not be copied."""
    return str(sys._getframe(2).f_globals.get("__name__")).startswith("ariane.")
