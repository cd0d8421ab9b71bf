"""Each reader on files as spreadsheets, pandas, NumPy, networkx and people save them."""

import io
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from ariane import InputError, games, graphs, sat
from ariane.puzzles import cryptarithm, french, magic, maze, sudoku, tiles

pytestmark = pytest.mark.filterwarnings("error::ariane.InputWarning")

CLUES = "250030901010004000407000208005200000000098100040003000000360072070000003903000604"
SUDOKU = np.array(list(map(int, CLUES))).reshape(9, 9).tolist()
SMALL_SUDOKU = [[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]]
SQUARE = [[16, 0, 0, 13], [0, 0, 0, 0], [0, 0, 7, 0], [0, 15, 14, 0]]
BOARD = [[2, 8, 3], [1, 6, 4], [7, 5, 0]]
DISTANCES = [[0, 3, 5, 7], [3, 0, 2, 0], [0, 2, 0, 12], [1, 0, 12, 0]]
ROADS = [("Paris", "Le Mans", 209.5), ("Le Mans", "Brest", 1390), ("Brest", "Évry", -3)]


def joined(rows, separator=",", blank="0", cell="{}", line="{}"):
    texts = ([cell.format(value or blank) for value in row] for row in rows)
    return "".join(line.format(separator.join(cells)) + "\n" for cells in texts)


def markdown(rows, header, rule="---"):
    return joined([header, [rule] * len(header), *rows], " | ", "", line="| {} |")


def savetxt(rows, **options):
    np.savetxt(stream := io.StringIO(), np.array(rows), **options)
    return stream.getvalue()


def gap(rows):
    return "," * (len(rows[0]) - 1)


def letters(rows):
    return list("ABCDEFGHI"[: len(rows[0])])


GRIDS = {
    "commas": joined,
    "semicolons, empty cells": lambda rows: joined(rows, ";", ""),
    "unicode text": lambda rows: joined(rows, "\t", "").replace("\n", "\r\n").encode("utf-16"),
    "quoted": lambda rows: joined(rows, cell='"{}"'),
    "curly quotes": lambda rows: joined(rows, cell="“{}”"),
    "sep line": lambda rows: "sep=;\n" + joined(rows, ";"),
    "title": lambda rows: f"My puzzle{gap(rows)}\n{gap(rows)}\n{joined(rows)}",
    "title, empty cells": lambda rows: f"My puzzle{gap(rows)}\n{joined(rows, blank='')}",
    "empty rows below": lambda rows: joined(rows) + f"{gap(rows)}\n" * 2,
    "empty last column": lambda rows: joined(rows, line="{},"),
    "named columns": lambda rows: joined([[f"c{n}" for n in letters(rows)], *rows]),
    "decimal points": lambda rows: joined(rows, cell="{}.0"),
    "decimal commas": lambda rows: joined(rows, ";", cell="{},00"),
    "decimal commas, tabs": lambda rows: joined(rows, "\t", cell="{},00"),
    "fenced": lambda rows: f"```csv\n{joined(rows)}```\n",
    "markdown": lambda rows: markdown(rows, [""] * len(rows[0])),
    "markdown, lettered": lambda rows: markdown(rows, letters(rows), ":-:"),
    "pandas": lambda rows: pd.DataFrame(rows).to_csv(),
    "pandas, margins": lambda rows: (
        pd.DataFrame(rows).to_csv(lineterminator=",\n") + f",,{gap(rows)}"
    ),
    "pandas, no index": lambda rows: pd.DataFrame(rows).to_csv(index=False),
    "pandas, no header": lambda rows: pd.DataFrame(rows).to_csv(header=False),
    "pandas, gaps": lambda rows: pd.DataFrame(rows).replace(0, np.nan).to_csv(),
    "pandas, printed": lambda rows: pd.DataFrame(rows).to_string(),
    "savetxt": savetxt,
    "savetxt, commas": lambda rows: savetxt(rows, delimiter=",", header="mine"),
    "numpy, printed": lambda rows: str(np.array(rows)),
    "lists": str,
}


def opened(content):
    return io.BytesIO(content) if isinstance(content, bytes) else io.StringIO(content)


def matrix_in(source):
    graph = graphs.read(source)
    return [[graph[u].get(v, 0) for v in graph] for u in graph]


def board_in(source):
    [(cells, shape)] = tiles.read_boards(source)
    return np.reshape(cells, shape).tolist()


def sudoku_in(source):
    [grid] = sudoku.read(source)
    return grid.rows


