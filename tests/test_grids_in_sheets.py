"""Labels and margins around a grid are never read as its cells, nor its cells as labels."""

import io
import random

import pytest

from ariane import InputError
from ariane.puzzles import magic, sudoku, tiles

pytestmark = pytest.mark.filterwarnings("error::ariane.InputWarning")

LINE = "250030901010004000407000208005200000000098100040003000000360072070000003903000604"
SOLVED = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
SMALL = "1004001003004003"


def grids(text, **options):
    return [grid.line().replace(".", "0") for grid in sudoku.read(io.StringIO(text), **options)]


def square(text, **options):
    return magic.read_square(io.StringIO(text), **options)


def boards(text):
    return ["".join(map(str, board.cells)) for board in tiles.read_boards(io.StringIO(text))]


def rows_of(cells, width):
    return [list(map(int, cells[at : at + width])) for at in range(0, len(cells), width)]


def sheet(rows, blank="", top="", side="", margins=(0, 0, 0, 0), separator=","):
    above, below, left, right = margins
    cells = [[*side[at : at + 1], *(str(n or blank) for n in row)] for at, row in enumerate(rows)]
    cells = [[""] * bool(side) + list(top[: len(rows[0])]), *cells] if top else cells
    empty = [""] * len(cells[0])
    cells = [*[empty] * above, *cells, *[empty] * below]
    return "".join(separator.join([""] * left + row + [""] * right) + "\n" for row in cells)


def markdown(rows, blank="", top="", rule="---"):
    """Without labels, the header is the first row of the grid."""
    first, *others = sheet(rows, blank, top, separator=" | ").splitlines()
    lines = [first, " | ".join([rule] * len(rows[0])), *others]
    return "".join(f"| {line} |\n" for line in lines)


@pytest.mark.parametrize("top", ["", "1234", "0123", "ABCD", "    "])
@pytest.mark.parametrize("rule", ["-", "---", ":-:"])
@pytest.mark.parametrize("blank", ["", "-"])
def test_the_header_and_the_rule_of_a_markdown_table_are_no_rows(top, rule, blank):
    rows = rows_of("0002031400000000", 4)
    text = markdown(rows, blank, top, rule)
    assert grids(text) == ["0002031400000000"]
    assert grids(f"Mine\n----\n{text}\n{text}") == ["0002031400000000"] * 2
    rows = rows_of("090050000", 3)
    assert square(markdown(rows, blank, top, rule), order=3) == rows
    assert boards(markdown(rows_of("283164705", 3), blank, top, rule) * 2) == ["283164705"] * 2


@pytest.mark.parametrize(
    "labels", [{"top": "012345678"}, {"top": "123456789"}, {"side": "012345678"}]
)
@pytest.mark.parametrize("margins", [(0, 0, 0, 0), (0, 1, 0, 0), (0, 0, 0, 1), (2, 2, 2, 1)])
@pytest.mark.parametrize(("copies", "gap"), [(1, ""), (2, ""), (3, "\n"), (2, "Next\n")])
def test_labels_on_one_side_are_no_cells(labels, margins, copies, gap):
    def saved(cells, width):
        return gap.join([sheet(rows_of(cells, width), margins=margins, **labels)] * copies)

    last_row_empty = LINE[:72] + "0" * 9
    assert grids(saved(last_row_empty, 9)) == [last_row_empty] * copies
    assert grids(saved("1004001003000000", 4)) == ["1004001003000000"] * copies
    assert boards(saved("283164705", 3)) == ["283164705"] * copies


@pytest.mark.parametrize(
    "labels", [{"top": "012"}, {"top": "123"}, {"side": "012"}, {"side": "123"}]
)
@pytest.mark.parametrize("margins", [(0, 0, 0, 0), (0, 1, 0, 1), (2, 2, 1, 1)])
def test_nor_are_they_cells_of_a_magic_square(labels, margins):
    rows = rows_of("490050000", 3)
    assert square(sheet(rows, margins=margins, **labels), order=3) == rows


