from ariane import Trace
from ariane.puzzles.magic import UpsideDownSquare

puzzle = UpsideDownSquare(4)
trace = Trace(limit=2000)
square = puzzle.solve(trace=trace).solution
print("magic:", puzzle.is_solution(puzzle.turned(square)))
puzzle.draw(square)
