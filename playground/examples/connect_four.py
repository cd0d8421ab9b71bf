from itertools import accumulate

from ariane import Trace, games
from ariane.puzzles.connect4 import ConnectFour

game = ConnectFour(rows=3, columns=4, length=3)
trace = Trace()
games.alphabeta(game, depth=3, trace=trace)

exact = games.solve(game)
print("plies:", exact.plies)
map(game.draw, accumulate(exact.line, game.play, initial=game.start))
