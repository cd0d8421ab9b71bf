"""One idea has one option, with one effect, in every command."""

import re

import click
import pytest

from ariane.cli.options import SHARED
from ariane.cli.parameters import Amount, Numbers, Size, Whole
from ariane.puzzles.knight import KnightsTour
from ariane.puzzles.magic import MagicSquare
from ariane.view.trace import DEFAULT_LIMIT
from tests.cli.walking import ANSWERS, COMMANDS, each, each_parameter, each_with

SEARCHES = [node for node in COMMANDS if "--json" in node.options]
ABSURD = ["1" + "0" * 30, "-1" + "0" * 30, "9" * 5000, str(2**63), "-3", "nan", "inf", ""]


@each(COMMANDS)
def test_shared_options_are_alike_and_come_together(node):
    options = node.options
    for name in options.keys() & SHARED.keys():
        if name == "--output" and "--checkpoint" not in options:  # a generator's, which replaces
            continue
        assert options[name].is_flag == SHARED[name].get("is_flag", False)
        assert options[name].type is SHARED[name].get("type", options[name].type)
    for family in (
        {"--all", "--limit", "--count"},
        {"--method", "--compare"} if "--json" in options else set(),
        {"--workers", "--cluster"},
        {"--stats", "--json"},
    ):
        assert family <= options.keys() or not family & options.keys()
    if "--json" in options:
        assert "--timeout" in options
        assert ("--tree" in options) == ("--node-limit" in options)
    if "--tree-limit" in options:
        assert options["--tree-limit"].default == DEFAULT_LIMIT


@each(SEARCHES)
def test_json_is_solutions_and_then_a_summary(cli, node):
    ran = cli(*node.plain_example(), "--json", "--stats")
    assert ran.status in ANSWERS
    assert list(ran.summary)[:4] == ["status", "count", "cost", "stats"]
    assert ran.summary["status"] in ("solved", "optimal")
    assert ran.summary["count"] == len(ran.solutions) == len(ran.lines) - 1 > 0
    assert re.search(r"^nodes \d+, failures \d+, seconds \d+\.\d{3}", ran.err, re.MULTILINE)


@each_with("--count")
def test_a_count_is_the_length_of_the_list(cli, node):
    words = [*node.plain_example(), "--limit", 2, "--json"]
    listed, counted = cli(*words), cli(*words, "--count")
    assert counted.solutions == []
    assert counted.summary["count"] == listed.summary["count"] == len(listed.solutions) in (1, 2)
    both = cli(*words, "--count", "--all")
    assert (both.solutions, both.summary["count"]) == ([], counted.summary["count"])


@each(SEARCHES)
def test_a_script_may_pass_a_seed_and_workers_to_every_search(cli, node):
    words = [*node.plain_example(), "--seed", 1, "--json"]
    plain, one = cli(*words), cli(*words, "--workers", 1)
    assert (one.status, one.solutions, one.err) == (plain.status, plain.solutions, plain.err)
    assert one.status in ANSWERS
    if "--workers" not in node.options:
        two = cli(*words, "--workers", 2)
        assert two.solutions == plain.solutions
        assert "--workers has no effect" in two.err


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        ("queens 6 --count --method naive", "--workers 2"),
        ("queens 6 --count --tree -", "--workers auto"),
        ("rooks 4 --count --method forward", "--workers 2"),
        ("cryptarithm --generate words.txt --seed 1 --solver ariane", "--workers 2"),
        ("magic square 5 --construct --method auto", "--seed 1"),
        ("river 3 3 --count", "--method bfs"),
        ("leap 2 --all", "--weight 2"),
        ("leap 2 --method greedy", "--weight 2"),
        ("leap 2 --method bfs", "--heuristic distance"),
        ("tiles boards.txt --method bfs", "--heuristic misplaced"),
        ("game solve tictactoe --depth 2", "--state-limit 9"),
        ("sudoku solve grids.txt --count", "--format grid"),
    ],
)
def test_an_option_that_cannot_change_the_answer_is_only_mentioned(cli, line, idle):
    plain, ran = cli(*line.split()), cli(*line.split(), *idle.split())
    assert (ran.status, ran.out) == (0, plain.out)
    assert f"{idle.split()[0]} has no effect with" in ran.err
    assert "no effect" not in plain.err


@pytest.mark.parametrize("question", ["--count", "--all", "--limit 2", "--compare"])
def test_unique_decides_the_status_of_any_question(cli, question):
    for grid, status in [("1..4..1..3..4..3", 0), ("1" + "." * 15, 1)]:
        assert cli("sudoku", "solve", grid, "--unique", *question.split()).status == status


def test_a_file_of_grids_is_counted_and_compared(cli, folder):
    (folder / "two.txt").write_text("1..4..1..3..4..3\n1...............\n")
    counted = cli("sudoku", "solve", "two.txt", "--unique", "--count")
    assert (counted.status, counted.out.split()) == (1, ["1", "72"])
    for more, status, solved in [([], 0, 2), (["--unique"], 1, 1)]:
        ran = cli("sudoku", "solve", "two.txt", "--compare", "--json", *more)
        assert (ran.status, {line["count"] for line in ran.lines}) == (status, {solved})


