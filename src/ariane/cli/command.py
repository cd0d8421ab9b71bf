"""What every command does before its own work: its help, its arguments and its output files."""

import inspect
import re
from typing import Any

import click

from ariane.cli.parameters import File, OutputFile, decoded


class Command(click.Command):
    """The lines of its docstring that start with `$ ` are its `examples`."""

    def __init__(self, name: str, help: str | None, **settings: Any) -> None:
        docstring = inspect.cleandoc(help or "")  # python -OO drops docstrings
        text, *self.examples = re.split(r"\s*^\$ ", docstring, flags=re.MULTILINE)
        super().__init__(name, help=_with_examples(text, self.examples), **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`-3` is an argument, and not an unknown option."""
        try:
            return super().parse_args(ctx, list(args))
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            if not re.match(r"-[\d.]", getattr(error, "option_name", "")):
                raise
        ctx.ignore_unknown_options = True
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Decode the texts, and try the output files before any work."""
        files: list[tuple[File, str]] = []
        for parameter in self.params:
            name, kind = parameter.name or "", parameter.type
            value = ctx.params.get(name)
            if isinstance(kind, File) and value is not None:
                files += [(kind, path) for path in (value if isinstance(value, tuple) else [value])]
            elif kind is click.STRING and isinstance(value, str):
                ctx.params[name] = decoded(value)
            elif kind is click.STRING and isinstance(value, tuple):
                ctx.params[name] = tuple(map(decoded, value))
        outputs = [(kind, path) for kind, path in files if isinstance(kind, OutputFile)]
        if not outputs:
            return super().invoke(ctx)
        from ariane.cli.outputs import check_output, clean_up_on_sigterm

        for kind, path in outputs:
            others = [other for its_kind, other in files if its_kind is not kind]
            check_output(path, others, replaced=kind.replaced)
        with clean_up_on_sigterm():
            return super().invoke(ctx)


def group(name: str, help: str | None, *commands: Command) -> click.Group:
    """Its help ends with the first example of each of its commands."""
    examples = [command.examples[0] for command in commands if command.examples]
    return click.Group(name, commands, help=_with_examples((help or "").strip(), examples))


def _with_examples(text: str, examples: list[str]) -> str:
    if not examples:
        return text
    title = "Examples:" if examples[1:] else "Example:"
    # click does not rewrap a paragraph that starts with \b.
    return "\n  ".join([f"{text}\n\n\b\n{title}", *examples])
