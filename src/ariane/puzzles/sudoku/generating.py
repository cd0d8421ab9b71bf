"""Making puzzles: fill a grid at random, empty cells while one solution remains, then grade.

A puzzle that comes out too hard gets clues back where a person of the wanted level would be stuck.
Each puzzle follows from a `Recipe` and an index alone, so any of them can be made anywhere.
"""

import hashlib
import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import count
from typing import Unpack

from ariane._core import sudoku as kernel
from ariane.base import Budget, InputError, Limits, Outcome, Phrase, Solutions, one_of, whole_number
from ariane.parallel.batches import Codec, in_order
from ariane.parallel.options import BatchOptions, split_batch_options
from ariane.puzzles.sudoku.geometry import Box, BoxLike, box_of
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.human.notes import Notes
from ariane.puzzles.sudoku.human.steps import LEVELS, advance
from ariane.view.figures import Board, Drawn
from ariane.view.reporting import Tree

# Where a symmetry sends a row and a column, given the number of the last.
_MAPS: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, column, last: (row, column),
    "rotate180": lambda row, column, last: (last - row, last - column),
    "rotate90": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "flip": lambda row, column, last: (last - row, column),
    "diagonal": lambda row, column, last: (column, row),
}
SYMMETRIES = tuple(_MAPS)
"""What `symmetry=` takes."""

_LARGEST_SIZE = 16
_LARGEST_MINIMAL_AT_ANY_LEVEL = 12
_MINIMAL_4X4_PUZZLES = 85_632
_CELLS_OF_ATTEMPTS = 2_000_000
_REPEATS_IN_A_ROW = 20_000


@dataclass(frozen=True)
class ProperPuzzle(Drawn):
    """A grid, and its only solution."""

    grid: Grid
    solution: Grid

    @cached_property
    def level(self) -> str:
        """As `grade` gives it; worked out when it is first asked for."""
        return advance(Notes(self.grid, Budget()))

    def figure(self) -> Board:
        """The drawing, as data."""
        return self.grid.figure()

    def __str__(self) -> str:
        return str(self.grid)


@dataclass(frozen=True)
class Recipe:
    """The options of a series of puzzles, checked, as plain data."""

    box: Box
    level: str | None
    symmetry: str
    minimal: bool
    clues: int
    seed: int

    @property
    def size(self) -> int:
        return self.box[0] * self.box[1]

    @property
    def series(self) -> str:
        """Each request has its own, or one seed's easy puzzles would give away its hard ones."""
        symmetry = None if self.symmetry == "none" else self.symmetry
        options = [self.level, symmetry, self.clues, "minimal" if self.minimal else None]
        return ",".join([f"{self.seed:x}", *map(str, filter(None, options))])

    def __str__(self) -> str:
        words = [
            "minimal" if self.minimal else None,
            self.level,
            f"{self.size}x{self.size} puzzle",
            f"with {self.symmetry} symmetry" if self.symmetry != "none" else None,
            f"of {self.clues} clues or more" if self.clues else None,
        ]
        return " ".join(filter(None, words))


