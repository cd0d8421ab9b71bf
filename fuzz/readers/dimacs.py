"""DIMACS CNF, through the native scanner and on to the solver."""

import io
import re

from ariane import sat
from fuzz.mutation import mutated, read_or_none, refusable
from tests.sat.formulas import is_model, untidy

CASES = 600
STRICT = re.compile(rb"p cnf \d{1,3} \d{1,3}\n((?:(?:-?[1-9]\d{0,5} )+0\n)*)")


def make(chance):
    variables = chance.choice([1, 5, 20])
    clauses = untidy(chance, variables, chance.randrange(30))
    ending = chance.choice([" 0\n", " 0\n", " 0\n", "\n", " 0 ", "\t0\r\n"])
    header = f"p cnf {variables} {len(clauses)}\n" * (chance.random() < 0.9)
    text = header + "".join(" ".join(map(str, clause)) + ending for clause in clauses)
    return mutated(chance, text, ["c note\n", "%\n", "p cnf 3 2\n", "p wcnf ", "x", "c ind 1 0\n"])


def check(data):
    if (formula := read_or_none(sat.read, data)) is None:
        return
    if strict := STRICT.fullmatch(data):
        assert list(formula) == [list(map(int, c.split()[:-1])) for c in strict[1].splitlines()]
    written = io.StringIO()
    sat.write(formula, written)
    assert list(sat.parse(written.getvalue())) == list(formula)
    with refusable():
        answer = sat.solve(formula, node_limit=1000)
        assert not answer or is_model(formula, answer.solution)
