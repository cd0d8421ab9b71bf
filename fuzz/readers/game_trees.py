"""Game trees, on which alpha-beta must agree with minimax."""

from ariane import games
from fuzz.mutation import mutated, read_or_none

CASES = 400


def make(chance):
    opening, closing = chance.choice(["()", "[]"])
    separator = chance.choice([" ", ", ", "\n"])

    def tree(depth):
        if depth == 0 or chance.random() < 0.2:
            return chance.choice(["0", "3", "-7", "12", "2.5", "inf", "-∞"])
        children = (tree(depth - 1) for _ in range(chance.randint(1, 3)))
        return opening + separator.join(children) + closing

    return mutated(chance, tree(3))


def check(data):
    if tree := read_or_none(games.read_tree, data):
        assert games.alphabeta(tree).value == games.minimax(tree).value
