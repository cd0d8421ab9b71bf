import gzip
import io
import random
import tracemalloc

import numpy as np
import pytest

from ariane import InputError, InputWarning
from ariane.puzzles import sudoku
from ariane.puzzles.sudoku import Grid

LINE = "250030901010004000407000208005200000000098100040003000000360072070000003903000604"
GRID = Grid(map(int, LINE))
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]


def grids(text, box=None):
    return list(sudoku.read(io.StringIO(text), box=box))


def random_grid(box, seed, share=0.5):
    chance, (height, width) = random.Random(seed), box
    size = height * width
    cells = [divmod(cell, size) for cell in range(size * size)]
    full = [(width * (row % height) + row // height + column) % size + 1 for row, column in cells]
    return Grid([value * (chance.random() < share) for value in full], box)


def lines(rows, glue="", blank="0"):
    return "\n".join(glue.join(blank if item == "0" else item for item in row) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        " ".join(LINE),
        " ".join(ROWS),
        "/".join(ROWS),
        f"{LINE}:1:{'1' * 81}",
        f"0000183b305c {LINE}  1.2",
        f"quizzes,solutions\n{LINE},{'1' * 81}",
        f'17,"{LINE}",hard',
        f"3\n{LINE}",
        *(lines(ROWS, "", blank) for blank in "0._*-x"),
        *(lines(ROWS, glue) for glue in (" ", ",", ";", "\t", ", ", " | ")),
        *(lines(ROWS, glue, "") for glue in ",;\t"),
        *(lines(ROWS, ",", blank).replace("\n", ",\n") + "," for blank in ("", "0")),
        f"```text\n{lines(ROWS)}\n```",
        lines(ROWS).translate({ord("0") + digit: ord("０") + digit for digit in range(10)}),
        ",".join(LINE) + ",",
        lines(ROWS, " ", "-1"),
        lines(ROWS, " ", "-"),
        f"3\n{lines(ROWS, ' ')}",
        f"9\n{lines(ROWS, ' ')}",
        f"3x3\n{lines(ROWS, ' ')}",
        f"3\nEasy\n{lines(ROWS, ' ')}",
        "\n-----\n=====\n-----\n".join(ROWS),
        f"Grid 01\n{lines(ROWS)}\nSolved in 12 minutes",
        f"SUDOKU\n2024-01-05\n{lines(ROWS)}",
        f"[Puzzle]\n{lines(ROWS)}",
        f",,,,,,,,\n{lines(ROWS, ',')}\n,,,,,,,,",
        str(GRID),
        str(GRID).replace("|", "│").replace("-", "─").replace("+", "┼"),
        str(GRID.rows),
        str(np.array(GRID.rows)),
    ],
)
def test_spellings_of_one_grid(text):
    assert grids(text) == [GRID]


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (3, 4), (4, 4), (5, 5), (6, 6), (8, 8)])
@pytest.mark.parametrize("form", ["course", "line", "grid"])
@pytest.mark.parametrize("copies", [1, 3])
def test_what_is_written_is_read_back(tmp_path, box, form, copies):
    written = [random_grid(box, seed, share) for seed, share in enumerate([0.5, 0, 1][:copies])]
    sudoku.write(written, tmp_path / "grids", format=form)
    hint = box if form == "line" and box[0] > box[1] else None
    assert list(sudoku.read(tmp_path / "grids", box=hint)) == written


@pytest.mark.parametrize("share", [0, 0.05, 0.5])
def test_sixteen_symbols_are_a_row_or_a_grid(share):
    large = random_grid((4, 4), 1, share)
    assert grids("\n".join(large.line()[at : at + 16] for at in range(0, 256, 16))) == [large]
    small = [random_grid((2, 2), seed) for seed in range(16)]
    assert grids("\n".join(grid.line() for grid in small)) == small


def test_empty_rows_of_dashes_and_of_commas():
    rows = ["0" * 9, *ROWS[1:4], "0" * 9, *ROWS[5:8], "0" * 9]
    expected = [Grid(map(int, "".join(rows)))]
    assert grids(lines(rows, "", "-")) == grids(lines(rows, ",", "")) == expected