def test_a_row_or_a_column_that_counts_is_cells_if_the_grid_needs_it():
    turned = "".join(SOLVED[column::9] for column in range(9))
    for cells in (SOLVED, turned, SOLVED[:9] + "0" * 71 + "5"):
        for copies in (1, 3, 100):
            assert grids(sheet(rows_of(cells, 9)) * copies) == [cells] * copies
    assert square("1 2 3/4 5 6/7 8 9") == rows_of("123456789", 3)
    assert boards("0,1,2\n3,4,5\n6,7,8\n" * 2) == ["012345678"] * 2
    assert boards("0,1\n2,3\n" * 3) == ["0123"] * 3
    assert boards("0 1 2 3\n1 2 3 0") == ["0123", "1230"]
    assert boards("0,1,2\n0,1,2\n3,4,5\n" * 2) == ["012345"] * 2


@pytest.mark.parametrize("margins", [(1, 1, 0, 2), (0, 2, 0, 2), (0, 3, 0, 3), (1, 0, 1, 0)])
@pytest.mark.parametrize("copies", [1, 3])
def test_margins_do_not_make_a_larger_grid(margins, copies):
    six = "100006020000003000000400000050600001"
    for cells, width in [(SMALL, 4), (six, 6), (LINE, 9)]:
        assert (
            grids(sheet(rows_of(cells, width), ".", margins=margins) * copies) == [cells] * copies
        )
    assert grids(sheet(rows_of(LINE, 9), margins=margins) * copies) == [LINE] * copies
    rows = rows_of("490050006", 3)
    assert square(sheet(rows, "0", margins=margins)) == rows


@pytest.mark.parametrize("copies", [3, 5])
@pytest.mark.parametrize("gap", ["", ",,,\n"])
def test_the_order_above_each_grid_of_a_sheet_is_no_row(copies, gap):
    assert grids(f"2,,,\n{sheet(rows_of(SMALL, 4), '.')}{gap}" * copies) == [SMALL] * copies
    assert grids("4,,,\n0,1,2,3\n4,,,\n,,4,\n1,,,4\n2,,,") == ["4000004010042000"]


@pytest.mark.parametrize("gap", [0, 1])
def test_a_long_sheet_keeps_count_of_its_empty_rows(gap):
    chance, kinds = random.Random(gap), [LINE, "0" * 9 + LINE[9:], LINE[:72] + "0" * 9]
    chosen = [
        cells.translate(str.maketrans("123456789", "".join(chance.sample("123456789", 9))))
        for cells in [LINE, *chance.choices(kinds, k=120), LINE]
    ]
    assert (
        grids("".join(sheet(rows_of(one, 9), margins=(0, gap, 0, 0)) for one in chosen)) == chosen
    )


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (grids, "1,2,3,4\n,,1,\n,3,,\n4,,,\n,,,", "line 1: the first row may be a heading"),
        (grids, "2,,,\n,,1,\n,3,,\n4,,,3\n,,,", "line 1: this row may be the size"),
        (grids, sheet(rows_of(SMALL, 4), margins=(0, 2, 0, 2)), "4x4 with empty margins, or 6x6"),
        (
            grids,
            "---1\n---4\n----\n-24-\n43--\n\n421-\n3--4\n----\n----",
            "line 5: .* no clear end",
        ),
        (grids, "2\n" + "----\n" * 4 + f"2\n{SMALL}", "line 1: no grid follows"),
        (grids, f"{SMALL}\nvery easy one,1004/0010/0300/4003", "line 2: .* among other fields"),
        (grids, "----\n3---\n----\n42-3\n1---", "line 5: the grid that starts here ends"),
        (square, "8,5,,\n4,7,2,\n,3,,\n,,,", "3x3 with empty margins, or 4x4"),
        (square, "3,,\n,5,\n,,\n,,", "line 1: the first row may be a heading"),
        (square, "4 9 2\n3 5 7\n8 10 6", "line 3: a square of order 3 holds 1 to 9, not 10"),
        (square, "3\n4 9 2\n3 5\n8 1 6", "line 3: a square of 3 rows needs 3 cells here, not 2"),
        (lambda text: square(text, order=4), "4 9 2\n3 5 7\n8 1 6", "the order is 4 but 3 rows"),
        (boards, ",0,1,2,3\n,1,2,3,0", "line 1: this may be a header or a board"),
        (boards, "1,2,3\n2,1,", "line 1: the first row or the first column may be labels"),
    ],
)
def test_two_readings_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_zero_in_the_last_cell_settles_it():
    assert grids("1,2,3,4\n,,1,\n,3,,\n4,,,0\n,,,") == ["1234001003004000"]
    assert grids("1,2,3,4\n,,1,\n,3,,\n4,,,\n,,,0") == ["0010030040000000"]
    assert square("8,5,,\n4,7,2,\n,3,0,\n,,,") == rows_of("850472030", 3)
    assert len(square("8,5,,\n4,7,2,\n,3,,\n,,,0")) == 4


