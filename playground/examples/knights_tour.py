from ariane import Trace
from ariane.puzzles.knight import KnightsTour

puzzle = KnightsTour(3, 4, start=(0, 0))
trace = Trace(limit=2000)
solutions = puzzle.solutions(trace=trace)
map(puzzle.draw, solutions)