@pytest.mark.parametrize("form", GRIDS)
@pytest.mark.parametrize(
    ("read", "rows"),
    [
        (sudoku_in, SUDOKU),
        (sudoku_in, SMALL_SUDOKU),
        (magic.read_square, SQUARE),
        (board_in, BOARD),
        (matrix_in, DISTANCES),
    ],
    ids=["sudoku", "4x4", "magic", "tiles", "matrix"],
)
def test_a_grid_is_the_same_however_it_is_saved(read, rows, form):
    assert read(opened(GRIDS[form](rows))) == rows


def roads(**options):
    return pd.DataFrame(ROADS, columns=options.pop("columns", None)).to_csv(**options)


def networkx_lines(delimiter):
    graph = nx.DiGraph([(u, v, {"kind": "A", "weight": np.float64(w)}) for u, v, w in ROADS])
    return "\n".join(nx.generate_edgelist(graph, delimiter))


@pytest.mark.parametrize(
    "content",
    [
        roads(),
        roads(index=False),
        roads(columns=["source", "target", "weight"]),
        roads(columns=["Origin", "Destination", "miles"]),
        roads(columns=["from", "to", "km"], sep=";", decimal=",").encode("utf-8-sig"),
        roads(columns=["from", "to", "km"], sep="\t", index=False).encode("utf-16"),
        markdown(ROADS, ["**From**", "**To**", "Cost (€)"]),
        networkx_lines(","),
        networkx_lines("\t"),
        "“Paris” “Le Mans” ２０９．５\n“Le Mans” Brest 1390\nBrest Évry −3",
        "Roads, 2024\nParis;Le Mans;209,5\nLe Mans;Brest;1390\nBrest;Évry;–3".replace("R", "# R"),
        "#,from,to,km\n1,Paris,Le Mans,209.5\n2,Le Mans,Brest,1390\n3,Brest,Évry,-3",
        "Paris,\tLe Mans,\t209.5\nLe Mans,\tBrest,\t1390\nBrest,\tÉvry,\t-3",
        "Paris => Le Mans 209.5\nLe Mans –> Brest 1390\nÉvry <- Brest -3",
    ],
)
def test_roads_are_the_same_however_they_are_saved(content):
    assert graphs.read(opened(content)).edges() == ROADS


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (savetxt([[1, 2], [1, 3], [2, 3]]), None),
        ("1.0,2\n１,3\n2,3.0", None),
        ("1 2 {}\n1 3 {}\n2 3 {}", None),
        ("\t1 2\n\t1 3\n\t2 3", None),
        ("1 2 3\n2 3\n3", "adjacency"),
        ("1: 2, 3\n2: 3", "adjacency"),
        ("1:\n2: 1\n3: 1 2", "dependencies"),
        ('task,days,depends on\n1,5,\n2,8,1\n3,2,"1, 2"', None),
    ],
)
def test_lists_of_numbered_vertices(text, format):
    assert graphs.read(opened(text), format=format).edges() == [(1, 2, 1), (1, 3, 1), (2, 3, 1)]


def test_the_first_row_of_a_symmetric_matrix_is_not_its_names():
    rows = [[0, 3, 5, 7], [3, 0, 2, 1], [5, 2, 0, 4], [7, 1, 4, 0]]
    assert matrix_in(opened(joined(rows))) == rows


@pytest.mark.parametrize(
    "text",
    [
        "start x\na b\nb a",
        "a b\nstart end\nb a",
        "x a\nb a\nb x\na x",
        "from to km\ns m 2\ns x 10\nm x 1",
    ],
)
def test_vertices_may_be_named_like_titles_or_gaps(text):
    ends = [tuple(line.split()[:2]) for line in text.removeprefix("from to km\n").splitlines()]
    assert sorted(edge[:2] for edge in graphs.read(opened(text)).edges()) == sorted(ends)


def test_neighbours_need_no_format_where_direction_does_not_matter():
    assert graphs.read(opened("a: b c"), directed=False).edges() == [("a", "b", 1), ("a", "c", 1)]
    assert graphs.read(opened("a: b\nb: a")).edges() == [("a", "b", 1), ("b", "a", 1)]


@pytest.mark.parametrize("text", ["a - b 3\nb - c 4", "a-b,3\nb-c,4"])
def test_weights_after_loosely_written_edges(text):
    assert graphs.read(opened(text)).edges() == [("a", "b", 3), ("b", "c", 4)]


