"""Games given as their whole tree, as in exercises: nested lists, or text in parentheses."""

from collections.abc import Sequence
from typing import Any

from ariane.base import InputError, Phrase, brief
from ariane.base.text import Source, TextFile
from ariane.games.game import START, Call, Game, Player, checked_value, trampoline
from ariane.games.tree_text import SIZES, nodes_in


class GameTree:
    """A `Game` whose leaves are numbers, infinite or not. Max moves first, and turns alternate.

    A move is the index of a child, from 0; a state is the number of a node. `InputError` names
    the place of an empty node or of a leaf that is not a number.

    >>> tree = GameTree("((3 5) (2 -inf))")
    >>> tree.outcome(tree.play(tree.play(tree.start, 1), 1))
    -inf
    """

    start: int

    def __init__(self, tree: Any, *, first: str = "max") -> None:
        if first not in tuple(Player):
            raise InputError(f'first must be "max" or "min", not {first!r}')
        if isinstance(tree, str):
            tree = TextFile.of(tree, "the tree")
        self._children: list[Sequence[int]] = []
        self._values: list[Any] = []
        self._players: list[Player] = []
        if isinstance(tree, TextFile):
            self._read(TextFile(tree, SIZES), Player(first))
        else:
            tree = tree.tolist() if hasattr(tree, "tolist") else tree
            trampoline(self._add(tree, Player(first), [], {}))
        self.start = len(self._values) - 1

    def moves(self, state: int) -> range:
        return range(len(self._children[state]))

    def play(self, state: int, move: int) -> int:
        return self._children[state][move]

    def to_move(self, state: int) -> Player:
        return self._players[state]

    def outcome(self, state: int) -> Any:
        return self._values[state]

    def draw(self, state: int) -> str:
        """Whose turn it is, or the value of a leaf."""
        value = self._values[state]
        if value is None:
            return Phrase("{} to move", self._players[state])
        return Phrase("a leaf worth {}", value)

    def _read(self, file: TextFile, first: Player) -> None:
        players = [first, *(player for player in Player if player is not first)]
        for children, value, depth in nodes_in(file):
            self._children.append(children)
            self._values.append(value)
            self._players.append(players[depth % 2])

    def _add(
        self, tree: Any, player: Player, place: list[int], known: dict[tuple[int, Player], int]
    ) -> Call[int]:
        """Number a subtree. A list that is used twice is numbered once."""
        key = (id(tree), player)
        if key in known:
            if known[key] < 0:
                raise InputError("the tree contains itself")
            return known[key]
        children, value = [], None
        if not isinstance(tree, list | tuple):
            try:
                value = checked_value(None, tree)
            except InputError:
                cause = f"the leaf at {brief(place)} is {brief(repr(tree))}, not a number"
                raise InputError(cause) from None
        elif not tree:
            raise InputError(f"the node at {brief(place)} has no children and no value")
        else:
            known[key] = -1
            other = Player.MIN if player is Player.MAX else Player.MAX
            for index, child in enumerate(tree):
                place.append(index)
                children.append((yield self._add(child, other, place, known)))
                place.pop()
            known[key] = len(self._values)
        self._children.append(children or ())
        self._values.append(value)
        self._players.append(player)
        return len(self._values) - 1


def read_tree(source: Source, *, first: str = "max", encoding: str | None = None) -> GameTree:
    """The tree in a file. `InputError` names the line and column of a fault."""
    return GameTree(TextFile(source, encoding=encoding), first=first)


def as_game(game: Any, state: Any) -> tuple[Game[Any, Any], Any]:
    """The game and the state to search, from the arguments of a public function."""
    if isinstance(game, str | list | tuple | int | float) or hasattr(game, "tolist"):
        game = GameTree(game)
    for name in ("moves", "play", "to_move", "outcome"):
        if not callable(getattr(game, name, None)):
            raise InputError(f"{brief(game)} is not a game: it has no method {name}()")
    if state is START and not hasattr(game, "start"):
        raise InputError("give the state to search, or give the game an attribute `start`")
    return game, game.start if state is START else state
