"""Traces that the viewer's tests share."""

from math import inf

from ariane import Outcome, Trace, games, search
from ariane.view import Board, Cell

COURSE_TREE = [
    [[[3, 5, 1], [-inf, 6]], [0, [4, -2], 5, -5]],
    [[[7, 3, 9], [inf, 6]], [8, -8], -3, -1],
]
ROADS = {
    "S": [("A", 1), ("B", 4)],
    "A": [("B", 2), ("C", 5), ("S", 1)],
    "B": [("C", 2), ("D", 6)],
    "C": [("G", 3), ("D", 1)],
    "D": [("G", 9)],
    "G": [],
}
ESTIMATES = {"S": 5, "A": 6, "B": 1, "C": 2, "D": 4, "G": 0}
WAYS = {
    "S": [(["A"], 1), (["B", "C"], 2)],
    "A": [(["D"], 1), (["C", "T"], 6)],
    "B": [(["E"], 1)],
    "C": [(["E"], 1), (["T"], 5)],
    "D": [],
    "E": [(["T"], 2)],
}
AWKWARD = [
    "</script><script>hit=1</script>",
    '"><img src=x onerror=hit=1>',
    "\\N \\l \\",
    "&amp; <!-- data --> ]]>",
    "' {{x}} ${hit=1} é 皇后",
]


def queens(size, trace):
    def extend(rows):
        column = len(rows)
        for row in range(size):
            if all(abs(row - other) not in (0, column - at) for at, other in enumerate(rows)):
                yield (*rows, row)

    return search.backtrack((), extend, lambda rows: len(rows) == size, trace=trace)


def board(rows, size=4):
    squares = set(enumerate(rows))
    cells = [[Cell("♛" * ((x, y) in squares)) for x in range(size)] for y in range(size)]
    return Board(cells, chequered=True)


def four_queens():
    trace = Trace(draw=board)
    list(queens(4, trace))
    return trace


def course_game():
    trace = Trace()
    games.alphabeta(COURSE_TREE, trace=trace)
    return trace


def reopening():
    trace = Trace()
    search.astar("S", ROADS.get, "G", heuristic=ESTIMATES.get, trace=trace)
    return trace


def and_or():
    trace = Trace()
    search.aostar("S", WAYS.get, "T", trace=trace)
    return trace


def awkward():
    trace = Trace()
    trace.begin(AWKWARD[1], AWKWARD[0], lambda text: Board([[Cell(text)]], caption=text))
    root = trace.node(None, "nul \0 bell \a half \ud800")
    for text in AWKWARD:
        trace.update(trace.node(root, text, text, **{text: text}), Outcome.FAILURE, reason=text)
    return trace


def chain(depth):
    trace = Trace()
    trace.begin("prolog", "resolution")
    node = None
    for level in range(depth):
        node = trace.node(node, "nat/1 #2", goals=f"nat(X{level})")
    trace.update(node, Outcome.UNFINISHED)
    return trace


ALL = [four_queens, course_game, reopening, and_or, awkward]
