import io
import random
import signal
import threading
import time

import numpy as np
import pytest

from ariane import InputError, Status, Stopped, sat
from tests.sat.drat import InvalidProof, check_refutation
from tests.sat.formulas import all_models, commutativity, is_model, literal, untidy

WAYS = [*({"method": method} for method in sat.METHODS), {"solver": "cadical"}]
every_way = pytest.mark.parametrize("way", WAYS, ids=lambda way: next(iter(way.values())))


@every_way
def test_the_catalogue(way):
    assert sat.solve([[-1, 2], [1, 2, -3], [-2]], **way).solution == [-1, -2, -3]
    models = sorted(sat.solutions([[1, -3], [2, 3, -1]], **way))
    assert ["".join("FT"[x > 0] for x in model) for model in models] == [
        *("FFF", "FTF", "TFT", "TTF", "TTT")
    ]


@every_way
def test_no_clause_is_satisfiable_and_an_empty_one_is_not(way):
    assert sat.solve([], **way).solution == []
    assert sat.count([], **way) == 1
    assert sat.solve([[1], []], **way).status is Status.NONE
    assert sat.count([[]], **way) == 0


@every_way
def test_against_the_truth_table(way):
    chance = random.Random(1)
    for _ in range(3 if "solver" in way else 200):
        n = chance.randint(1, 8)
        clauses = untidy(chance, n, chance.randint(0, 3 * n))
        assume = [literal(chance, n) for _ in range(chance.randint(0, 2))]
        over = chance.sample(range(1, n + 1), chance.randint(0, n))
        models = all_models(clauses + [[x] for x in assume], n)
        shadows = sorted(map(list, {tuple(model[x - 1] for x in over) for model in models}))
        ask = {"variables": n, "assume": assume, "seed": chance.randrange(3), **way}

        result = sat.solve(clauses, **ask)
        if models:
            assert result.solution in models
        else:
            assert set(result.failed) <= set(assume)
            assert not all_models(clauses + [[x] for x in result.failed], n)
        assert sorted(sat.solutions(clauses, **ask)) == models
        assert sorted(sat.solutions(clauses, over=over, **ask)) == shadows
        assert sat.count(clauses, **ask) == len(models)
        assert sat.count(clauses, over=over, **ask) == len(shadows)


def refutation_of(clauses):
    proof = io.StringIO()
    result = sat.solve(clauses, proof=proof)
    assert result.status is Status.NONE
    return proof.getvalue(), result.stats


def test_every_answer_is_certified():
    chance = random.Random(2)
    verdicts = set()
    for seed in range(120):
        n = chance.randint(5, 70)
        clauses = untidy(chance, n, 2 * n) if seed % 2 else list(sat.random_formula(n, seed=seed))
        result = sat.solve(clauses)
        verdicts.add(result.status)
        if result:
            assert is_model(clauses, result.solution)
        else:
            check_refutation(clauses, refutation_of(clauses)[0])
    assert len(verdicts) == 2


def test_a_proof_through_elimination_and_forgetting():
    clauses = commutativity(5)
    proof, stats = refutation_of(clauses)
    assert stats.eliminated
    assert "\nd " in proof
    check_refutation(clauses, proof)


def test_the_checker_refuses_wrong_proofs():
    clauses = list(sat.pigeonhole(4))
    proof, _ = refutation_of(clauses)
    check_refutation(clauses, proof)
    for formula, text in [(clauses[1:], proof), (clauses, "0"), (clauses, proof[:-2])]:
        with pytest.raises(InvalidProof):
            check_refutation(formula, text)


def test_local_search_finds_what_learning_alone_would_not():
    formula = sat.random_formula(1500, 5850, seed=1)
    assert is_model(formula, sat.solve(formula, node_limit=300_000).solution)


@every_way
def test_huge_variable_numbers_cost_nothing(way):
    big = 2_000_000_000
    assert sat.solve([[big], [-big, -7]], **way).solution == [-7, big]
    assert sat.count([[big, 7]], over=[7, big], **way) == 3
    with pytest.raises(InputError, match="over="):
        sat.count([[big]], **way)


