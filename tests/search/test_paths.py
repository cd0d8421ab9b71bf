import math
import random
import threading
import time
import weakref
from decimal import Decimal
from fractions import Fraction
from itertools import count, pairwise

import networkx as nx
import pytest

from ariane import InputError, Outcome, Status, Stopped, search
from tests.support import Recorder


def by_steps(method, **options):
    def run(start, successors, goal, heuristic=None, **limits):
        def neighbours(state):
            return (child for child, _ in successors(state))

        return method(start, neighbours, goal, **options, **limits)

    return run


def with_options(method, **options):
    return lambda *problem, **limits: method(*problem, **options, **limits)


CHEAPEST = {
    "astar": search.astar,
    "astar, weight below 1": with_options(search.astar, weight=0.5),
    "uniform_cost": lambda start, steps, goal, h=None, **k: search.uniform_cost(
        start, steps, goal, **k
    ),
    "idastar": search.idastar,
    "idastar, no memory": with_options(search.idastar, memory=0),
    "idastar, little memory": with_options(search.idastar, memory=3),
    "branch_and_bound": search.branch_and_bound,
    "depth-first branch_and_bound": with_options(search.branch_and_bound, depth_first=True),
}
SHORTEST = {
    "bfs": by_steps(search.bfs),
    "iterative_deepening": by_steps(search.iterative_deepening),
    "iterative_deepening, no memory": by_steps(search.iterative_deepening, memory=0),
}
ANY_PATH = {
    "dfs": by_steps(search.dfs),
    "depth_limited": by_steps(search.depth_limited, depth=10**7),
    "greedy": lambda start, steps, goal, h=lambda _: 0, **k: search.greedy(
        start, steps, goal, h, **k
    ),
    "weighted astar": with_options(search.astar, weight=3),
}
METHODS = CHEAPEST | SHORTEST | ANY_PATH


def random_problem(seed):
    """A graph with free steps and cycles, and an admissible heuristic that is seldom consistent."""
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(rng.randint(2, 9), rng.uniform(0.1, 0.6), seed, directed=True)
    for _, _, attributes in graph.edges(data=True):
        attributes["weight"] = rng.choice([0, 1, 1, 2, 3, 7])
    goal = len(graph) - 1
    remaining = nx.single_source_dijkstra_path_length(graph.reverse(), goal)
    estimates = {v: rng.choice([0, -5, remaining.get(v, math.inf)]) for v in graph}

    def successors(u):
        return [(v, attributes["weight"]) for v, attributes in graph[u].items()]

    return graph, remaining, (0, successors, goal, estimates.get)


@pytest.mark.parametrize("name", METHODS)
def test_agrees_with_networkx(name):
    for seed in range(250):
        graph, remaining, problem = random_problem(seed)
        result = METHODS[name](*problem)
        if 0 not in remaining:
            assert result.status is Status.NONE
            continue
        path = result.solution
        assert (path[0], path[-1]) == (0, problem[2])
        assert nx.is_simple_path(graph, path)
        if name in CHEAPEST:
            assert result.cost == nx.path_weight(graph, path, "weight") == remaining[0]
        elif name in SHORTEST:
            assert result.cost == len(path) - 1 == nx.shortest_path_length(graph, 0, problem[2])
        elif name == "weighted astar":
            assert result.cost == nx.path_weight(graph, path, "weight") <= 3 * remaining[0]
            assert result.bound <= remaining[0]
        assert result.status is (Status.SOLVED if name in ANY_PATH else Status.OPTIMAL)


@pytest.mark.parametrize("name", METHODS)
def test_watching_changes_nothing_and_sees_every_node(name):
    for seed in range(40):
        problem = random_problem(seed)[2]
        plain = METHODS[name](*problem)
        for trace in (Recorder(room=3), Recorder()):
            watched = METHODS[name](*problem, trace=trace)
            assert (watched, watched.stats.nodes) == (plain, plain.stats.nodes)
        assert len(trace.nodes) == plain.stats.generated
        assert sum("expanded" in node.facts for node in trace.nodes) == plain.stats.nodes
        chosen = [node.state for node in trace.nodes if node.facts.get("chosen")]
        assert chosen == (plain.solution or [])


