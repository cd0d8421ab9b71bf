"""Draws the manual's pictures from real solutions: `python docs/images/draw.py`.

A picture is either the tree that a command records, or a row of figures with their captions.
Each has a background of its own, which is dark for a reader who prefers that.
"""

import doctest
import io
import re
import shlex
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from ariane import Model, games, graphs, sat
from ariane.cli.app import run
from ariane.prolog import Prolog
from ariane.puzzles import magic, sudoku
from ariane.puzzles.camps import Camps
from ariane.puzzles.colouring import Colouring
from ariane.puzzles.connect4 import ConnectFour
from ariane.puzzles.cryptarithm import Cryptarithm
from ariane.puzzles.dodgem import Dodgem
from ariane.puzzles.french import Derivation, Tagging
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.leap import Leap
from ariane.puzzles.maze import Maze, read_map
from ariane.puzzles.queens import Queens
from ariane.puzzles.river import River
from ariane.puzzles.rooks import Rooks
from ariane.puzzles.tables import Table
from ariane.puzzles.tictactoe import TicTacToe
from ariane.puzzles.tiles import Tiles
from ariane.view import Board, Cell, Diagram, Point, Trace
from ariane.view.figures import Chart
from ariane.view.scene.model import Circle, Group, Scene, Text, centred
from ariane.view.scene.model import Path as Outline
from ariane.view.style import DARK, LIGHT, SANS, escaped

HERE = Path(__file__).resolve().parent
MARGIN, GAP, CAPTION, LETTER = 16, 22, 24, 6.6

TREES = {
    "queens": "queens 4 --all --method naive",
    "astar": "graph path examples/graphs/detour.txt --from S --to G"
    " --heuristic examples/graphs/detour-estimates.txt",
    "aostar": "graph andor examples/graphs/and-or.txt",
    "alphabeta": "game tree '((((3 5 1) (-inf 6)) (0 (4 -2) 5 -5))"
    " (((7 3 9) (inf 6)) (8 -8) -3 -1))'",
}


def tree(command):
    with (
        TemporaryDirectory() as folder,
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(out),
    ):
        file = Path(folder, "tree.svg")
        run([*shlex.split(command), "--tree", str(file)])
        return file.read_text(encoding="utf-8")


def row(*panels, scale=1.0):
    """Pairs of a figure and its caption, side by side."""
    drawings = [figure.svg() for figure, _ in panels]
    sizes = [re.search(r'width="(\d+)" height="(\d+)"', svg).groups() for svg in drawings]
    tallest = scale * max(int(height) for _, height in sizes)
    parts, left = [], MARGIN
    for svg, size, (_, caption) in zip(drawings, sizes, panels, strict=True):
        width, height = (scale * int(side) for side in size)
        room = max(width, LETTER * len(caption))
        corner = f"{left + (room - width) / 2:.1f} {MARGIN + (tallest - height) / 2:.1f}"
        parts += [
            f'<g transform="translate({corner}) scale({scale})">{svg}</g>',
            f'<text x="{left + room / 2:.1f}" y="{MARGIN + tallest + CAPTION - 6:.1f}" '
            f'font-size="13" fill="{LIGHT["soft"]}">{escaped(caption)}</text>',
        ]
        left += room + GAP
    width, height = round(left - GAP + MARGIN), round(tallest + CAPTION + 2 * MARGIN - 4)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{SANS}" text-anchor="middle" role="img">'
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="10" '
        f'fill="{LIGHT["card"]}" stroke="{LIGHT["faint"]}"/>'
    )
    return "\n".join([head, *parts, "</svg>\n"])


def with_dark_colours(svg):
    rules = "".join(
        f'[{use}="{light}"]{{{use}:{DARK[name]}}}'
        for name, light in LIGHT.items()
        for use in ("fill", "stroke")
        if f'{use}="{light}"' in svg
    )
    return svg.replace(">", f"><style>@media (prefers-color-scheme:dark){{{rules}}}</style>", 1)


def board(rows, lit=lambda row, column: False, role="focus", **options):
    """A board of anything, in which the cells that `lit` picks stand out."""
    return Board(
        [
            [Cell(str(entry), role if lit(r, c) else "") for c, entry in enumerate(entries)]
            for r, entries in enumerate(rows)
        ],
        **options,
    )