def generate(
    box: BoxLike = 3,
    *,
    level: str | None = None,
    symmetry: str = "none",
    minimal: bool = False,
    clues: int = 0,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> ProperPuzzle:
    """A puzzle with exactly one solution: the first that `generate_many` gives.

    >>> puzzle = generate(level="hard", symmetry="rotate180", seed=1)
    >>> puzzle.level, puzzle.solution.solves(puzzle.grid)
    ('hard', True)
    """
    _, recipes = _checked(1, box, level, symmetry, minimal, clues, seed)
    with Budget(**limits) as budget:
        return _make(recipes, 0, budget)[0]


def generate_many(
    n: int,
    box: BoxLike = 3,
    *,
    level: str | Sequence[str] | None = None,
    symmetry: str = "none",
    minimal: bool = False,
    clues: int = 0,
    seed: int | None = None,
    **options: Unpack[BatchOptions],
) -> Solutions[ProperPuzzle]:
    """`n` different puzzles, lazily, each with exactly one solution. Sizes go from 4x4 to 16x16.

    `level` is one of `LEVELS`; or several, in a list or between commas, which then take turns.
    `symmetry` is one of `SYMMETRIES`. In a `minimal` puzzle no clue can go, with those that mirror
    it, and leave one solution. At least `clues` cells stay filled.
    The same arguments and `seed` give the same puzzles; a larger `n` only adds to them.
    `workers`, `executor` or `cluster` make the same ones sooner. With a `checkpoint`, a second
    run gives the first one's puzzles again, and makes only the rest.

    Raises `InputError` for a request that cannot be met: at once where that is known, otherwise
    after a bounded number of attempts.

    >>> [puzzle.level for puzzle in generate_many(3, "2x3", level="easy", seed=1)]
    ['easy', 'easy', 'easy']
    """
    request, recipes = _checked(n, box, level, symmetry, minimal, clues, seed)
    parallel, budget = split_batch_options(options)
    native = level is None  # grading is done in Python
    codec = _codec(request, seed)
    made = in_order(partial(_make, recipes), count(), parallel, budget, native, codec)
    return Solutions(_without_repeats(made, request), budget, n)


def _checked(
    n: int,
    box: BoxLike,
    level: str | Sequence[str] | None,
    symmetry: str,
    minimal: bool,
    clues: int,
    seed: int | None,
) -> tuple[Recipe, list[Recipe]]:
    """The whole request, as messages and journals name it, and a recipe for each of its levels."""
    levels = [] if level is None else levels_in(level)
    request = Recipe(
        box_of(box),
        ",".join(levels) or None,
        one_of(symmetry, "symmetry", SYMMETRIES),
        bool(minimal),
        whole_number(clues, "clues"),
        fresh_seed() if seed is None else whole_number(seed, "seed"),
    )
    recipes = [replace(request, level=level) for level in levels] or [request]
    for recipe in recipes:
        if obstacle := _obstacle(recipe, whole_number(n, "the number of puzzles")):
            raise InputError(obstacle)
    return request, recipes


def _codec(recipe: Recipe, seed: int | None) -> Codec:
    """A run without a seed gives the journal's puzzles again, and goes on with a new series."""
    seed = None if seed is None else recipe.seed
    return Codec(
        "sudoku generate",
        [recipe.box, recipe.level, recipe.symmetry, recipe.minimal, recipe.clues, seed],
        f"making each {recipe} {'without a seed' if seed is None else f'from seed {seed}'}",
        key=int,
        pack=lambda made: [made.grid.cells.hex(), made.solution.cells.hex()],
        unpack=lambda _, grids: ProperPuzzle(
            *(Grid._of(recipe.box, bytes.fromhex(g)) for g in grids)
        ),
    )


def levels_in(level: str | Sequence[str]) -> list[str]:
    names = [name.strip() for name in level.split(",")] if isinstance(level, str) else level
    if not isinstance(names, list | tuple) or not names:
        names = [str(level)]
    return [str(one_of(name, "level", LEVELS)) for name in names]


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(5))


def _obstacle(recipe: Recipe, n: int) -> str | None:
    size, level = recipe.size, recipe.level
    past_easy = level not in (None, "easy")
    if size > _LARGEST_SIZE:
        return f"puzzles are made up to 16x16 (a box of 4), not {size}x{size}"
    if recipe.clues >= size * size:
        return f"a {size}x{size} puzzle has at most {size * size - 1} clues"
    if recipe.clues > (most := size * size - _smallest_orbit(size, recipe.symmetry)):
        return f"a {size}x{size} puzzle with {recipe.symmetry} symmetry has at most {most} clues"
    if recipe.clues and recipe.minimal:
        return "a minimal puzzle keeps only the clues that it needs; leave out their number"
    if size == 4 and past_easy:
        return f"no 4x4 puzzle is {level}: singles solve them all, so they are all easy"
    if size == 6 and level == LEVELS[-1]:
        return f"a 6x6 is too small to be {level}: short chains solve every one that we have met"
    if size == 4 and not recipe.clues and n > _MINIMAL_4X4_PUZZLES:
        return f"there are only {_MINIMAL_4X4_PUZZLES:,} minimal 4x4 puzzles; ask for more clues"
    if recipe.minimal and size > _LARGEST_MINIMAL_AT_ANY_LEVEL and level in LEVELS[:3]:
        return f"a minimal {size}x{size} puzzle is hardly ever {level}; do without minimal"
    if past_easy and recipe.clues > size * size * 2 // 3:
        return f"with {recipe.clues} clues nearly every puzzle is easy, not {level}; ask for fewer"
    return None


