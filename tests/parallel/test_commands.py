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


def test_a_formula_keeps_no_journal_and_says_so(cli, tmp_path):
    ran = cli("rooks", 5, "--count", "--checkpoint", tmp_path / "journal")
    assert ran.out == "120\n"
    assert "no journal is kept" in ran.err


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
