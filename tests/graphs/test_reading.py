import csv
import io
import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from ariane import InputError, graphs
from tests.support import shared

ROADS = [("Paris", "Le Mans", 209.5), ("Le Mans", "Brest", 1390)]
TRIANGLE = [(1, 2, 3), (2, 3, 4), (3, 1, 5)]


def read(text, **options):
    return graphs.read(io.StringIO(text), **options)


@pytest.mark.parametrize(
    "text",
    [
        'Paris "Le Mans" 209.5\n"Le Mans" Brest 1390 # west',
        "Paris,Le Mans,209.5\nLe Mans,Brest,1390",
        "Paris\tLe Mans\t209.5\nLe Mans\tBrest\t1390\n",
        "sep=;\nDe;Vers;Coût\nParis;Le Mans;209,5\nLe Mans;Brest;1 390",
        "Roads, 2024;;\n;;\nfrom;to;km\nParis;Le Mans;209,5\n;;\nLe Mans;Brest;1.390\n",
        'id,Weight (km),Target,Source\n1,209.5,Le Mans,Paris\n2,"1,390",Brest,Le Mans',
        ",from,to,miles,,\n,Paris,Le Mans,209.5,,\n,Le Mans,Brest,1390,,",
        "Paris -> Le Mans 209.5\nLe Mans → Brest: 1390",
        ",Paris,Le Mans,Brest\nParis,0,209.5,\nLe Mans,,0,1390\nBrest,,,0",
    ],
)
def test_every_spelling_gives_the_same_roads(text):
    assert read(text).edges() == ROADS


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n2 3 4\n3 1 5",
        "1\t\t2\t3\n2\t3\t\t4\n3 1\t5",
        "3 3\n1 2 3\n2 3 4\n3 1 5",
        "```csv\n1,2,3\n2,3,4\n3,1,5\n```",
        "u v w\n1 2 3\n2 3 4\n3 1 5",
        "1→2 3, 2→3 4, 3→1 5",
        "0 3 -\n- 0 4\n5 - 0",
        "3\n0 3 inf\n- 0 4\n5 ∞ 0",
        "c roads\np sp 3 3\na 1 2 3\na 2 3 4\na 3 1 5",
    ],
)
def test_numbered_vertices_are_integers(text):
    assert read(text).edges() == TRIANGLE


def test_zero_is_a_weight_in_a_matrix_that_has_infinities():
    assert read("0 0\ninf 0").edges() == [(1, 2, 0)]


def test_direction():
    assert not read("a -- b").directed
    assert read("a -- b\nb -> c").edges() == [("a", "b", 1), ("b", "a", 1), ("b", "c", 1)]
    assert read("a b\nc", directed=False)["b"] == {"a": 1}
    assert read("1-2 1-3\n2-3").edges() == [(1, 2, 1), (1, 3, 1), (2, 3, 1)]


def test_vertices_may_be_named_like_titles():
    assert len(read("start end\nstart a\na end").edges()) == 3
    assert len(read("start end 4").edges()) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no graph"),
        ("a b 1\nb c far", "line 2: the weight 'far' is not a number"),
        ("a b 1\nb c nan", "line 2: the weight 'nan' is not a number"),
        pytest.param(f"a b 0.5\nb c {10**320}", "line 2: the weight 10.* has more than", id="long"),
        ("a b 1\nb c", "line 2: the edge from b to c has no weight"),
        ("a;b;1,234", "write 1234 or 1.234"),
        ("a b 1\nNew York b 2", "line 2: expected two vertices"),
        ("a,b,1\nb,,2", "line 2: an end of the edge is missing"),
        ('a,b\nb,"c\nc,d', "line 2: a double quote is not closed"),
        ("from,to,x,y\na,b,1,2", "the numbers under 'x'"),
        ("1 1 0\n0 1 1\n1 0 1", "a matrix or 3 edges"),
        ("a -> b\nb ->", "line 2: an arrow needs a vertex"),
        ("p edge 2 1\ne 1 3", "line 2: the vertex 3 is not between 1 and 2"),
        ("p edge 99999999999 1\ne 1 2", "are in no edge"),
        ("e 1 2\ne 1 3\ne 2 3\ne 3 4", "expected the line `p edge"),
    ],
)
def test_bad_files_are_refused_by_place_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_dimacs_file_cut_short_is_refused():
    with pytest.raises(InputError, match="cut short, write 1 here"):
        read("p edge 3 3\ne 1 2")