def test_each_board_of_a_file_is_counted(cli, folder):
    """Half a turn of the 2x2 can be made either way round."""
    (folder / "three.txt").write_text("0,3,2,1\n\n1,2,0,3\n\n2,1,3,0\n")
    ran = cli("tiles", "three.txt", "--count")
    assert (ran.status, ran.out.split()) == (0, ["2", "1", "0"])
    ran = cli("tiles", "three.txt", "--count", "--json", "--node-limit", 4)
    assert (ran.status, ran.lines[0]["verdict"], ran.lines[1]) == (3, "stopped", {"count": 1})


@pytest.mark.parametrize(
    ("line", "puzzle"),
    [
        ("magic square 1", MagicSquare(1)),
        ("magic square 10", MagicSquare(10)),
        ("knight 3x40", KnightsTour(3, 40)),
    ],
)
def test_a_grid_of_numbers_prints_as_its_figure_does(cli, line, puzzle):
    assert cli(*line.split()).out == f"{puzzle.draw(puzzle.solve().solution)}\n"


@each_with("--compare")
def test_compare_runs_methods_that_can_be_asked_for(cli, node):
    ran = cli(*node.plain_example(), "--compare", "--json", "--node-limit", 20)
    methods = [line["method"] for line in ran.lines[:-1]]
    assert len(methods) > 1, ran.err
    assert set(methods) <= set(node.options["--method"].type.choices)


@each_with("--method")
def test_auto_is_the_default_method(cli, node):
    assert cli(*node.plain_example(), "--method", "auto") == cli(*node.plain_example())


@each_with("--node-limit")
@pytest.mark.parametrize(("option", "cause"), [("--timeout", "time"), ("--node-limit", "node")])
def test_a_limit_stops_every_search(cli, node, option, cause):
    words = [*node.plain_example(), option, 0]
    if "--estimate" in node.options:  # a formula or a construction has nothing to stop
        words += ["--method", "propagate"]
    ran = cli(*words, "--json")
    assert ran.summary["status"] == "stopped"
    assert ran.status == (0 if node.name == "sat" else 3)
    ran = cli(*words)
    assert f"stopped by the {cause} limit" in ran.out + ran.err


@each_parameter(Whole, Amount, Numbers, Size)
def test_absurd_numbers_are_answered_or_refused_by_name(cli, node, parameter):
    for value in ABSURD:
        words = node.with_value(parameter, value)
        if "--node-limit" in node.options and parameter.name != "node_limit":
            words += ["--node-limit", 10]
        if parameter.name == "limit" and "--timeout" in node.options:
            words += ["--timeout", 0.02]
        if parameter.name == "tree_limit":
            words += ["--tree", "tree.json"]
        ran = cli(*words)
        assert ran.status in (*ANSWERS, 1, 2, 3), (value, ran.err)
        assert "no such option" not in ran.err
        assert ran.status == 2 or value != "nan"
        assert ran.status != 2 or (ran.out, ran.err[:8]) == ("", "ariane: ")


@each(COMMANDS)
def test_numbers_have_the_shared_types(node):
    plain = click.types.IntParamType | click.types.FloatParamType
    assert [p.name for p in node.command.params if isinstance(p.type, plain)] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("queens -3", "the number of queens must be at least 1, not -3"),
        ("queens 8 -3", "unexpected extra argument (-3)"),
        ("queens 8 --al", "no such option"),
        ("queens 2.5", "N must be a whole number, not '2.5'"),
        ("queens 8 --timeout nan", "--timeout must be a number, 0 or more, not 'nan'"),
        ("queens 8 --limit -1", "--limit must be at least 0, not -1"),
        ("queens 8 --limit", "requires an argument\nTry 'ariane queens --help'."),
        ("knight -3", "not -3"),
        ("queens 8 --estimate --limit 2", "--estimate does not go with --limit"),
        ("queens 8 --tree-limit 5", "--tree-limit goes with --tree"),
        ("magic square 5 --construct --all", "--construct does not go with --all"),
        ("leap 2 --depth 9 --weight 2", "--depth does not go with --weight"),
        ("game solve tictactoe --depth 2 --method retrograde", "does not go with --depth"),
        ("sudoku solve grids.txt --unique --limit 1", "--unique does not go with --limit"),
        ("flatzinc --install -p 2", "--install does not go with -p"),
        ("sudoku generate --no-solutions", "goes with --sheet"),
    ],
)
def test_a_refusal_names_its_cause(cli, line, cause):
    ran = cli(*line.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_workers_that_had_nothing_to_do_are_mentioned(cli):
    assert "one core" in cli("queens", 6, "--workers", 2).err
    assert "one core" in cli("tiles", "1 2 0 3", "--workers", 2).err
    assert "one core" in cli("sudoku", "solve", "1..4..1..3..4..3", "--workers", 2).err
    assert cli("queens", 6, "--count", "--workers", 2).err == ""


def test_a_count_may_have_thousands_of_digits(cli):
    for form in ("--stats", "--json", "--compare"):
        ran = cli("sat", "-", "--count", form, stdin="p cnf 20000 0\n")
        assert re.search(rf"\b\d{{6015}}{pow(2, 20000, 10**6):06}\b", ran.out)


def test_grades_are_the_same_on_workers(cli):
    alone = cli("sudoku", "grade", "grids.txt")
    assert len(alone.out.split()) == 3
    assert cli("sudoku", "grade", "grids.txt", "--workers", 2) == alone