@pytest.mark.parametrize(
    "text",
    [
        "\tA\tB\tC\nA\t0\t1.5\t\nB\t\t0\t2\nC\t3\t\t0\n",
        "to,c,b,a\nA,,1.5,\nB,2,,\nC,,,3",
        "A 0 1,5 0\nB 0 0 2\nC 3 0 0",
        "A,B,C\n0,1.5,NaN\nNaN,0,2\n3,NaN,0",
        "  A B C\nA - 1.5 -\nB - - 2\nC 3 - -",
    ],
)
def test_named_matrices(text):
    assert sorted(graphs.read(opened(text)).edges()) == [
        ("A", "B", 1.5),
        ("B", "C", 2),
        ("C", "A", 3),
    ]


def tree_in(source):
    return games.minimax(games.read_tree(source)).value


def grids_in(source):
    return list(sudoku.read(source))


PATH = nx.path_graph(3)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (graphs.read, "from,km\nParis,3\nBrest,5", "line 1: if this row is a header"),
        (graphs.read, "from,to", "no graph"),
        (graphs.read, "a,b,NaN\nb,c,2", "line 1: 'NaN' is no weight"),
        (graphs.read, "a,b,far\nb,c,2", "line 1: 'far' is no weight"),
        (graphs.read, "a,b,1e999", "too large"),
        (graphs.read, "a;b;1.234\nb;c;5", "line 1: .* write 1234 or 1.2340"),
        (graphs.read, "1,2\n#REF!,3\n3,1", "line 2: '#REF!' stands where a vertex should"),
        (graphs.read, "1,2\n2,NaN\n3,1", "line 2: 'NaN' stands where"),
        (graphs.read, "a: b c\nb: c", "line 1: a may lead to b, or depend on it"),
        (graphs.read, "0 1 2\n1 2 3\n2\n3", "give --format adjacency"),
        (graphs.read, "a -> b, c", "line 1: expected an arrow in 'c'"),
        (graphs.read, "a -> b (3)", "line 1: is 'b \\(3\\)' one vertex"),
        (graphs.read, "a -3-> b", "line 1: write the weight after the edge"),
        (graphs.read, "a -> b c\nb -> c", "line 1: is 'b c' one vertex"),
        (graphs.read, "(a, b)\n(b, c)", "line 1: '\\(a' stands where a vertex should"),
        (graphs.read, "from,to,price\na,b,$3", "line 2: the weight '\\$3'"),
        (graphs.read, "from,to,km,time\na,b,3,9", "line 1: the weight could be km or time"),
        (graphs.read, "0 1\n2 0", "a matrix or 2 edges"),
        (graphs.read, ",1,2,3\n1,,1,2\n2,1,,1\n3,2,1,", "line 1: these numbers may be names"),
        (graphs.read, ",A,B,C\nA,0,1,2\nB,1,0,3\nD,2,3,0", "line 4: .* the row 'D'"),
        (graphs.read, joined(DISTANCES).replace("12", "l2", 1), "line 3: the weight 'l2'"),
        (graphs.read, "%%MatrixMarket matrix\n3 3 2\n1 2 5\n2 3 1", "line 1: .* Matrix Market"),
        (graphs.read, "\n".join(nx.generate_gml(PATH)), "looks like GML"),
        (graphs.read, "\n".join(nx.generate_graphml(PATH)), "looks like XML"),
        (graphs.read, "\n".join(nx.generate_pajek(PATH)), "looks like Pajek"),
        (graphs.read, "digraph {\na -> b\n}", "looks like Graphviz"),
        (graphs.read, '{"a": ["b"]}', "looks like JSON"),
        (graphs.read_and_or, "S -> A or B", "line 1: write each alternative on a line"),
        (grids_in, "id,puzzle\n1,2.50031E+80", "line 2: a spreadsheet has turned the grid"),
        (magic.read_square, "#DIV/0!,,3\n,5,\n,,", "line 1: '#DIV/0!' is neither"),
        (magic.read_square, ",,\n,5,\n,,\n,,", "line 1: the empty rows at the edges"),
        (tiles.read_boards, "1,2,3,0\n#N/A,1,2,0", "line 2: '#N/A' is not a tile"),
        (tiles.read_boards, "1 2 3\n4 5 6\n7 8 8", "line 1: .* 8 is repeated and 0 is missing"),
        (maze.read_map, "#####\n#S  #\n\n#  G#", "line 3: an empty line in the maze"),
        (maze.read_map, "# # # #\n# S   #\n# # G #", "line 1: every other column is empty"),
        (maze.read_map, "0,1\n1,0", "line 1, column 1: '0' is not part of a maze"),
        (tree_in, "((3,5 2) (1 9))", "line 1, column 4: this comma may part two leaves"),
        (tree_in, "((3,5; 2,5) (1; 9))", "column 4: this comma"),
        (tree_in, "(1 000 2)", "column 4: is 000 a leaf"),
        (tree_in, "[3,,5]", "column 4: a leaf is missing"),
        (tree_in, "(3 #REF!\n4)", "column 4: the leaf '#REF!'"),
        (french.read_forbidden, "0,DET,V\n1,DET,DET", "line 1: 0 is not a tag"),
        (french.read_forbidden, "first,second", "no pair"),
    ],
)
def test_what_is_doubtful_is_refused_by_place_and_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(opened(text))


