"""FlatZinc that calls every known constraint, read and then solved."""

import io

from ariane.cp import flatzinc
from ariane.cp.flatzinc.reading import PREDICATES
from fuzz.mutation import mutated, refusable

CASES = 600
EDGES = [2**31, 2**46, 2**46 + 1, 2**59, 2**62 - 1, 2**62, -(2**62), 64, 1000]
SEARCHES = [
    "",
    ":: int_search(xs, first_fail, indomain_split, complete)",
    ":: seq_search([bool_search([p, q], random, indomain_max, complete), "
    "int_search([x, y], dom_w_deg, indomain_median, complete)])",
    ":: restart_luby(10) :: warm_start(xs, [1, 2, 3])",
]
WORDS = [
    "var ",
    "set of int",
    "float",
    "1..0",
    "{}",
    "[]",
    "xs[2]",
    "xs",
    "true",
    '"s"',
    "::",
    "..",
]


def make(chance):
    def number():
        return chance.choice(EDGES) if chance.random() < 0.08 else chance.randint(-2, 5)

    def value(kind, length):
        if kind.endswith("[]"):
            length = chance.choice([length] * 6 + [0, 3 * length])
            return f"[{', '.join(value(kind[:-2], 0) for _ in range(length))}]"
        if kind == "set":
            low, high = sorted([number(), number()])
            return chance.choice([f"{low}..{high}", f"{{{low}, {number()}, {high}}}"])
        if kind.startswith("var") and chance.random() < 0.8:
            return chance.choice("pq" if kind.endswith("bool") else "xyz")
        return chance.choice(["true", "false"]) if kind.endswith("bool") else str(number())

    items = [f"var {chance.choice([value('set', 0)] * 9 + ['int'])}: {x}" for x in "xyz"]
    items += ["var bool: p :: output_var", "var bool: q :: var_is_introduced"]
    items += ["array [1..3] of var int: xs :: output_array([1..3]) = [x, y, z]"]
    for name in chance.choices(sorted(PREDICATES), k=chance.randint(1, 3)):
        length = chance.randint(1, 4)
        arguments = (value(kind, length) for kind in chance.choice(PREDICATES[name]).types)
        items.append(
            f"constraint {name}({', '.join(arguments)}){chance.choice(['', ' :: domain'])}"
        )
    goal = chance.choice(["satisfy", "minimize x", "maximize y"])
    text = ";\n".join([*items, f"solve {chance.choice(SEARCHES)} {goal};\n"])
    return mutated(chance, text, WORDS) if chance.random() < 0.6 else text.encode()


def check(data):
    out = io.StringIO()
    with refusable():
        flatzinc.solve(io.BytesIO(data), out, flatzinc.Options(limit=20, timeout=0.05))
        assert out.getvalue().endswith(("-----\n", "=====\n"))
