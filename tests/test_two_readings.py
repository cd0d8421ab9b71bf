"""No file is guessed at: what has two readings is refused, and read once an option settles it."""

import io

import pandas as pd
import pytest

import ariane as ar
from ariane import InputError, graphs
from ariane.puzzles import cryptarithm, french, magic, maze, sudoku, tiles

pytestmark = pytest.mark.filterwarnings("error::ariane.InputWarning")

CLUES = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
OTHER = CLUES.replace("5", ".", 1)
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ROWS = [[cell.strip(".") for cell in CLUES[at : at + 9]] for at in range(0, 81, 9)]
PAIRS = [(1, 2), (1, 3), (2, 4), (3, 4), (4, 2)]
EDGES, MATRIX = {"format": "edges"}, {"format": "matrix"}


def arcs(text, **options):
    graph = graphs.read(io.StringIO(text), **options)
    return ", ".join(f"{u}>{v}={weight}" for u in graph for v, weight in graph[u].items())


def grids(text, **options):
    return [grid.line() for grid in sudoku.read(io.StringIO(text), **options)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("header", ["", "from,to,km\n"])
@pytest.mark.parametrize("name", ["Dock # 7", "#7", "# 7", "% 7", "// x", "Total", "--", "C#"])
def test_in_a_table_every_row_counts_and_no_mark_is_special(name, header, separator):
    text = f"{header}{name},b,1\nb,{name},2\n{name},3,3".replace(",", separator)
    assert arcs(text) == f"{name}>b=1, {name}>3=3, b>{name}=2"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p q 4\nq 9 1\ntotal 9 5", "p>q=4, q>9=1, total>9=5"),
        ("# a, b\n% c\np q 4 # d, e", "p>q=4"),
        ("# Nodes: 2\n# FromNodeId\tToNodeId\n0\t1", "0>1=1"),
        ("from,to\nA: x,B->C\nB: y,C->D\nC: z,D->E", "A: x>B->C=1, B: y>C->D=1, C: z>D->E=1"),
        ('from,to,note\n"p" , "q" ,"two\nlines"', "p>q=1"),
        ("line,TO,From,Distance (km),year\n70,q,p,4,1999", "p>q=4"),
        (
            "Source,Target,Type,Id,Weight\np,q,Directed,0,1\nq,r,Undirected,1,2",
            "p>q=1, q>r=2, r>q=2",
        ),
        ("source,target,type\np,q,undirected", "p>q=1, q>p=1"),
        ("from,to,oneway\np,q,yes\nq,r,no", "p>q=1, q>r=1, r>q=1"),
        ("from,to,two-way\np,q,0\nq,r,1", "p>q=1, q>r=1, r>q=1"),
        ("task,needs\np,\nq r,\ns,q r\nt,p;s", "p>t=1, q r>s=1, s>t=1"),
        ("a,b,1.591\nb,c,2.250", "a>b=1.591, b>c=2.25"),
        ("a,b,1.591\nb,c,2\nc,d,0.5", "a>b=1.591, b>c=2, c>d=0.5"),
        ("0 1\n1 2\n2 0", "0>1=1, 1>2=1, 2>0=1"),
        ("from,to\np,q\nFrom,To\nq,r", "p>q=1, q>r=1"),
        *((f"{title}\nfrom,to\np,q", "p>q=1") for title in ("Roads, 2024", "By,Ada\n", "Map,")),
        ("My roads\nfrom to\np q", "p>q=1"),
        ("u,v\n1,2\n2,3", "1>2=1, 2>3=1"),
        ("task,needs\nr,p;q\ns,q;r", "r>s=1, p>r=1, q>r=1, q>s=1"),
        ("Roads,,\nfrom,to,note\np,q,a|b\nq,r,c|d\nr,s,e|f", "p>q=1, q>r=1, r>s=1"),
        ("from,to\np 1,2 q\nr 3,4 s", "p 1>2 q=1, r 3>4 s=1"),
        ("n1,n2\nn3,n4", "n1>n2=1, n3>n4=1"),
        ("a,A\nab,Ab\nA,ab", "a>A=1, A>ab=1, ab>Ab=1"),
    ],
)
def test_what_has_one_reading_is_read(text, expected):
    assert arcs(text) == expected


