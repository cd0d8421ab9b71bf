"""Every constraint that a file may call, on random arguments, against brute force."""

import io
import random
import re
from itertools import combinations, pairwise, product
from operator import mul

import pytest

from ariane.cp import flatzinc
from ariane.cp.flatzinc.reading import PREDICATES  # the reader fills it
from tests.cp.cases import is_partial_tour


def dot(a, b):
    return sum(map(mul, a, b))


def div(x, y):
    return int(x / y)


def element(i, xs, z):
    return 1 <= i <= len(xs) and xs[i - 1] == z


def power(x, y, z):
    return x**y == z if y >= 0 else x != 0 and div(1, x**-y) == z


def element_2d(i, j, top, left, width, xs, z):
    i, j = i - top, j - left
    return 0 <= j < width and 0 <= i < len(xs) // width and xs[i * width + j] == z


def rows(cells, width):
    return [cells[i : i + width] for i in range(0, len(cells), width)]


def accepts(xs, moves, start, accepting):
    states = {start}
    for x in xs:
        states = {c for a, b, c in rows(moves, 3) if a in states and b == x}
    return bool(states & accepting)


def circuit(xs, first):
    seen, at = set(), 0
    while 0 <= at < len(xs) and at not in seen:
        seen.add(at)
        at = xs[at] - first
    return at == 0 and len(seen) == len(xs)


def inverse(xs, i, ys, j):
    return {(i + k, x) for k, x in enumerate(xs)} == {(y, j + k) for k, y in enumerate(ys)}


def no_overlap(starts, durations):
    pairs = combinations(zip(starts, durations, strict=True), 2)
    apart = all(s + d <= t or t + e <= s for (s, d), (t, e) in pairs)
    return apart and min(durations, default=0) >= 0


def cumulative(starts, durations, demands, capacity):
    tasks = list(zip(starts, durations, demands, strict=True))
    loads = [sum(r for s, d, r in tasks if s <= t < s + d) for t in starts]
    return min([capacity, *durations, *demands]) >= 0 and max(loads, default=0) <= capacity


def present_ones(present, *columns):
    return [[x for x, there in zip(xs, present, strict=True) if there] for xs in columns]


def no_overlap_2d(xs, widths, ys, heights, present):
    boxes = list(zip(*present_ones(present, xs, widths, ys, heights), strict=True))
    return all(min(w, h) >= 0 for _, w, _, h in boxes) and all(
        no_overlap((x, u), (w, p)) or no_overlap((y, v), (h, q))
        for (x, w, y, h), (u, p, v, q) in combinations(boxes, 2)
    )


def alternative(start, duration, there, starts, durations, present):
    return present_ones(present, starts, durations) == [[start] * there, [duration] * there]


def packed(loads, first, bins, weights):
    numbers = range(first, first + len(loads))
    return set(bins) <= set(numbers) and loads == [
        dot(weights, [b == number for b in bins]) for number in numbers
    ]


MEANINGS = {
    "int_eq bool_eq bool2int": lambda x, y: x == y,
    "int_ne bool_not bool_xor": lambda x, y: x != y,
    "int_le bool_le": lambda x, y: x <= y,
    "int_lt bool_lt": lambda x, y: x < y,
    "int_lin_eq bool_lin_eq": lambda a, xs, c: dot(a, xs) == c,
    "int_lin_ne": lambda a, xs, c: dot(a, xs) != c,
    "int_lin_le bool_lin_le": lambda a, xs, c: dot(a, xs) <= c,
    "int_plus": lambda x, y, z: x + y == z,
    "int_times": lambda x, y, z: x * y == z,
    "int_div": lambda x, y, z: y != 0 and div(x, y) == z,
    "int_mod": lambda x, y, z: y != 0 and x - y * div(x, y) == z,
    "int_abs": lambda x, z: abs(x) == z,
    "int_pow int_pow_fixed": power,
    "int_max": lambda x, y, z: max(x, y) == z,
    "int_min": lambda x, y, z: min(x, y) == z,
    "array_int_maximum": lambda z, xs: max(xs, default=None) == z,
    "array_int_minimum": lambda z, xs: min(xs, default=None) == z,
    "array_int_element array_var_int_element array_bool_element array_var_bool_element": element,
    "set_in": lambda x, values: x in values,
    "bool_clause": lambda true, false: any(true) or not all(false),
    "bool_or": lambda x, y: bool(x or y),
    "bool_and": lambda x, y: bool(x and y),
    "array_bool_or": lambda xs, truth: any(xs) == truth,
    "array_bool_and": lambda xs, truth: all(xs) == truth,
    "array_bool_xor": lambda xs: sum(xs) % 2,
    "ariane_element_2d": element_2d,
    "ariane_all_different": lambda xs: len(set(xs)) == len(xs),
    "ariane_all_different_except": lambda xs, free: all(x in free or xs.count(x) == 1 for x in xs),
    "ariane_n_values": lambda xs, total: len(set(xs)) == total,
    "ariane_precede": lambda xs, values: all(
        later not in xs or earlier in xs[: xs.index(later)] for earlier, later in pairwise(values)
    ),
    "ariane_table": lambda xs, cells: xs in rows(cells, len(xs)),
    "ariane_automaton": accepts,
    "ariane_circuit": circuit,
    "ariane_subcircuit": lambda xs, first: is_partial_tour([x - first for x in xs]),
    "ariane_inverse": inverse,
    "ariane_lex_less": lambda xs, ys, strict: xs < ys if strict else xs <= ys,
    "ariane_count": lambda xs, value, total: xs.count(value) == total,
    "ariane_cardinality": lambda xs, values, counts: list(map(xs.count, values)) == counts,
    "ariane_no_overlap": no_overlap,
    "ariane_cumulative": cumulative,
    "ariane_optional_no_overlap": lambda s, d, p: no_overlap(*present_ones(p, s, d)),
    "ariane_optional_cumulative": lambda s, d, p, r, c: cumulative(*present_ones(p, s, d, r), c),
    "ariane_no_overlap_2d": no_overlap_2d,
    "ariane_alternative": alternative,
    "ariane_bin_packing": packed,
}
MEANING = {name: holds for names, holds in MEANINGS.items() for name in names.split()}
OVERLOADS = [(name, known.types) for name, overloads in PREDICATES.items() for known in overloads]


