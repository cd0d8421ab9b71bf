"""What a game must provide, and what a search of it returns."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol, TypeAlias, TypeVar

from ariane.base import InputError, Result, Stats, Status, brief

S = TypeVar("S")
M = TypeVar("M")
T = TypeVar("T")


class Player(StrEnum):
    """Max wants the value high, Min wants it low."""

    MAX = "max"
    MIN = "min"


class Game(Protocol[S, M]):
    """The rules of a game for two, with states S and moves M. Values are Max's.

    These are optional: `start`, the state searched by default; `evaluate(state)`, an estimate of
    an unfinished state (otherwise 0); `win`, a value that no outcome exceeds in size and no
    estimate reaches; `positions(state)`, an upper bound on the states reachable; and, for
    traces, `draw(state)` and `name(move)`.
    """

    def moves(self, state: S, /) -> Iterable[M]:
        """The legal moves of an unfinished state: at least one."""

    def play(self, state: S, move: M, /) -> S:
        """The state after the move. `state` itself must stay as it is."""

    def to_move(self, state: S, /) -> str | int:
        """Whose turn it is: "max" or "min" (also 1 or -1). Turns need not alternate."""

    def outcome(self, state: S, /) -> Any:
        """The value of a finished game, or None."""


@dataclass(frozen=True)
class GameResult(Result[M]):
    """A best `move` (also the `solution`; None in a finished game) and its `value` (the `cost`).

    `line` is the play that both sides are expected to follow, starting with that move.
    """

    line: list[M] = field(default_factory=list)

    @property
    def move(self) -> M | None:
        return self.solution

    @property
    def value(self) -> Any:
        return self.cost


def concluded(
    status: Status, value: Any, line: list[M], stats: Stats, reason: str | None
) -> GameResult[M]:
    bound = value if status is Status.OPTIMAL else None
    return GameResult(status, line[0] if line else None, value, bound, stats, reason, line)


# Moves as a linked list, (first move, the rest) or None, so that putting one in front is cheap.
Line: TypeAlias = tuple[Any, Any] | None

# A recursive function that yields its recursive calls to `trampoline`, and gets their results back.
Call: TypeAlias = Generator[Any, T, T]

START: Any = object()

_IS_MAX: dict[object, bool] = {"max": True, "min": False, 1: True, -1: False}


def trampoline(call: Call[T]) -> T:
    """Run a recursion on an explicit stack, since Python's own is shallow."""
    stack: list[Call[Any]] = []
    result: Any = None
    while True:
        try:
            inner = call.send(result)
        except StopIteration as returned:
            if not stack:
                return returned.value  # type: ignore[no-any-return]
            call, result = stack.pop(), returned.value
        else:
            stack.append(call)
            call, result = inner, None


def moves_of(line: Line) -> list[Any]:
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return moves


def max_moves(game: Game[S, Any], state: S) -> bool:
    player = game.to_move(state)
    try:
        return _IS_MAX[player]
    except (KeyError, TypeError):
        if player is False:
            return False
        if isinstance(player, str) and player.lower() in _IS_MAX:
            return _IS_MAX[player.lower()]
    raise InputError(f'to_move() gives {player!r} for {brief(state)}; it must give "max" or "min"')


def evaluator(game: Game[S, Any]) -> Callable[[S], Any]:
    return getattr(game, "evaluate", None) or (lambda state: 0)


def checked_value(state: object, value: Any) -> Any:
    try:
        if value >= 0 or value < 0:
            return value
    except (TypeError, ArithmeticError):
        pass
    raise InputError(f"the value of {brief(state)} is {brief(repr(value))}, not a number")


def stuck(state: object) -> InputError:
    return InputError(
        f"there is no move in {brief(state)}, yet outcome() says that the game goes on; "
        "give the state a value, or a move that passes"
    )


def unhashable(state: object) -> InputError:
    return InputError(
        f"the state {brief(state)} is not hashable; use tuples for lists, or a frozen dataclass"
    )