def solved(puzzle):
    return puzzle.draw(puzzle.solve().solution)


def steps(draw, states, captions, scale):
    """Boards in order, each with the squares that were just filled lit."""
    grids = [[[cell.text for cell in cells] for cells in draw(state).rows] for state in states]
    boards = [
        board(now, lambda r, c, now=now, before=before: now[r][c] not in ("", before[r][c]))
        for before, now in pairwise([grids[0], *grids])
    ]
    return row(*zip(boards, captions, strict=True), scale=scale)


def best_play(game, every, scale):
    states = [game.start]
    for move in games.solve(game).line:
        states.append(game.play(states[-1], move))
    shown = [*range(0, len(states) - 1, every), len(states) - 1]
    captions = [f"move {ply}" if ply else "start" for ply in shown]
    return steps(game.draw, [states[ply] for ply in shown], captions, scale)


def network(places, edges, groups):
    """A graph laid out by hand: `places` gives each vertex its x and y."""
    number = {vertex: at for at, vertex in enumerate(places)}
    points = [Point(*place, str(vertex), groups.get(vertex)) for vertex, place in places.items()]
    return Diagram(points, [(number[u], number[v]) for u, v in edges])


class Picture(Chart):
    """A scene, as a figure that `row` can place."""

    def __init__(self, scene):
        self.scene = scene

    def _scene(self):
        return self.scene


def arcs(places, labelled, notes=(), radius=17):
    """A directed graph laid out by hand, in pixels. A vertex's note stands above it."""
    pairs = {(u, v) for u, v, _ in labelled}
    shapes = []
    for u, v, label in labelled:
        shapes += arrow(complex(*places[u]), complex(*places[v]), label, radius, (v, u) in pairs)
    for vertex, (x, y) in places.items():
        shapes += [Circle(x, y, radius, "card", "wall"), centred(str(vertex), x, y, 13, "ink")]
        if vertex in notes:
            shapes.append(centred(notes[vertex], x, y - radius - 10, 12, "frontier"))
    margin = radius + (20 if notes else 10)
    width, height = (max(side) + 2 * margin for side in zip(*places.values(), strict=True))
    return Picture(Scene(width, height, shapes, margin))


def arrow(start, end, label, radius, bends):
    """Points are complex numbers. It `bends` to its left, to leave room for the opposite arc."""

    def unit(vector):
        return vector / abs(vector)

    def xy(*points):
        return " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)

    left = unit(end - start) * -1j
    middle = (start + end) / 2 + 13 * bends * left
    start, end = start + radius * unit(middle - start), end + (radius + 1) * unit(middle - end)
    back, beside = 10 * unit(middle - end), middle + 9 * left
    return [
        Outline(f"M{xy(start)}C{xy(middle, middle, end + back / 2)}", "", "edge", 1.8),
        Outline(f"M{xy(end, end + back * (1 + 0.4j), end + back * (1 - 0.4j))}z", "edge"),
        centred(str(label), beside.real, beside.imag, 13, "ink"),
    ]


def edges_of(graph):
    return [(u, v) for u in graph.vertices for v in graph[u]]


def chess():
    return row((solved(Queens(8)), "eight queens"), (solved(Rooks(8)), "eight rooks"), scale=0.75)


def knight():
    numbered = replace(solved(KnightsTour(5, 5)), path=())
    loop = replace(solved(KnightsTour(8, 8, closed=True)), rows=[[Cell()] * 8] * 8)
    return row((numbered, "5×5, in order"), (loop, "8×8, closed"), scale=0.8)


def sudoku_grid():
    puzzle = next(iter(sudoku.read("examples/sudoku.txt")))
    rows = sudoku.solve(puzzle).solution.rows

    def is_clue(r, c):
        return puzzle.rows[r][c] != 0

    clues = [[value or "" for value in values] for values in puzzle.rows]
    return row(
        (board(clues, is_clue, "given", box=(3, 3)), f"{puzzle.clues} clues"),
        (board(rows, is_clue, "given", box=(3, 3)), "the only solution"),
        scale=0.75,
    )


