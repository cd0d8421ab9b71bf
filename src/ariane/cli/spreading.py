"""The progress bar of a search in parts, and --estimate."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from ariane.base import Stats, Status
from ariane.cli.command import given
from ariane.cli.exits import Exit
from ariane.cli.progress import Progress, working, working_beside_output
from ariane.cli.report import finish, remark
from ariane.cli.request import Request

if TYPE_CHECKING:
    from ariane import parallel


def shown_by(bar: Progress) -> Callable[[parallel.Progress], None]:
    bar.tells_time = True

    def show(progress: parallel.Progress) -> None:
        bar.text = str(progress)
        bar.update(progress.fraction, 1 if progress.fraction or progress.parts > 1 else None)

    return show


@contextmanager
def watching(request: Request, activity: str) -> Iterator[dict[str, Any]]:
    """Show progress during the block; gives the keyword by which a search in parts reports it."""
    in_parts = request.spreads and request.solver in (None, "ariane")
    if request.lists and not in_parts:
        yield {}
        return
    with (working_beside_output if request.lists else working)(activity) as bar:
        yield {"progress": shown_by(bar)} if in_parts or request.has_a_bound else {}


def on_one_core(request: Request, items: str) -> Request:
    """For one question to a command whose workers share out the `items` of a file."""
    if request.spreads:
        remark(f"workers and journals are for a file of {items}; this runs whole, on one core")
    return replace(request, workers=None, cluster=None, checkpoint=None)


def answer_estimate(request: Request, estimate_of: Callable[..., parallel.Estimate]) -> Exit:
    """The other options of a long search may stay on the line, ready for the run itself."""
    from ariane.parallel.options import usable_cores
    from ariane.parallel.progress import duration

    with working("probing"):
        estimate = estimate_of(
            seed=request.seed, timeout=request.timeout, node_limit=request.node_limit
        )
    if not request.json:
        print(estimate)
        workers = usable_cores() if request.workers == "auto" else int(request.workers or 1)
        if workers > 1:
            print(f"{duration(estimate.seconds / workers)} on {workers} workers, at best")
    for option in given("--cluster", "--checkpoint"):
        remark(f"an estimate leaves {option} for the run itself")
    predicted = Stats(estimate.nodes, seconds=estimate.seconds, probes=estimate.probes)
    return finish(request, Status.SOLVED, estimate.solutions, predicted, estimate=asdict(estimate))
