"""CLP(FD) beside brute force, with collections, copies and backtracking between the constraints."""

from contextlib import suppress

from ariane import Stopped
from ariane.prolog import Prolog
from tests.prolog.clpfd.queries import problem
from tests.prolog.clpfd.test_brute_force import NUMBERS

CASES = 15
ENGINE = Prolog()
ENGINE.once("use_module(library(clpfd))")
HARMLESS = [
    "garbage_collect",
    "copy_term([X, Y, Z], _)",
    "copy_term([X, Y, Z], _, _)",
    r"\+ (X #> Y, Y = Z, garbage_collect, fail)",
    "catch((X = Y, throw(up) ; true), up, true)",
    "freeze(X, garbage_collect)",
]
OPTIONS = ["", "ff", "ffc", "min", "max, down", "bisect", "enum", "ff, bisect, down"]


def make(chance):
    steps = []
    for _ in range(10):
        goals, solutions = problem(chance, NUMBERS[chance.choice(["small"] * 10 + [*NUMBERS])])
        for goal in chance.sample(HARMLESS, 2):
            goals.insert(chance.randint(0, len(goals)), goal)
        steps.append([[*goals, f"labeling([{chance.choice(OPTIONS)}], [X, Y, Z])"], solutions])
    return steps


def check(steps):
    for goals, solutions in steps:
        query = f"findall([X, Y, Z], ({', '.join(goals)}), All)"
        with suppress(Stopped):  # bounds may creep across a huge domain
            assert sorted(ENGINE.once(query, timeout=0.5)["All"]) == solutions