def cryptarithm():
    words = ["OASIS", "SOLEIL", "MIRAGE"]
    digits = Cryptarithm("{}+{}={}".format(*words)).solve().solution
    letters = [sign + word.rjust(6) for sign, word in zip(" +=", words, strict=True)]
    figures = [[digits.get(letter, letter) for letter in line] for line in letters]
    return row((board(letters, box=(2, 7)), "the puzzle"), (board(figures, box=(2, 7)), "solved"))


def squares():
    return row(
        (solved(magic.MagicSquare(3)), "sum 15"),
        (solved(magic.MagicSquare(4)), "sum 34"),
        (board(magic.bachet(5), lambda r, c: (r, c) == (3, 2)), "Bachet's, sum 65"),
    )


def stars():
    def with_tips_coloured(star):
        figure, (tips, _) = solved(star), star.solve().solution
        points = [replace(p, group=0 if int(p.text) in tips else None) for p in figure.points]
        return replace(figure, points=points)

    return row(
        (with_tips_coloured(magic.MagicStar(6, ring=True)), "lines and tips sum to 26"),
        (with_tips_coloured(magic.MagicStar(7)), "lines sum to 30"),
        scale=0.8,
    )


def hexagon():
    return row((solved(magic.MagicHexagon(3)), "sum 38"))


def cube():
    layers = magic.MagicCube(3).solve().solution
    return row(*zip(map(board, layers), ("top", "middle", "bottom"), strict=True))


def upside_down():
    puzzle = magic.UpsideDownSquare(4)
    square = puzzle.solve().solution
    turned = puzzle.turned(square)
    return row(
        (board(square), f"sum {sum(square[0])}"), (board(turned), f"turned, sum {sum(turned[0])}")
    )


def table():
    return row((solved(Table([8, 4, 6], [6, 7, 5])), "the first of 300"))


def colouring():
    places = {"WA": (0, 1), "NT": (1.3, 0), "SA": (1.5, 1.4), "Q": (2.8, 0.2)}
    places |= {"NSW": (3.2, 1.4), "V": (2.4, 2.4), "T": (3.6, 2.8)}
    borders = graphs.read("examples/graphs/australia.txt")
    colours = Colouring(borders, 3).solve(method="backtrack").solution
    groups = {state: colour - 1 for state, colour in colours.items()}
    return row((network(places, edges_of(borders), groups), "three colours"))


def river():
    def bank(sheep, crocodiles):
        return [
            [Cell(text * (at < n)) for at in range(3)]
            for text, n in (("S", sheep), ("C", crocodiles))
        ]

    def scene(state):
        water = Cell("", "blocked")
        rows = [
            [water, Cell("boat", "focus") if state.boat == side else water, water]
            for side in (1, 2)
        ]
        near, far = bank(state.sheep, state.crocodiles), bank(3 - state.sheep, 3 - state.crocodiles)
        return Board([*near, *rows, *far])

    path = River(3, seats=2).solve().solution
    captions = ["start", *(f"crossing {n}" for n in range(1, len(path)))]
    return row(*zip(map(scene, path), captions, strict=True), scale=0.8)


def camps():
    path = Camps([1, 1, 1, 2], capacity=3).solve().solution
    rows = [
        [f"A{camp}", *("∞" if camp == 0 else s.food[camp] or "" for s in path)] for camp in range(5)
    ]

    def is_team(r, c):
        return c > 0 and path[c - 1].camp == 4 - r

    caption = "the rations at each camp after each walk; the team is in the lit square"
    return row((board(rows[::-1], is_team), caption), scale=0.9)


def leap():
    path = Leap(3).solve().solution
    pieces = {"B": Cell("B", "blocked"), "W": Cell("W"), "_": Cell("", "focus")}
    rows = [[pieces[piece] for piece in state] for state in path]
    halves = Board(rows[:6], box=(1, 7)), Board(rows[6:], box=(1, 7))
    return row(*zip(halves, ("from the start down", "and on to the goal"), strict=True), scale=0.75)


