"""Flags, annotations, status lines and errors, on FlatZinc written by hand."""

import json
import re
import signal
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

X = "var 1..3: x :: output_var;\n"
NEXT, DONE = "----------\n", "==========\n"
UNSATISFIABLE, UNKNOWN = "=====UNSATISFIABLE=====\n", "=====UNKNOWN=====\n"
RISING = ":: int_search([x], input_order, indomain_min, complete)"


def listed(*values):
    return "".join(f"x = {value};\n{NEXT}" for value in values)


def pigeons(goal, holes):
    """Thirty pigeons: easy to house apart in 30 holes, and hopeless to refute in fewer.

    Each counts the holes from a number of its own, or presolve would see that they are alike.
    """
    lines = [f"var {i + 1}..{i + holes}: p{i};" for i in range(30)]
    lines += ["var 1..99: x :: output_var;"]
    for i, j in combinations(range(30), 2):
        lines += [f"constraint int_lin_ne([1, -1], [p{i}, p{j}], {i - j});"]
    lines += [f"constraint int_lin_le([1, -1], [p{i}, x], {i});" for i in range(30)]
    return "\n".join([*lines, f"solve {goal};"])


@pytest.mark.parametrize(
    ("goal", "flags", "expected"),
    [
        ("satisfy", "", listed(1)),
        ("satisfy", "-i -p 4", listed(1)),
        ("satisfy", "-a", listed(1, 2, 3) + DONE),
        ("satisfy", "-n 0", listed(1, 2, 3) + DONE),
        ("satisfy", "-a -n 2", listed(1, 2)),
        ("satisfy", "-n 4", listed(1, 2, 3) + DONE),
        ("maximize x", "", listed(3) + DONE),
        ("maximize x", "-f -r -5 -t 0", listed(3) + DONE),
        ("maximize x", "-a", listed(1, 2, 3) + DONE),
        ("maximize x", "-i", listed(1, 2, 3) + DONE),
        ("minimize x", "-i", listed(1) + DONE),
        ("minimize 7", "", listed(1) + DONE),
    ],
)
def test_flags(fzn, goal, flags, expected):
    ran = fzn(f"{X}solve {RISING} {goal};", *flags.split())
    assert (ran.status, ran.out, ran.err) == (0, expected, "")


@pytest.mark.parametrize(
    "text", [X + "constraint int_lt(x, 1);", "var 3..1: y;", "var {}: y;", X + "var 4..5: y = x;"]
)
def test_no_solution(fzn, text):
    ran = fzn(text + "solve satisfy;")
    assert (ran.status, ran.out) == (0, UNSATISFIABLE)


SHOP = """
    array [1..3] of int: lengths = [2, 3, 4]; var int: x :: output_var;
    var 0..9: a; var 0..9: b; var 0..9: c;
    constraint ariane_no_overlap([a, b, c], lengths);
    constraint int_lin_eq([3, 2, 1, -1], [a, b, c, x], 0);
    constraint int_le(x, %d);
"""


@pytest.mark.parametrize("flags", ["", "-p 2", "--method propagate", "--solver cpsat -p 2"])
def test_every_back_end_gives_the_same_answers(fzn, flags):
    assert fzn(SHOP % 99 + "solve minimize x;", *flags.split()).out == listed(9) + DONE
    assert fzn(SHOP % 8 + "solve satisfy;", *flags.split()).out == UNSATISFIABLE
    every = fzn(SHOP % 11 + "solve satisfy;", "-a", *flags.removesuffix(" -p 2").split()).out
    assert sorted(every.splitlines()) == sorted((listed(9, 10, 11) + DONE).splitlines())
    endless = fzn("var int: x :: output_var; solve maximize x;", *flags.split())
    assert endless.out == listed(2**31 - 1)


def test_neighbourhood_search_and_the_tree(fzn):
    assert fzn(SHOP % 99 + "solve minimize x;", "--method", "lns").out == listed(9) + DONE
    text = X + "var 1..3: y; constraint int_ne(x, y); constraint int_times(x, y, 4);"
    tree = fzn(f"{text} solve {RISING} satisfy;", "-a", "--method", "propagate", "--tree", "-").out
    assert re.search(r"failed.*int_(ne|times)\(x, y", tree)


