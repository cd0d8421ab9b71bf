"""What differs under Pyodide. `make test-pyodide` runs this there, among other tests."""

import bz2
import gzip
import sys

import pytest

import ariane as ar
from ariane import sat
from ariane.prolog import Prolog, PrologError
from ariane.puzzles import sudoku, tiles
from ariane.puzzles.queens import Queens


def test_this_is_pyodide():
    assert (sys.platform, sys.maxsize) == ("emscripten", 2**31 - 1)


def small_model():
    m = ar.Model()
    x = m.ints(3, range(3))
    m.add(ar.all_different(x))
    return m


@pytest.mark.parametrize(
    "ask",
    [
        lambda _: small_model().count(workers=2),
        lambda _: small_model().solve(workers=2),
        lambda _: small_model().solve(solver="cpsat"),
        lambda _: Queens(8).count(workers=2),
        lambda _: sat.solve([[1]], solver="cadical"),
        lambda folder: small_model().count(checkpoint=folder / "count.sqlite"),
        lambda folder: (folder / "f.cnf.xz").touch() or sat.read(folder / "f.cnf.xz"),
    ],
)
def test_what_needs_a_computer_says_so(ask, tmp_path):
    with pytest.raises(ar.InputError, match="does not work in a browser"):
        ask(tmp_path)


def test_one_worker_needs_no_thread():
    reports = []
    assert small_model().count(workers="auto", progress=reports.append) == 6
    assert Queens(8).count(workers=1) == 92
    assert len(list(sudoku.generate_many(2, seed=1))) == 2
    assert [found.cost for found in tiles.solve_batch([tiles.Tiles("123/456/7_8")])] == [1]


@pytest.mark.parametrize(("suffix", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress)])
def test_the_other_compressions_are_read(suffix, pack, tmp_path):
    (path := tmp_path / f"f.cnf.{suffix}").write_bytes(pack(b"p cnf 2 1\n1 2 0\n"))
    assert sat.count(sat.read(path)) == 3


def test_numbers_keep_their_64_bits():
    m = ar.Model()
    x, y = m.ints(2, range(2**50))
    m.add(3 * x + 2**33 == y, x >= 2**40)
    m.minimize(y)
    for method in ("propagate", "learn", "auto"):
        assert m.solve(method=method).cost == 3 * 2**40 + 2**33
    assert sat.count([[1, 2]], variables=70) == 3 * 2**68


@pytest.mark.parametrize(
    "goal", ["length(_, 4294967297)", "functor(_, f, 4294967297)", "numlist(1, 4294967297, _)"]
)
def test_a_size_beyond_32_bits_does_not_wrap(goal):
    with pytest.raises(PrologError) as raised:
        Prolog().once(goal)
    assert raised.value.term.args[0].name in ("resource_error", "representation_error")


def test_an_index_beyond_32_bits_does_not_wrap():
    assert Prolog().once("arg(4294967297, f(a), _)") is None


DEPTH = "len([], 0). len([_|T], N) :- len(T, M), N is M + 1. loop(N) :- M is N + 1, loop(M), M > 0."


@pytest.mark.parametrize("options", [{}, {"stack_limit": 8 << 30}])
def test_prolog_goes_deep_and_survives_an_endless_recursion(options):
    p = Prolog(**options)
    p.consult_text(DEPTH)
    assert p.once("catch(loop(0), error(resource_error(_), _), true)")
    assert p.once("numlist(1, 1000000, _L), len(_L, N)")["N"] == 1_000_000


def test_many_engines_share_the_memory_and_keep_their_own_terms():
    first = Prolog()
    first.consult_text(DEPTH)
    goal = "numlist(1, N, _L), ( Sum = 0 ; len(_L, N), sum_list(_L, Sum) )"
    open_queries = {n: first.copy().query(goal, N=n) for n in range(5000, 5060)}
    assert all(next(answers)["Sum"] == 0 for answers in open_queries.values())
    assert all(next(answers)["Sum"] == n * (n + 1) // 2 for n, answers in open_queries.items())


def test_deep_terms_and_expressions_are_freed():
    p = Prolog()
    p.consult_text("peano(0, z) :- !. peano(N, s(T)) :- M is N - 1, peano(M, T).")
    assert p.once("peano(50000, T)")["T"].name == "s"
    m = ar.Model()
    x = total = m.int(range(2))
    for _ in range(20_000):
        total = total + x
    m.add(total == 20_001)
    assert m.solve().solution[x] == 1
