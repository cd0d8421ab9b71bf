"""How many ways a game can be played out."""

from collections import Counter
from typing import Any, TypeVar, Unpack

from ariane.base import Budget, InputError, Limits, brief
from ariane.games.game import START, Call, Game, checked_value, stuck, trampoline, unhashable
from ariane.games.trees import as_game

S = TypeVar("S")


def count_games(
    game: Game[S, Any] | list[Any] | str, state: S = START, **limits: Unpack[Limits]
) -> dict[Any, int]:
    """For each outcome, the number of sequences of moves that end in it. Each state is seen once.

    Raises `InputError` if play can go on for ever, and `Stopped` at a limit. It leaves no trace.

    >>> count_games([[3, 5], [3, 9]])
    {3: 2, 5: 1, 9: 1}
    """
    rules, state = as_game(game, state)
    known: dict[S, Counter[Any] | None] = {}  # None while the state is on the path

    def endings(state: S) -> Call[Counter[Any]]:
        budget.visit()
        if (outcome := rules.outcome(state)) is not None:
            return Counter([checked_value(state, outcome)])
        try:
            is_new = state not in known
        except TypeError:
            raise unhashable(state) from None
        if is_new:
            known[state], total = None, Counter[Any]()
            for move in rules.moves(state):
                total.update((yield endings(rules.play(state, move))))
            if not total:
                raise stuck(state)
            known[state] = total
        if (counts := known[state]) is None:
            raise InputError(f"the game can come back to {brief(state)}, so it has endless games")
        return counts

    with Budget(**limits) as budget:
        return dict(sorted(trampoline(endings(state)).items()))
