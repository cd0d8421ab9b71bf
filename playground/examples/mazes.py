from ariane import Trace
from ariane.puzzles.maze import Maze, parse_map

walls = parse_map("""
###############
#S  #     #   #
### # ### # # #
#   #   #   # #
# ##### ##### #
#     # #   # #
# ### # # # # #
#   #     #  G#
###############
""")

puzzle = Maze(walls)
trace = Trace(limit=2000)
best = puzzle.solve(method="astar", trace=trace)
print("length:", best.cost)
puzzle.draw(best.solution)
