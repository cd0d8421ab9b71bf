"""Colin Vout's dodgem: Black drives off the right edge, White off the top, and neither reverses.

The first side with no piece left wins, and a side that cannot move loses.
"""

from collections.abc import Iterator
from itertools import product
from math import comb
from typing import TypeAlias

from ariane.base import InputError, Phrase
from ariane.games import MAX, MIN, Player
from ariane.puzzles.common.board_game import BoardGame, Square, square_name

__all__ = ["Dodgem"]

State: TypeAlias = tuple[str, Player]  # the squares in row order, and who moves
Move: TypeAlias = tuple[Square, Square | None]  # from, and to; None is off the board

_STEPS = {"right": (0, 1), "up": (-1, 0), "down": (1, 0), "left": (0, -1)}
_WAYS = {MAX: ("right", "up", "down"), MIN: ("up", "left", "right")}  # forwards first
_PIECE = {MAX: "B", MIN: "W"}
_BLOCKING = {1: 8, 2: 6}  # the bonus for standing so many squares ahead of an opposing piece
_MOVE = r"([a-z][0-9]+)[\s,>-]*(?:to\s+)?([a-z][0-9]+|right|up|down|left|out|off)"


class Dodgem(BoardGame[State, Move]):
    """Dodgem, where Black is Max and a move is a pair of squares. On 3x3 a win is worth 90.

    >>> game = Dodgem()
    >>> game.evaluate(game.position("..B/BWW/..."))
    -6
    """

    sides = ("Black", "White")
    instructions = "Name a piece and where it goes, such as a1 b1, a1 right or c1 out."

    def __init__(self, rows: int = 3, columns: int = 3, *, first: str = "Black") -> None:
        super().__init__(rows, columns, 3)
        rows, columns = self.rows, self.columns
        squares = ("B" + "." * (columns - 1)) * (rows - 1) + "." + "W" * (columns - 1)
        self.start = (squares, self.player(first))
        self.win = 10 * rows * columns * (max(rows, columns) - 2)
        # For each player and square, the moves from it, each with the square that must be free.
        cells = list(product(range(rows), range(columns)))
        self._routes = {
            player: [list(self._routes_from(cell, player)) for cell in cells] for player in _WAYS
        }

    def moves(self, state: State) -> list[Move]:
        return list(self._legal(state))

    def play(self, state: State, move: Move) -> State:
        squares, player = list(state[0]), state[1]
        origin, target = move
        squares[self._index(origin)] = "."
        if target:
            squares[self._index(target)] = _PIECE[player]
        return "".join(squares), MIN if player is MAX else MAX

    def to_move(self, state: State) -> Player:
        return state[1]

    def outcome(self, state: State) -> int | None:
        squares, player = state
        if "B" not in squares or "W" not in squares:
            return -self.win if "B" in squares else self.win
        if next(self._legal(state), None) is None:
            return -self.win if player is MAX else self.win
        return None

    def evaluate(self, state: State) -> int:
        """Each side scores for its progress, for the pieces it blocks and for those it has out."""
        squares, rows, columns = state[0], self.rows, self.columns
        black_out, white_out = rows - 1 - squares.count("B"), columns - 1 - squares.count("W")
        value = rows * columns * (black_out - white_out)
        for at, piece in enumerate(squares):
            if piece == ".":
                continue
            row, column = divmod(at, columns)
            height = rows - 1 - row
            value += rows * column + height if piece == "B" else -(columns * height + column)
            for gap, bonus in _BLOCKING.items():
                if piece == "B" and gap <= height and squares[at + gap * columns] == "W":
                    value += bonus
                elif piece == "W" and gap <= column and squares[at - gap] == "B":
                    value -= bonus
        return value

    def positions(self, state: State) -> int:
        squares = state[0]
        return 2 * sum(
            comb(len(squares), black) * comb(len(squares) - black, white)
            for black in range(squares.count("B") + 1)
            for white in range(squares.count("W") + 1)
        )

    def position(self, text: str, turn: str | None = None) -> State:
        squares = self._read_pieces(text)
        if squares.count("B") >= self.rows or squares.count("W") >= self.columns:
            raise InputError(
                f"Black has {self.rows - 1} pieces at most, and White {self.columns - 1}"
            )
        if not squares.strip("."):
            raise InputError("the board is empty, but the game ends when one side is out")
        return squares, self.player(turn) if turn else self.start[1]

    def pieces(self, state: State) -> str:
        return state[0]

    def name(self, move: Move) -> str:
        origin, target = move
        if not target:
            return Phrase("{}-out", square_name(origin))
        return f"{square_name(origin)}-{square_name(target)}"

    def parse_move(self, state: State, text: str) -> Move:
        start, way = self._matched(_MOVE, text).groups()
        squares, player = state
        side, ways = self.side(player), _WAYS[player]
        origin = self._read_square(start)
        if squares[self._index(origin)] != _PIECE[player]:
            raise InputError(f"{side} has no piece on {start}")
        leaves = way in ("out", "off")
        if leaves:
            way = ways[0]
        elif way not in _STEPS:
            square = self._read_square(way)
            way = next((way for way in ways if self._neighbour(origin, way) == square), "")
        if way not in ways:
            raise InputError(f"{side} moves one square {ways[0]}, {ways[1]} or {ways[2]}")
        target = self._neighbour(origin, way)
        if (leaves and target) or (not target and way != ways[0]):
            edge = "right" if player is MAX else "top"
            raise InputError(f"{side} leaves only by the {edge} edge")
        if target and squares[self._index(target)] != ".":
            raise InputError(f"{square_name(target)} is occupied")
        return origin, target

    def _legal(self, state: State) -> Iterator[Move]:
        squares, player = state
        piece, routes = _PIECE[player], self._routes[player]
        at = -1
        while (at := squares.find(piece, at + 1)) >= 0:
            for move, needed in routes[at]:
                if needed is None or squares[needed] == ".":
                    yield move

    def _routes_from(self, origin: Square, player: Player) -> Iterator[tuple[Move, int | None]]:
        for way in _WAYS[player]:
            if target := self._neighbour(origin, way):
                yield (origin, target), self._index(target)
            elif way == _WAYS[player][0]:
                yield (origin, None), None

    def _neighbour(self, square: Square, way: str) -> Square | None:
        row, column = square[0] + _STEPS[way][0], square[1] + _STEPS[way][1]
        return (row, column) if 0 <= row < self.rows and 0 <= column < self.columns else None

    def _index(self, square: Square) -> int:
        return square[0] * self.columns + square[1]
