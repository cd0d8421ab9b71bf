"""Runs two versions of MiniZinc. The standard decompositions, on Gecode, are the reference."""

from contextlib import closing

import pytest

from benchmarks.suites import minizinc as benchmark
from tests.flatzinc.compilers import Current, Installed
from tests.support import program

DECLARATIONS = """
array[0..3] of var 0..3: x :: add_to_output;
var 0..3: y :: add_to_output;
array[0..3] of var bool: b = array1d(0..3, [v > 1 | v in x]);
array[1..2, 1..3] of int: next = [| 1, 2, 0 | 2, 0, 1 |];
"""
MAYBE = [f"if x[{i}] != 1 then x[{i}] else <> endif" for i in range(3)]
OPTIONAL = f"[{', '.join(MAYBE)}]"
# For each of our constraints, the files to include and calls that must reach it.
GLOBALS = {
    "all_different": ("all_different", ["all_different(x)", "all_different([x[0], y]) :: domain"]),
    "circuit": ("circuit", ["circuit(x)", "circuit([x[0] + 1, y, x[1]])"]),
    "subcircuit": ("subcircuit", ["subcircuit(x)", "subcircuit([x[0] + 1, y, x[1]])"]),
    "inverse": ("inverse", ["inverse(array1d(1..2, [x[0], y]), array1d(2..3, [x[1], x[2]]))"]),
    "table": (
        "table cost_regular",
        [
            "table([x[0], y, x[1]], next)",
            "table([b[2], b[3]], [| true, false | true, true |])",
            "cost_regular(x, 2, 3, next, 1, {2}, [| 1, -1, 5 | 0, 7, 2 |], y)",
        ],
    ),
    "automaton": (
        "regular regular_nfa mdd",
        [
            "mdd([x[0], y], 3, [1, 2, 2], 4, [1, 1, 2, 3], [{0, 3}, {1}, 1..2, {3}], [2, 3, 0, 0])",
            "regular(x, 2, 3, next, 1, {2})",
            "regular(x, 2, 0..2, array2d(1..2, 0..2, next), 2, 1..2)",
            "regular_nfa(x, 2, 2, [| {1}, {1, 2} | {2}, {} |], 1, {2})",
        ],
    ),
    "lex_less": (
        "lex_less lex_lesseq",
        [
            "lex_less([x[0], x[1]], [x[2], y])",
            "lex_lesseq([x[0], x[1]], [x[2], y])",
            "lex_less([b[0], b[1]], [b[2], b[3]])",
            "lex_lesseq([b[0], b[1]], [b[2], b[3]])",
        ],
    ),
    "count": (
        "count count_leq count_lt count_geq count_gt count_neq",
        [f"count_{how}(x, 2, y)" for how in ("eq", "leq", "lt", "geq", "gt", "neq")]
        + ["count(x, y) = 2", "count(x, 1) <= 1", "count(x, y) > 1 xor y = 0"],
    ),
    "cardinality": (
        "global_cardinality global_cardinality_low_up",
        [
            "global_cardinality(x, [3, 1], [y, 1])",
            "global_cardinality_low_up(x, [0, 2], [1, 0], [2, 1])",
        ],
    ),
    "all_different_except": (
        "alldifferent_except alldifferent_except_0",
        ["alldifferent_except_0(x)", "alldifferent_except([x[0], x[1], y, 2], {1, 3})"],
    ),
    "n_values": ("nvalue nvalue_fn", ["nvalue(y, x)", "nvalue(x) >= 3"]),
    "precede": (
        "value_precede value_precede_chain seq_precede_chain",
        [
            "value_precede(2, 0, x)",
            "value_precede(1, 1, x)",
            "value_precede_chain([3, 0, 2], array1d(x))",
            "seq_precede_chain([x[0] - 1, x[1], y, x[2] + 2])",
        ],
    ),
    "no_overlap": ("disjunctive_strict", ["disjunctive_strict([x[0], x[1], x[2]], [y, 2, x[3]])"]),
    "cumulative": (
        "cumulative disjunctive",
        [
            "cumulative([x[0], x[1], x[2]], [2, y, 3], [1, 2, x[3]], 3)",
            "disjunctive([x[0], x[1], x[2]], [y, 2, x[3]])",
        ],
    ),
    "optional_no_overlap": (
        "disjunctive_opt disjunctive_strict_opt",
        [f"disjunctive{how}({OPTIONAL}, [y, 2, 1])" for how in ("", "_strict")],
    ),
    "optional_cumulative": ("cumulative_opt", [f"cumulative({OPTIONAL}, [2, y, 3], [1, 2, 2], 3)"]),
    "alternative": (
        "alternative",
        [f"alternative(if b[3] then y else <> endif, x[2], [{MAYBE[0]}, {MAYBE[1]}], [2, 3])"],
    ),
    "no_overlap_2d": (
        "diffn diffn_nonstrict",
        [
            f"diffn{how}([x[0], x[1], 1], [x[2], 1, 0], [2, y, 2], [2, 1, x[3]])"
            for how in ("", "_nonstrict")
        ],
    ),
    "bin_packing": (
        "bin_packing bin_packing_capa bin_packing_load",
        [
            "bin_packing(4, array1d(x), [1, 2, 3, 2])",
            "bin_packing_capa([3, 5, 2], array1d(x), [1, 2, 3, 2])",
            "bin_packing_load(array1d(2..3, [y, x[3]]), [x[0], x[1], x[2]], [1, 2, 1])",
        ],
    ),
    "element_2d": (
        "",
        [
            "next[x[0], x[1]] = y",
            "array2d(0..1, 2..3, x)[y, x[0]] = 1 xor x[1] = 2",
            "array2d(0..1, 2..3, b)[y, x[0]]",
        ],
    ),
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return Installed(tmp_path_factory.mktemp("with space"))


@pytest.fixture(scope="module")
def current(tmp_path_factory):
    with closing(Current(tmp_path_factory.mktemp("current"))) as compiler:
        yield compiler


@pytest.fixture(params=["installed", "current"])
def minizinc(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def agree(minizinc, installed):
    def check(model):
        assert minizinc.solutions(model) == installed.reference(model) != []

    return check


@pytest.mark.parametrize(
    ("name", "call"), [(name, call) for name, (_, calls) in GLOBALS.items() for call in calls]
)
def test_a_global_reaches_our_propagator_and_keeps_its_meaning(minizinc, agree, name, call):
    includes = "".join(f'include "{file}.mzn";' for file in GLOBALS[name][0].split())
    agree(f"{includes}{DECLARATIONS}constraint {call};")
    assert f"constraint ariane_{name}(" in minizinc.flat or "xor" in call


@pytest.mark.parametrize("call", ["arg_max(x)", "arg_min(x)", "arg_max(b)", "arg_min(b)"])
def test_the_place_of_an_extremum(agree, call):
    agree(f'include "arg_max.mzn"; include "arg_min.mzn"; {DECLARATIONS}constraint y = {call};')


def test_reified_globals_and_partial_arithmetic(agree):
    agree(
        """include "all_different.mzn"; include "table.mzn";
        var -4..4: x; var -3..3: y; var -2..2: z;
        constraint all_different([x, y, z]) xor table([y, z], [| 1, 1 | 0, 2 |]);
        constraint x div y = z \\/ x mod y = z \\/ max([x, y, z]) = abs(x * y);""",
    )


def test_sets_become_booleans(agree):
    agree(
        """array[1..2] of var set of 1..4: s;
        var 1..4: x :: add_to_output; var 1..2: i :: add_to_output;
        array[1..2] of var 0..15: bits :: add_to_output;
        constraint forall(k in 1..2)(bits[k] = sum(v in s[k])(2 ^ (v - 1)));
        constraint card(s[1] intersect s[2]) = 1 /\\ x in s[i] /\\ not (s[1] subset s[2]);
        solve :: set_search(s, input_order, indomain_min) satisfy;""",
    )


def test_a_model_that_includes_every_global(minizinc):
    model = """include "globals.mzn"; array[1..3] of var 1..3: x;
        constraint all_different(x) /\\ regular(x, "1 2 3 | 3 .*");"""
    assert minizinc.solutions(model) == [[list(x)] for x in ("123", "312", "321")]


def test_data_enums_output_and_flags(installed, tmp_path):
    (data := tmp_path / "data.dzn").write_text("Fruit = {fig, plum, pear}; worth = [3, 9, 4];")
    model = """include "globals.mzn";
        enum Fruit; array[Fruit] of int: worth; array[1..2] of var Fruit: pick;
        constraint strictly_increasing(pick);
        solve maximize sum(f in pick)(worth[f]); output ["I take \\(pick)\\n"];"""
    ran = installed.run(model, data, "-f", "-i", "-s", "-p", "2", "-r", "7", "-t", "60000")
    assert "I take [plum, pear]\n----------\n==========\n" in ran.stdout, ran.stderr
    assert "%%%mzn-stat: objective=13" in ran.stdout


def test_floats_are_refused(installed):
    ran = installed.run("var 0.0..1.0: share; solve maximize share;")
    assert ran.returncode
    assert "share is a float variable" in ran.stderr


@pytest.mark.parametrize(
    ("model", "n", "propagator"),
    [
        ("tour", 8, "gecode_circuit"),
        ("job_shop", 4, "gecode_schedule_unary"),
        ("design", 6, "array_bool_lq"),
    ],
)
def test_benchmark_models_have_gecodes_answers(tmp_path, model, n, propagator):
    program("minizinc")
    ours, theirs = benchmark.flatten(model, n, tmp_path)
    assert f"constraint {propagator}(" in theirs.read_text()
    expected = benchmark.solve([program("fzn-gecode")], theirs).answer
    assert expected
    assert benchmark.solve(benchmark.ARIANE, ours).answer == expected
    assert benchmark.solve([*benchmark.ARIANE, "-f"], ours).answer == expected