def test_the_public_dimacs_graphs():
    folder = shared("data/colouring")
    with (folder / "expected.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            graph = graphs.read(folder / row["file"])
            assert not graph.directed
            assert len(graph) == int(row["vertices"])
            assert len(graph.edges()) == int(row["distinct_edges"])


@pytest.mark.parametrize(
    "data",
    [
        [*TRIANGLE, (1, 2, 9)],
        {1: {2: 3}, 2: {3: 4}, 3: {1: 5}},
        {1: [(2, 3)], 2: [(3, 4)], 3: [(1, 5)]},
        {1: {2: {"weight": 3}}, 2: {3: {"weight": 4}}, 3: {1: {"weight": 5}}},
        nx.MultiDiGraph([(u, v, {"weight": w}) for u, v, w in [(1, 2, 9), *TRIANGLE]]),
        np.array([*TRIANGLE, (1, 2, 9)]),
    ],
)
def test_every_python_form_gives_the_same_graph(data):
    assert graphs.Graph(data).edges() == TRIANGLE


def test_pairs_can_be_vertices():
    assert graphs.Graph({(0, 0): [(0, 1)]}).edges() == [((0, 0), (0, 1), 1)]
    assert graphs.Graph({(0, 0): [((0, 1), 7)]}).edges() == [((0, 0), (0, 1), 7)]


@pytest.mark.parametrize(
    "data", ["roads.csv", [(1,)], [([], 2)], {1: 2}, {1: {1: math.nan}}, [(1, 2, "3")], np.eye(3)]
)
def test_what_is_no_graph_is_refused(data):
    with pytest.raises(InputError):
        graphs.Graph(data)


MULTI = nx.MultiDiGraph([(u, v, {"weight": w}) for u, v, w in [(1, 2, 9), *TRIANGLE, (2, 3, 8)]])
SIMPLE = nx.DiGraph([(u, v, {"weight": w, "toll": 7}) for u, v, w in TRIANGLE])


@pytest.mark.parametrize(
    "data",
    [
        *(view for g in (SIMPLE, MULTI) for view in (g.adj, g.edges, g.edges(), g.edges.data())),
        MULTI.edges(keys=True, data="weight"),
        MULTI.in_edges,
        nx.to_dict_of_dicts(MULTI),
        nx.to_pandas_adjacency(SIMPLE),
        nx.to_pandas_adjacency(SIMPLE, nonedge=np.nan)[[3, 1, 2]],
        nx.to_pandas_adjacency(SIMPLE).rename(columns=str),
    ],
    ids=lambda data: type(data).__name__,
)
def test_views_and_frames_keep_their_weights(data):
    assert sorted(graphs.Graph(data).edges()) == TRIANGLE


def test_an_edge_view_is_its_edges():
    assert graphs.topological_order(nx.DiGraph([(1, 2), (2, 1)]).edges).cycle == [1, 2]
    assert graphs.Graph(SIMPLE.edges(2, data="toll")).edges() == [(2, 3, 7)]
    assert graphs.Graph(nx.Graph([(1, 2)]).edges)[2] == {1: 1}


@pytest.mark.parametrize("format", ["csr", "csc", "coo", "dok", "lil", "dia", "bsr"])
@pytest.mark.parametrize("kind", [sparse.coo_array, sparse.coo_matrix])
def test_sparse_matrices(kind, format):
    matrix = kind(nx.to_numpy_array(SIMPLE)).asformat(format)
    assert graphs.Graph(matrix).edges() == [(u - 1, v - 1, w) for u, v, w in TRIANGLE]
    assert graphs.Graph.from_matrix(matrix, vertices=[1, 2, 3]).edges() == TRIANGLE


@pytest.mark.parametrize(
    ("data", "fix"),
    [
        (sparse.coo_array(np.ones((2, 3))), "square"),
        (pd.DataFrame(TRIANGLE), "from_matrix"),
        (pd.DataFrame(TRIANGLE, columns=["from", "to", "km"]), "itertuples"),
        (pd.DataFrame([[0, 0], [None, 0]], list("ab"), list("ab")), "fillna"),
    ],
)
def test_doubtful_matrices_are_refused(data, fix):
    with pytest.raises(InputError, match=fix):
        graphs.Graph(data)


@pytest.mark.parametrize("loop", ["e 2 2", "e 1 1\ne 2 2"])
def test_a_dimacs_loop_is_left_out(cli, loop):
    ran = cli("graph", "colour", "-", stdin=b"c caf\xe9\np edge 2 2\ne 1 2\n" + loop.encode())
    assert "colours: 2 (optimal)" in ran.out
    assert "line 4: left out" in ran.err


@pytest.mark.parametrize(
    "words",
    [
        "floyd",
        "order",
        "cycles",
        "colour",
        "independent --all",
        "path --from a --to nowhere",
        "path --from a --to c --tree -",
    ],
)
def test_control_characters_in_names_are_shown_escaped(cli, words):
    name = "\x1b[2Jnowhere\x9b\x07"
    command, *options = words.split()
    ran = cli("graph", command, "-", *options, stdin=f"from,to\na,{name}\n{name},c")
    assert r"\x1b[2Jnowhere\x9b\x07" in ran.out + ran.err
    assert not set("\x1b\x9b\x07") & set(ran.out + ran.err)
