from ariane import Trace
from ariane.puzzles.camps import Camps

puzzle = Camps(legs=[1, 1, 1, 2], capacity=3)
trace = Trace(limit=2000)
best = puzzle.solve(trace=trace)
print("days:", best.cost)
puzzle.draw(best.solution)
