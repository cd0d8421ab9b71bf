from ariane import Trace, search


def moves(jugs):
    small, large = jugs
    down, up = min(small, 5 - large), min(large, 3 - small)
    yield from [(3, large), (small, 5), (0, large), (small, 0)]
    yield small - down, large + down
    yield small + up, large - up


trace = Trace()
search.bfs((0, 0), moves, lambda jugs: 4 in jugs, trace=trace).solution
