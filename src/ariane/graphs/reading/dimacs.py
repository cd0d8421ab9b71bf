"""The DIMACS formats of graphs: `p edge` for colouring, and `p sp` for shortest paths."""

import re
from collections.abc import Sequence

from ariane.base.cells import uncommented
from ariane.base.numerals import Numbers
from ariane.base.text import Line, TextFile
from ariane.graphs.graph import Graph

MOST_UNMENTIONED_VERTICES = 1_000_000

_PROBLEM_LINE = re.compile(r"\s*p\s+(edges?|col|sp|arcs?|graph)\s+\d+\s+\S+\s*", re.IGNORECASE)


def is_dimacs(lines: Sequence[Line]) -> bool:
    first = next((text for _, text in lines if text.lstrip()[:1] not in "cC#%`"), "")
    if _PROBLEM_LINE.fullmatch(first):
        return True
    # Without its problem line it is still DIMACS, and better refused than read as edges from `e`.
    kinds = {word for _, text in lines[:200] for word in text.split()[:1]}
    return kinds <= {"c", "e", "p"} and sum(text.startswith("e ") for _, text in lines[:200]) > 3


def read(file: TextFile, lines: Sequence[Line], directed: bool | None) -> Graph:
    statements = uncommented(line for line in lines if line[1].lstrip()[:1] not in "cC")
    for statement in statements:
        file.check(*statement)
    if not statements or not _PROBLEM_LINE.fullmatch(statements[0][1]):
        line = statements[0][0] if statements else None
        raise file.error("expected the line `p edge VERTICES EDGES` or `p sp VERTICES ARCS`", line)
    first, problem = statements.pop(0)
    _, kind, *counts = problem.split()
    if not all(re.fullmatch("[0-9]{1,18}", count) for count in counts):
        raise file.error("the numbers of vertices and edges must be whole numbers", first)
    size, announced = map(int, counts)
    if size > 2 * len(statements) + MOST_UNMENTIONED_VERTICES:
        cause = f"over {MOST_UNMENTIONED_VERTICES:,} of its {size:,} vertices are in no edge"
        raise file.error(cause, first)
    one_way = kind.lower() in ("sp", "arc", "arcs")
    graph = Graph(directed=one_way if directed is None else directed)
    for vertex in range(1, size + 1):
        graph.add_vertex(vertex)
    numbers = Numbers(file)
    found, loops = 0, []
    for line, text in statements:
        letter, *fields = text.split()
        if letter in ("n", "v", "d", "x"):  # facts about vertices and drawings
            continue
        if letter.lower() not in ("e", "a") or len(fields) not in (2, 3):
            raise file.error("expected `e U V` or `a U V WEIGHT`", line)
        for end in fields[:2]:
            if not (end.isascii() and end.isdigit() and len(end) < 19 and 1 <= int(end) <= size):
                raise file.error(f"the vertex {end[:40]} is not between 1 and {size}", line)
        u, v = int(fields[0]), int(fields[1])
        weight = numbers.read(fields[2], line) if len(fields) == 3 else 1
        found += 1
        if u == v and not one_way:
            loops.append(line)
            continue
        graph.add_edge(u, v, weight)
        if graph.directed and letter.lower() == "e":
            graph.add_edge(v, u, weight)
    if loops:
        cause = f"left out {len(loops):,} loop{'s' * (len(loops) > 1)}"
        file.warn(f"{cause}, as DIMACS's published answers do", loops[0])
    if found < announced and 2 * found != announced:  # some headers count each edge both ways
        cause = f"{announced:,} edges are announced but {found:,} follow"
        raise file.error(f"{cause}; unless the file is cut short, write {found} here", first)
    return graph