def test_the_whole_grammar(fzn):
    ran = fzn("""% a comment; with "quotes
        predicate mine(array [int] of var int: xs, var 1..3: y);
        int: n = 0x10; bool: yes = true; float: pi = 3.14; set of int: s = 2 .. 3;
        array [1..2] of set of int: sets = [{1, 3}, 1..2];
        array [1..2] of int: a = [1, -0o7,];
        var int: _x :: output_var :: note("a;b % \\" =", [f(g(1.5e3)), {1, 2}]) = n;
        var bool: b :: output_var = yes;
        var {5, 2}: y;
        array [1..4] of var int: m :: output_array([0..1, -1..0]) = [y, 3, _x, -1];
        array [1..0] of var int: none :: output_array([1..0]) = [];
        array [1..2] of var bool: bs :: output_array([1..2]) = [false, b];
        constraint set_in(y, % here too
            s) :: mzn_path("a(b");
        constraint int_lin_le (a, a, 50);
        solve satisfy ;""")
    assert ran.out.splitlines() == [
        "_x = 16;",
        "b = true;",
        "m = array2d(0..1, -1..0, [2, 3, 16, -1]);",
        "none = array1d(1..0, []);",
        "bs = array1d(1..2, [false, true]);",
        "----------",
    ]


def test_solutions_are_told_apart_by_their_output(fzn):
    text = X + "var 1..9: y; constraint int_lt(x, y); solve satisfy;"
    assert fzn(text, "-a").out == listed(1, 2, 3) + DONE


@pytest.mark.parametrize(
    ("choice", "order"),
    [
        ("indomain", [1, 2, 3, 8, 13]),
        ("indomain_max", [13, 8, 3, 2, 1]),
        ("indomain_median", [3, 2, 8, 1, 13]),
        ("indomain_middle", [8, 3, 2, 1, 13]),
        ("indomain_split", [1, 2, 3, 8, 13]),
        ("indomain_interval", [1, 2, 3, 8, 13]),
        ("indomain_reverse_split", [13, 8, 3, 2, 1]),
        ("outdomain_min", [13, 8, 3, 2, 1]),
        ("outdomain_max", [1, 2, 3, 8, 13]),
    ],
)
def test_value_choices(fzn, choice, order):
    search = f"int_search([x], input_order, {choice}, complete)"
    ran = fzn(f"var {{1,2,3,8,13}}: x :: output_var; solve :: {search} satisfy;", "-a")
    assert (ran.out, ran.err) == (listed(*order) + DONE, "")


@pytest.mark.parametrize(
    ("choice", "first"),
    [
        ("input_order", "a"),
        ("first_fail", "b"),
        ("anti_first_fail", "c"),
        ("smallest", "d"),
        ("largest", "c"),
        ("max_regret", "b"),
    ],
)
def test_variable_choices(fzn, choice, first):
    """The variable that is chosen first is the last to change."""
    domains = {"a": "1..3", "b": "{1,4}", "c": "1..5", "d": "0..2"}
    text = "".join(f"var {domain}: {name} :: output_var;" for name, domain in domains.items())
    search = f"seq_search([int_search([a,b,c,d], {choice}, indomain_min, complete)])"
    out = fzn(f"{text} solve :: {search} satisfy;", "-a").out
    columns = {name: re.findall(rf"{name} = (\d)", out) for name in domains}
    assert (
        min(domains, key=lambda name: -columns[name].index(sorted(set(columns[name]))[1])) == first
    )


@pytest.mark.parametrize("choice", ["indomain_random", "indomain_split_random"])
def test_the_seed_decides_random_choices(fzn, choice):
    text = f"var 1..30: x :: output_var; solve :: int_search([x], input_order, {choice}) satisfy;"
    first, again, other = (fzn(text, "-a", "-r", seed).out for seed in (1, 1, 2))
    assert first == again != other
    assert sorted(first.split()) == sorted(other.split())


def test_warm_start_restarts_and_unknown_annotations(fzn):
    ran = fzn(X + "solve :: warm_start([x], [2]) :: restart_luby(9) :: magic(1) satisfy;")
    assert ran.out == listed(2)
    assert "line 2: the search annotation magic is ignored" in ran.err


def test_statistics(fzn):
    out = fzn(f"{X}solve {RISING} maximize x;", "-s").out
    stats = dict(re.findall(r"^%%%mzn-stat: (\w+)=([-\d.]+)$", out, re.MULTILINE))
    assert (stats["objective"], stats["objectiveBound"], stats["solutions"]) == ("3", "3", "3")
    assert out.endswith("%%%mzn-stat-end\n")


