"""What the user asks of a search, and the checks on options that are given together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from ariane.cli.report import remark

if TYPE_CHECKING:
    from ariane.view import Trace

_KEYWORDS = ("method", "solver", "timeout", "node_limit", "seed", "trace")
_PARALLEL = ("workers", "cluster", "checkpoint")
_DEFAULTS = [("method", "auto"), ("solver", "ariane"), ("workers", 1), ("weight", 1)]


@dataclass
class Request:
    methods: Sequence[str] = ()  # those that --compare runs
    method: str | None = None
    solver: str | None = None
    compare: bool = False
    all: bool = False
    limit: int | None = None
    count: bool = False
    timeout: float | None = None
    node_limit: int | None = None
    seed: int | None = None
    weight: float = 1
    stats: bool = False
    json: bool = False
    trace: "Trace | None" = None
    workers: int | str | None = None
    cluster: str | None = None
    checkpoint: str | None = None
    output: str | None = None
    estimate: bool = False
    has_a_bound: bool = False  # an optimisation, which reports its progress even on one core
    encoding: str | None = None
    titles: str | None = None  # of --columns, in a file

    @property
    def has_workers(self) -> bool:
        return self.workers not in (None, 1) or self.cluster is not None

    @property
    def is_parallel(self) -> bool:
        """Whether it needs `ariane.parallel`: for workers, or for a journal."""
        return self.has_workers or self.checkpoint is not None

    @property
    def many(self) -> bool:
        return self.count or self.all or self.limit is not None

    @property
    def lists(self) -> bool:
        return self.many and not self.count

    def keywords(self) -> dict[str, Any]:
        """The library's keywords, for those options that were given."""
        names = _KEYWORDS + _PARALLEL if self.is_parallel else _KEYWORDS
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def without_workers(self, subject: str) -> None:
        """`subject` cannot run in parts. Ignoring --workers only costs time, so it is no error."""
        refuse(subject, "--cluster", "--checkpoint")
        overlook(subject, "--workers")
        self.workers = None

    def for_one(self, item: str) -> None:
        """The command's workers and journal serve a file of many items, and it has only one."""
        refuse(f"a single {item}", "--checkpoint", because="its search cannot resume")
        if self.has_workers:
            remark(f"workers share out a file of {item}s; a single {item} takes one core")
        self.workers = self.cluster = None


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
    mentioned = click.get_current_context().meta.setdefault("ariane.overlooked", set())
    for option in given(*options):
        if option not in mentioned:
            mentioned.add(option)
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