@pytest.mark.parametrize(
    ("text", "message", "options", "expected"),
    [
        ("bus,from,to\n70,p,q", "under 'bus'.* --columns from,to$",
         {"columns": "from,to"}, "p>q=1"),
        ("id,from,to\n7,p,q", "under 'id'", {"columns": [2, 3]}, "p>q=1"),
        ("from,to,year\np,q,1999", "--columns from,to,year",
         {"columns": "FROM,to,year"}, "p>q=1999"),
        ("from,to,fare,time\np,q,9,2", "fare or time", {"columns": "from,to,time"}, "p>q=2"),
        ("from,to,weight,cost\np,q,9,2", "weight or cost", {"columns": "to,from,cost"}, "q>p=2"),
        ("from,source,to\np,q,r", "from or source", {"columns": "source,to"}, "q>r=1"),
        ("x,y,z\np,q,2", "line 1: 'z' is no weight", {"columns": "x,y,z"}, "p>q=2"),
        ("p,q,soon\nq,r,2", "line 1: 'soon' is no weight", {"columns": "1,2"}, "p>q=1, q>r=1"),
        ("this,that\nup,down", "--columns this,that", {"columns": "this,that"}, "up>down=1"),
        ("col1,col2\np,q", "--columns col1,col2", {"columns": "col1,col2"}, "p>q=1"),
        pytest.param("from,to,x\n" + "p,q,\n" * 300 + "q,r,5", "under 'x'",
                     {"columns": "from,to"}, "p>q=1, q>r=1", id="late number"),
        ("source,target\nsource,p", "titles or vertices",
         {"columns": "source,target"}, "source>p=1"),
        ("source,sink,to\np,q,r,s", "row has 4 cells", None, None),
        ("0,1\n5,6", "numbers the columns", {"columns": "0,1"}, "5>6=1"),
        ("0,1\n1,2\n2,0", "numbers the columns", EDGES, "0>1=1, 1>2=1, 2>0=1"),
        ("0,5,6\n1,6,7", "numbers the rows", {"columns": "2,3"}, "5>6=1, 6>7=1"),
        ("1 2 3\n2 3 1\n3 1 2", "--format adjacency", EDGES, "1>2=3, 2>3=1, 3>1=2"),
        ("3 2\n1 2\n2 3", "counts the vertices", EDGES, "3>2=1, 2>3=1, 1>2=1"),
        ("0 2 7\n2 0 4\n1 2 0", "matrix or 3 edges", EDGES, "0>2=7, 2>0=4, 1>2=0"),
        ("0 2 0\n0 0 4\n1 0 0", "matrix or 3 edges", MATRIX, "1>2=2, 2>3=4, 3>1=1"),
        (",0,1\n0,0,2\n1,3,0", "matrix or edges", MATRIX, "0>1=2, 1>0=3"),
        ("1 2 3 4\n2 3 4 5\n3 4 5 6\n4 1 2 2", "or 4 edges", {"columns": "1,2,4"},
         "1>2=4, 2>3=5, 3>4=6, 4>1=2"),
        (",p,q\np,0,-1\nq,2,0", "-1 may be a weight", MATRIX, "p>q=-1, q>p=2"),
        (",p,Sum\np,0,1\nSum,2,0", "line 3: .* totals", MATRIX, "p>Sum=1, Sum>p=2"),
        ("Roads,,\np,q,1", "line 1: 'Roads' is in no edge", EDGES, "p>q=1"),
        ("from,to\np,q\nSource: a map,", "line 3: .* a note", EDGES, "p>q=1"),
        ("Nice,Pau,1\nNICE,Dax,2", "line 2: .* one vertex or two", EDGES, "Nice>Pau=1, NICE>Dax=2"),
        ("a\tb 3\nb\tc 4", "put a tab", EDGES, "a>b 3=1, b>c 4=1"),
        ("0-0 0-1\n0-1 1-1", "an edge or a vertex", EDGES, "0-0>0-1=1, 0-1>1-1=1"),
        ("task,days,needs\np,1,\nq,2,p\nTotal,3,", "totals", {"format": "dependencies"}, "p>q=1"),
        ("job,step,needs\n1,2,\n2,1,1", "names the tasks", {"columns": "job,needs"}, "1>2=1"),
    ],
)  # fmt: skip
def test_an_option_settles_it(text, message, options, expected):
    with pytest.raises(InputError, match=message):
        arcs(text)
    assert options is None or arcs(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "message", "edit", "expected"),
    [
        ("p,q,1\nTotal,,1", "line 2: an end .* totals", ("Total,,1", ""), "p>q=1"),
        ("p,q,1\nfrom,to,km\nq,r,2", "line 1: .* may be data", ("p,q,1", "Roads"), "q>r=2"),
        ("a,b\nfrom,to\np,q", "line 1: .* may be data", ("a,b", "Roads"), "p>q=1"),
        ("a,b,5\nfrom,to,km,x\np,q,1,y", "line 1: .* may be data", ("a,b,5", ""), "p>q=1"),
        pytest.param("a,b\n" * 30 + "from,to", "move it to the top", ("from,to", ""), "a>b=1",
                     id="late header"),
        ('from,to\np,"q\nq,r\nr,"s"', "line 2: a double quote", ('"q', "q"), "p>q=1, q>r=1, r>s=1"),
        ('from,to\np,"q\nq,r"', "line 2: a double quote", ('"', ""), "p>q=1, q>r=1"),
        ('from,to\np,q"', "line 2: .* stands where", ('"', ""), "p>q=1"),
        ('p "q 1', "line 1: a double quote", ('"', ""), "p>q=1"),
        ("p q\n#q r", "line 2: .* a vertex or a comment", ("#q", '"#q"'), "p>q=1, #q>r=1"),
        ("task,needs\np,\nq,\nr,p q", "line 4: is 'p q' one task", ("p q", "p;q"), "p>r=1, q>r=1"),
        ("task,needs\nr,p and q", "put commas", (" and ", ";"), "p>r=1, q>r=1"),
        ("task,needs\np,\nq,P", "letter case", ("P", "p"), "p>q=1"),
        ("p,q,210\nq,r,1.591", "line 2: .* write 1591", ("1.591", "1591"), "p>q=210, q>r=1591"),
        ("from,to,type\np,q,directed\nq,r,", "line 3: .* one-way",
         ("r,", "r,Directed"), "p>q=1, q>r=1"),
        *(
            (f",p,q,r\np,0,0,4\nq,0,0,{gap}\nr,0,0,0", "line 3: .* 0 may mean no arc",
             (f",{gap}\nr", ",0\nr"), "p>r=4")
            for gap in ("", "-", "NaN", "inf")
        ),
    ],
)  # fmt: skip
def test_an_edit_settles_it(text, message, edit, expected):
    with pytest.raises(InputError, match=message):
        arcs(text)
    assert arcs(text.replace(*edit)) == expected


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("index", [True, False])
def test_pandas_never_adds_an_edge(header, index):
    text = pd.DataFrame(PAIRS).to_csv(header=header, index=index)
    if header != index:
        with pytest.raises(InputError, match="as pandas does"):
            arcs(text)
    columns = None if header == index else "0,1" if header else "2,3"
    assert arcs(text, columns=columns) == ", ".join(f"{u}>{v}=1" for u, v in PAIRS)