def test_a_time_limit_keeps_the_best_solution(fzn):
    assert fzn(pigeons("satisfy", 29), "-t", 100).out == UNKNOWN
    assert fzn(pigeons("minimize x", 30), "-t", 1000).out == listed(30)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_search_in_good_order(tmp_path, number):
    (path := tmp_path / "hard.fzn").write_text(pigeons("minimize x", 30))
    command = [sys.executable, "-m", "ariane", "flatzinc", "-i", "-s", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as solver:
        assert solver.stdout.readline().startswith("x = ")
        solver.send_signal(number)
        rest = solver.stdout.read()
    assert solver.returncode == 0
    assert DONE not in rest
    assert rest.endswith("%%%mzn-stat-end\n")


def test_a_verdict_beyond_imposed_bounds_needs_a_proof(fzn):
    free = "var int: x :: output_var; var int: y;"
    assert fzn(free + "constraint int_le(5, x); solve minimize x;").out == listed(5) + DONE
    squares = fzn(free + "constraint int_times(x, x, 49); solve satisfy;", "-a")
    assert squares.out == listed(-7, 7) + DONE
    endless = fzn(free + "constraint int_le(y, x); solve maximize x;")
    assert endless.out == listed(2**31 - 1)
    assert "x has no bounds" in endless.err
    cycle = "constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy;"
    assert fzn(free + cycle).out == "=====UNSATISFIABLE=====\n"


def test_an_unbounded_result_of_a_choice_does_not_cast_doubt(fzn):
    choice = """
        var int: x :: output_var; var bool: a; var bool: b;
        constraint int_eq_reif(x, 3, a); constraint int_eq_reif(x, %d, b);
        constraint bool_clause([a, b], []);
        solve :: int_search([x], input_order, indomain_split) %s;
    """
    assert fzn(choice % (8, "satisfy"), "-a").out == listed(3, 8) + DONE
    assert fzn(choice % (8, "maximize x")).out == listed(8) + DONE
    beyond = fzn(choice % (2**40, "satisfy"), "-a")
    assert beyond.out == listed(3)
    assert "x has no bounds" in beyond.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("var float: f;", "f is a float variable"),
        ("var 0.0..1.5: f;", "f is a float variable"),
        ("constraint float_le(1.0, 2.0);", "float_le is a constraint on floats"),
        ("constraint int_le(x, 2.5);", "not floats"),
        ("var set of 1..3: s;", "s is a set variable"),
        ("constraint gecode_magic(x);", "the constraint gecode_magic is unknown"),
        ("constraint int_le(x, y);", "int_le: y is not declared"),
        ("constraint int_le(x);", "expected int_le(var int, var int)"),
        ("constraint int_le(x, 1 2);", "not '1 2'"),
        ("constraint bool_not(x, true);", "expected a Boolean variable, not 'x'"),
        ("constraint int_lin_le([x], [x], 1);", "expected an integer constant, not 'x'"),
        ("constraint int_lin_le([1, 2], [x], 1);", "have 2 and 1 elements"),
        ("constraint int_le(x, 2) constraint int_le(x, 1);", "expected ';'"),
        ("constraint int_le(x, 2) :: a([1);", "expected ',' or ']'"),
        ("constraint x < 2;", "minizinc --solver ariane"),
        ('include "globals.mzn";', "minizinc --solver ariane"),
        (f"constraint int_le(x, {'9' * 5000});", "too large"),
        (f"constraint int_lin_le([{2**62}, {2**62}], [x, x], 1);", "too large"),
        ("constraint ariane_table([x, x], [1, 2, 3]);", "3 cells do not make rows of 2"),
        ("var 1..2: x;", "x is declared twice"),
        ("int: n;", "n needs a value"),
        ("array [1..2] of int: a = [1];", "a has 1 elements"),
        ("array [1..1] of var int: a :: output_array([1..2]) = [x];", "output_array"),
        ("solve :: int_search([x]) satisfy;", "takes 4 arguments"),
        ("solve :: " + "a(" * 50_000 + " satisfy;", "unfinished"),
        ("solve;", "ends with satisfy"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_names_its_line_and_cause(fzn, line, message):
    ran = fzn(f"{X}% ; ;\n{line}\nsolve satisfy;")
    assert (ran.status, ran.out) == (2, "")
    assert "standard input, line 3: " in ran.err
    assert message in ran.err


def test_tasks_may_lie_anywhere(fzn):
    late = f"var {2**50}..{2**50 + 9}: s :: output_var;"
    ran = fzn(
        late + f"constraint ariane_no_overlap([s, 0], [1, {2**50 + 9}]); solve satisfy;", "-a"
    )
    assert ran.out == f"s = {2**50 + 9};\n----------\n==========\n"


def test_a_file_cut_short_anywhere_is_refused(fzn):
    text = f"{X}constraint int_lin_le([1], [x], 2) :: domain;\nsolve {RISING} minimize x;"
    assert {fzn(text[:end]).status for end in range(len(text))} == {2}


def test_install(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("APPDATA", str(tmp_path))
    assert cli("flatzinc", "--install").status == 0
    assert cli("flatzinc", "--install", tmp_path / "new" / "földer").status == 0
    default, chosen = (json.loads(path.read_bytes()) for path in tmp_path.rglob("ariane.msc"))
    assert default == chosen
    assert Path(default["mznlib"], "ariane.mzn").is_file()
    assert cli("flatzinc").status == 2