def _without_repeats(
    puzzles: Generator[ProperPuzzle, None, None], recipe: Recipe
) -> Generator[ProperPuzzle, None, None]:
    seen: set[Grid] = set()
    repeats = 0
    with closing(puzzles):
        for puzzle in puzzles:
            repeats = repeats + 1 if puzzle.grid in seen else 0
            if repeats == _REPEATS_IN_A_ROW:
                raise InputError(f"cannot find another {recipe} after {len(seen):,}; ask for fewer")
            if not repeats:
                seen.add(puzzle.grid)
                yield puzzle


@cache
def _images(size: int, symmetry: str) -> list[int]:
    """The cell to which the symmetry sends each cell."""
    images = (_MAPS[symmetry](*divmod(cell, size), size - 1) for cell in range(size * size))
    return [row * size + column for row, column in images]


def _smallest_orbit(size: int, symmetry: str) -> int:
    """The fewest cells that can be emptied together."""
    if any(cell == image for cell, image in enumerate(_images(size, symmetry))):
        return 1
    return 4 if symmetry == "rotate90" else 2


def _make(recipes: list[Recipe], index: int, budget: Budget) -> list[ProperPuzzle]:
    """The one puzzle at `index`. The recipes take turns, each going through its own series."""
    rounds, turn = divmod(index, len(recipes))
    recipe = recipes[turn]
    in_series = rounds * recipes.count(recipe) + recipes[:turn].count(recipe)
    images = _images(recipe.size, recipe.symmetry)
    attempts = _CELLS_OF_ATTEMPTS // len(images)
    tree = Tree.begin(budget.trace, "backtrack", "generate", Grid.figure)
    root = tree.add(None, Phrase("puzzle {}", index + 1), None) if tree else None
    for attempt in range(1, attempts + 1):
        digest = hashlib.sha256(f"{recipe.series} {in_series} {attempt}".encode()).digest()
        seed = int.from_bytes(digest[:8])
        if not (made := kernel.make(recipe.box, seed, images, recipe.clues, budget)):
            raise budget.stopped()
        budget.stats.add({"attempts": 1})
        grid, solution = (Grid._of(recipe.box, cells) for cells in made)
        graded = _at_level(grid, solution, recipe, budget)
        if tree:
            node = tree.add(root, Phrase("attempt {}", attempt), graded or grid)
            tree.mark(node, Outcome.SOLUTION if graded else Outcome.FAILURE)
        if graded:
            return [ProperPuzzle(graded, solution)]
    raise InputError(f"found no {recipe} in {attempts:,} attempts: if any exist, they are too rare")


def _at_level(grid: Grid, solution: Grid, recipe: Recipe, budget: Budget) -> Grid | None:
    """The grid, with more clues if it needs them, or None if it misses the level."""
    if recipe.level is None:
        return grid
    # What a kernel solves without a guess needs nothing as deep as a chain.
    if recipe.level in LEVELS[-2:] and kernel.Search(grid.box, grid.cells).advance(Budget(), 1, 1):
        return None
    notes = Notes(grid, budget)
    if advance(notes, recipe.level) == recipe.level:
        return grid
    if notes.solved or recipe.minimal:
        return None
    # It is too hard. Give a clue, with its mirror images, wherever the solver is stuck.
    cells, images = bytearray(grid.cells), _images(recipe.size, recipe.symmetry)
    while not notes.solved:
        cell = notes.tightest_cell()
        while not cells[cell]:
            cells[cell] = solution.cells[cell]
            notes.place(cell, cells[cell])
            cell = images[cell]
        advance(notes, recipe.level)
    eased = Grid._of(recipe.box, bytes(cells))
    return eased if advance(Notes(eased, budget)) == recipe.level else None
