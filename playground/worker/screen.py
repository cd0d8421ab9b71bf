"""What a program shows besides what it prints. Each message is one of page/output.js's kinds."""

import json
import sys
from collections.abc import Callable, Sequence
from typing import Any

from ariane.view import Trace


class Screen:
    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self.lang = "en"
        self._chosen: Trace | None = None
        self._is_blank = False
        self._drawn: object = None

    def tell(self, kind: str, **details: object) -> None:
        sys.stdout.flush()
        sys.stderr.flush()
        self._send(json.dumps({"kind": kind, **details}))

    def show(self, value: object) -> None:
        """As a notebook would: a trace as its tree, figures as pictures, the rest as text."""
        several: Sequence[Any] = value if isinstance(value, list | tuple) else [value]
        if isinstance(value, Trace):
            self.choose_tree(value)
        elif several and all(map(_is_figure, several)):
            pictures = [{"svg": each._repr_svg_(), "text": str(each)} for each in several]
            self.tell("figures", pictures=pictures)
        else:
            self.tell("value", text=value if isinstance(value, str) else repr(value))

    def choose_tree(self, trace: Trace | None, blank: bool = False) -> None:
        self._chosen, self._is_blank, self._drawn = trace, blank, None

    def draw_tree(self, otherwise: Trace | None) -> None:
        """Send the trace that the program chose, or else the other, if that has changed."""
        trace = self._chosen or otherwise
        if trace is None or not trace.nodes:
            return
        state = (trace, trace.counts, self.lang)
        if state != self._drawn:
            self.tell("drawing")
            self.tell("tree", html=trace.render("html", lang=self.lang, blank=self._is_blank))
            self._drawn = state


def _is_figure(value: object) -> bool:
    return hasattr(type(value), "_repr_svg_") and not isinstance(value, Trace)