ROADS = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}, "G": {}}


def roads(state):
    return ROADS[state].items()


def test_an_inconsistent_heuristic_reopens_a_state():
    trace = Recorder()
    result = search.astar("S", roads, "G", lambda state: 4 * (state == "A"), trace=trace)
    assert (result.solution, result.cost) == (list("SABG"), 5)
    assert [node.state for node in trace.nodes if node.facts.get("reopened")] == ["B"]
    assert trace.count(Outcome.PRUNED) == 1


@pytest.mark.parametrize("method", [search.astar, search.idastar])
def test_a_heuristic_that_overestimates_proves_nothing(method):
    assert method("S", roads, "G", lambda state: 50 * (state != "G")).status is Status.SOLVED
    assert method("S", roads, "G", lambda state: 0, admissible=False).status is Status.SOLVED


def test_depth_limit_stops_only_if_it_hides_something():
    for seed in range(200):
        graph, _, _ = random_problem(seed)
        depths = nx.single_source_shortest_path_length(graph, 0)
        for limit in range(4):
            for goal in (len(graph) - 1, "nowhere"):
                result = search.depth_limited(0, graph.successors, goal, limit)
                if depths.get(goal, math.inf) <= limit:
                    assert len(result.solution) <= limit + 1
                else:
                    hidden = max(depths.values()) > limit
                    assert result.status is (Status.STOPPED if hidden else Status.NONE)


def test_all_shortest_paths_agree_with_brute_force():
    for seed in range(250):
        graph, remaining, problem = random_problem(seed)
        paths = nx.all_simple_paths(graph, 0, problem[2])
        expected = [path for path in paths if nx.path_weight(graph, path, "weight") == remaining[0]]
        assert sorted(search.all_shortest_paths(*problem)) == sorted(expected)
        assert search.count_shortest_paths(*problem) == len(expected)


def test_rounding_does_not_split_equal_costs():
    arcs = {"a": {"b": 0.1, "c": 0.3}, "b": {"c": 0.2}}
    assert search.count_shortest_paths("a", lambda state: arcs[state].items(), "c") == 2


def test_check_heuristic_agrees_with_the_definitions():
    for seed in range(250):
        graph, remaining, (_, successors, goal, _) = random_problem(seed)
        rng = random.Random(seed)
        h = {v: rng.choice([0, 0, 1, 2]) for v in graph}
        reachable = nx.descendants(graph, 0) | {0}
        report = search.check_heuristic(0, successors, goal, h.get)
        assert report.admissible == all(h[v] <= remaining.get(v, math.inf) for v in reachable)
        assert report.consistent == all(
            h[u] <= c + h[v] for u in reachable for v, c in successors(u)
        )
        if fault := report.overestimate:
            assert fault.estimate > fault.cost >= remaining[fault.state]


def endless(n):
    return [(2 * n, 1), (2 * n + 1, 1)]


def test_check_heuristic_on_an_infinite_space():
    assert not search.check_heuristic(1, endless, 9, lambda n: 100 * (n != 9))
    report = search.check_heuristic(1, endless, 9, lambda n: 0, node_limit=50)
    assert report.admissible is None
    with pytest.raises(Stopped):
        bool(report)


@pytest.mark.parametrize("name", METHODS)
def test_limits(name):
    result = METHODS[name](1, endless, 0, node_limit=50)
    assert (result.status, result.reason, result.stats.nodes) == (Status.STOPPED, "node_limit", 50)
    cancel = threading.Event()

    def never_ends(state):
        for _ in count():
            cancel.set()
            yield state, 1

    assert METHODS[name](1, never_ends, 0, cancel=cancel).reason == "cancel"
    assert (
        METHODS[name](1, lambda n: time.sleep(0.01) or endless(n), 0, timeout=0.01).reason
        == "timeout"
    )


