import io
import math
import random
from functools import cache

import pytest

from ariane import InputError, Status, graphs, search
from tests.support import Recorder

EXAMPLE = """\
# A shared subproblem, E, and a dead end, D.
S -> A : 1
S -> B C : 2
A -> T : 8
A -> D : 1
B -> E : 1
C -> E : 1
C -> T : 6
E -> T : 2
terminal T
"""


def test_a_shared_subproblem_is_paid_once_per_use():
    graph = graphs.read_and_or(io.StringIO(EXAMPLE))
    trace = Recorder()
    result = search.aostar(graph.start, graph.connectors, graph.terminals, trace=trace)
    assert (result.status, result.cost) == (Status.OPTIMAL, 8)
    assert result.solution == {"S": ("B", "C"), "B": ("E",), "C": ("E",), "E": ("T",), "T": ()}
    assert result.solution.costs == {"S": 8, "B": 3, "C": 3, "E": 2, "T": 0}
    chosen = {node.state for node in trace.nodes if node.facts.get("chosen") and node.state}
    assert chosen == set("SBCET")


@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_the_definition(seed):
    rng = random.Random(seed)
    last = 11

    @cache
    def connectors(n):
        groups = (rng.choices(range(n + 1, last + 1), k=rng.randint(1, 3)) for _ in range(9))
        return [(next(groups), rng.randint(0, 5)) for _ in range(rng.randint(0, 3))]

    @cache
    def cost(n):
        if n >= last - 1:
            return 0
        return min((c + sum(map(cost, group)) for group, c in connectors(n)), default=math.inf)

    for _ in range(100):
        connectors.cache_clear()
        cost.cache_clear()
        h = [rng.choice([0, cost(n), cost(n) / 2]) for n in range(last + 1)]
        result = search.aostar(0, connectors, {last - 1, last}, h.__getitem__)
        assert (result.cost if result else math.inf) == cost(0)
        for state, children in (result.solution or {}).items():
            assert result.solution.costs[state] == cost(state)
            assert not children or list(children) in [group for group, _ in connectors(state)]


@pytest.mark.parametrize("back", [0, 100])
def test_a_cycle_is_named_whether_or_not_it_is_followed(back):
    ways = {"S": [(["A"], 1)], "A": [(["S"], back), (["T"], 5)]}
    with pytest.raises(InputError, match="cycle: S -> A -> S"):
        search.aostar("S", ways.get, "T")


def test_a_deep_graph_takes_linear_time():
    result = search.aostar(0, lambda n: [([n + 1], 1)], 20_000)
    assert result.cost == 20_000
    assert result.stats.revisions <= 40_000


def test_a_stopped_search_gives_its_bound():
    result = search.aostar(0, lambda n: [([n + 1], 1)], -1, node_limit=10)
    assert result.status is Status.STOPPED
    assert result.bound >= 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S -> A 3", "line 1: is 3 a child or the cost"),
        ("S -> A : x", "line 1: the cost 'x' is not a number"),
        ("S -> A : -1", "negative"),
        ("S ->", "line 1: a connector is"),
        ("S -> A\nA -> B S", "cycle: S -> A -> S"),
        ("S -> A\nterminal a", "line 2: a is in no connector"),
        ("S -> A\nh(A) = 1\nh(A) = 2", "line 3: A already has"),
        ("S A", "line 1: expected"),
        ("", "no connector"),
    ],
)
def test_faults_in_a_file_are_named(text, message):
    with pytest.raises(InputError, match=message):
        graphs.read_and_or(io.StringIO(text))


def test_other_ways_of_writing_a_connector():
    graph = graphs.read_and_or(io.StringIO('S→{B,C} 2\nS -> "a b" & C: 1,5\nS -> C'))
    assert graph.connectors("S") == [(("B", "C"), 2), (("a b", "C"), 1.5), (("C",), 1)]


def test_command(cli):
    ran = cli("graph", "andor", "-", "--json", stdin=EXAMPLE)
    assert (ran.solutions[0]["S"], ran.summary["status"], ran.summary["cost"]) == (
        ["B", "C"],
        "optimal",
        8,
    )
    ran = cli("graph", "andor", "-", "--json", stdin=f"{EXAMPLE}h(B) = 50")
    assert (ran.summary["status"], ran.summary["cost"]) == ("solved", 9)
    assert "h(B) = 50, but it costs 3" in ran.err
    assert cli("graph", "andor", "-", "--from", "D", stdin=EXAMPLE).status == 1
