import time

import pytest

from ariane import Count, InputError, Result, Solutions, Status, Stopped
from ariane.base.budget import Budget
from ariane.base.files import replacing


def naturals(budget):
    number = 0
    while True:
        budget.visit()
        yield (number := number + 1)


def test_a_result_is_true_false_or_neither():
    assert Result(Status.SOLVED, [])
    assert Result(Status.STOPPED, [])
    assert not Result(Status.NONE)
    with pytest.raises(Stopped, match="time limit"):
        bool(Result(Status.STOPPED, reason="timeout"))
    assert (Count(3) + 1, Count(3).stats.nodes) == (4, 0)


def test_a_listing_pays_only_for_its_own_time():
    budget = Budget(timeout=0.2)
    solutions = Solutions(naturals(budget), budget, limit=2)
    next(solutions)
    time.sleep(0.25)
    assert list(solutions) == [2]


def test_a_listing_that_is_cut_short_says_how_far_it_came():
    budget = Budget(node_limit=5)
    with pytest.raises(Stopped) as stop:
        list(Solutions(naturals(budget), budget))
    assert (stop.value.reason, stop.value.count, stop.value.stats.nodes) == ("node_limit", 5, 5)


@pytest.mark.parametrize(
    "limit", [{"timeout": -1}, {"timeout": float("nan")}, {"node_limit": 1.5}, {"cancel": True}]
)
def test_a_bad_limit_is_refused_by_name(limit):
    with pytest.raises(InputError, match=next(iter(limit))):
        Budget(**limit)


def test_a_file_is_replaced_only_by_a_complete_one(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(KeyError), replacing(path):
        raise KeyError
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept.txt", "old")]
