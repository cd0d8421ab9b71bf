"""The same queries in SWI-Prolog: answers, their order, residual goals and errors."""

import itertools
from pathlib import Path
from random import Random

from tests.prolog.clpfd.queries import problem

SELECTIONS = ["leftmost", "ff", "ffc", "min", "max"]
STRATEGIES = list(itertools.product(SELECTIONS, ["up", "down"], ["step", "enum", "bisect"]))
RELATIONS = ["#=", "#\\=", "#<", "#=<", "#>", "#>="]
# Their propagation is SWI-Prolog's, value for value.
EVERYDAY = [
    "{a} {op} {b} + {k}",
    "{a} #= {b} - {c}",
    "{a} + {b} + {c} {op} {k} + 5",
    "2*{a} + {b} {op} {c} + {k}",
    "all_different([{a}, {b}, {c}])",
    "all_distinct([{a}, {b}, {c}, {d}])",
    "abs({a} - {b}) #\\= {k}",
    "abs({a} - {b}) #> {k}",
    "{a} #= 3*{b}",
    "{a} mod 3 #= {b}",
    "{a} #= max({b}, {c})",
    "{a} #= {k} #\\/ {b} {op} {c}",
    "element({a}, [{k}, 5, 2, 7], {b})",
    "tuples_in([[{a}, {b}]], [[1, 2], [2, 4], [3, 1], [3, 3], [4, 0], [5, 2], [2, 2]])",
    "lex_chain([[{a}, {b}], [{c}, {d}]])",
    "serialized([{a}, {b}, {c}], [{k}, 1, 2])",
    "circuit([X, Y, Z, W])",
]


def everyday(random):
    goals = [
        f"{x} in {(low := random.randint(0, 2))}..{low + random.randint(2, 4)}" for x in "XYZW"
    ]
    for template in random.sample(EVERYDAY, 2):
        names = dict(zip("abcd", random.sample("XYZW", 4), strict=True))
        goals.append(template.format(**names, k=random.randint(1, 3), op=random.choice(RELATIONS)))
    return ", ".join(goals)


def test_chosen_queries(agree):
    lines = Path(__file__).with_name("chosen.txt").read_text("utf-8").splitlines()
    agree([line for line in lines if line and not line.startswith("%")])


def test_every_strategy_keeps_the_order(agree):
    model = "X in -3..2, Y in 0\\/2..3, Z in -4.. -1, W in 1..3, X #\\= Y, Z + W #\\= X"
    agree(
        [
            f"{model}, labeling([{', '.join(options)}{cost}], [X, Y, 7, Z, W])"
            for options in STRATEGIES
            for cost in ("", ", max(abs(X)), min(Y*W)")
            if not (cost and "ffc" in options)  # the two systems count a cost's constraints apart
        ]
    )


def test_big_domains_are_labeled_in_the_same_order(agree):
    model = "B is 10^20, X - B #= A, A in -2..2, Y + B #= C, C in 0..2, X + Y #\\= 1"
    agree([f"{model}, labeling([{', '.join(options)}], [X, Y])" for options in STRATEGIES])


def test_dynamic_orders_on_random_models(agree):
    strategies = [options for options in STRATEGIES if options[0] in ("ff", "min", "max")]
    randoms = map(Random, range(200))
    agree(
        [
            f"{everyday(r)}, labeling([{', '.join(r.choice(strategies))}], [X,Y,Z,W])"
            for r in randoms
        ]
    )


def test_random_arithmetic_and_logic(agree):
    queries = []
    for seed in range(400):
        goals, _ = problem(Random(seed), list(range(-4, 6)))
        # Without the domains first, SWI-Prolog refuses cumulative/2, and some queries never end.
        goals.sort(key=lambda goal: " in " not in goal[:5])
        text = ", ".join(goals)
        # With these, SWI-Prolog 9.0 loses solutions that test_brute_force.py shows to exist.
        if "div(" not in text and "^(" not in text:
            queries.append(f"findall([X, Y, Z], ({text}, label([X, Y, Z])), All)")
    agree(queries)
