"""Reports the search of a game to a listener."""

from collections.abc import Iterable
from itertools import count
from typing import Any, Self

from ariane.base import Listener, Outcome, brief
from ariane.base.phrases import START
from ariane.games.game import Game, Player, max_moves
from ariane.games.trees import GameTree
from ariane.view.reporting import Tree, plain_fact
from ariane.view.wording import fact_text


class GameTrace:
    """Follows a depth-first search: `enter` and `leave` come in pairs."""

    def __init__(self, tree: Tree, game: Game[Any, Any]) -> None:
        self._tree = tree
        self._game = game
        self._name = getattr(game, "name", None)
        self._path: list[int | None] = []
        self._root: int | None = None
        self._children: dict[int | None, list[tuple[Any, int]]] = {}
        self._order = count(1)

    @classmethod
    def begin(cls, listener: Listener | None, method: str, game: Game[Any, Any]) -> Self | None:
        tree = Tree.begin(listener, "game", method, getattr(game, "draw", None))
        return cls(tree, game) if tree else None

    def enter(self, move: Any, state: Any, **facts: Any) -> None:
        parent = self._path[-1] if self._path else None
        node = self.add(parent, move, state, **facts)
        if not self._path:
            self._root = node
        elif node is not None:
            self._children.setdefault(parent, []).append((move, node))
        self._path.append(node)

    def leave(self, value: Any, outcome: Outcome | None = None, leaf: bool = False) -> None:
        facts = {"order": next(self._order)} if leaf else {}
        self.mark(self._path.pop(), outcome, value=value, **facts)

    def cut(self, state: Any, skipped: Iterable[Any], by_max: bool, alpha: Any, beta: Any) -> None:
        """The current node skips these moves. In an explicit tree, their subtrees are shown."""
        game = self._game
        low, high = (fact_text("value", plain_fact(bound)) for bound in (alpha, beta))
        kind, because = ("beta", f"{low} ≥ {high}") if by_max else ("alpha", f"{high} ≤ {low}")
        stack = [(self._path[-1], state, move) for move in skipped][::-1]
        while stack and not self._tree.listener.full:
            parent, state, move = stack.pop()
            child = game.play(state, move)
            facts = {"cut": kind, "because": because} if parent == self._path[-1] else {}
            node = self.add(parent, move, child, **facts)
            self.mark(node, Outcome.PRUNED)
            if isinstance(game, GameTree):
                stack += [(node, child, move) for move in reversed(game.moves(child))]
                if game.outcome(child) is not None:
                    self.mark(node, value=game.outcome(child))

    def show_line(self, moves: Iterable[Any]) -> None:
        node = self._root
        self.mark(node, chosen=True)
        for move in moves:
            node = next(
                (n for m, n in self._children.get(node, ()) if m is move or m == move), None
            )
            self.mark(node, chosen=True)

    def abandon(self) -> None:
        while self._path:
            self.mark(self._path.pop(), Outcome.UNFINISHED)

    def add(self, parent: int | None, move: Any, state: Any, **facts: Any) -> int | None:
        if self._tree.listener.full:
            return None
        name = self._name if callable(self._name) else brief
        label = START if parent is None else name(move)
        # Whose turn it would be in a finished game is a question that the rules may not answer.
        if isinstance(self._game, GameTree) or self._game.outcome(state) is None:
            facts["player"] = (Player.MAX if max_moves(self._game, state) else Player.MIN).value
        return self._tree.add(parent, label, state, **facts)

    def mark(self, node: int | None, outcome: Outcome | None = None, **facts: Any) -> None:
        self._tree.mark(node, outcome, **facts)
