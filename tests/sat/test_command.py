import decimal

import pytest

from ariane import sat
from tests.sat.drat import check_refutation
from tests.sat.formulas import is_model

SIMPLE = "p cnf 3 2\n1 -3 0\n2 3 -1 0\n"


def values(ran):
    lines = ran.out.splitlines()
    assert all(line[:2] in ("c ", "s ", "v ") for line in lines)
    return [int(word) for line in lines if line[0] == "v" for word in line.split()[1:]]


@pytest.mark.parametrize("options", [(), ("--method", "dpll"), ("--solver", "cadical")])
def test_satisfiable(cli, options):
    text = cli("sat", "generate", "random", 30, 60, "--seed", 5).out
    ran = cli("sat", "-", "--stats", *options, stdin=text)
    *model, end = values(ran)
    assert (ran.status, end, len(model)) == (10, 0, 30)
    assert "s SATISFIABLE\n" in ran.out
    assert is_model(sat.random_formula(30, 60, seed=5), model)


def test_unsatisfiable_with_a_proof(cli, tmp_path):
    formula, proof = tmp_path / "holes.cnf", tmp_path / "holes.drat"
    assert cli("sat", "generate", "pigeons", 5, "-o", formula).status == 0
    ran = cli("sat", formula, "--proof", proof)
    assert (ran.status, ran.out) == (20, "s UNSATISFIABLE\n")
    check_refutation(sat.pigeonhole(5), proof.read_text())
    assert cli("sat", formula, "--proof", formula).status == 2
    assert sat.read(formula) == sat.pigeonhole(5)


@pytest.mark.parametrize("options", [(), ("--count",), ("--all",)])
def test_unknown(cli, options):
    ran = cli(
        "sat", "-", "--node-limit", 9, *options, stdin=cli("sat", "generate", "pigeons", 8).out
    )
    assert (ran.status, ran.out) == (0, "c stopped by the node limit\ns UNKNOWN\n")


def test_listing_and_counting(cli):
    ran = cli("sat", "-", "--all", "--over", "1..2", stdin=SIMPLE)
    assert (ran.status, values(ran).count(0)) == (10, 4)
    ran = cli("sat", "-", "--all", "--json", stdin=SIMPLE)
    assert (ran.status, len(ran.solutions), ran.summary["count"]) == (10, 5, 5)
    assert cli("sat", "-", "--count", stdin=SIMPLE).out == "c models 5\ns SATISFIABLE\n"
    assert cli("sat", "-", "--count", "--assume", "-1,3", stdin=SIMPLE).status == 20
    huge = cli("sat", "-", "--count", stdin="p cnf 20000 0").out.split()[2]
    assert decimal.Decimal(huge) == decimal.Decimal(2**20000)


def test_failed_assumptions(cli):
    assert "c failed assumptions: -1 3\n" in cli("sat", "-", "--assume=-1,2,3", stdin=SIMPLE).out


def test_comparison(cli):
    ran = cli("sat", "-", "--compare", "--count", "--json", stdin=SIMPLE)
    assert ran.status == 10
    assert {line["method"]: line["count"] for line in ran.lines[:-1]} == dict.fromkeys(
        sat.METHODS, 5
    )
    assert cli("sat", "-", "--compare", "--count", stdin="1 0 -1 0").status == 20


def test_a_header_of_two_billion_variables(cli):
    ran = cli("sat", "-", stdin="p cnf 2000000000 1\n-5 0")
    assert (ran.status, values(ran)) == (10, [-5, 0])
    assert "left out" in ran.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("-",), "line 1, column 3: stray token"),
        (("absent.cnf",), "cannot read it"),
        (("-", "--over", "1"), "--over goes with"),
        (("-", "--count", "--over", "9..1"), "the range 9..1"),
        (("-", "--count", "--proof", "p"), "--proof does not go"),
        (("generate", "random", 2), "variables must be at least 3"),
        (("generate", "random", 20, "-k", 9), "give the number of clauses"),
        (("generate", "pigeons", 10**6), "the limit is"),
    ],
)
def test_bad_input(cli, arguments, message):
    ran = cli("sat", *arguments, stdin="1 two 0")
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
