"""`Trace`: the listener that records a search, to be looked at afterwards."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

from ariane.base import InputError, Outcome
from ariane.base.arguments import whole_number
from ariane.base.phrases import Phrase
from ariane.view import forms
from ariane.view.record import Node, Record, Search
from ariane.view.reporting import snapshot

if TYPE_CHECKING:
    from ariane.base.text import Source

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
        self._replaced_shortcut = False  # set by a puzzle that searched only so as to be watched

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

    def render(self, form: str, *, lang: str = "en") -> str:
        """The trace as "html", "svg", "dot", "json" or "text"."""
        return forms.render(self._record, form, lang)

    def save(self, path: str | os.PathLike[str], *, lang: str = "en") -> None:
        """Write the form that the suffix names: .html, .svg, .dot, .json or .txt; "-" prints it.

        Raises `InputError` for another suffix. An older file stays until the new one is complete.
        """
        from ariane.base.files import replacing

        text = self.render(forms.form_of(path), lang=lang)
        if path == "-":
            print(text, end="")
            return
        with replacing(path) as file:
            file.write(text.encode())

    def __str__(self) -> str:
        return self.render("text").removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Trace of {len(self.nodes):,} nodes{', partial' * self.partial}>"

    def _repr_html_(self) -> str:
        from ariane.view.forms.html import framed

        return framed(self._record)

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
    """Ours report what will not change, and often what would be slow to copy."""
    return str(sys._getframe(2).f_globals.get("__name__")).startswith("ariane.")
