"""Completion: its candidates for every command, and a real bash."""

import os
import sys
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from ariane.cli.app import ariane
from ariane.cli.parameters import File
from tests.cli.walking import NODES, each
from tests.support import program


def offered(words, begun):
    items = ShellComplete(ariane, {}, "ariane", "").get_completions(list(words), begun)
    return [item.value if item.type == "plain" else item.type for item in items]


@each(NODES)
def test_commands_options_choices_and_files_are_offered(node):
    if node.path:
        assert node.path[-1] in offered(node.path[:-1], node.path[-1][:2])
    shown = (name for name, option in node.options.items() if not option.hidden)
    assert set(offered(node.path, "-")) >= {"--help", *shown}
    for name, option in node.options.items():
        if choices := getattr(option.type, "choices", None):
            assert offered([*node.path, name], "") == list(map(str, choices))
        elif isinstance(option.type, File):
            assert offered([*node.path, name], "") == ["file"]
    if node.arguments and isinstance(node.arguments[0].type, File):
        assert offered(node.path, "") == ["file"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a terminal, and bash 4.4")
def test_in_bash():
    pexpect = pytest.importorskip("pexpect")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PS1": "ready> ", "TERM": "dumb"}
    with pexpect.spawn(program("bash"), ["--norc"], env=environment, timeout=200) as bash:
        bash.sendline('eval "$(ariane completion bash)"')
        bash.sendline("ariane que\t6 --count --meth\twi\t --json")
        bash.expect_exact('"count": 4')
        bash.sendline("ariane graph cy\troa\t")
        bash.expect_exact("bridges: Lyon - Marseille")