@pytest.mark.parametrize("columns", ["from", "from,from", "from,to,a,b", "from,there", "1,9", 3])
def test_faulty_columns_are_refused(columns):
    with pytest.raises(InputError, match="column"):
        arcs("from,to\np,q", columns=columns)


@pytest.mark.parametrize("error", ["Err:502", "Err :522", "Fehler:502", "#WERT!", "#NV", "#REF!"])
@pytest.mark.parametrize(
    "text", ["from,to\na,b\nb,{}", "task,needs\na,b\nb,{}", ",a,b\na,0,1\nb,{},0"]
)
def test_a_failed_formula_is_neither_a_name_nor_a_gap(text, error):
    with pytest.raises(InputError, match="line 3"):
        arcs(text.format(error))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("solution,puzzle", f"{SOLVED},{CLUES}"),
        ("id;Hint;Quiz", f"#1;{OTHER};{CLUES}"),
        ("answer\tgrid", f"{SOLVED}\t{CLUES}"),
        ("| solution | puzzle |\n|---|---|", f"| {SOLVED} | {CLUES} |"),
        ("", f"{SOLVED} {CLUES}"),
        ("", f"#1,{CLUES},{SOLVED}"),
    ],
)
def test_the_puzzle_is_not_its_solution(header, row):
    assert grids(f"{header}\n" + f"{row}\n" * 3) == [CLUES] * 3


