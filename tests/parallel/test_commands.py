"""Workers change no command's answer."""

import sys

import pexpect
import pytest

from ariane.puzzles import sudoku

BOARDS = "8 6 7 2 5 4 3 0 1\n1 2 3 4 5 6 0 7 8\n2 1 3 4 5 6 7 8 0\n4 1 3 7 2 6 0 5 8\n"


@pytest.mark.parametrize(
    "command",
    [
        "queens 1 --count",
        "queens 3 --count",
        "queens 11 --count --distinct",
        "queens 12 --count --limit 100",
        "queens 8 --count --given 0,-1,-1,-1,-1,-1,-1,-1",
        "queens 7 --all --json",
        "magic square 4 --count",
        "magic hexagon 3 --distinct",
        "cryptarithm SEND+MORE=MONEY",
        "knight 5 --count --from 0,0 --method propagate",
        "table --rows 8,4,6 --columns 6,7,5 --values 1..4 --count",
    ],
)
def test_puzzles(cli, command, tmp_path):
    def answer(*more):
        ran = cli(*command.split(), *more)
        return ran.status, sorted(ran.solutions if "--json" in command else ran.out.splitlines())

    assert answer("--workers", 2, "--checkpoint", tmp_path / "journal") == answer()


def test_a_finished_listing_says_so(cli, tmp_path):
    command = ("queens", 6, "--all", "--checkpoint", tmp_path / "journal")
    cli(*command)
    again = cli(*command)
    assert (again.status, again.out) == (0, "")
    assert "4 of the solutions were listed by earlier runs" in again.err


@pytest.mark.parametrize(
    "command",
    [
        "queens 8",
        "queens 20",
        "knight 6",
        "knight 5 --count",
        "magic star 10",
        "table --rows 2,3 --columns 4,1 --all",
        "graph colour -",
        "graph independent -",
    ],
)
def test_a_checkpoint_passes_over_a_shortcut_that_cannot_resume(cli, command, tmp_path):
    ran = cli(*command.split(), "--checkpoint", tmp_path / "journal", stdin="a b\nb c\nc a\n")
    assert ran.status == 0
    assert ran.err.startswith("ariane: a general search keeps the journal")
    assert (tmp_path / "journal").stat().st_size


@pytest.mark.parametrize(
    "command",
    [
        "rooks 30 --count",
        "knight 4x100000 --count",
        "table --rows 1..40 --columns 1..40 --count",
        "magic square 101",
        "magic cube 9",
        "tiles 123/456/7_8",
        f"sudoku solve {'.' * 81} --count",
    ],
)
def test_a_checkpoint_is_refused_where_no_search_could_stand_in(cli, command, tmp_path):
    ran = cli(*command.split(), "--checkpoint", tmp_path / "journal")
    assert (ran.status, ran.out) == (2, "")
    assert "cannot resume" in ran.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [(), ("--unique", "--json"), ("--count", "--limit", 9)])
def test_sudokus_keep_their_order(cli, options):
    lines = [puzzle.grid.line() for puzzle in sudoku.generate_many(20, seed=1)]
    lines = [*lines, "11" + "." * 79, "not a grid 123", "." * 81] * 8
    runs = [
        cli("sudoku", "solve", "-", *options, "--workers", workers, stdin="\n".join(lines))
        for workers in (1, 3)
    ]
    alone, together = (
        (r.status, set(r.err.splitlines()), r.out.splitlines()[: len(lines) - 8]) for r in runs
    )
    assert alone == together


@pytest.mark.parametrize(
    "options", [("-n", 60), ("-n", 200, "--box", 2), ("-n", 6, "--level", "medium")]
)
def test_generated_sudokus_are_the_same(cli, options):
    command = ("sudoku", "generate", "--seed", 5, *options)
    assert cli(*command, "--workers", 2).out == cli(*command).out


def test_tile_boards_keep_their_order_and_resume(cli, tmp_path):
    alone = cli("tiles", "-", stdin=BOARDS)
    for _ in range(2):
        ran = cli("tiles", "-", "--workers", 2, "--checkpoint", tmp_path / "journal", stdin=BOARDS)
        assert (ran.status, ran.out) == (alone.status, alone.out)


def test_estimates(cli, probes):
    probes(10_000)
    assert cli("queens", 8, "--distinct", "--estimate").out.startswith("12 solutions, ")
    probes(60)
    estimate = cli("queens", 17, "--estimate", "--json").summary["estimate"]
    assert 95_815_104 / 3 < estimate["solutions"] < 95_815_104 * 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--workers 0", "neither auto nor a number"),
        ("--checkpoint x --compare", "--compare does not go with --checkpoint"),
        ("--checkpoint x --method naive", "--method naive does not go with --checkpoint"),
        ("--estimate --method naive", "--estimate does not go with --method"),
    ],
)
def test_refusals(cli, options, words):
    ran = cli("queens", 8, "--count", *options.split())
    assert ran.status == 2
    assert words in ran.err


def test_the_bar_shows_on_a_terminal_and_ctrl_c_ends_the_run():
    command = ["-m", "ariane", "queens", "20", "--count", "--workers", "2"]
    with pexpect.spawn(sys.executable, command, dimensions=(24, 120), timeout=60) as terminal:
        terminal.expect(r"[\d,]+/[\d,]+ parts, [\d,]+ solutions, [\d.,]+ \w+ left")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130
