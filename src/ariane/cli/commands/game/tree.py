"""ariane game tree"""

import re
from typing import Any

import click

from ariane import games
from ariane.base import Outcome
from ariane.cli.answer import Problem
from ariane.cli.commands.game.common import MOST_LISTED, SEARCHES, listed, problem_of
from ariane.cli.options import encoding_option, search_command
from ariane.cli.parameters import FileOrText, Typed, setting
from ariane.cli.reading import reading
from ariane.cli.request import Request

_TYPED_TREE = re.compile(r"\s*([-+(\[∞\d]|inf$|$)")
_DEEPEST_SPELT = 3
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


@search_command("tree", methods=["alphabeta", "minimax"])
@click.argument("text", type=FileOrText(_TYPED_TREE.match), metavar="TREE|FILE")
@setting("--first", "max", "Who moves first.", type=click.Choice(["max", "min"]))
@encoding_option
def tree(request: Request, text: str, first: str) -> Problem[Any]:
    """Evaluate a tree in parentheses, from left to right. Children are numbered from 0.

    $ ariane game tree "((3 5) (2 9) (-inf 4))" --tree -
    """
    with reading(request):
        if isinstance(text, Typed):
            game = games.GameTree(text, first=first)
        else:
            game = games.read_tree(text, first=first, encoding=request.encoding)

    def search(method: str = "alphabeta", **limits: Any) -> games.GameResult[Any]:
        return SEARCHES[method](game, **limits)

    def draw(choice: games.GameResult[Any]) -> str:
        notes = _Notes()
        search(request.method or "alphabeta", trace=notes)
        lines = [f"value: {choice.value}", f"best move: {choice.move}"][: 1 + bool(choice.line)]
        lines.append(f"leaves read ({choice.stats.leaves}): {listed(notes.leaves)}")
        if choice.stats.cutoffs:
            cuts = listed(list(notes.cuts.values()), "\n  ")
            lines.append(f"cut-offs ({choice.stats.cutoffs}):\n  {cuts}")
        return "\n".join(lines)

    return problem_of(search, draw)


tree.ignore_unknown_options = True  # a tree may start with a minus sign


class _Notes:
    """Listens for the first leaves read, and for the nodes that cut."""

    def __init__(self) -> None:
        self.leaves: list[str] = []
        self.cuts: dict[int | None, str] = {}
        self._branches: list[tuple[int | None, str]] = []

    @property
    def full(self) -> bool:
        return min(len(self.leaves), len(self.cuts)) > MOST_LISTED

    def begin(self, kind: str, method: str, draw: Any = None) -> None:
        pass

    def node(self, parent: int | None, label: str, state: Any = None, /, **facts: Any) -> int:
        if "cut" in facts and parent not in self.cuts:
            letter = "α" if facts["cut"] == "alpha" else "β"
            self.cuts[parent] = f"{letter} cut {self._place(parent)}: {facts['because']}"
        self._branches.append((parent, label))
        return len(self._branches) - 1

    def update(self, node: int, outcome: Outcome | None = None, /, **facts: Any) -> None:
        if "order" in facts:
            self.leaves.append(str(facts["value"]))

    def _place(self, node: int | None) -> str:
        labels = []
        while node:
            node, label = self._branches[node]
            labels.append(label)
        if len(labels) > _DEEPEST_SPELT:
            return f"at depth {len(labels)}, after the {_ordinal(len(self.leaves))} leaf read"
        ranks = [_ordinal(int(label) + 1) for label in labels]
        return f"below the {' child of the '.join(ranks)} move" if ranks else "below the root"


def _ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
