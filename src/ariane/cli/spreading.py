"""The progress bar of a search in parts, and --estimate."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from ariane import parallel
from ariane.cli.exits import Exit
from ariane.cli.options import Request
from ariane.cli.progress import Progress, working, working_beside_output
from ariane.cli.report import print_json
from ariane.parallel.crew import usable_cores
from ariane.parallel.progress import duration


def shown_by(bar: Progress) -> Callable[[parallel.Progress], None]:
    bar.tells_time = True

    def show(progress: parallel.Progress) -> None:
        bar.text = str(progress)
        bar.update(progress.fraction, 1)

    return show


@contextmanager
def watching(request: Request, activity: str) -> Iterator[dict[str, Any]]:
    """Show progress during the block; gives the keyword by which a search in parts reports it."""
    in_parts = request.spreads and request.solver in (None, "ariane")
    if request.lists and not in_parts:
        yield {}
        return
    with (working_beside_output if request.lists else working)(activity) as bar:
        yield {"progress": shown_by(bar)} if in_parts else {}


def answer_estimate(request: Request, estimate_of: Callable[..., parallel.Estimate]) -> Exit:
    """The other options of a long search may stay on the line, ready for the run itself."""
    with working("probing"):
        estimate = estimate_of(
            seed=request.seed, timeout=request.timeout, node_limit=request.node_limit
        )
    if request.json:
        print_json(estimate=asdict(estimate))
        return Exit.ANSWERED
    print(estimate)
    workers = usable_cores() if request.workers == "auto" else int(request.workers or 1)
    if workers > 1:
        print(f"{duration(estimate.seconds / workers)} on {workers} workers, at best")
    return Exit.ANSWERED
