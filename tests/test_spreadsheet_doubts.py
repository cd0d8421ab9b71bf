"""Exports that can be read in two ways. The forms are those that LibreOffice and pandas write."""

import io

import pandas as pd
import pytest

from ariane import InputError, InputWarning, graphs
from ariane.puzzles import magic, sudoku

pytestmark = pytest.mark.filterwarnings("error::ariane.InputWarning")

CLUES = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ROWS = [[cell.strip(".") for cell in CLUES[at : at + 9]] for at in range(0, 81, 9)]
PAIRS = [(1, 2), (1, 3), (2, 4), (3, 4), (4, 2)]


def sheet(rows):
    return io.StringIO("".join(",".join(row) + "\n" for row in rows))


def graph(text, **options):
    return graphs.read(io.StringIO(text), **options)


@pytest.mark.parametrize("separator", [",", "\t"])
def test_german_thousands_are_warned_of_once(separator):
    with pytest.warns(InputWarning, match="line 2: read the weight 1.591 as a fraction") as told:
        graph("a b 210\nb c 1.591\nc d 1.200".replace(" ", separator))
    assert len(told) == 1


@pytest.mark.parametrize(
    "text", ["a,b,1.591\nb,c,2.250", "a,b,1.591\nb,c,2\nc,d,0.5", "a b 1.591\nb c 2"]
)
def test_plain_fractions_are_not(text):
    assert graph(text)["a"] == {"b": 1.591}


@pytest.mark.parametrize(
    "error", ["Err:502", "Err :522", "Fehler:502", "#WERT!", "#NOM?", "#NV", "#REF!"]
)
@pytest.mark.parametrize(
    "text", ["from,to\na,b\nb,{}", "task,needs\na,b\nb,{}", ",a,b\na,0,1\nb,{},0"]
)
def test_a_failed_formula_is_neither_a_name_nor_a_gap(text, error):
    with pytest.raises(InputError, match="line 3"):
        graph(text.format(error))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (pd.DataFrame([(0, 1), *PAIRS]).to_csv(index=False), "numbers the columns"),
        (pd.DataFrame([(5, 6), (6, 7)]).to_csv(index=False), "numbers the columns"),
        (pd.DataFrame([(*pair, 7) for pair in PAIRS]).to_csv(index=False), "numbers the columns"),
        (pd.DataFrame([(0, 2, 1.0), (2, 1, 2.5)]).to_csv(index=False), "numbers the columns"),
        (pd.DataFrame(PAIRS).to_csv(header=False), "numbers the rows"),
        (pd.DataFrame([(n, n + 1) for n in range(1, 6)]).to_csv(header=False), "numbers the rows"),
        ("1 2 4\n2 1 3\n3 2 4\n4 1 3", "format adjacency"),
    ],
)
def test_what_may_not_be_edges_is_warned_of(text, doubt):
    with pytest.warns(InputWarning, match=doubt):
        edges = graph(text).edges()
    assert graph(text, format="edges").edges() == edges


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n1,2\n2,3\n3,0",
        "0,1\n1,2\n2,3",
        "0,1,2\n0,2,5\n1,2,1\n2,3,4",
        "0,1,3\n1,2,4\n2,3,1\n3,4,2",
        "0,2,30\n1,2,15\n2,3,20\n3,0,45",
        "1 2 1\n2 3 1\n3 4 1\n4 1 1",
    ],
)
def test_ordinary_numbered_edges_are_not(text):
    assert len(graph(text).edges()) == len(text.splitlines())


@pytest.mark.parametrize("slip", ["LE MANS", "Le Mans.", "Ｌｅ Ｍａｎｓ"])
def test_two_spellings_of_a_name_are_warned_of(slip):
    text = f"Paris,Le Mans,209\n{slip},Brest,385"
    with pytest.warns(InputWarning, match="as two vertices"):
        graph(text)
    assert len(graph(text, format="edges")) == 4
    assert len(graph("a,A\nab,Ab")) == 4


@pytest.mark.parametrize("rows", [ROWS[:8], [row[:8] for row in ROWS]])
def test_a_grid_that_lost_its_empty_last_row_or_column_is_told_the_fix(rows):
    with pytest.raises(InputError, match="write 0 in the last cell"):
        list(sudoku.read(sheet(rows)))


@pytest.mark.parametrize(
    "rows",
    [
        [[""] * 9, *ROWS[:8]],
        [["", *row[:8]] for row in ROWS],
        [[""] * 10, *(["", *row] for row in ROWS[:8])],
    ],
)
def test_a_margin_that_may_have_shifted_the_grid_is_warned_of(rows):
    with pytest.warns(InputWarning, match="the empty first"):
        list(sudoku.read(sheet(rows)))


def test_a_note_within_a_grid_is_named():
    with pytest.raises(InputError, match="line 3: expected row 3 of 9"):
        list(sudoku.read(sheet([*ROWS[:2], ["My note", *[""] * 8], *ROWS[2:]])))


def test_likewise_a_magic_square():
    with pytest.raises(InputError, match="write 0 in the last cell"):
        magic.read_square(io.StringIO("4,9,\n,,7"), order=3)
    with pytest.warns(InputWarning, match="the empty first row"):
        magic.read_square(io.StringIO(",,\n4,9,\n,,7"), order=3)
    assert magic.read_square(io.StringIO("0,,\n4,9,\n,,7"))[0] == [0, 0, 0]
