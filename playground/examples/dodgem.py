from itertools import accumulate

from ariane import Trace, games
from ariane.puzzles.dodgem import Dodgem

game = Dodgem()
trace = Trace()
games.alphabeta(game, depth=3, trace=trace)

exact = games.solve(game)
print("plies:", exact.plies)
[game.draw(state) for state in accumulate(exact.line, game.play, initial=game.start)]
