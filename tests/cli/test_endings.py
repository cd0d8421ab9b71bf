"""Whatever strikes a command as it prints, it ends with its status and one line at most."""

import errno
import io
import os
import sys

import pytest

from ariane.cli import streams
from ariane.cli.app import run
from ariane.cli.exits import explain
from tests.cli.walking import ANSWERS, COMMANDS, NODES, each

PRINTING = [n for n in COMMANDS if not {"-o", "book.pdf"} & set(n.plain_example())]
FAULTS = [
    (BrokenPipeError(errno.EPIPE, "Broken pipe"), 141, ""),
    (OSError(errno.ENOSPC, "No space left"), 4, "ariane: standard output: No space left\n"),
    (KeyboardInterrupt(), 130, "ariane: interrupted\n"),
    (MemoryError(), 4, "ariane: out of memory\n"),
]


class Failing(io.RawIOBase):
    """Its first write fails."""

    def __init__(self, fault):
        self._faults = [fault]

    def writable(self):
        return True

    def write(self, data):
        if data and self._faults:
            raise self._faults.pop()
        return len(data)


@pytest.fixture(autouse=True)
def _nothing_typed(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))


@each(PRINTING)
def test_a_fault_while_printing(capsys, monkeypatch, node):
    words = ["prolog", "-g", "print(a), nl"] if node.name == "prolog" else node.plain_example()
    for fault, status, message in FAULTS:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", io.TextIOWrapper(Failing(fault), write_through=True))
            ending = run(words), capsys.readouterr().err
        if node.name == "prolog" and fault is not FAULTS[0][0]:  # the program may catch these
            assert ending[0] in (status, 2)
        else:
            assert ending == (status, message)


@each(NODES)
def test_help_into_a_closed_pipe(monkeypatch, node):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Failing(FAULTS[0][0])))
    assert run([*node.path, "--help"]) == 141


@each(COMMANDS)
def test_answers_and_trees_can_be_drawn_in_ascii(monkeypatch, node):
    screen = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", screen)
    streams.allow_any_text(screen)
    tree = ["--tree", "-", "--tree-limit", "30"] * ("--tree-limit" in node.options)
    assert run([*node.plain_example(), *tree]) in ANSWERS
    assert b"\\u" not in screen.buffer.getvalue()


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("ascii", rb"`- Orl\xe9ans \u0416 \xff"), ("cp1252", b"`- Orl\xe9ans \\u0416 \\xff")],
)
def test_what_an_encoding_lacks_is_spelt_out(encoding, shown):
    screen = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    streams.allow_any_text(screen)
    screen.write("└─ Orléans Ж \udcff")
    assert screen.buffer.getvalue() == shown


@pytest.mark.parametrize(
    "line",
    [
        "graph path roads.csv --from Paris --to Orléans",
        "french derive désinformation",
        "cryptarithm É+É=B",
        "knight 5×5",
    ],
)
def test_arguments_that_the_locale_could_not_decode(cli, line):
    undecoded = line.encode().decode("ascii", "surrogateescape")
    assert cli(*undecoded.split()) == cli(*line.split())


def caused(error, cause):
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (ImportError("failed to map segment", name="_core"), 4, "load _core: failed to map"),
        (ImportError("undefined symbol: cannot allocate"), 4, "undefined symbol"),
        (RuntimeError("can't start new thread"), 4, "will not start another thread"),
        (SystemError("error return without exception set"), 4, "internal error: SystemError"),
        (OSError(errno.ENOMEM, os.strerror(errno.ENOMEM)), 4, "out of memory"),
        (
            caused(RuntimeError("Error calling __set_name__"), KeyboardInterrupt()),
            130,
            "interrupted",
        ),
        (ZeroDivisionError(), 4, "internal error: ZeroDivisionError()"),
    ],
)
def test_a_fault_in_disguise(capsys, monkeypatch, error, status, message):
    monkeypatch.delenv("ARIANE_DEBUG", raising=False)
    assert explain(error) == status
    assert message in capsys.readouterr().err


def test_a_closed_pipe_does_not_lose_the_tree(folder, monkeypatch):
    closed = io.TextIOWrapper(Failing(FAULTS[0][0]), write_through=True)
    monkeypatch.setattr(sys, "stdout", closed)
    assert run(["queens", "6", "--all", "--tree", "tree.json"]) == 141
    assert (folder / "tree.json").exists()
