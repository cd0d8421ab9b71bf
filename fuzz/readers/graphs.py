"""Edge lists, arrows, spreadsheets, matrices and DIMACS."""

from ariane import graphs
from ariane.graphs.reading import FORMATS
from fuzz.mutation import mutated, read_or_none, refusable, table

CASES = 500
WORDS = ["->", "--", "<->", "from", "to", "weight", "p edge 3 2\n", "e ", "a ", "x", "sep=;\n"]


def make(chance):
    size = chance.randint(1, 5)
    names = chance.choice(["12345", "12345", "abcde", ["Paris", '"Le Mans"', "é", "a-b", "0"]])
    weights = chance.choice([[1, 2, 30], [-1, 0, 4], [0.5, 2, "1e3"], ['"1,5"', "inf", 2], [""]])
    edges = [(*chance.choices(names[:size], k=2), chance.choice(weights)) for _ in range(size + 1)]
    matrix = [chance.choices([*weights, 0, "-"], k=size) for _ in range(size)]
    labelled = [["", *names[:size]], *([names[at], *row] for at, row in enumerate(matrix))]
    arrow = chance.choice(["->", "--", "→"])
    forms = [
        table(chance, edges),
        table(chance, [["A title"], ["from", "to", "weight"], *edges]),
        table(chance, [["Source", "Target", "Type"], *((*e[:2], "Undirected") for e in edges)]),
        table(chance, [["task", "needs"], *(e[:2] for e in edges)]),
        "".join(f"{u} {arrow} {v} {weight}\n" for u, v, weight in edges),
        " ".join(f"{u}-{v}" for u, v, _ in edges),
        table(chance, matrix),
        table(chance, labelled),
        table(chance, [["p edge", size, len(edges)], *(("e", *e[:2]) for e in edges)], " "),
        table(chance, [["c"], ["p sp", size, len(edges)], *(("a", *e) for e in edges)], " "),
    ]
    return mutated(chance, chance.choice(forms), WORDS)


def check(data):
    formats = [{"format": format} for format in (None, *FORMATS)]
    for options in (*formats, {"columns": "to,from,weight"}, {"columns": "2,1"}):
        if (graph := read_or_none(graphs.read, data, **options)) is None:
            continue
        vertices = set(graph.vertices)
        assert all({u, v} <= vertices and weight == weight for u, v, weight in graph.edges())
        if len(vertices) < 50:
            with refusable():
                graphs.floyd_warshall(graph)
