"""Replays the shell and Prolog sessions that the manual shows, without starting a process."""

import io
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from itertools import groupby
from pathlib import Path
from unittest import mock

from ariane.cli.app import run

_QUERY = re.compile(r"^\?- (.*?\.) *\n", re.MULTILINE | re.DOTALL)


def commands(block):
    """Each `$ ` line of a block, with the text shown under it."""
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


def typed_and_answered(session):
    """What was typed in a Prolog session, and what the toplevel said."""
    _, *parts = _QUERY.split(session)
    queries, answers = parts[::2], parts[1::2]
    typed = (f"{q}\n" + ";\n" * a.count(" ;\n") for q, a in zip(queries, answers, strict=True))
    return "".join(typed), "".join(answers)


def matches(shown, printed):
    """Blank lines and spaces at the end of a line do not count, and `...` stands for anything.

    In a table whose rows hold `...`, columns may also be wider or narrower than they are shown.
    """
    shown, printed = (re.sub(r"\s*\n", "\n", f"\n{text}\n") for text in (shown, printed))
    if "..." in shown:
        shown, printed = (re.sub(" +", " ", text) for text in (shown, printed))
    pattern = ".*?".join(map(re.escape, re.sub(r"\n ?\.\.\.(?=\n)", "...", shown).split("...")))
    return re.fullmatch(pattern, printed, re.DOTALL) is not None


def _stream(text=""):
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", write_through=True)


def _text(stream):
    return stream.buffer.getvalue().decode()


class Shell:
    """Knows `ariane`, `cat`, `echo`, `$?`, pipes and `> FILE`."""

    def __init__(self):
        self.status = 0

    def enter(self, line, typed=""):
        """Run a command line, and return what a terminal would show."""
        lexer = shlex.shlex(line, posix=True, punctuation_chars="|>")
        lexer.whitespace_split = True
        words, terminal = list(lexer), _stream()
        if words[-2:-1] == [">"]:
            words, last = words[:-2], _stream()
            file = Path(shlex.split(line, comments=True)[-1])
        else:
            last, file = terminal, None
        stages = [list(stage) for bar, stage in groupby(words, "|".__eq__) if not bar]
        for stage in stages:
            out = last if stage is stages[-1] else _stream()
            with (
                mock.patch("sys.stdin", _stream(typed)),
                redirect_stdout(out),
                redirect_stderr(terminal),
            ):
                self.status = self._run(stage)
            typed = _text(out)
        if file:
            file.write_text(typed, encoding="utf-8")
        return _text(terminal)

    def _run(self, words):
        match words:
            case ["ariane", *arguments]:
                return run(arguments)
            case ["cat", *files]:
                text = "".join(Path(file).read_text(encoding="utf-8") for file in files)
            case ["echo", "$?"]:
                text = f"{self.status}\n"
            case ["echo", *arguments]:
                text = " ".join(arguments) + "\n"
            case _:
                raise AssertionError(f"cannot replay {shlex.join(words)}: put it in an sh block")
        print(text, end="")
        return 0
