from ariane import Trace
from ariane.puzzles.leap import Leap

puzzle = Leap(3)
trace = Trace(limit=2000)
best = puzzle.solve(trace=trace)
print("cost:", best.cost)
puzzle.draw(best.solution)