def test_an_empty_row_between_upright_strokes_is_no_rule():
    grid = Grid(map(int, "0" * 9 + LINE[9:]))
    assert grids(str(grid).translate(str.maketrans("|-+", "│─┼"))) == [grid]


def test_a_rule_with_corners_is_no_row_of_dashes():
    rows = ["|".join([row[:3], row[3:6], row[6:]]).replace("0", "-") for row in ROWS]
    rule = "---+---+---"
    assert grids("\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])) == [GRID]


@pytest.mark.parametrize("clues", ["1", "2", "5", "8", "25", "24"])
def test_a_first_row_with_few_clues_is_no_header(clues):
    rows = [clues.ljust(9, "0"), *ROWS[1:]]
    assert grids(lines(rows, ",", "")) == [Grid(map(int, "".join(rows)))]


@pytest.mark.parametrize("top", ["", "ABCDEFGHI", "123456789"])
@pytest.mark.parametrize("side", ["", "ABCDEFGHI", "012345678"])
@pytest.mark.parametrize("margin", [0, 1])
def test_labels_among_margins_are_no_cells_of_a_larger_grid(top, side, margin):
    rows = [[*side[at : at + 1], *row] for at, row in enumerate(ROWS)]
    rows = [[""] * len(side[:1]) + list(top), *rows] if top else rows
    rows = [[""] * margin + row for row in [*rows, [""] * len(rows[0])]]
    assert grids("\n".join(map(",".join, rows))) == [GRID]


def test_below_a_header_empty_edges_belong_to_the_grid():
    rows = ["0" * 9, *("0" + row[1:] for row in ROWS[1:])]
    assert grids("3\n" + lines(rows, ",", "")) == [Grid(map(int, "".join(rows)))]


def test_places_in_markdown_count_from_the_first_cell():
    text = f"| solution | grid |\n|---|---|\n| {'1' * 81} | {LINE} |"
    assert list(sudoku.read(io.StringIO(text), columns="2")) == [GRID]


def test_short_lines_that_add_up_to_a_grid_are_not_one():
    with pytest.raises(InputError, match="line 3: the line has 40 cells"):
        grids(f"{LINE}\n{LINE}\n{LINE[:40]}\n{LINE[41:]}\n{LINE}\n")


def test_a_last_cell_that_is_empty_is_no_stray_separator():
    full = sudoku.solve(GRID).solution
    column = Grid([[*row[:8], 0] for row in full])
    for grid in (full.with_value(8, 0), column):
        assert grids(lines([map(str, row) for row in grid], ",", "")) == [grid]


def test_sizes_may_differ_from_line_to_line():
    mixed = [GRID, random_grid((4, 4), 1), random_grid((2, 2), 1), GRID, GRID]
    assert grids("\n".join(grid.line() for grid in mixed)) == mixed


def test_grids_may_change_form_within_a_file():
    assert grids(f"{LINE}\n{lines(ROWS)}\n{LINE}\n{sudoku.to_text(GRID)}") == [GRID] * 4


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (LINE[:-1], 1, "80 cells, but a 9x9 grid has 81"),
        (f"{LINE}\n{LINE}\n{LINE}1\n{LINE}", 3, "82 cells"),
        (f"{LINE}\n{LINE}\n{LINE[:40]}\n{LINE[:40]}", 3, "40 cells"),
        (f"{LINE}\n{LINE}\n{LINE[:-1]}A\n", 3, "cell 81 of the line holds 'A'"),
        (f"{LINE}\n{LINE[:20]}@{LINE[21:]}", 2, "cell 21 of the line holds '@'"),
        (f"{LINE[:-1]},{'1' * 81}", 1, "80 cells"),
        (lines(ROWS[:8]), 1, "ends after 8 of its 9 rows"),
        (lines([ROWS[0][:8], *ROWS[1:]]), 1, "8 cells, not 9"),
        (lines([*ROWS[:4], ROWS[4] + "1", *ROWS[5:]], " "), 5, "10 cells, not 9"),
        (lines([*ROWS[:4], "hello there", *ROWS[5:]]), 5, "expected row 5 of 9"),
        (lines(ROWS, " ").replace("8", "12", 1), 3, "holds '12'"),
        (lines(ROWS, " ").replace("8", "-3", 1), 3, "holds '-3'"),
        (lines(ROWS, " ").replace("2", "2.5", 1), 1, "holds '2.5'"),
        (lines(ROWS, ",").replace("2", "NaN", 1), 1, "holds 'NaN'"),
        (lines(ROWS, ",", "").replace("8", "#DIV/0", 1), 3, "holds '#DIV/0'"),
        (f"2\n{lines(ROWS, ' ')}", 2, "9 cells, not 4"),
        ("3\n", 1, "no grid follows"),
        ("99\n1 2 3 4", 1, "the limit is 64x64"),
        (lines(["1234567"] * 7), 1, "7 cells is neither a row nor a whole grid"),
        ("0123456789ABCDEF" + "." * 240, 1, "count values from 1"),
        ("", None, "no grid found"),
        ("# nothing\nhello\n", None, "no grid found"),
    ],
)
def test_a_malformed_grid_names_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        grids(text)
    assert caught.value.line == line


