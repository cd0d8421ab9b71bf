"""A progress bar on standard error. It shows only on a terminal, and only after a second."""

import os
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ariane.parallel import Progress

_DELAY = 1.0


@dataclass
class _Bar:
    """What the display shows. Without a `total` it is a spinner."""

    text: str = ""
    done: float = 0
    total: float | None = None
    tells_time: bool = False  # whether the text says how long is left

    def show(self, text: str, done: float = 0, total: float | None = None) -> None:
        self.text, self.done, self.total, self.tells_time = text, done, total, False

    def report(self, progress: "Progress") -> None:
        """For the library's `progress=`."""
        self.text, self.done, self.tells_time = str(progress), progress.fraction, True
        self.total = 1 if progress.fraction or progress.parts > 1 else None


bar = _Bar()


@contextmanager
def working(text: str, *, prints: bool = False, hidden: bool = False) -> Iterator[None]:
    """Show the `bar` while the block runs, unless the block `prints` what may reach the screen."""
    bar.show(text)
    finished = threading.Event()
    display = threading.Thread(target=_display, args=[finished], daemon=True)
    try:
        if sys.stderr.isatty() and not hidden and not (prints and _may_reach_screen()):
            with suppress(RuntimeError):  # if no thread can start, the work goes on without a bar
                display.start()
        yield
    finally:
        finished.set()
        if display.is_alive():
            display.join()


def _may_reach_screen() -> bool:
    """Whether standard output is a terminal, or a pipe to a program such as tee or less."""
    return sys.stdout.isatty() or stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)


def _display(finished: threading.Event) -> None:
    if finished.wait(_DELAY):
        return
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    with bars.Progress(
        bars.SpinnerColumn("line" if console.options.ascii_only else "dots"),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        *([] if bar.tells_time else [bars.TimeRemainingColumn()]),
        console=console,
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as display:
        task = display.add_task(bar.text, total=None)
        while not finished.wait(0.1):
            display.update(task, description=bar.text, completed=bar.done, total=bar.total)
            display.tasks[0].total = bar.total  # `update` takes None to mean no change
            display.refresh()
