from ariane import Trace
from ariane.puzzles.cryptarithm import Cryptarithm

puzzle = Cryptarithm("OASIS + SOLEIL = MIRAGE")
trace = Trace()
solutions = puzzle.solutions(method="propagate", trace=trace)
map(puzzle.filled, solutions)
