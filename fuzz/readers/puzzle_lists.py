"""The small formats: magic squares, lists of words, and forbidden runs of tags."""

from ariane.puzzles import cryptarithm, french, magic
from fuzz.mutation import mutated, read_or_none, table

CASES = 400


def make(chance):
    cells = chance.choice([[*range(10), ".", "_"], ["one", "Two", "été"], ["DET", "PREP", "INF"]])
    width = chance.randint(1, 4)
    return mutated(chance, table(chance, [chance.choices(cells, k=width) for _ in range(width)]))


def check(data):
    read_or_none(cryptarithm.read_words, data)
    read_or_none(french.read_forbidden, data)
    if rows := read_or_none(magic.read_square, data):
        assert all(type(cell) is int for row in rows for cell in row)
