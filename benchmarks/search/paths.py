"""Generic A*. Every contender gets the same successors and heuristic."""

import random
import tracemalloc
from functools import partial
from heapq import heappop, heappush
from math import inf
from types import SimpleNamespace

from ariane import search
from ariane.puzzles.maze import Maze, read_map, read_scenarios
from ariane.puzzles.tiles import Tiles
from ariane.puzzles.tiles.patterns import neighbours
from benchmarks.harness import SHARED, Bench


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


def race(bench, name, puzzles, peers, rounds=15):
    if not bench.wants(name):
        return
    problems = [(p.start, p.successors, p.goal, p.heuristic) for p in puzzles]
    if "networkx" in peers:  # it needs the whole graph, whose building is not timed
        peers["networkx"] = partial(by_networkx, explicit(*problems[0][:2]))

    def on_all(method):
        return lambda: [round(method(*problem), 6) for problem in problems]

    bench.race(
        name, on_all(ours), {who: on_all(peer) for who, peer in peers.items()}, rounds=rounds
    )
    mine, theirs = (peak(partial(method, *problems[-1])) for method in (ours, bare))
    print(f"{name}, peak memory: ariane {mine / 1e6:.2f} MB; bare heapq {theirs / 1e6:.2f} MB")


def lookups(side=150):
    """A grid whose successors and heuristic are dict look-ups, so that only the search counts."""
    rng, goal = random.Random(1), side * side - 1
    arcs = {
        cell: [(other, rng.randint(1, 9)) for other in others]
        for cell, others in enumerate(neighbours((side, side)))
    }
    estimates = {cell: sum(divmod(goal - cell, side)) for cell in arcs}
    return SimpleNamespace(start=0, successors=arcs.get, goal=goal, estimate=estimates.get)


def run(bench: Bench) -> None:
    hardest = "8 6 7 2 5 4 3 0 1"
    peers = {"bare heapq": bare, "simpleai": by_simpleai, "networkx": None}
    race(bench, "A*, 8-puzzle, 31 moves", [Tiles(hardest)], peers)
    weak = Tiles(hardest, heuristic="misplaced")
    race(bench, "A*, 8-puzzle, misplaced tiles", [weak], {"bare heapq": bare}, rounds=5)
    grid = read_map(SHARED / "data/grids/den312d.map")
    scenarios = read_scenarios(SHARED / "data/grids/den312d.map.scen")
    mazes = [Maze(grid, start, goal) for start, goal, _ in scenarios[9::10]]
    race(bench, "A*, den312d, every tenth scenario", mazes, {"bare heapq": bare, "networkx": None})
    race(bench, "A*, look-ups only", [lookups()], {"bare heapq": bare})
