"""The table of limits in docs/formats.md gives the figures that the code holds to."""

import re
from importlib import import_module

import pytest

from ariane.base.text import MB, Sizes
from tests.support import ROOT

# The row's title, and each constant as "module.NAME" under `ariane`.
CONSTANTS = {
    "Graph, AND/OR graph, heuristic": "graphs.reading.SIZES",
    "Sudoku grids": "puzzles.sudoku.reading.SIZES",
    "Boards of tiles": "puzzles.tiles.reading.SIZES",
    "Given cells of a magic square": "puzzles.magic.reading.SIZES",
    "Map, scenarios": "puzzles.maze.maps.SIZES",
    "DIMACS CNF": "sat.dimacs.SIZES",
    "Game tree": "games.tree_text.SIZES games.tree_text.DEEPEST",
    "Word list": "puzzles.cryptarithm.making.SIZES",
    "French lists and rules": "puzzles.french.derivation.SIZES",
    "Prolog, FlatZinc, trace": "base.text.ANY_TEXT",
    "Rows down to": "base.cells.MOST_TITLE_ROWS",
    "Characters of a weight": "base.numerals.LONGEST_NUMBER",
    "Values of variables": "cp.domains.LARGEST",
    "Values of a domain given as a list": "cp.domains.MOST_LISTED",
    "Variables of an array": "cp.shapes._MOST_VARIABLES",
    "A FlatZinc": "cp.store.bounding.REACH",
    "Highest variable": "sat.formula.HIGHEST_VARIABLE",
    "Variables in no clause": "sat.formula.MOST_UNUSED",
    "Literals of a generated": "sat.generators.MOST_LITERALS",
    "Stacks": "prolog.settings.DEFAULT_STACK_LIMIT",
    "Arguments of a predicate": "prolog.checks.LARGEST_ARITY",
    "Vertices for Floyd": "graphs.floyd.MOST_VERTICES",
    "Vertices for independent": "graphs.independent.MOST_VERTICES",
    "Vertices that a DIMACS": "graphs.reading.dimacs.MOST_UNMENTIONED_VERTICES",
    "Colours": "puzzles.colouring.puzzle.MOST_COLOURS",
    "States of a retrograde": "games.retrograde.STATE_LIMIT",
    "Side of a board": "puzzles.common.board_game.LONGEST_SIDE",
    "Side of a grid": "puzzles.sudoku.geometry.LARGEST_SIZE "
    "puzzles.sudoku.generating._LARGEST_SIZE",
    "Sheets": "puzzles.sudoku.sheets.MOST_PER_PAGE puzzles.sudoku.sheets._LONGEST_TITLE",
    "One solution": "puzzles.queens.puzzle.LARGEST_FOR",
    "Counting by the native counter": "puzzles.queens.counting.LARGEST",
    "Rooks": "puzzles.rooks.LARGEST",
    "Squares": "puzzles.knight.puzzle.MOST_SQUARES puzzles.knight.puzzle.MOST_SQUARES_MODELLED",
    "Order of a square": "puzzles.magic.constructions.LARGEST puzzles.magic.upside_down.LARGEST "
    "puzzles.magic.upside_down.MOST_DIGITS",
    "Side of a cube": "puzzles.magic.cube.LARGEST puzzles.magic.hexagon.LARGEST "
    "puzzles.magic.star.MOST_TIPS",
    "Cells of a searched figure": "puzzles.magic.figure.MOST_CELLS_SEARCHED",
    "Cells |": "puzzles.tables.MOST_CELLS puzzles.tables.MOST_CELLS_MODELLED",
    "A total or a value": "puzzles.tables.LARGEST_NUMBER",
    "States of a count": "puzzles.tables.MOST_STATES",
    "Characters; digits": "puzzles.cryptarithm.parsing.LONGEST_TEXT "
    "puzzles.cryptarithm.parsing.MOST_DIGITS",
    "To generate": "puzzles.cryptarithm.making.MOST_TERMS puzzles.cryptarithm.making.LONGEST_WORD",
    "Cells of a maze": "puzzles.maze.maps.MOST_CELLS",
    "Cells of a board of tiles": "puzzles.tiles.reading.MOST_CELLS _core.tiles.MOST_CELLS",
    "River": "puzzles.river.MOST_ANIMALS puzzles.river.MOST_SEATS",
    "Camps": "puzzles.camps.MOST_LEGS puzzles.camps.MOST_CAPACITY",
    "Leap": "puzzles.leap.MOST_PIECES",
    "Letters of a word": "puzzles.french.derivation.LONGEST_WORD "
    "puzzles.french.derivation._MOST_GROWTH",
    "Words of a sentence": "puzzles.french.tagging.MOST_WORDS",
    "Workers": "parallel.options.MOST_WORKERS",
    "Numbers in one option": "cli.parameters.MOST_NUMBERS",
    "Recorded nodes": "view.trace.DEFAULT_LIMIT",
}
TABLE = (ROOT / "docs/formats.md").read_text(encoding="utf-8").partition("\n## Limits")[2]


def figures_of(name):
    module, _, constant = name.rpartition(".")
    value = getattr(import_module(f"ariane.{module}"), constant)
    if isinstance(value, Sizes):
        size = (value.megabytes or 0) * MB
        line = 0 if 0 < size <= value.line_bytes else value.line_bytes
        return {size, value.lines or 0, line} - {0}
    return set(value.values()) if isinstance(value, dict) else {value}


def figures_in(text):
    found = re.findall(r"(2\^)?(\d+(?:,\d{3})*)( MB)?", text)
    numbers = ((power, int(digits.replace(",", "")), unit) for power, digits, unit in found)
    return {2**n if power else n * MB if unit else n for power, n, unit in numbers}


@pytest.mark.parametrize("title", CONSTANTS)
def test_a_row_gives_the_limits_of_the_code(title):
    [limit] = re.findall(rf"^\|[^|]*\| (?={re.escape(title)})[^|]*\|(.*)", TABLE, re.MULTILINE)
    assert figures_in(limit) == set().union(*map(figures_of, CONSTANTS[title].split()))
