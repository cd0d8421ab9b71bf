import pickle
from collections import Counter
from contextlib import suppress

import numpy as np
import pytest

from ariane import InputError, Stopped
from ariane.base.budget import Budget
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku import Grid, generating
from tests.support import both_kernels

IMAGES = {
    "rotate180": lambda clues: np.rot90(clues, 2),
    "rotate90": np.rot90,
    "mirror": np.fliplr,
    "flip": np.flipud,
    "diagonal": np.transpose,
}


def is_minimal(grid):
    filled = (cell for cell, value in enumerate(grid.cells) if value)
    return not any(sudoku.is_unique(grid.with_value(cell, 0)) for cell in filled)


@pytest.mark.parametrize("box", [2, "2x3", "3x2", "2x4", 3, "2x5", "3x4", 4])
@both_kernels
def test_there_is_exactly_one_solution(box):
    for puzzle in sudoku.generate_many(2, box, level="easy" if box == 4 else None, seed=1):
        assert list(sudoku.solutions(puzzle.grid, method="propagate")) == [puzzle.solution]


@pytest.mark.parametrize("level", sudoku.LEVELS)
@pytest.mark.parametrize("minimal", [False, True])
def test_levels(level, minimal):
    for puzzle in sudoku.generate_many(3, level=level, minimal=minimal, seed=2):
        steps = sudoku.explain(puzzle.grid)
        assert max((step.level for step in steps), key=sudoku.LEVELS.index) == level == puzzle.level
        assert not minimal or is_minimal(puzzle.grid)


@pytest.mark.parametrize("symmetry", IMAGES)
@pytest.mark.parametrize("box", ["2x3", 3])
@both_kernels
def test_symmetries(symmetry, box):
    for puzzle in sudoku.generate_many(5, box, level="easy", symmetry=symmetry, seed=3):
        clues = np.array(puzzle.grid.rows) > 0
        assert (IMAGES[symmetry](clues) == clues).all()
        assert sudoku.is_unique(puzzle.grid)


@both_kernels
def test_minimal_or_with_clues_to_spare():
    assert is_minimal(sudoku.generate("3x4", minimal=True, seed=1).grid)
    generous = sudoku.generate(clues=40, seed=1).grid
    assert generous.clues == 40
    assert not is_minimal(generous)


@both_kernels
def test_a_seed_decides_and_each_puzzle_stands_alone():
    batch = list(sudoku.generate_many(6, level="medium", seed=7))
    assert batch[:3] == list(sudoku.generate_many(3, level="medium", seed=7))
    assert batch[0] == sudoku.generate(level="medium", seed=7)
    assert not set(batch) & set(sudoku.generate_many(6, level="medium", seed=8))
    recipe = pickle.loads(pickle.dumps(generating.Recipe((3, 3), "medium", "none", False, 0, 7)))
    assert pickle.loads(pickle.dumps(generating._make([recipe], 5, Budget()))) == [batch[5]]
    assert sudoku.generate() != sudoku.generate()


def test_no_repeats_and_every_full_grid_turns_up():
    puzzles = list(sudoku.generate_many(5000, 2, seed=1))
    assert len({puzzle.grid for puzzle in puzzles}) == 5000
    assert len({puzzle.solution for puzzle in puzzles}) == 288


def test_asking_for_more_than_exist_ends():
    with pytest.raises(InputError, match=r"another 4x4 .* after 1,152"):
        list(sudoku.generate_many(5000, 2, clues=12, symmetry="rotate90", seed=1))


def test_what_is_claimed_of_every_4x4():
    """Up to the names of the digits there are 12 full grids; try every set of clues of each."""
    full = np.array([list(grid.cells) for grid in sudoku.solutions(Grid.empty(2))])
    subsets, minimal = np.arange(1 << 16), []
    for grid in full[(full[:, :4] == [1, 2, 3, 4]).all(axis=1)]:
        unique = np.ones(1 << 16, dtype=bool)
        for difference in (full != grid) @ (1 << np.arange(16)):
            unique &= (subsets & difference > 0) | (difference == 0)
        needed = [~unique[subsets ^ 1 << cell] | (subsets >> cell & 1 == 0) for cell in range(16)]
        kept = subsets[unique & np.all(needed, axis=0)]
        minimal += [Grid(grid * (subset >> np.arange(16) & 1)) for subset in kept]
    assert len(minimal) * 24 == 85_632
    assert Counter(map(sudoku.grade, minimal)).keys() == {"easy"}


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"box": 2, "level": "extreme"}, "no 4x4 puzzle is extreme"),
        ({"box": 2, "n": 100_000}, "only 85,632"),
        ({"box": "2x3", "level": "extreme"}, "too small"),
        ({"box": 4, "level": "easy", "minimal": True}, "hardly ever easy"),
        ({"box": 5}, "up to 16x16"),
        ({"box": 1}, "at least 2"),
        ({"box": "big"}, "a box is written"),
        ({"level": "evil"}, "choose from easy"),
        ({"clues": 81}, "at most 80"),
        ({"box": 2, "clues": 13, "symmetry": "rotate90"}, "at most 12"),
        ({"box": "2x3", "clues": 35, "symmetry": "mirror"}, "at most 34"),
        ({"clues": 70, "level": "hard"}, "nearly every puzzle is easy"),
        ({"clues": 30, "minimal": True}, "only the clues that it needs"),
    ],
)
def test_impossible_requests_are_refused_at_once(request_, reason):
    with pytest.raises(InputError, match=reason):
        sudoku.generate_many(**{"n": 1, **request_})


@pytest.mark.parametrize("symmetry", sudoku.SYMMETRIES)
@pytest.mark.parametrize(("box", "cells"), [(2, 16), ("2x3", 36), (3, 81)])
def test_no_number_of_clues_gives_a_full_grid(box, cells, symmetry):
    made = []
    for clues in range(cells - 4, cells):
        with suppress(InputError):
            made.append(sudoku.generate(box, symmetry=symmetry, clues=clues, seed=1).grid.clues)
    assert 0 < max(made) < cells


def test_a_request_that_is_too_rare_ends(monkeypatch):
    monkeypatch.setattr(generating, "_CELLS_OF_ATTEMPTS", 810)
    with pytest.raises(InputError, match="in 10 attempts"):
        sudoku.generate(level="extreme", clues=54, seed=1)


@pytest.mark.parametrize("limits", [{"timeout": 0.01}, {"node_limit": 50}])
@both_kernels
def test_limits(limits):
    with pytest.raises(Stopped):
        sudoku.generate(4, minimal=True, seed=1, **limits)


def test_one_seed_gives_unrelated_puzzles_to_different_requests():
    requests = [{"level": level} for level in sudoku.LEVELS]
    requests += [{}, {"clues": 40}, {"symmetry": "mirror"}, {"level": "easy", "minimal": True}]
    made = [p.solution for asked in requests for p in sudoku.generate_many(2, seed=1, **asked)]
    assert len(set(made)) == 2 * len(requests)
