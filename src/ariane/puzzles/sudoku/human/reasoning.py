"""The order in which techniques are tried: always the easiest that makes progress."""

from collections.abc import Callable, Iterator
from functools import partial

from ariane.base.phrases import Phrase
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.human import chains, patterns
from ariane.puzzles.sudoku.human.notes import Notes
from ariane.puzzles.sudoku.human.steps import LEVELS, Step, listed
from ariane.puzzles.sudoku.textbook import values_in

_TECHNIQUES: dict[str, list[Callable[[Notes], Step | None]]] = {
    "easy": [patterns.hidden_single, patterns.naked_single],
    "medium": [
        patterns.locked_candidates,
        partial(patterns.naked_subset, count=2),
        partial(patterns.hidden_subset, count=2),
    ],
    "hard": [
        partial(patterns.naked_subset, count=3),
        partial(patterns.hidden_subset, count=3),
        partial(patterns.naked_subset, count=4),
        partial(patterns.hidden_subset, count=4),
        partial(patterns.fish, count=2),
        partial(patterns.fish, count=3),
        patterns.xy_wing,
    ],
    "expert": [chains.simple_colouring, partial(chains.chain, longest=chains.LONGEST_SHORT_CHAIN)],
    "extreme": [chains.chain],
}


def _easiest(notes: Notes, levels: tuple[str, ...]) -> Step | None:
    for level in levels:
        for technique in _TECHNIQUES[level]:
            notes.budget.check()
            if step := technique(notes):
                return step
    return None


def tightest_cell(notes: Notes) -> int:
    return min((mask.bit_count(), cell) for cell, mask in enumerate(notes.masks) if mask)[1]


def _guess(notes: Notes, solution: Grid) -> Step:
    cell = tightest_cell(notes)
    value = solution.cells[cell]
    text = Phrase(
        "no technique applies. {} is {}; take {}, which search shows is right.",
        notes.layout.cell_name(cell),
        listed(values_in(notes.masks[cell]), "or"),
        value,
    )
    return Step("guess", text, (cell,), placed=((cell, value),))


def steps(notes: Notes, solution: Grid) -> Iterator[Step]:
    """Each step to the end; it is already applied when it is given. Only guesses see `solution`."""
    while not notes.solved:
        notes.budget.visit()
        step = _easiest(notes, LEVELS) or _guess(notes, solution)
        notes.apply(step)
        yield step


def advance(notes: Notes, ceiling: str) -> str:
    """Go as far as the techniques up to a level allow, and return the hardest level used."""
    levels = LEVELS[1 : LEVELS.index(ceiling) + 1]
    hardest = LEVELS[0]
    notes.fill_singles()
    while not notes.solved and (step := _easiest(notes, levels)):
        hardest = max(hardest, step.level, key=LEVELS.index)
        notes.apply(step)
        notes.fill_singles()
    return hardest


def level_of(notes: Notes) -> str:
    """What is past expert is extreme, so its steps need not be found."""
    hardest = advance(notes, LEVELS[-2])
    return hardest if notes.solved else LEVELS[-1]
