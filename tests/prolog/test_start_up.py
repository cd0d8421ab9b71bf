"""A script starts without what it does not need, and its line means what click would say."""

import importlib
import pkgutil
import random
import subprocess
import sys
from pathlib import Path

import pytest

from ariane.cli import prolog_line
from ariane.cli.app import run
from ariane.prolog import builtins
from ariane.prolog.registry import BUILTINS

SLOW = {"click", "dataclasses", "decimal", "fractions", "inspect", "pathlib", "random"}


@pytest.mark.parametrize(
    "code",
    [
        "from ariane.cli import main; main()",
        "from ariane.prolog import Prolog; p = Prolog(); p.consult(sys.argv[2]); p.once('main')",
    ],
    ids=["command", "python"],
)
def test_a_script_imports_nothing_slow(tmp_path, code):
    script = tmp_path / "hello.pl"
    script.write_text(":- initialization(main, main).\nmain :- last([a, hello], X), writeln(X).\n")
    # What Python has imported before, as an editable install does, is not ours.
    watch = "import atexit, sys; early = {*sys.modules}\n"
    watch += "atexit.register(lambda: print(*{*sys.modules} - early))\n"
    command = [sys.executable, "-c", watch + code, "prolog", script]
    said, *imported = subprocess.check_output(command, text=True, timeout=60).split()
    assert said == "hello"
    assert "ariane.prolog.engine" in imported
    assert SLOW.isdisjoint(imported)


def test_a_plain_line_means_what_click_says(monkeypatch):
    class Engine:
        def __init__(self, **options):
            self.flags, self.given = self, {"on_error": "print", "on_warning": "print"}
            self.set = self.given.__setitem__

    def launch(engine, files, goals, *rest, **options):
        launches.append((engine.given, [*files], [*goals], rest, options))
        return 0

    monkeypatch.setattr(prolog_line, "Engine", Engine)
    monkeypatch.setattr(prolog_line, "launch", launch)
    chance, plain = random.Random(1), 0
    words = "-q -O -g -g -t -s -qg -- - --help --on-error=halt halt main a.pl b.pl -1 x".split()  # noqa: SIM905
    for _ in range(1500):
        line, launches = chance.choices(words, k=chance.randint(0, 6)), []
        if command := prolog_line.plain_run(line):
            assert command() == run(["prolog", *line]) == 0, line
            assert launches[0] == launches[1], line
            plain += 1
    assert plain > 300


def test_the_index_of_builtins_says_what_their_modules_declare():
    modules = {found.name for found in pkgutil.iter_modules(builtins.__path__)}
    for name in modules:
        importlib.import_module(f"{builtins.__name__}.{name}")
    declared = {
        f"{name}/{arity}/{found.meta}".removesuffix("/")
        for (name, arity), found in BUILTINS.items()
        if found.function.__module__.removeprefix(f"{builtins.__name__}.") in modules - {"flags"}
        and found.lookahead
    }
    assert declared == set(" ".join(builtins.INDEX.values()).split())
    for module, entries in builtins.INDEX.items():
        source = Path(builtins.__file__).with_name(f"{module}.py").read_text("utf-8")
        assert [e for e in entries.split() if f'"{e.partition("/")[0]}"' not in source] == []
