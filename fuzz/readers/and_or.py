"""AND/OR graphs, and files of estimates."""

from ariane import graphs, search
from fuzz.mutation import mutated, read_or_none, refusable, table

CASES = 400


def make(chance):
    names = "SABCDE"
    if chance.random() < 0.3:
        return mutated(chance, table(chance, [(name, chance.randrange(9)) for name in names]))
    lines = ["start S", "terminal D E"]
    for at in chance.choices(range(4), k=5):
        children = chance.choice([" ", ", ", " & "]).join(chance.sample(names[at + 1 :], 2))
        shape = chance.choice(["{} -> {} : {}", "{} -> {{{}}} {}", "{} → {}"])
        lines.append(shape.format(names[at], children, chance.randrange(9)))
    lines += [f"h({name}) = {chance.randrange(4)}" for name in chance.sample(names, 2)]
    return mutated(chance, "\n".join(lines), ["->", "|", "h(", "goal ", "S"])


def check(data):
    read_or_none(graphs.read_heuristic, data, vertices=list("SABCDE"))
    if graph := read_or_none(graphs.read_and_or, data):
        with refusable():
            search.aostar(graph.start, graph.connectors, graph.terminals, graph.heuristic)
