from ariane import Trace
from ariane.puzzles.tiles import Tiles

puzzle = Tiles("283/164/7_5", goal="123/8_4/765", heuristic="manhattan")
trace = Trace(limit=2000)
best = puzzle.solve(method="astar", trace=trace)
print("moves:", best.cost)
[puzzle.draw_state(state) for state in best.solution]
