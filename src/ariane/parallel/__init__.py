"""Long searches: their parts run on workers, and a journal lets them resume."""

from typing import TYPE_CHECKING

from ariane.base.lazy import on_first_use
from ariane.parallel.errors import JournalError, WorkerError

__all__ = ["Estimate", "JournalError", "Progress", "WorkerError", "write_solutions"]

if TYPE_CHECKING:
    from ariane.parallel.output import write_solutions
    from ariane.parallel.progress import Estimate, Progress
else:
    __getattr__, __dir__ = on_first_use(
        __name__, {"Estimate": "progress", "Progress": "progress", "write_solutions": "output"}
    )