def test_of_two_puzzles_on_a_line_one_must_be_chosen(cli):
    text = f"easy,hard\n{CLUES},{OTHER}\n{CLUES},{OTHER}"
    with pytest.raises(InputError, match=r"line 2: .* --columns"):
        grids(text)
    assert grids(text, columns="hard") == grids(text, columns=[2]) == [OTHER] * 2
    assert cli("sudoku", "solve", "-", "--columns", "easy", stdin=text).out == f"{SOLVED}\n" * 2
    with pytest.raises(InputError, match=r"line 1: cell 3 .* 'o'"):
        grids(f"{CLUES.replace('.', 'o')}\n{CLUES}")
    with pytest.raises(InputError, match="line 1: no header above"):
        grids(f"{CLUES},{OTHER}\n{text}", columns="hard")
    with pytest.raises(InputError, match="line 3"):
        grids(f"solution,puzzle\n{SOLVED},{CLUES}\n{SOLVED},")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS[:8], "write 0 in the last cell"),
        ([row[:8] for row in ROWS], "write 0 in the last cell"),
        ([[""] * 9, *ROWS[:8]], "empty rows at the edges"),
        ([["", *row[:8]] for row in ROWS], "empty columns at the edges"),
        ([[""] * 10, *(["", *row] for row in ROWS[:8])], "empty rows at the edges"),
        ([*ROWS[:2], ["My note", *[""] * 8], *ROWS[2:]], "line 3: expected row 3 of 9"),
    ],
)
def test_a_grid_that_a_spreadsheet_may_have_shifted(rows, message):
    with pytest.raises(InputError, match=message):
        grids("\n".join(map(",".join, rows)))


@pytest.mark.parametrize(
    "text",
    [
        *(f"{size}\n4 1 2\n0 5 3\n7 8 6" for size in ("3", "3 3", "3x3")),
        "3,,\n4,1,2\n,5,3\n7,8,6",
        "3\n4 1 2 0 5 3 7 8 6",
        "goal,board\n1 2 3 4 5 6 7 8 0,4 1 2 0 5 3 7 8 6",
    ],
)
def test_a_board_after_its_size_or_in_a_column(text):
    [board] = tiles.read_boards(io.StringIO(text))
    assert board.cells == (4, 1, 2, 0, 5, 3, 7, 8, 6)


def test_a_square_after_its_order():
    assert magic.read_square(io.StringIO("2\n1 .\n. 4")) == [[1, 0], [0, 4]]


def test_a_triple_may_stand_under_the_header_of_pairs():
    text = io.StringIO("first,second\nDET,V\nDET,DET,V")
    assert french.read_forbidden(text) == [("DET", "V"), ("DET", "DET", "V")]


