"""Every --help explains its options and has examples, and those run."""

import pkgutil

import pytest

from ariane.cli import commands
from ariane.cli.command import Command
from tests.cli.walking import ANSWERS, COMMANDS, NODES, each
from tests.transcripts import Shell


@each(NODES)
def test_help_has_an_example_and_explains_every_option(cli, node):
    ran = cli(*node.path, "--help")
    assert (ran.status, ran.err) == (0, "")
    assert node.examples
    for example in node.examples:
        assert f"ariane {node.name}" in example
        assert example in ran.out
    assert [name for name, option in node.options.items() if not option.help] == []


@pytest.mark.parametrize("example", sorted({line for node in NODES for line in node.examples}))
def test_an_example_runs(example, monkeypatch):
    monkeypatch.setenv("ARIANE_DEBUG", "1")
    shell = Shell()
    printed = shell.enter(example)
    assert shell.status in ANSWERS, printed
    assert "warning" not in printed.lower()


def test_the_summaries_name_every_module():
    modules = sorted(module.name for module in pkgutil.iter_modules(commands.__path__))
    assert list(commands.SUMMARIES) == modules


@each(COMMANDS)
def test_a_command_stands_in_the_frame(node):
    assert isinstance(node.command, Command)
