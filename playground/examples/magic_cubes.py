from ariane import Trace
from ariane.puzzles.magic import MagicCube

puzzle = MagicCube(3, distinct=True)
trace = Trace(limit=2000)
solutions = puzzle.solutions(trace=trace)
map(puzzle.draw, solutions)
