from ariane import graphs
from ariane.view import Board, Cell


def table(matrix, caption):
    return Board([[Cell(str(x)) for x in row] for row in matrix], caption=caption)


fares = {1: {2: 3, 3: 8, 4: 7}, 2: {3: 2}, 3: {1: 5, 4: 1}, 4: {1: 2}}
pairs = graphs.floyd_warshall(fares).solution
print(pairs.path(2, 1), "cost:", pairs.distance(2, 1))
[table(pairs.distances, "distances"), table(pairs.predecessors, "predecessors")]
