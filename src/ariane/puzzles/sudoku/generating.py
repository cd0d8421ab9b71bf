"""Making puzzles: fill a grid at random, empty cells while one solution remains, then grade.

A puzzle that comes out too hard gets clues back where a person of the wanted level would be stuck.
Each puzzle follows from a `Recipe` and an index alone, so any of them can be made anywhere.
"""

import hashlib
import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import count
from typing import Unpack

from ariane._core import sudoku as kernel
from ariane.base import InputError, Outcome, Solutions
from ariane.base.arguments import one_of, whole_number
from ariane.base.budget import Budget, Limits
from ariane.base.phrases import Phrase
from ariane.parallel.batches import Codec, in_order
from ariane.parallel.options import BatchOptions, split_batch_options
from ariane.puzzles.sudoku.geometry import Box, BoxLike, box_of
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.human import reasoning
from ariane.puzzles.sudoku.human.notes import Notes
from ariane.puzzles.sudoku.human.steps import LEVELS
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
        return reasoning.level_of(Notes(self.grid, Budget()))

    def figure(self) -> Board:
        """The drawing, as data."""
        return self.grid.figure()

    def __str__(self) -> str:
        return str(self.grid)


@dataclass(frozen=True)
class Recipe:
    """A checked request, as plain data. Several levels are parted by commas."""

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
        options = [self.level, self.symmetry != "none" and self.symmetry, self.clues]
        options += ["minimal"] * self.minimal
        return ",".join([f"{self.seed:x}", *(str(option) for option in options if option)])

    def turn(self, index: int) -> tuple["Recipe", int]:
        """Levels take turns: the recipe of the one at `index`, and the index in its own series."""
        if self.level is None:
            return self, index
        levels = self.level.split(",")
        rounds, place = divmod(index, len(levels))
        level = levels[place]
        return replace(self, level=level), rounds * levels.count(level) + levels[:place].count(
            level
        )

    def __str__(self) -> str:
        words = ["minimal" if self.minimal else "", self.level, f"{self.size}x{self.size} puzzle"]
        words += [f"with {self.symmetry} symmetry"] * (self.symmetry != "none")
        words += [f"of {self.clues} clues or more"] * bool(self.clues)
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
    recipe = recipe_of(1, box, level, symmetry, minimal, clues, seed)
    with Budget(**limits) as budget:
        return make_puzzle(recipe, 0, budget)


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
    recipe = recipe_of(n, box, level, symmetry, minimal, clues, seed)
    parallel, budget = split_batch_options(options)

    def puzzles() -> Generator[ProperPuzzle, None, None]:
        native = recipe.level is None  # grading is done in Python
        codec = _codec(recipe, seed)
        made = in_order(partial(_made, recipe), count(), parallel, budget, native, codec)
        with closing(made):
            yield from without_repeats(made, recipe)

    return Solutions(puzzles(), budget, n)


def _made(recipe: Recipe, index: int, budget: Budget) -> list[ProperPuzzle]:
    return [make_puzzle(recipe, index, budget)]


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


def recipe_of(
    n: int,
    box: BoxLike,
    level: str | Sequence[str] | None,
    symmetry: str,
    minimal: bool,
    clues: int,
    seed: int | None,
) -> Recipe:
    levels = [] if level is None else levels_in(level)
    recipe = Recipe(
        box_of(box),
        ",".join(levels) or None,
        one_of(symmetry, "symmetry", SYMMETRIES),
        bool(minimal),
        whole_number(clues, "clues"),
        fresh_seed() if seed is None else whole_number(seed, "seed"),
    )
    for place in range(len(levels) or 1):
        if obstacle := _obstacle(recipe.turn(place)[0], whole_number(n, "the number of puzzles")):
            raise InputError(obstacle)
    return recipe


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


def without_repeats(
    puzzles: Iterable[ProperPuzzle], recipe: Recipe
) -> Generator[ProperPuzzle, None, None]:
    seen: set[Grid] = set()
    repeats = 0
    for puzzle in puzzles:
        repeats = repeats + 1 if puzzle.grid in seen else 0
        if repeats == _REPEATS_IN_A_ROW:
            raise InputError(f"cannot find another {recipe} after {len(seen):,}; ask for fewer")
        if not repeats:
            seen.add(puzzle.grid)
            yield puzzle


@cache
def _twins(size: int, symmetry: str) -> list[int]:
    images = (_MAPS[symmetry](*divmod(cell, size), size - 1) for cell in range(size * size))
    return [row * size + column for row, column in images]


def make_puzzle(recipe: Recipe, index: int, budget: Budget) -> ProperPuzzle:
    """The puzzle at `index` of the recipe's endless series."""
    label, (recipe, index) = Phrase("puzzle {}", index + 1), recipe.turn(index)
    twins = _twins(recipe.size, recipe.symmetry)
    attempts = _CELLS_OF_ATTEMPTS // len(twins)
    tree = Tree.begin(budget.trace, "backtrack", "generate", Grid.figure)
    root = tree.add(None, label, None) if tree else None
    for attempt in range(1, attempts + 1):
        digest = hashlib.sha256(f"{recipe.series} {index} {attempt}".encode()).digest()
        seed = int.from_bytes(digest[:8])
        if not (made := kernel.make(recipe.box, seed, twins, recipe.clues, budget)):
            raise budget.stopped()
        budget.stats.add({"attempts": 1})
        grid, solution = (Grid._of(recipe.box, cells) for cells in made)
        graded = _at_level(grid, solution, recipe, budget)
        if tree:
            node = tree.add(root, Phrase("attempt {}", attempt), graded or grid)
            tree.mark(node, Outcome.SOLUTION if graded else Outcome.FAILURE)
        if graded:
            return ProperPuzzle(graded, solution)
    raise InputError(f"found no {recipe} in {attempts:,} attempts: if any exist, they are too rare")


def _at_level(grid: Grid, solution: Grid, recipe: Recipe, budget: Budget) -> Grid | None:
    """The grid, with more clues if it needs them, or None if it misses the level."""
    if recipe.level is None:
        return grid
    # What a kernel solves without a guess needs nothing as deep as a chain.
    if recipe.level in LEVELS[-2:] and kernel.Search(grid.box, grid.cells).advance(Budget(), 1, 1):
        return None
    notes = Notes(grid, budget)
    if recipe.level == LEVELS[-1]:
        return grid if reasoning.level_of(notes) == recipe.level else None
    hardest = reasoning.advance(notes, recipe.level)
    if notes.solved or recipe.minimal:
        return grid if notes.solved and hardest == recipe.level else None
    cells, twins = bytearray(grid.cells), _twins(recipe.size, recipe.symmetry)
    while not notes.solved:
        cell = reasoning.tightest_cell(notes)
        while not cells[cell]:
            cells[cell] = solution.cells[cell]
            notes.place(cell, cells[cell])
            cell = twins[cell]
        reasoning.advance(notes, recipe.level)
    eased = Grid._of(recipe.box, bytes(cells))
    return eased if reasoning.level_of(Notes(eased, budget)) == recipe.level else None