@pytest.mark.parametrize("row", ["{} {}", "| {} | {} |", "{},{}", '"{}";"{}"'])
@pytest.mark.parametrize("cells", [LINE, SMALL, LINE.replace("0", "*")])
@pytest.mark.parametrize("columns", [None, "2"])
def test_an_id_that_starts_with_a_hash_is_no_comment(row, cells, columns):
    lines = [row.format(name, cells) for name in ("#1", "p2", "#3")]
    text = "\n".join([*lines, f"# {cells}", f"#{cells}"])
    assert grids(text, columns=columns) == [cells.replace("*", "0")] * 3


def test_no_row_of_a_table_without_a_header_is_dropped():
    row = "1004/0010/0300/4003"
    assert grids(f'Mine\n{row},easy\n{row},"a note; long"', columns="1") == [SMALL] * 2
    assert grids(f"# id,grid\n1,{SMALL}\nid,grid\n2,{SMALL}", columns="2") == [SMALL] * 2
    assert grids(f"id,grid\n1,{SMALL}\nid,grid\n2,{SMALL}", columns="2") == [SMALL] * 2
    with pytest.raises(InputError, match="line 2"):
        grids(f"first,{SMALL},easy\nsecond,,easy\nthird,{SMALL},hard", columns="2")


def random_sudoku(chance):
    height, width = chance.choice([(2, 2), (2, 3), (3, 3), (3, 3)])
    size = height * width
    values = chance.sample(range(1, size + 1), size)
    return [
        [values[(r % height * width + r // height + c) % size] for c in range(size)]
        for r in range(size)
    ]


def random_writer(chance):
    top, side = (chance.choice(["", "", "012345678", "123456789", "ABCDEFGHI"]) for _ in "ab")
    blank, rule = chance.choice(["", "", "0", ".", "-"]), chance.choice(["-", "---", ":-:"])
    margins, separator = chance.choices([0, 0, 0, 1, 2], k=4), chance.choice(",;\t")
    if chance.random() < 0.2:
        return lambda rows: markdown(rows, blank, top, rule)
    return lambda rows: sheet(rows, blank, top, side, margins, separator)


def random_case(chance, kind):
    """A reader, a file, and what it holds."""
    write, gap = random_writer(chance), chance.choice(["", "\n", "Next one\n"])
    copies, size = chance.choice([1, 1, 2, 3]), chance.choice([3, 4])
    if kind == "tiles":
        known = ["".join(chance.sample("012345678", 9)) for _ in range(copies)]
        return boards, gap.join(write(rows_of(cells, 3)) for cells in known), known
    numbers = rows_of(chance.sample(range(1, size * size + 1), size * size), size)
    full = random_sudoku(chance) if kind == "sudoku" else numbers
    known = [[[n * (chance.random() < 0.5) for n in row] for row in full] for _ in range(copies)]
    if kind == "magic":
        return lambda text: square(text, order=size), write(known[0]), known[0]
    lines = ["".join(str(n) for row in rows for n in row) for rows in known]
    return grids, gap.join(map(write, known)), lines


@pytest.mark.parametrize("kind", ["sudoku", "magic", "tiles"])
def test_however_it_is_saved_a_grid_is_read_rightly_or_refused(kind):
    chance, refused = random.Random(1), 0
    for _ in range(300):
        read, text, known = random_case(chance, kind)
        try:
            assert read(text) == known, text
        except InputError:
            refused += 1
    assert refused < 45
