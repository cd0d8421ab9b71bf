"""Every tool gets the same successors and heuristic. The bare loop uses `heapq` and two dicts, with
no checks and no limits. networkx gets the whole graph, built beforehand and not timed. The grid of
dict look-ups is the worst case for ariane, because its successors and heuristic take almost no
time.
"""

import random
import time
import tracemalloc
from functools import cache, partial
from heapq import heappop, heappush
from math import inf
from types import SimpleNamespace

from ariane import search
from ariane.puzzles.maze import Maze, read_map, read_scenarios
from ariane.puzzles.tiles import Tiles
from ariane.puzzles.tiles.patterns import neighbours
from benchmarks.harness import Bench, Timed
from benchmarks.processes import Unavailable, shared
from benchmarks.results import Group, Row

PEERS = ("networkx", "simpleai")
BARE = Group("A*", "a bare heapq loop", goal=0.8, each=True)
NETWORKX = Group("A*", "networkx", headline=True)
SIMPLEAI = Group("A*", "simpleai")


def bare(start, successors, goal, heuristic):
    """No checks and no limits, and it compares states. Ties go to the lower h, as in ariane."""
    least, parents = {start: 0}, {start: None}
    frontier = [(0, 0, 0, start)]
    while frontier:
        _, _, g, state = heappop(frontier)
        if g > least[state]:
            continue
        if state == goal:
            path = [state]
            while (state := parents[state]) is not None:
                path.append(state)
            return g
        for child, cost in successors(state):
            cost += g
            if cost < least.get(child, inf):
                least[child], parents[child] = cost, state
                h = heuristic(child)
                heappush(frontier, (cost + h, h, cost, child))
    return None


def ours(*problem):
    return search.astar(*problem).cost


def by_simpleai(start, successors, goal, heuristic):
    from simpleai.search import SearchProblem, astar

    class Problem(SearchProblem):
        def actions(self, state):
            return list(successors(state))

        def result(self, state, action):
            return action[0]

        def cost(self, state, action, child):
            return action[1]

        def is_goal(self, state):
            return state == goal

        def heuristic(self, state):
            return heuristic(state)

    return astar(Problem(start), graph_search=True).cost


def explicit(start, successors):
    import networkx as nx

    graph, stack = nx.DiGraph(), [start]
    while stack:
        state = stack.pop()
        for child, cost in successors(state):
            if child not in graph:
                stack.append(child)
            graph.add_edge(state, child, weight=cost)
    return graph


def by_networkx(graph, start, successors, goal, heuristic):
    import networkx as nx

    return nx.astar_path_length(graph, start, goal, lambda state, _: heuristic(state))


def peak(work):
    tracemalloc.start()
    work()
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return size


def race(bench, name, puzzles, *others):
    problems = [(p.start, p.successors, p.goal, p.heuristic) for p in puzzles]

    def on_all(method):
        return lambda: [round(method(*problem), 6) for problem in problems]

    graph = cache(partial(explicit, *problems[0][:2]))

    def on_the_graph():
        work, start = on_all(partial(by_networkx, graph())), time.process_time()
        return Timed(work(), time.process_time() - start)

    peers = {NETWORKX: on_the_graph, SIMPLEAI: on_all(by_simpleai)}
    bench.race(name, on_all(ours), {BARE: on_all(bare)}, rounds=15)
    for group in others:
        bench.race(name, on_all(ours), {group: peers[group]})
    if bench.wants("peak memory", name):
        sizes = (peak(partial(method, *problems[-1])) / 1e6 for method in (ours, bare))
        heads = ("Peak memory of A*", "ariane", "The bare loop")
        bench.tabulate(heads, name, *(f"{size:.2f} MB" for size in sizes))


def lookups(side=150):
    """A grid whose successors and heuristic are dict look-ups, so that only the search counts."""
    rng, goal = random.Random(1), side * side - 1
    arcs = {
        cell: [(other, rng.randint(1, 9)) for other in others]
        for cell, others in enumerate(neighbours((side, side)))
    }
    estimates = {cell: sum(divmod(goal - cell, side)) for cell in arcs}
    return SimpleNamespace(start=0, successors=arcs.get, goal=goal, heuristic=estimates.get)


def run(bench: Bench) -> None:
    board, moves = bench.size(("8 6 7 2 5 4 3 0 1", 31), ("7 2 4 5 0 6 8 3 1", 20))
    race(bench, f"8-puzzle, {moves} moves", [Tiles(board)], NETWORKX, SIMPLEAI)
    race(bench, "8-puzzle, by misplaced tiles", [Tiles(board, heuristic="misplaced")])
    race(bench, "a grid of dict look-ups", [lookups()])
    name = "map den312d, every tenth scenario"
    try:
        grid = read_map(shared("grids/den312d.map"))
        scenarios = read_scenarios(shared("grids/den312d.map.scen"))
    except Unavailable as reason:
        bench.add(BARE, Row(name, None, None, f"not run: {reason}"))
    else:
        race(
            bench, name, [Maze(grid, start, goal) for start, goal, _ in scenarios[9::10]], NETWORKX
        )
