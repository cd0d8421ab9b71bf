from ariane import graphs

edges = [(1, 2), (2, 3), (3, 1), (3, 4), (4, 5), (5, 6), (6, 4), (6, 7), (7, 4)]
cover = graphs.cycle_cover(graphs.Graph(edges, directed=False))
print("cycles:", *cover.solution)
print("bridges:", *cover.bridges)
