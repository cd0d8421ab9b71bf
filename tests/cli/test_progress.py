"""The progress bar shows on a terminal, but never among what is printed or typed there."""

import io
import os
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from ariane.cli import progress
from ariane.cli.app import run
from ariane.cli.commands import tiles
from ariane.cli.request import Request

GRIDS = "1..4..1..3..4..3\n" * 3


class Terminal(io.TextIOWrapper):
    def __init__(self, typed=""):
        super().__init__(io.BytesIO(typed.encode()), encoding="utf-8")

    def isatty(self):
        return True


@pytest.fixture
def bars(monkeypatch):
    """Runs a command with its answers sent `to` somewhere, and gives the text of each bar begun."""
    begun = []

    class Display(threading.Thread):
        def start(self):
            begun.append(progress.bar.text)

    def bars(command, to):
        Path("small.txt").write_text(GRIDS)
        with ExitStack() as stack, monkeypatch.context() as patch:
            inlet, outlet = os.pipe()
            stack.callback(os.close, inlet)
            outputs = {
                "terminal": Terminal(),
                "pipe": stack.enter_context(os.fdopen(outlet, "w", encoding="utf-8")),
                "file": stack.enter_context(Path("out").open("w", encoding="utf-8")),
            }
            patch.setattr(sys, "stdout", outputs[to])
            patch.setattr(sys, "stderr", Terminal())
            patch.setattr(sys, "stdin", Terminal(GRIDS))
            patch.setattr(threading, "Thread", Display)
            assert run(command.split()) in (0, 10, 20)
        return begun

    return bars


@pytest.mark.parametrize("to", ["terminal", "pipe", "file"])
@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("queens 4 --all", "listing"),
        ("queens 4 --all --checkpoint journal", "listing"),
        ("sat formula.cnf --proof -", "searching"),
        ("river 3 2 --narrate", "searching"),
        ("sudoku solve small.txt", "solving"),
        ("sudoku explain small.txt", "explaining"),
        ("sudoku generate --box 2x2 -n 2", "making"),
        ("tiles boards.txt --checkpoint journal", "solving"),
    ],
)
def test_work_that_prints_has_a_bar_only_beside_a_file(bars, command, text, to):
    assert (text in bars(command, to)) == (to == "file")


@pytest.mark.parametrize("to", ["terminal", "pipe"])
@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("queens 4 --count", "counting"),
        ("queens 4 --all --compare", "listing"),
        ("queens 4 --all --output listing", "listing"),
        ("sat formula.cnf --tree -", "reading"),
        ("tiles boards.txt", "board 2 of 2"),
    ],
)
def test_silent_work_has_a_bar(bars, command, text, to):
    assert text in bars(command, to)


@pytest.mark.parametrize("command", ["solve -", "explain -", "sheet - book.svg"])
def test_no_bar_covers_grids_that_are_being_typed(bars, command):
    assert bars(f"sudoku {command}", "file") == []


def test_a_board_keeps_its_number_after_the_databases_are_built(monkeypatch):
    board = tiles.Tiles("12/_3")
    monkeypatch.setattr(tiles.Tiles, "solve", lambda self, on_build, **_: on_build(5, 5))
    with tiles.command.make_context("tiles", ["12/_3"]):
        problem = tiles._problem(Request(), board)
    problem.activity = "board 2 of 3"
    problem.solve()
    assert progress.bar.text == "board 2 of 3"


def test_a_bar_that_loses_its_total_stops_showing_a_share(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    frames = iter([("building", 1, 2), ("building", 1, 2), ("searching",)])

    def wait(seconds):
        if frame := next(frames, None):
            progress.bar.show(*frame)
        return frame is None

    progress._display(SimpleNamespace(wait=wait))
    last = capsys.readouterr().err.rpartition("searching")
    assert "50%" in last[0]
    assert "%" not in last[2]
