import pytest

from ariane import Outcome, sat
from tests.sat.formulas import commutativity, is_model
from tests.support import Recorder

FORMULAS = [sat.pigeonhole(3), sat.random_formula(9, 25, seed=2), [[1], [-1]], []]
every_case = pytest.mark.parametrize("formula", FORMULAS)
every_method = pytest.mark.parametrize("method", sat.METHODS)


def work(stats):
    return {**stats, "seconds": 0}


@every_case
@every_method
@pytest.mark.parametrize("room", [0, 3, float("inf")])
def test_watching_changes_nothing(formula, method, room):
    for ask in (sat.solve, sat.count):
        trace = Recorder(room)
        silent, watched = ask(formula, method=method), ask(formula, method=method, trace=trace)
        assert (watched, work(watched.stats)) == (silent, work(silent.stats))
        assert (trace.kind, trace.method) == ("sat", method)
        assert len(trace.nodes) == min(room, silent.stats.nodes)
        assert all(str(trace.draw(node.state)) for node in trace.nodes[:20])


@every_method
def test_outcomes_are_true_of_their_states(method):
    formula, trace = FORMULAS[1], Recorder()
    models = list(sat.solutions(formula, method=method, trace=trace))
    found = [node for node in trace.nodes if node.outcome == Outcome.SOLUTION]
    assert sum(2 ** (9 - len(list(node.state))) for node in found) == len(models) > 0
    assert all(is_model(formula, node.state) for node in found)
    for node in trace.nodes:
        assert {-x for x in node.facts.get("conflict", ())} <= set(node.state)


@pytest.mark.parametrize("formula", [sat.pigeonhole(4), commutativity(5)])
def test_conflicts_show_what_was_learnt_and_where_the_search_goes_on(formula):
    trace = Recorder()
    stats = sat.solve(formula, trace=trace).stats
    assert work(stats) == work(sat.solve(formula).stats)
    assert len(trace.nodes) == stats.nodes
    jumps = [i for i, node in enumerate(trace.nodes) if "backjump" in node.facts]
    assert stats.failures - 1 <= len(jumps) <= stats.failures
    for i in jumps[:500]:
        conflict, following = trace.nodes[i], trace.nodes[i + 1]
        asserted = conflict.facts["learnt"][0]
        assert {-x for x in conflict.facts["learnt"]} <= set(conflict.state)
        assert following.label == f"{'¬' * (asserted < 0)}x{abs(asserted)}"
        assert following.parent == conflict.facts["backjump_to"]
        assert following.facts["level"] == conflict.facts["backjump"] < conflict.facts["level"]


def test_backtracking_starts_from_the_highest_variable():
    trace = Recorder()
    sat.solve([[-1, 2], [1, 2, -3], [-2]], method="backtrack", trace=trace)
    assert [node.label for node in trace.nodes] == ["start", "¬x3", "¬x2", "¬x1"]
