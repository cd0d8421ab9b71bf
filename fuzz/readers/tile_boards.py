"""Boards of sliding tiles, one to a line or drawn."""

from ariane.puzzles.tiles import Tiles, read_boards
from fuzz.mutation import mutated, read_or_none, refusable, table

CASES = 400


def make(chance):
    height, width = chance.choice([(1, 3), (2, 2), (2, 3), (3, 3), (4, 4)])
    cells = [chance.choice("00_."), *range(1, height * width)]
    chance.shuffle(cells)
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    forms = [table(chance, rows), table(chance, [cells]), table(chance, rows).replace("\n", "/")]
    return mutated(chance, (chance.choice(forms) + "\n") * chance.randint(1, 2))


def check(data):
    for board in read_or_none(read_boards, data) or []:
        assert sorted(board.cells) == list(range(len(board.cells)))
    with refusable():
        Tiles(data.decode(errors="replace"), heuristic="manhattan").solve(node_limit=20)
