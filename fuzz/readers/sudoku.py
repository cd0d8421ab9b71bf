"""Grids in every form."""

from ariane.puzzles import sudoku
from fuzz.mutation import mutated, read_or_none, refusable, table

CASES = 250
FORMS = ("course", "line", "grid")


def make(chance):
    height, width = chance.choice([(2, 2), (2, 3), (3, 3), (3, 3), (3, 3), (3, 4), (4, 4)])
    size = height * width
    rows = [
        [((r % height * width + r // height + c) % size + 1) * (chance.random() < 0.6)
         for c in range(size)]
        for r in range(size)
    ]  # fmt: skip
    forms = [sudoku.to_text(sudoku.Grid(rows), format=form).rstrip("\n") + "\n" for form in FORMS]
    forms.append(table(chance, [["id", "puzzle"], *[[1, forms[1].strip()]] * 3]))
    text = chance.choice([*forms, table(chance, rows), f"{rows}\n"]) * chance.choice([1, 1, 3])
    return mutated(chance, text, ["Grid 01\n", "# note\n", "2x3", "A", "z", "---+---\n", "\n\n"])


def check(data):
    for column in ("puzzle", "2"):
        read_or_none(
            lambda file, **options: list(sudoku.read(file, **options)), data, columns=column
        )
    for grid in (read_or_none(lambda file: list(sudoku.read(file)), data) or [])[:3]:
        for form in FORMS:
            assert sudoku.parse(sudoku.to_text(grid, format=form), box=grid.box) == grid
        with refusable():
            result = sudoku.solve(grid, node_limit=200)
            assert not result or result.solution.solves(grid)