@pytest.mark.parametrize(
    "text",
    [
        "S.#\n#..\n##G",
        "S . #\n# . .\n# # G",
        "```\n    S.#\n    #..\n    ##G\n```",
        "S,,#\n#,,\n#,#,G",
        'sep=;\n"S";"";"#"\n"#";"";""\n"#";"#";"G"',
        "S\t\t#\n#\t\t\n#\t#\tG",
    ],
)
def test_a_maze_is_the_same_however_it_is_saved(text):
    solution = maze.Maze(maze.read_map(opened(text))).solve().solution
    assert solution == [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]


@pytest.mark.parametrize(
    ("read", "rows"),
    [(sudoku_in, SUDOKU), (board_in, BOARD), (partial(magic.read_square, order=4), SQUARE)],
)
def test_a_grid_may_start_in_any_cell_of_the_sheet(read, rows):
    assert read(opened(joined([[0] * len(rows), *rows], ",", "", line=",{}"))) == rows


def test_the_empty_header_of_a_markdown_table_is_not_a_row():
    rows = [[2, 0, 0], [0, 5, 0], [0, 0, 0]]
    assert magic.read_square(opened(GRIDS["markdown"](rows))) == rows


def test_the_order_tells_a_square_from_its_margins():
    text = "2,,,\n,5,,\n,,,\n,,,\n"
    assert magic.read_square(opened(text), order=3) == [[2, 0, 0], [0, 5, 0], [0, 0, 0]]
    assert magic.read_square(opened("0,1,2\n2,,\n,5,\n,,"), order=3)[0] == [2, 0, 0]


@pytest.mark.parametrize(
    "text",
    [
        "1 1 2 3 0\n2 3 1 2 0",
        "Board 1\n1 2 3 0\nBoard 2\n3 1 2 0",
        "a1,a2,b1,b2\n1,2,3,\n3,1,2,",
        pd.DataFrame([[1, 2, 3, 0], [3, 1, 2, 0]]).to_csv(),
    ],
)
def test_lists_of_boards(text):
    boards = tiles.read_boards(opened(text))
    assert [board.cells for board in boards] == [(1, 2, 3, 0), (3, 1, 2, 0)]


@pytest.mark.parametrize(
    "text",
    [
        "“send”, ‘more’",
        "lemma,frequency\nsend,1\nmore,2",
        "sep=;\nsend;1,5\nmore;2",
        "Frequent ones,,\nrank,word,note\n1,send,a verb\n2,more,",
        markdown([["send", 3], ["more", 4]], ["Word", "Count"]),
    ],
)
def test_lists_of_words(text):
    assert cryptarithm.read_words(opened(text)) == ["SEND", "MORE"]


@pytest.mark.parametrize(
    "text",
    [
        pd.Series({1: 2.5, 2: 4}).to_csv(),
        pd.DataFrame({"node": [1, 2], "h": [2.5, 4]}).to_csv(),
        savetxt([[1, 2.5], [2, 4]]),
        "1 2,5\n2 4",
    ],
)
def test_estimates(text):
    assert graphs.read_heuristic(opened(text), [0, 1, 2]) == {0: 0, 1: 2.5, 2: 4}


def test_text_pasted_from_a_page():
    assert list(sat.read(opened("```\np cnf 2 1\n1 −2 0\n```"))) == [[1, -2]]
    assert tree_in(opened("```text\n[[3,5],\n [−2,9],]\n```")) == 3
    assert graphs.read_and_or(opened("S –> A and B : 2;")).connectors("S") == [(("A", "B"), 2)]