def meaning(name, arity):
    holds = MEANING[name.removesuffix("_reif")]
    if arity == holds.__code__.co_argcount:
        return holds
    return lambda *arguments: holds(*arguments[:-1]) == arguments[-1]


def spelt(value):
    if isinstance(value, list | set):
        return ("[{}]" if isinstance(value, list) else "{{{}}}").format(",".join(map(spelt, value)))
    return str(value).lower()


def solutions(domains, constraint):
    lines = [
        f"var {'bool' if name[0] == 'b' else spelt(set(values))}: {name} :: output_var;"
        for name, values in domains.items()
    ]
    out = io.StringIO()
    text = "\n".join([*lines, f"constraint {constraint};", "solve satisfy;"])
    flatzinc.solve(io.StringIO(text), out, flatzinc.Options(all_solutions=True))
    *found, status = out.getvalue().replace("true", "1").replace("false", "0").split("-" * 10)
    assert status.strip() == ("==========" if found else "=====UNSATISFIABLE=====")
    return sorted(tuple(map(int, re.findall(r"= (-?\d+)", block))) for block in found)


def check(name, arguments, domains, annotation=""):
    def value(argument, values):
        if isinstance(argument, list):
            return [value(part, values) for part in argument]
        return values[argument] if isinstance(argument, str) else argument

    holds = meaning(name, len(arguments))
    expected = [
        values
        for values in product(*map(sorted, domains.values()))
        if holds(*value(arguments, dict(zip(domains, values, strict=True))))
    ]
    call = f"{name}({','.join(map(spelt, arguments))}){annotation}"
    assert solutions(domains, call) == expected, (call, domains)
    return len(expected)


@pytest.mark.parametrize(("name", "types"), OVERLOADS, ids=lambda x: x if str(x) == x else len(x))
def test_against_brute_force(name, types):
    chance = random.Random(name)
    values = range(-1, 4) if name.startswith("ariane") else range(-4, 5)

    def draw(kind, length, domains):
        if kind.endswith("[]"):
            return [draw(kind[:-2], length, domains) for _ in range(length)]
        if kind == "set":
            return set(chance.sample(values, chance.randrange(5)))
        if kind.startswith("var") and chance.random() < 0.85:
            boolean = kind.endswith("bool")
            variable = "b" + chance.choice("0123") if boolean else "x" + chance.choice("0123")
            domains.setdefault(variable, (0, 1) if boolean else chance.sample(values, 4))
            return variable
        return chance.random() < 0.5 if kind.endswith("bool") else chance.choice(values)

    found = 0
    for _ in range(60):
        domains, length = {}, chance.choice([0, 1, 2, 2, 3, 3, 4])
        if name in ("ariane_table", "ariane_element_2d", "ariane_circuit"):
            length += 1
        arguments = [draw(kind, length, domains) for kind in types]
        if name in ("ariane_table", "ariane_automaton"):
            arguments[1] = draw("int[]", 30 * (length if "table" in name else 3), domains)
        elif name == "ariane_element_2d":
            arguments[4:6] = length, draw(chance.choice(["int[]", types[5]]), 3 * length, domains)
        elif name == "ariane_bin_packing":
            arguments[3] = list(map(abs, arguments[3]))
        annotation = chance.choice(["", "::domain", ":: bounds", "::value_propagation"])
        found += check(name, arguments, domains, annotation)
    assert found


@pytest.mark.parametrize("scale", [1, 40])
def test_bin_packing_with_light_and_heavy_items(scale):
    chance = random.Random(scale)
    for _ in range(40):
        weights = [chance.randrange(8 * scale) for _ in range(6)]
        share = sum(weights) // 3
        ranges = [
            range(
                max(0, share - chance.randrange(5 * scale)), share + chance.randrange(1, 4 * scale)
            )
            for _ in range(3)
        ]
        bins = {
            f"x{i}": sorted(chance.sample(range(3), chance.choice([2, 3, 3]))) for i in range(6)
        }
        loads = {f"load{b}": allowed for b, allowed in enumerate(ranges)}
        expected = []
        for choice in product(*bins.values()):
            sums = [dot(weights, [b == number for b in choice]) for number in range(3)]
            if all(map(range.__contains__, ranges, sums)):
                expected.append((*choice, *sums))
        call = f"ariane_bin_packing({spelt(list(loads))},0,{spelt(list(bins))},{weights})"
        assert solutions(bins | loads, call) == expected, (call, bins, loads)


@pytest.mark.parametrize("side", [5, 40])
def test_a_matrix_of_widely_spread_values(side):
    chance = random.Random(side)
    cells = [chance.randrange(500) for _ in range(side * side)]
    domains = {"x0": range(side + 2), "x1": range(side + 1), "x2": range(0, 400, 3)}
    expected = [
        (i + 1, j, cell)
        for i, row in enumerate(rows(cells, side))
        for j, cell in enumerate(row)
        if cell in domains["x2"]
    ]
    assert solutions(domains, f"ariane_element_2d(x0,x1,1,0,{side},{cells},x2)") == expected
