from ariane import Trace
from ariane.puzzles.magic import MagicStar

puzzle = MagicStar(6, ring=True, distinct=True)
trace = Trace(limit=2000)
solutions = puzzle.solutions(trace=trace)
map(puzzle.draw, solutions)
