"""Minimax and alpha-beta, left to right and without a table, as one runs them by hand.

Alpha is what Max is already sure of on the way to a node, and beta what Min is. Once alpha
reaches beta, one of them will avoid the node, so its other moves cannot matter.
"""

from math import inf
from typing import Any, TypeVar, Unpack

from ariane.base import Budget, InputError, Limits, Status, Stopped, brief, whole_number
from ariane.games.game import (
    START,
    Call,
    Game,
    GameResult,
    Line,
    checked_value,
    concluded,
    evaluator,
    max_moves,
    moves_of,
    stuck,
    trampoline,
)
from ariane.games.tracing import GameTrace
from ariane.games.trees import as_game

S = TypeVar("S")
M = TypeVar("M")

_CYCLE_CHECK_PLY = 24  # past this depth, the path is checked for cycles


def minimax(
    game: Game[S, M] | list[Any] | str,
    state: S = START,
    depth: int | None = None,
    **limits: Unpack[Limits],
) -> GameResult[M]:
    """The value of a state and the first best move, from every sequence of `depth` moves.

    `game` may be a tree, as nested lists or in parentheses. The result is `OPTIMAL` if each line
    ended the game, and `SOLVED` if some were estimated at the depth limit. Stopped, it holds the
    best of the moves searched in full. Without a depth, endless play raises `InputError`.

    >>> result = minimax([[3, 5], [2, 9]])
    >>> result.move, result.value, result.stats.leaves
    (0, 3, 4)
    """
    return _search(*as_game(game, state), depth, None, Budget(**limits))


def alphabeta(
    game: Game[S, M] | list[Any] | str,
    state: S = START,
    depth: int | None = None,
    *,
    alpha: Any = -inf,
    beta: Any = inf,
    **limits: Unpack[Limits],
) -> GameResult[M]:
    """The answer of `minimax`, skipping the rest of a node's moves as soon as alpha >= beta.

    A value at or outside a window that you narrow is only a bound on the true one.

    >>> result = alphabeta("((3 5) (2 9))")
    >>> result.move, result.value, result.stats.leaves, result.stats.cutoffs
    (0, 3, 3, 1)
    """
    if not checked_value("alpha", alpha) < checked_value("beta", beta):
        raise InputError(f"alpha must be below beta, but the window is ({alpha}, {beta})")
    return _search(*as_game(game, state), depth, (alpha, beta), Budget(**limits))


def _search(
    game: Game[S, M], start: S, depth: int | None, window: tuple[Any, Any] | None, budget: Budget
) -> GameResult[M]:
    horizon = None if depth is None else whole_number(depth, "depth")
    trace = GameTrace.begin(budget.trace, "alphabeta" if window else "minimax", game)
    if offer := getattr(budget.trace, "_unpruned_by", None):  # for a blank tree
        offer(lambda to, most: _search(game, start, depth, None, Budget(trace=to, node_limit=most)))
    outcome, play, evaluate, visit = game.outcome, game.play, evaluator(game), budget.visit
    leaves = estimates = cutoffs = 0
    so_far: tuple[Any, Line] = (None, None)
    deep_path: set[S] = set()

    def leaf_value(move: Any, state: S, ply: int, alpha: Any, beta: Any) -> Any:
        """Visit a state. None means that its moves must be searched."""
        nonlocal leaves, estimates
        visit()
        if trace:
            trace.enter(move, state, **({"alpha": alpha, "beta": beta} if window else {}))
        value = outcome(state)
        if value is None:
            if ply != horizon:
                return None
            estimates += 1
            value = evaluate(state)
        leaves += 1
        if type(value) is not int:
            checked_value(state, value)
        if trace:
            trace.leave(value, leaf=True)
        return value

    def search(state: S, ply: int, alpha: Any, beta: Any) -> Call[tuple[Any, Line]]:
        nonlocal cutoffs, so_far
        watched = ply > _CYCLE_CHECK_PLY and horizon is None and _add_to_path(deep_path, state)
        is_max = max_moves(game, state)
        best: Any = None
        best_line = None
        moves = iter(game.moves(state))
        for move in moves:
            if window and alpha >= beta:
                cutoffs += 1
                if trace:
                    trace.cut(state, [move, *moves], is_max, alpha, beta)
                break
            child, line = play(state, move), None
            value = leaf_value(move, child, ply + 1, alpha, beta)
            if value is None:
                value, line = yield search(child, ply + 1, alpha, beta)
            if best is None or (value > best if is_max else value < best):
                best, best_line = value, (move, line)
                if is_max:
                    if value > alpha:
                        alpha = value
                elif value < beta:
                    beta = value
                if not ply:
                    so_far = best, best_line
        if best is None:
            raise stuck(state)
        if watched:
            deep_path.remove(state)
        if trace:
            trace.leave(best)
        return best, best_line

    alpha, beta = window or (-inf, inf)
    reason = None
    with budget:
        try:
            value, line = leaf_value(None, start, 0, alpha, beta), None
            if value is None:
                value, line = trampoline(search(start, 0, alpha, beta))
            in_window = (alpha == -inf or alpha < value) and (beta == inf or value < beta)
            status = Status.OPTIMAL if in_window and not estimates else Status.SOLVED
        except Stopped as stop:
            status, reason, (value, line) = Status.STOPPED, stop.reason, so_far
    budget.stats.leaves, budget.stats.cutoffs = leaves, cutoffs
    moves = moves_of(line)
    if trace:
        trace.abandon()
        trace.show_line(moves)
    return concluded(status, value, moves, budget.stats, reason)


def _add_to_path(path: set[S], state: S) -> bool:
    """Add a state to the path, if it is hashable; refuse one that is already there."""
    try:
        hash(state)
    except TypeError:
        return False
    if state in path:
        raise InputError(
            f"play can return to {brief(state)} for ever; "
            "give a depth, or use games.solve(), which handles cycles"
        )
    path.add(state)
    return True
