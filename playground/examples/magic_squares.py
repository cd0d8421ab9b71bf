from ariane import Trace
from ariane.puzzles.magic import MagicSquare

puzzle = MagicSquare(3)
trace = Trace(limit=2000)
solutions = puzzle.solutions(trace=trace)
map(puzzle.draw, solutions)