def test_text_among_one_line_grids_is_skipped_with_a_warning():
    with pytest.warns(InputWarning, match="line 2: skipped 'not a grid'"):
        assert grids(f"{LINE}\nnot a grid\n{LINE}") == [GRID, GRID]


def test_damaged_text_is_read_or_refused_but_never_crashes():
    chance, refused = random.Random(1), 0
    samples = [LINE, f"{LINE}\n" * 4, str(GRID), sudoku.to_text(GRID), lines(ROWS, ",", "")]
    for _ in range(1000):
        text = list(chance.choice(samples))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text[at : at + chance.choice([0, 1, 9])] = chance.choice("0123|,-.\n x²٣é#+")
        try:
            assert all(grid.size >= 4 for grid in grids("".join(text)))
        except InputError:
            refused += 1
    assert refused > 500


def test_a_large_file_is_solved_in_little_memory(tmp_path):
    path = tmp_path / "many.gz"
    path.write_bytes(gzip.compress(f"{LINE}\n".encode() * 40_000, 1))
    tracemalloc.start()
    solved = sum(answer.verdict == "solved" for answer in sudoku.solve_batch(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert solved == 40_000
    assert peak < 2_500_000


def test_grids_from_python_values():
    assert Grid(np.array(GRID.rows)) == Grid(GRID) == GRID
    assert np.array(GRID).shape == (9, 9)
    for values, cause in [
        ([[1, 2], [2, 1]], "cannot be cut into boxes"),
        ([0] * 80, "80 cells"),
        ([[0] * 4] * 3 + [[0] * 3], "row 4 has 3 cells"),
        ([5] + [0] * 15, "r1c1 must be at most 4"),
        ([1.5] + [0] * 15, "whole number"),
        (None, "rows of numbers"),
    ]:
        with pytest.raises(InputError, match=cause):
            Grid(values)


def test_building_blocks_agree_with_the_catalogue():
    assert sudoku.zone(4, 50) == [0, 1, 2, 3, 16, 17, 18, 19, 32, 33, 34, 35, 48, 49, 50, 51]
    assert sudoku.zone("2x3", 11) == [3, 4, 5, 9, 10, 11]
    graph = sudoku.conflict_graph(3)
    assert {len(peers) for peers in graph.values()} == {20}
    assert {45, 47} <= set(graph[37])
    assert sum(map(len, sudoku.conflict_graph(2).values())) == 2 * 56
    assert all(sudoku.cell_number(3, *sudoku.coordinates(3, cell)) == cell for cell in range(81))
    assert (GRID.clues, GRID.first_empty(), GRID.candidates(2)) == (28, 2, [6, 8])
    with pytest.raises(InputError, match="at most 80"):
        sudoku.zone(3, 81)
