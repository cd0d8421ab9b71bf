"""The toplevel on a real pseudo-terminal."""

import os
import sys

import pytest

pexpect = pytest.importorskip("pexpect")

UP, TAB, ENTER = "\x1b[A", "\t", "\r"
# prompt_toolkit turns bracketed paste on once it reads keys.
READY = "\x1b[?2004h"


class Session:
    def __init__(self, folder, *arguments):
        environment = {**os.environ, "TERM": "xterm", "ARIANE_HISTORY": str(folder / "history")}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "ariane", "prolog", *map(str, arguments)],
            env=environment,
            encoding="utf-8",
            timeout=30,
        )
        self.child.delaybeforesend = None

    def press(self, keys, expected):
        self.child.send(keys)
        self.child.expect_exact(expected.replace("\n", "\r\n"))

    def ask(self, keys, expected):
        self.child.expect_exact(READY)
        self.press(keys + ENTER, expected)

    def status(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def start(tmp_path):
    sessions = []
    yield lambda *arguments: sessions.append(Session(tmp_path, *arguments)) or sessions[-1]
    for session in sessions:
        session.child.close(force=True)


def test_answers_come_one_key_at_a_time(start):
    session = start()
    session.child.expect_exact("Prolog. End a query")
    session.ask("member(X, [a, b, c]).", "X = a ")
    session.press(";", ";\nX = b ")
    session.press(" ", ";\nX = c.\n\n")
    session.ask("numlist(1, 11, L) ; true.", "9|...] ")
    session.press("w", "[write]\nL = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] ")
    session.press("?", "the next answer")
    session.child.expect_exact("11] ")
    session.press(ENTER, ".\n\n")
    session.ask("read(T).", "|: ")
    session.press("hello.\n", "T = hello.\n")
    session.ask("X is 6 * 7, writeln(X), get_single_char(C).", "42")
    assert session.child.waitnoecho()
    session.press("x", "C = 120.\n")
    session.child.expect_exact(READY)
    session.child.sendeof()
    assert session.status() == 0


def test_editing_completion_and_history(start):
    session = start("-q")
    session.ask(f"X is 6 *{ENTER}7, Y = 'a. '{ENTER}.", "X = 42,\nY = 'a. '.\n")
    session.child.expect_exact(READY)
    session.press(f"upcase_a{TAB}", "tom")
    session.press(f"(thread, U).{ENTER}", "U = 'THREAD'.\n")
    session.ask("halt(7).", "")
    assert session.status() == 7
    later = start("-q")
    later.child.expect_exact(READY)
    later.press(UP, "halt(7).")
    later.press(UP, "thread")
    later.press(ENTER, "U = 'THREAD'.\n")


def test_ctrl_c_make_and_trace(start, tmp_path):
    file = tmp_path / "program.pl"
    file.write_text("loop :- loop.\ncolour(red).\n")
    session = start("-q", file)
    session.ask("X is 6 * 7, writeln(X), loop.", "42\n")
    session.press("\x03", "% Execution Aborted\n")
    session.child.expect_exact(READY)
    session.press("half typed\x03", READY)
    file.write_text("colour(green).\n")
    session.press(f"make, colour(C).{ENTER}", "C = green.\n")
    session.ask("trace.", "true.\n")
    session.ask("colour(C).", "Call: ")
    session.child.expect_exact(" ? ")
    session.press(ENTER, "Exit: ")
    session.child.expect_exact("colour(green) ? ")
    session.press(ENTER, "C = green.\n")
    session.child.expect_exact("[trace]")
