"""What every command does before its own work, and the checks on options given together."""

import re
from collections.abc import Iterator
from typing import Any

import click
from click.core import ParameterSource

from ariane.cli.parameters import File, OutputFile, decoded
from ariane.cli.report import remark

_DEFAULTS = [("method", "auto"), ("solver", "ariane"), ("workers", 1), ("weight", 1)]


class Command(click.Command):
    """Accepts `-3` as an argument, decodes text, and checks the output files before any work."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, list(args))
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            if not re.match(r"-[\d.]", getattr(error, "option_name", "")):
                raise
        ctx.ignore_unknown_options = True
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for parameter in self.params:
            name = parameter.name or ""
            if parameter.type is click.STRING and (text := ctx.params.get(name)):
                if isinstance(text, str):
                    ctx.params[name] = decoded(text)
                elif isinstance(text, tuple):
                    ctx.params[name] = tuple(map(decoded, text))
        files = list(self._files(ctx))
        outputs = [(kind, path) for kind, path in files if isinstance(kind, OutputFile)]
        if not outputs:
            return super().invoke(ctx)
        from ariane.cli.outputs import check_output, clean_up_on_sigterm

        for kind, path in outputs:
            others = [other for its_kind, other in files if its_kind is not kind]
            check_output(path, others, replaced=kind.replaced)
        with clean_up_on_sigterm():
            return super().invoke(ctx)

    def _files(self, ctx: click.Context) -> Iterator[tuple[File, str]]:
        for parameter in self.params:
            value = ctx.params.get(parameter.name or "")
            if isinstance(parameter.type, File) and value is not None:
                for path in value if isinstance(value, tuple) else [value]:
                    yield parameter.type, path


class Group(click.Group):
    command_class = Command


def given(*options: str) -> list[str]:
    """Those of the options that were typed, unless they only spell out the default."""
    context = click.get_current_context()
    typed = {
        spelling
        for parameter in context.command.params
        if context.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
        and (parameter.name, context.params.get(parameter.name or "")) not in _DEFAULTS
        for spelling in parameter.opts
    }
    return [option for option in options if option in typed]


def overlook(subject: str, *options: str) -> None:
    """Mention those of `options` that are given: the answer is the same without them."""
    for option in given(*options):
        remark(f"{option} has no effect with {subject}")


def refuse(subject: str, *options: str, because: str = "") -> None:
    """Raise if one of `options` is given, since it asks for what `subject` cannot do."""
    for option in given(*options):
        raise click.UsageError(f"{subject} does not go with {option}{because and ': '}{because}")


def keep_apart(option: str, *others: str, because: str = "") -> None:
    if given(option):
        refuse(option, *others, because=because)


def require(needed: str, *options: str) -> None:
    """`needed` is missing: raise if one of `options`, which depend on it, is given."""
    for option in given(*options):
        raise click.UsageError(f"{option} goes with {needed}")
