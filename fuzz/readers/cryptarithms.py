"""Cryptarithms, whose answers Python's own arithmetic checks."""

import re

from ariane.puzzles.cryptarithm import Cryptarithm
from fuzz.mutation import mutated, refusable

CASES = 200
PLAIN = re.compile(r"[A-E0-9+*()= -]{1,80}")


def make(chance):
    def side(depth):
        if depth == 0 or chance.random() < 0.3:
            word = "".join(chance.choices("ABCDE", k=chance.choice([1, 1, 2, 3, 25])))
            return chance.choice([word, word, word, str(chance.randrange(30))])
        shape = chance.choice(["{}+{}", "{} + {}", "{}-{}", "{}*{}", "({})*{}", "{}-({})"])
        return shape.format(side(depth - 1), side(depth - 1))

    return mutated(chance, f"{side(2)} = {side(1)}", ["==", "×", "**", "^", "a", "É"])


def check(data):
    text = data.decode(errors="replace")
    with refusable():
        puzzle = Cryptarithm(text)
        if result := puzzle.solve(node_limit=200, timeout=0.5):
            puzzle.draw(result.solution)
            assert puzzle.is_solution(result.solution)
            if PLAIN.fullmatch(text) and not re.search(r"[\w)] *\(|\) *\w|\w +\w|\b0\w", text):
                figures = text.translate({ord(k): str(v) for k, v in result.solution.items()})
                assert eval(re.sub("=+", "==", figures))
