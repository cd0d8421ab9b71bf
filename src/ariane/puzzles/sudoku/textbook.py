"""The two textbook searches: plain backtracking, and fewest candidates first with propagation."""

from collections.abc import Generator

from ariane.base import Budget, Outcome, Phrase
from ariane.base.phrases import START
from ariane.puzzles.sudoku.candidates import (
    candidate_masks,
    propagate_singles,
    values_in,
    with_values,
)
from ariane.puzzles.sudoku.drawing import drawer
from ariane.puzzles.sudoku.geometry import Layout, layout_of
from ariane.puzzles.sudoku.grid import Grid
from ariane.view.reporting import BranchTracer, Tree

Search = Generator[Grid, None, None]


def backtrack(puzzle: Grid, budget: Budget) -> Search:
    """Fill the lowest empty cell with each value in turn. A node is a placement without a clash."""
    layout, stats = layout_of(puzzle.box), budget.stats
    masks = [1 << clue >> 1 for clue in puzzle.cells]
    used = [sum(masks[cell] for cell in unit) for unit in layout.units]
    empty = [cell for cell in layout.cells if not masks[cell]]
    tracer = BranchTracer(budget, "backtrack", "backtrack", drawer(puzzle), (masks.copy(), None))
    stats.tests = depth = 0
    while depth >= 0:
        if depth == len(empty):
            tracer.end(depth, Outcome.SOLUTION)
            yield Grid._of(puzzle.box, bytes(map(int.bit_length, masks)))
            depth -= 1
            continue
        cell = empty[depth]
        units, previous = layout.units_of[cell], masks[cell].bit_length()
        taken = used[units[0]] | used[units[1]] | used[units[2]]
        value = next((v for v in range(previous + 1, layout.size + 1) if not taken >> v - 1 & 1), 0)
        stats.tests += (value or layout.size) - previous
        mask = 1 << value >> 1
        for unit in units:
            used[unit] ^= masks[cell] ^ mask
        masks[cell] = mask
        if value:
            budget.visit()
            depth += 1
            if tracer.listening:
                tracer.node(depth, f"{layout.cell_name(cell)} = {value}", (masks.copy(), cell))
            continue
        if not previous:
            stats.failures += 1
            if tracer.listening:
                reason = Phrase("no value fits {}", layout.cell_name(cell))
                tracer.end(depth, Outcome.FAILURE, reason=reason)
        depth -= 1


def propagate(puzzle: Grid, budget: Budget) -> Search:
    """Place every single, then try each value of a cell that has the fewest candidates."""
    layout = layout_of(puzzle.box)
    tree = Tree.begin(budget.trace, "constraints", "propagate", drawer(puzzle))
    # A choice: the parent's candidates and node in the trace, a cell (none at the root), a value.
    stack: list[tuple[list[int], int | None, int | None, int]]
    stack = [(with_values(candidate_masks(puzzle), puzzle.cells), None, None, 0)]
    while stack:
        budget.visit()
        before, parent, cell, value = stack.pop()
        masks = before.copy()
        if cell is None:
            decided = [other for other in layout.cells if not puzzle.cells[other]]
        else:
            masks[cell], decided = 1 << value - 1, [cell]
        failure = propagate_singles(layout, masks, decided, budget)
        node = None
        if tree and not tree.listener.full:
            label = START if cell is None else f"{layout.cell_name(cell)} = {value}"
            node = tree.add(parent, label, (masks, cell), narrowed=_changes(layout, before, masks))
        if failure:
            budget.stats.failures += 1
            if tree:
                tree.mark(node, Outcome.FAILURE, failed=failure)
        elif open_cells := [(m.bit_count(), c) for c, m in enumerate(masks) if m & m - 1]:
            _, cell = min(open_cells)
            stack += reversed([(masks, node, cell, value) for value in values_in(masks[cell])])
        else:
            if tree:
                tree.mark(node, Outcome.SOLUTION)
            yield Grid._of(puzzle.box, bytes(map(int.bit_length, masks)))


def _changes(layout: Layout, before: list[int], after: list[int]) -> dict[str, str]:
    return {
        layout.cell_name(cell): "{" + ", ".join(map(str, values_in(after[cell]))) + "}"
        for cell in layout.cells
        if after[cell] != before[cell]
    }