def test_a_stopped_depth_first_branch_and_bound_holds_its_best():
    def steps(n):
        return [(n + 1, 5), (n + 2, 1)] if n < 20 else []

    result = search.branch_and_bound(0, steps, 20, depth_first=True, node_limit=22)
    assert result.status is Status.STOPPED
    assert result.cost == sum(dict(steps(a))[b] for a, b in pairwise(result.solution)) > 10


@pytest.mark.parametrize("name", METHODS)
def test_unhashable_states_are_named(name):
    with pytest.raises(InputError, match=r"\[1, 2\] is not hashable"):
        METHODS[name]([1, 2], endless, 0)
    with pytest.raises(InputError, match=r"\[7\] is not hashable"):
        METHODS[name](1, lambda n: [([7], 1)], 0)


@pytest.mark.parametrize("name", CHEAPEST)
@pytest.mark.parametrize("cost", [-1, math.nan, None, "3", Decimal("nan")])
def test_bad_costs_are_named(name, cost):
    with pytest.raises(InputError, match="the step from a to b costs"):
        CHEAPEST[name]("a", lambda state: [("b", cost)], "z")


@pytest.mark.parametrize(
    "method", [search.astar, search.greedy, search.idastar, search.check_heuristic]
)
def test_a_nan_estimate_is_named(method):
    with pytest.raises(InputError, match="gives NaN for B"):
        method("S", roads, "G", lambda state: math.nan if state == "B" else 0)


@pytest.mark.parametrize("limits", [{}, {"node_limit": 9}])
@pytest.mark.parametrize(
    "method", [search.astar, search.bfs, search.dfs, search.idastar, search.aostar]
)
def test_a_state_left_out_of_a_dict_is_named(method, limits):
    with pytest.raises(InputError, match="the successors of a are None"):
        method("a", {}.get, "z", **limits)


@pytest.mark.parametrize(
    "method",
    [
        search.astar,
        search.idastar,
        search.aostar,
        search.check_heuristic,
        search.all_shortest_paths,
    ],
)
def test_a_dict_is_no_heuristic(method):
    with pytest.raises(InputError, match="for a dict of estimates"):
        method("S", roads, "G", {"S": 0})


def test_the_users_own_errors_pass_through():
    with pytest.raises(TypeError, match="unsupported operand"):
        search.astar(1, lambda n: ((n + None, 1) for _ in "a"), 5)
    with pytest.raises(InputError, match="unit_costs"):
        search.astar(1, lambda n: [n + 1], 5)


@pytest.mark.parametrize("name", CHEAPEST)
@pytest.mark.parametrize("unit", [Fraction(1, 3), Decimal("0.1"), 10**400])
def test_states_need_no_order_and_costs_stay_exact(name, unit):
    a, b, c, d = (object() for _ in range(4))
    arcs = {a: [(b, unit), (c, unit)], b: [(d, unit)], c: [(d, unit)]}
    if "weight" not in name:
        assert CHEAPEST[name](a, arcs.get, {d}).cost == 2 * unit


@pytest.mark.parametrize("name", ["astar", "idastar", "bfs", "dfs"])
def test_a_long_path_needs_no_stack(name):
    length = 1_000_000 if name == "astar" else 20_000
    result = METHODS[name](0, lambda n: [(n + 1, 1)], length, lambda n: length - n)
    assert result.cost == len(result.solution) - 1 == length


def test_a_large_stopped_search_frees_its_states_afterwards():
    class State:
        pass

    start = State()
    alive = weakref.ref(start)
    result = search.bfs(start, lambda _: (State() for _ in range(1000)), None, node_limit=60)
    del start
    assert result.status is Status.STOPPED
    for thread in threading.enumerate():
        if thread.name.endswith("(_empty)"):
            thread.join()
    assert alive() is None
