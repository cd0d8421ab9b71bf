"""Drawn mazes, Moving AI maps and their scenarios."""

from itertools import pairwise

from ariane.puzzles.maze import Maze, read_map, read_scenarios
from fuzz.mutation import mutated, read_or_none, refusable, table

CASES = 400


def make(chance):
    height, width = chance.randint(1, 6), chance.randint(2, 6)

    def drawn(ground, marks=""):
        cells = [*chance.choices(ground, k=height * width - len(marks)), *marks]
        chance.shuffle(cells)
        return table(chance, [cells[at : at + width] for at in range(0, len(cells), width)], [""])

    forms = [
        drawn(".. #", "SG"),
        f"type octile\nheight {height}\nwidth {width}\nmap\n{drawn('....@TW')}",
        "version 1\n" + table(chance, [[0, "a.map", width, height, 0, 0, 1, 0, 1.5]] * 2, "\t "),
    ]
    return mutated(chance, chance.choice(forms), ["S", "G", "█", "map\n", "height 2\n"])


def check(data):
    read_or_none(read_scenarios, data)
    if grid := read_or_none(read_map, data):
        with refusable():
            maze = Maze(grid, grid.start or (0, 0), grid.goal or (grid.width - 1, grid.height - 1))
            path = maze.solve(node_limit=2000).solution or []
            assert all(grid.is_free(*spot) for spot in path)
            assert all(max(abs(x - u), abs(y - v)) == 1 for (x, y), (u, v) in pairwise(path))