def tags():
    """Each word's tags stand in a column, and lines join those that follow in some reading."""
    words = [["DET", "PRO"], ["ADJ", "NOM"], ["V", "NOM"], ["DET", "PRO"], ["V", "NOM"]]
    sentence = ["la", "petite", "brise", "la", "glace"]
    places = [(at, tag) for at, word in enumerate(words) for tag in word]
    readings = Tagging(words).solutions()
    lines = {pair for tags in readings for pair in pairwise(map(places.index, enumerate(tags)))}
    used = {end for line in lines for end in line}
    points = [
        Point(1.5 * at, words[at].index(tag), tag, 0 if number in used else None)
        for number, (at, tag) in enumerate(places)
    ]
    scene = Diagram(points, sorted(lines))._scene()
    columns = sorted({shape.x for shape in scene.shapes if isinstance(shape, Text)})
    heads = [
        Text(word, x, 16, 15, "ink", bold=True) for word, x in zip(sentence, columns, strict=True)
    ]
    scene = scene._replace(height=scene.height + 28, shapes=[*heads, Group(scene.shapes, 0, 28)])
    return row((Picture(scene), "the five readings, from left to right"))


def tiles():
    puzzle = Tiles("283/164/7_5", goal="123/8_4/765")
    path = puzzle.solve().solution
    captions = ["start", *(puzzle.describe(*move) for move in pairwise(path))]
    return steps(puzzle.draw_state, path, captions, 0.8)


def maze():
    puzzle = Maze(read_map("examples/maze.txt"))
    result = puzzle.solve()
    return row((puzzle.draw(result.solution), f"{result.cost:g} steps"), scale=0.6)


def derivation():
    chain = Derivation("désinformation").solve().solution
    points = [Point(at, 0, word, 0 if word == chain[-1] else None) for at, word in enumerate(chain)]
    return row((Diagram(points, list(pairwise(range(len(chain))))), "from the word to its root"))


def order():
    tasks = graphs.read("examples/graphs/tasks.txt")
    places = {1: (0, 50), 2: (85, 0), 3: (85, 100), 4: (170, 0), 5: (170, 100)}
    return row(
        (arcs(places, [(u, v, "") for u, v in edges_of(tasks)]), "the tasks"),
        (board(graphs.topological_orders(tasks), box=(1, 5)), "the five orders"),
        scale=0.85,
    )


def floyd():
    fares = graphs.read("examples/graphs/fares.csv")
    pairs = graphs.floyd_warshall(fares).solution

    def headed(matrix):
        rows = [[vertex, *entries] for vertex, entries in zip(pairs.vertices, matrix, strict=True)]
        return board([["", *pairs.vertices], *rows], lambda r, c: r * c == 0, "blocked")

    places = {1: (0, 0), 2: (150, 0), 3: (150, 150), 4: (0, 150)}
    return row(
        (arcs(places, fares.edges()), "the graph"),
        (headed(pairs.distances), "least costs"),
        (headed(pairs.predecessors), "predecessors"),
        scale=0.85,
    )


def detour():
    graph = graphs.read("examples/graphs/detour.txt")
    estimates = graphs.read_heuristic("examples/graphs/detour-estimates.txt", graph)
    places = {"S": (0, 80), "A": (90, 0), "B": (180, 80), "G": (300, 80)}
    notes = {vertex: f"h = {estimates.get(vertex, 0)}" for vertex in graph}
    return row((arcs(places, graph.edges(), notes), "the costs of the arcs, and the estimates h"))


def consulted(program):
    prolog = Prolog()
    prolog.consult(f"examples/{program}.pl")
    return prolog


def resolution(program, goal):
    consulted(program).count(goal, trace=(trace := Trace()))
    return trace.render("svg")


def family():
    places = {"zeus": (0, 0), "europa": (130, 0), "helios": (260, 0), "minos": (65, 105)}
    places |= {"pasiphae": (260, 105), "ariadne": (65, 235), "phaedra": (195, 235)}
    places |= {"asterion": (325, 235)}
    facts = [(str(f["P"]), str(f["C"]), "") for f in consulted("family").query("parent(P, C)")]
    return row((arcs(places, facts, radius=33), "parent(Parent, Child)"), scale=0.85)


