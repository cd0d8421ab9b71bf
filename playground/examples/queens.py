from ariane import Trace
from ariane.puzzles.queens import Queens

puzzle = Queens(6)
trace = Trace(limit=2000)
solutions = puzzle.solutions(method="wipe-out", trace=trace)
map(puzzle.draw, solutions)
