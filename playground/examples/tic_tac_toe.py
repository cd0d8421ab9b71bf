from ariane import Trace, games
from ariane.puzzles.tictactoe import TicTacToe

game = TicTacToe()
state = game.position("XO./.X./..O")
trace = Trace()
best = games.alphabeta(game, state, trace=trace)
print("value:", best.value)
[game.draw(state), game.draw(game.play(state, best.move))]
