from ariane import Trace
from ariane.puzzles.river import River

puzzle = River(3, seats=2)
trace = Trace(limit=2000)
best = puzzle.solve(trace=trace)
print("crossings:", best.cost)
puzzle.draw(best.solution)
