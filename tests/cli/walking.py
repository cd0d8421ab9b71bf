"""The command tree and the examples in its help, so that a new command is tested unasked."""

import inspect
import shlex
from dataclasses import dataclass

import click
import pytest

from ariane.cli.app import ariane
from ariane.cli.options import ALWAYS_ACCEPTED

ANSWERS = (0, 10, 20)  # the last two are sat's

# The options that have no effect in a command's first example.
_CONTEXTS = {
    ("cryptarithm", "words"): ["cryptarithm"],
    ("cryptarithm", "terms"): ["cryptarithm", "--generate", "words.txt"],
    ("sudoku generate", "font"): ["sudoku", "generate", "--sheet", "book.pdf"],
    ("sudoku generate", "per_page"): ["sudoku", "generate", "--sheet", "book.svg"],
    ("prolog", "steps"): ["prolog", "-s", "family.pl"],  # options end at a bare file
    ("sat", "over"): ["sat", "formula.cnf", "--count"],
}


def _idle(parameter):
    return parameter.opts[0] in ALWAYS_ACCEPTED and parameter.hidden


@dataclass
class Node:
    path: tuple
    command: click.Command

    @property
    def name(self):
        return " ".join(self.path)

    @property
    def examples(self):
        """The shell lines under "Example:" in the help."""
        text = inspect.cleandoc(self.command.help)
        return [line.strip() for line in text.partition("\b\nExample")[2].splitlines()[1:]]

    @property
    def options(self):
        options = (p for p in self.command.params if isinstance(p, click.Option) and not _idle(p))
        return {spelling: option for option in options for spelling in option.opts}

    @property
    def arguments(self):
        return [p for p in self.command.params if isinstance(p, click.Argument)]

    def plain_example(self):
        """The words of the first example that runs this command, less the options it can spare."""
        line = next(e for e in self.examples if f"{e} ".startswith(f"ariane {self.name} "))
        words = shlex.split(line.partition(" | ")[0])[1:]
        for spare in ("--all", "--count", "--distinct", "--unique", "--hint"):
            words = [word for word in words if word != spare]
        return words[: words.index("--tree")] if "--tree" in words else words

    def with_value(self, parameter, value):
        """The plain example, with this value for an option or an argument."""
        words = self.plain_example()
        if isinstance(parameter, click.Option):
            if self.name == "prolog" and not parameter.name.startswith("tree"):
                return ["prolog", parameter.opts[0], value, *words[1:]]  # its options come first
            words += ["--limit", "2"] * (parameter.opts == ["--output"])
            return [*_CONTEXTS.get((self.name, parameter.name), words), parameter.opts[0], value]
        place = len(self.path) + self.arguments.index(parameter)
        return [*words[:place], value, *words[place + 1 :]]


def _walk(path, command):
    yield Node(path, command)
    if isinstance(command, click.Group):
        below = {name: command.get_command(None, name) for name in command.list_commands(None)}
    else:
        below = getattr(command, "commands", {})
    for name, child in below.items():
        yield from _walk((*path, name), child)


NODES = list(_walk((), ariane))
COMMANDS = [node for node in NODES if not isinstance(node.command, click.Group)]


def each(nodes):
    return pytest.mark.parametrize("node", nodes, ids=lambda node: node.name or "ariane")


def each_with(option):
    return each([node for node in COMMANDS if option in node.options])


def each_parameter(*kinds, having=None, but=None):
    cases = [
        pytest.param(node, parameter, id=f"{node.name} {parameter.opts[0]}")
        for node in COMMANDS
        for parameter in node.command.params
        if type(parameter.type) in kinds and parameter.name != but
        if not _idle(parameter)
        if having is None or having in node.options
    ]
    return pytest.mark.parametrize(("node", "parameter"), cases)
