"""The scale of techniques, and the steps of a solver who always takes the easiest that helps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ariane.base import Phrase
from ariane.puzzles.sudoku.candidates import Candidate, values_in
from ariane.puzzles.sudoku.grid import Grid
from ariane.puzzles.sudoku.human import chains, patterns
from ariane.puzzles.sudoku.human.notes import Deduction, Notes, listed, placement

_LONGEST_SHORT_CHAIN = 8  # candidates; a person can hold that many in mind
_GUESS = Phrase("guess")

_SCALE: dict[str, dict[str, Callable[[Notes], Deduction | None]]] = {
    Phrase("easy"): {
        Phrase("hidden single"): patterns.hidden_single,
        Phrase("naked single"): patterns.naked_single,
    },
    Phrase("medium"): {
        Phrase("locked candidates"): patterns.locked_candidates,
        Phrase("naked pair"): partial(patterns.naked_subset, count=2),
        Phrase("hidden pair"): partial(patterns.hidden_subset, count=2),
    },
    Phrase("hard"): {
        Phrase("naked triple"): partial(patterns.naked_subset, count=3),
        Phrase("hidden triple"): partial(patterns.hidden_subset, count=3),
        Phrase("naked quad"): partial(patterns.naked_subset, count=4),
        Phrase("hidden quad"): partial(patterns.hidden_subset, count=4),
        Phrase("X-wing"): partial(patterns.fish, count=2),
        Phrase("swordfish"): partial(patterns.fish, count=3),
        Phrase("XY-wing"): patterns.xy_wing,
    },
    Phrase("expert"): {
        Phrase("simple colouring"): chains.simple_colouring,
        Phrase("chain"): partial(chains.chain, longest=_LONGEST_SHORT_CHAIN),
    },
    Phrase("extreme"): {Phrase("long chain"): chains.chain},
}
LEVELS = tuple(_SCALE)
"""The levels, from the easiest."""
LEVEL_OF = {name: level for level in LEVELS for name in _SCALE[level]} | {_GUESS: LEVELS[-1]}


@dataclass(frozen=True)
class Step:
    """One deduction, or a guess. `text` says it in words, and `cells` are those it rests on.

    `placed` and `removed` are (cell, value) pairs: values written in, and candidates struck out.
    """

    technique: str
    text: str
    cells: tuple[int, ...]
    placed: tuple[Candidate, ...] = ()
    removed: tuple[Candidate, ...] = ()

    @property
    def level(self) -> str:
        """The easiest level at which this technique is used."""
        return LEVEL_OF[self.technique]

    def __str__(self) -> str:
        return f"{self.technique[0].upper()}{self.technique[1:]}: {self.text}"


def _easiest(notes: Notes, levels: tuple[str, ...]) -> tuple[str, Deduction] | None:
    """The first technique of these levels that makes progress, and what it finds."""
    for level in levels:
        for name, technique in _SCALE[level].items():
            notes.budget.check()
            if deduction := technique(notes):
                return name, deduction
    return None


def _guess(notes: Notes, solution: Grid) -> Deduction:
    cell = notes.tightest_cell()
    value = solution.cells[cell]
    reason = Phrase(
        "no technique applies. {} is {}; take {}, which search shows is right.",
        notes.layout.cell_name(cell),
        listed(values_in(notes.masks[cell]), "or"),
        value,
    )
    return placement(reason, cell, value)


def take_steps(notes: Notes, solution: Grid) -> Iterator[Step]:
    """Each step to the end; it is already applied when it is given. Only guesses see `solution`."""
    while not notes.solved:
        notes.budget.visit()
        name, deduction = _easiest(notes, LEVELS) or (_GUESS, _guess(notes, solution))
        notes.apply(deduction)
        yield Step(name, *deduction)


def advance(notes: Notes, ceiling: str = LEVELS[-1]) -> str:
    """Go as far as the techniques up to a level allow, and return the hardest level used.

    If they do not finish the grid, that is "extreme", so extreme steps never need to be found.
    """
    levels = LEVELS[1:-1][: LEVELS.index(ceiling)]  # the easy steps are left to `fill_singles`
    hardest = LEVELS[0]
    notes.fill_singles()
    while not notes.solved:
        if not (found := _easiest(notes, levels)):
            return LEVELS[-1]
        name, deduction = found
        hardest = max(hardest, LEVEL_OF[name], key=LEVELS.index)
        notes.apply(deduction)
        notes.fill_singles()
    return hardest