def test_any_iterables_of_integers():
    for clauses in (np.array([[1, 1], [-1, -2]]), ({x} for x in (1, -2)), [(np.int8(1),), [-2]]):
        assert sat.solve(clauses).solution == [1, -2]


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ([[1], [2, 0]], {}, "index 1 holds 0"),
        ([[1.0]], {}, "non-zero integer"),
        ([[True]], {}, "non-zero integer"),
        ([[-(2**31)]], {}, "at least"),
        ([[2**70]], {}, "at most"),
        ([1, 2], {}, "list of literals"),
        ("a.cnf", {}, "sat.read"),
        (None, {}, "list of clauses"),
        ([[3]], {"variables": 2}, "variable 3 occurs"),
        ([[1]], {"assume": [0]}, "assume holds 0"),
        ([[1]], {"method": "magic"}, "choose from"),
        ([[1]], {"method": "dpll", "proof": io.StringIO()}, "'dpll' cannot write a proof"),
        ([[1]], {"assume": [1], "proof": io.StringIO()}, "assumptions"),
        ([[1]], {"solver": "cadical", "proof": io.StringIO()}, "'cadical' cannot write a proof"),
        ([[1]], {"solver": "cadical", "method": "dpll"}, "no method 'dpll'"),
        ([[1]], {"solver": "cadical", "trace": object()}, "cannot record a trace"),
    ],
)
def test_bad_arguments_are_named(formula, options, message):
    with pytest.raises(InputError, match=message):
        sat.solve(formula, **options)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("ariane.sat.cadical.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install 'ariane\[cadical\]'"):
        sat.solve([[1]], solver="cadical")


HARD = sat.random_formula(900, 4200, seed=0)


@every_way
def test_limits(way):
    result = sat.solve(HARD, node_limit=50, **way)
    assert (result.status, result.reason, result.stats.nodes) == (Status.STOPPED, "node_limit", 50)
    assert sat.solve(HARD, timeout=0.05, **way).reason == "timeout"
    assert sat.solve([[1]], timeout=0, **way).reason == "timeout"
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    assert sat.solve(HARD, cancel=cancel, **way).reason == "cancel"
    with pytest.raises(Stopped, match="time limit"):
        sat.count(HARD, timeout=0.05, **way)
    with pytest.raises(Stopped, match="node limit"):
        list(sat.solutions(HARD, node_limit=50, **way))


@every_way
def test_ctrl_c(way):
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        timer.start()
        sat.solve(HARD, **way)


def test_a_stopped_search_leaves_an_older_proof_alone(tmp_path):
    path = tmp_path / "proof.drat"
    path.write_text("0\n")
    assert sat.solve(HARD, proof=path, node_limit=5000).status is Status.STOPPED
    assert path.read_text() == "0\n"


def test_time_outside_the_iterator_is_free():
    models = sat.solutions([[1, 2]], timeout=0.2)
    next(models)
    time.sleep(0.25)
    assert len(list(models)) == 2


def test_a_seed_repeats_and_varies():
    formula = sat.random_formula(80, 240, seed=0)
    models = [tuple(sat.solve(formula, seed=seed).solution) for seed in (1, 1, 2)]
    assert models[0] == models[1] != models[2]


@pytest.mark.parametrize("method", ["backtrack", "dpll", "cdcl"])
def test_depth_is_no_obstacle(method):
    clauses = [[x, x + 1] for x in range(1, 1200)]
    assert is_model(clauses, sat.solve(clauses, method=method).solution)


def test_an_assignment_may_be_a_list_of_signs():
    signs, models = [-1, -1, -1], []
    while signs:
        if sat.satisfies([[1, -3], [2, 3, -1]], signs):
            models.append(signs)
        signs = sat.next_assignment(signs)
    assert models == [[-1, -1, -1], [-1, 1, -1], [1, -1, 1], [1, 1, -1], [1, 1, 1]]