def estimates(source, **options):
    return graphs.read_heuristic(source, "pq", **options)


@pytest.mark.parametrize(
    ("read", "text", "message", "options", "expected"),
    [
        (cryptarithm.read_words, "word\nsend", "a word or a title", {"columns": "word"}, ["SEND"]),
        (cryptarithm.read_words, "word\ngo", "--columns 1", {"columns": "1"}, ["WORD", "GO"]),
        (cryptarithm.read_words, "x,n\ngo,1", "--columns x", {"columns": "x"}, ["GO"]),
        (estimates, "x,y\nq,3", "columns", {"columns": "x,y"}, {"p": 0, "q": 3}),
        (cryptarithm.read_words, "go,1\nword,n\nup,2", "line 1: .* may be data", None, None),
        (estimates, "town,h\nq,3,5", "line 2: this row has 3 cells", None, None),
        (estimates, "P,soon\nq,3", "no vertex P", None, None),
        (french.read_forbidden, "0,DET,V", "--columns", {"columns": "2,3"}, [("DET", "V")]),
        (tiles.read_boards, "0,1,2,3\n1,2,3,0", "a header or a board", None, None),
        (magic.read_square, ",,\n4,9,\n,,7", "write 0 in its first and last", None, None),
        (maze.read_map, ",,\nS,#,G", "empty row or column", None, None),
        (maze.read_map, "  S #\n  # G", "may be free cells|every other", None, None),
    ],
)
def test_other_lists_and_grids(read, text, message, options, expected):
    with pytest.raises(InputError, match=message):
        read(io.StringIO(text))
    assert options is None or read(io.StringIO(text), **options) == expected


@pytest.mark.parametrize(
    ("words", "text", "shown"),
    [
        ("graph floyd FILE", "from,to,km\nŁódź,Gdańsk,5", "Łódź"),
        ("graph andor FILE", "Łódź -> T\nterminal T", "Łódź"),
        ("sudoku solve FILE", f"# Łódź\n{CLUES}", SOLVED),
        ("tiles FILE", "Łódź\n1 2\n0 3", "moves: 1"),
        ("magic square 3 --given FILE", "Łódź\n4 9 .\n. . .\n. . .", "4 9 2"),
        ("game tree FILE", "# Łódź\n(1 2)", "value: 2"),
        ("cryptarithm --generate FILE", "sęnd more money", "MORE+SEND=MONEY"),
        ("french derive żal --roots FILE", "żal", "steps: 0"),
        ("french tags det --forbidden FILE", "# Łódź\nDET V", "DET"),
        ("flatzinc FILE", "% Łódź\nvar 3..3: x :: output_var;\nsolve satisfy;", "x = 3"),
        ("prolog -g t(X),write(X) -t halt FILE", "t('Łódź').", "Łódź"),
    ],
)
def test_every_command_takes_an_encoding(cli, tmp_path, words, text, shown):
    (path := tmp_path / "file.pl").write_bytes(text.encode("cp1250"))
    line = [path if word == "FILE" else word for word in words.split()]
    refusal = cli(*line)
    assert refusal.status
    assert "--encoding" in refusal.err
    assert shown in cli(*line, "--encoding", "cp1250").out


def test_queries_on_standard_input_take_one_too(cli):
    query = "atom_length('Łódź', N).\n".encode("cp1250")
    assert "--encoding" in cli("prolog", "-q", stdin=query).err
    assert "N = 4" in cli("prolog", "-q", "--encoding", "cp1250", stdin=query).out


def test_prolog_from_python_takes_one_too(tmp_path):
    (path := tmp_path / "towns.pl").write_bytes("t('Łódź').".encode("cp1250"))
    prolog = ar.prolog.Prolog()
    with pytest.raises(InputError, match=r"line 1: .* encoding="):
        prolog.consult(path)
    prolog.consult(path, encoding="cp1250")
    assert [answer["X"] for answer in prolog.query("t(X)")] == ["Łódź"]
