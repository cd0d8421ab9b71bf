from ariane import Trace, games

tree = games.GameTree([[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[7, 4], [8, 2]]])
trace = Trace()
best = games.alphabeta(tree, trace=trace)
print("value:", best.value, "move:", best.move)
