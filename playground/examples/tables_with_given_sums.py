from ariane import Trace
from ariane.puzzles.tables import Table

puzzle = Table(rows=[4, 1, 2, 3], columns=[7, 3])
trace = Trace(limit=2000)
solutions = puzzle.solutions(trace=trace)
map(puzzle.draw, solutions)