def money():
    terms = [word.rjust(5) for word in ("SEND", "MORE", "MONEY")]
    goal = "money([S, E, N, D] + [M, O, R, E] = [M, O, N, E, Y])"
    digits = consulted("send_more").once(goal)
    letters = [sign + term for sign, term in zip(" +=", terms, strict=True)]
    figures = [[digits.get(letter, letter) for letter in line] for line in letters]
    return row((board(letters, box=(2, 6)), "the puzzle"), (board(figures, box=(2, 6)), "solved"))


def prolog_queens():
    answers = consulted("queens").query("queens(6, Rows)")
    boards = [(Queens(6).draw([r - 1 for r in a["Rows"]]), str(a["Rows"])) for a in answers]
    return row(*boards, scale=0.6)


def cycles():
    graph = graphs.read("examples/graphs/bridges.txt")
    places = {3: (0, 0), 2: (1.1, 0), 5: (2.7, 0), 4: (1.9, 0.8), 1: (1.1, 1.6), 11: (2.7, 1.6)}
    places |= {10: (1.9, 2.5), 13: (2.7, 3.4), 14: (3.5, 2.5)}
    places |= {6: (3.7, 0.8), 7: (4.5, 0), 8: (5.5, 0.3), 9: (5.5, 1.3), 12: (4.5, 1.6)}
    covered = {
        edge
        for cycle in graphs.cycle_cover(graph).solution
        for edge in pairwise([*cycle, cycle[0]])
    }
    return row(
        (network(places, edges_of(graph), {}), "the graph"),
        (network(places, sorted(covered), {}), "what its six cycles cover"),
        scale=0.8,
    )


def models():
    formula = sat.read("examples/five-models.cnf")
    columns = sorted(sat.solutions(formula))
    rows = [[f"x{v + 1}", *("FT"[model[v] > 0] for model in columns)] for v in range(3)]
    return row((board(rows, lambda r, c: rows[r][c] == "T"), "a model in each column"))


def learning():
    m, trace = Model(), Trace()
    guests = [m.int([1, 2, 3], name=name) for name in ("ann", "bob", "cat", "dan", "eve", "fay")]
    ann, bob, cat, dan, eve, fay = guests
    m.add(ann != 1, ann != bob, bob != cat, ann != eve, ann != fay)
    m.add(dan != eve, dan != fay, eve != fay)
    m.branch(guests)
    m.solve(method="learn", trace=trace)
    return trace.render("svg")


def job_shop():
    """Runs the README's first example."""
    block = re.search(r"```python\n(.*?)```", Path("README.md").read_text("utf-8"), re.DOTALL)
    names = {}
    for example in doctest.DocTestParser().get_examples(block[1]):
        if ".save(" not in example.source:
            exec(example.source, names)
    return row((names["chart"], f"All ten orders are finished after {names['best'].cost} minutes"))


FIGURES = {
    "job-shop": job_shop,
    "chess": chess,
    "knight": knight,
    "sudoku": sudoku_grid,
    "cryptarithm": cryptarithm,
    "squares": squares,
    "stars": stars,
    "hexagon": hexagon,
    "cube": cube,
    "upside-down": upside_down,
    "table": table,
    "colouring": colouring,
    "river": river,
    "camps": camps,
    "leap": leap,
    "tiles": tiles,
    "maze": maze,
    "derivation": derivation,
    "tags": tags,
    "order": order,
    "floyd": floyd,
    "detour": detour,
    "family": family,
    "lists": lambda: resolution("lists", "join(Front, Back, [a, b])"),
    "money": money,
    "prolog-queens": prolog_queens,
    "cycles": cycles,
    "models": models,
    "learning": learning,
    "tictactoe": lambda: best_play(TicTacToe(), 2, 0.75),
    "dodgem": lambda: best_play(Dodgem(), 3, 0.65),
    "connect4": lambda: best_play(ConnectFour(3, 4, 3), 2, 0.65),
}


def pictures():
    """The text of each picture, by the name of its file."""
    with chdir(HERE.parent.parent):
        drawn = {name: tree(command) for name, command in TREES.items()}
        drawn |= {name: draw() for name, draw in FIGURES.items()}
    return {f"{name}.svg": with_dark_colours(svg) for name, svg in drawn.items()}


if __name__ == "__main__":
    for name, svg in pictures().items():
        (HERE / name).write_text(svg, encoding="utf-8", newline="\n")
